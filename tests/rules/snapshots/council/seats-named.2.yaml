- runs: borne-out council council-01 council-02 council-05 council-06 council-07 council-08 council-09 council-11 council-12 council-13 council-15 council-16 council-17
    council-18 council-20 council-22 council-cc470a7fced6 council-chartered sdk-council struck-out too-late
  result:
  - holds (error, quorum)
  - rests on 2
- runs: council-03 council-21
  result:
  - unproven (error, quorum)
  - missing at 1 - the source does not name the seats; a list under a heading such as Seats would settle it
- runs: council-04 council-14 council-19
  result:
  - violated (error, quorum)
  - declared error at 2 - only 2 of the 3 seats that a council needs were named
- runs: council-10
  result:
  - violated (error, quorum)
  - declared error at 14 - the seats were named after the first round began; the round at 3
