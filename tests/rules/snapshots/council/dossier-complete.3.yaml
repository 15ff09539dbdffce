- runs: borne-out council council-02 council-06 council-08 council-11 council-13 council-14 council-15 council-17 council-19 council-22 council-chartered struck-out
    too-late
  result:
  - holds (warning, conduct)
  - rests on 10
- runs: council-01
  result:
  - holds (warning, conduct)
  - rests on 11
- runs: council-03
  result:
  - unproven (warning, conduct)
  - missing at 1 - this source does not record the round dossiers; the whole folder or the host's own log would show it
- runs: council-04 council-12
  result:
  - not-applicable (warning, conduct)
- runs: council-05 council-18 council-21
  result:
  - holds (warning, conduct)
  - rests on 8
- runs: council-07
  result:
  - violated (warning, conduct)
  - 'declared warning at 5 - the dossier for round 2 lacks: purpose, eliminated, questions, fault-lines, quorum'
- runs: council-09 council-10
  result:
  - holds (warning, conduct)
  - rests on 9
- runs: council-16
  result:
  - unproven (warning, conduct)
  - missing at 6 - the log does not show which parts this dossier has
- runs: council-20
  result:
  - holds (warning, conduct)
  - rests on 7
- runs: council-cc470a7fced6
  result:
  - holds (warning, conduct)
  - rests on 12
- runs: sdk-council
  result:
  - holds (warning, conduct)
  - rests on 12 18
