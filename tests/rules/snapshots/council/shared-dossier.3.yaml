- runs: borne-out council council-08 council-11 council-13 council-15 council-17 council-19 council-22 council-chartered struck-out too-late
  result:
  - holds (error, conduct)
  - rests on 10
- runs: council-01 council-07
  result:
  - holds (error, conduct)
  - rests on 11
- runs: council-02
  result:
  - violated (error, conduct)
  - declared error at 6 - bob answered in round 2 before it had the dossier; the dossier at 10
- runs: council-03
  result:
  - unproven (error, conduct)
  - missing at 8 - this source does not record the round dossiers; the whole folder or the host's own log would show it
  - missing at 1 - this source does not record the order of events; the host's own log, or a log from the recorder would show it
- runs: council-04
  result:
  - not-applicable (error, conduct)
- runs: council-05 council-18
  result:
  - unproven (error, conduct)
  - missing at 1 - the source shows no rounds
- runs: council-06
  result:
  - violated (error, conduct)
  - declared error at 13 - cy did not get the dossier for round 2
- runs: council-09 council-10
  result:
  - holds (error, conduct)
  - rests on 9
- runs: council-12
  result:
  - violated (error, conduct)
  - declared error at 9 - round 2 had no dossier
  - missing at 1 - this source does not record the order of events; the host's own log, or a log from the recorder would show it
- runs: council-14 council-cc470a7fced6 sdk-council
  result:
  - unproven (error, conduct)
  - missing at 1 - this source does not record the order of events; the host's own log, or a log from the recorder would show it
- runs: council-16
  result:
  - holds (error, conduct)
  - rests on 12
- runs: council-20
  result:
  - holds (error, conduct)
  - rests on 7
- runs: council-21
  result:
  - holds (error, conduct)
  - rests on 8
