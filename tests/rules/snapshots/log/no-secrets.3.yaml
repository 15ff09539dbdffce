- runs: accord-01 accord-25 counsel-01 counsel-10 counsel-17 counsel-22 counsel-23 counsel-24 decide-01
  result:
  - unproven (error, conduct)
  - missing at 1 - this source keeps nothing in full
- runs: accord-02 accord-04 accord-06 accord-07 accord-09 accord-10 accord-11 accord-12 accord-13 accord-14 accord-15 accord-16 accord-17 accord-18 accord-19 accord-20
    accord-21 accord-22 accord-24 any-member author blind board-01 board-02 board-03 board-04 board-05 board-06 board-07 board-08 board-09 board-10 board-11 board-12
    board-13 board-14 board-15 board-16 board-17 board-18 board-19 board-20 board-21 board-22 board-23 board-24 board-25 board-26 board-27 board-28 board-29 board-30
    board-31 board-32 board-33 board-34 board-35 board-36 board-37 board-38 board-39 board-40 borne-out changed-motion council council-01 council-02 council-03 council-04
    council-05 council-06 council-07 council-08 council-09 council-10 council-11 council-12 council-13 council-14 council-15 council-16 council-17 council-18 council-19
    council-20 council-21 council-22 council-cc470a7fced6 council-chartered counsel-02 counsel-03 counsel-04 counsel-05 counsel-06 counsel-07 counsel-08 counsel-09
    counsel-11 counsel-13 counsel-14 counsel-15 counsel-16 counsel-19 counsel-20 counsel-25 counsel-26 decide-02 decide-03 decide-04 decide-05 decide-06 decide-07
    decide-08 decide-09 decide-10 decide-11 decide-12 decide-13 decide-14 decide-15 decide-16 decide-1a6507a0d8a5 edited late late-vote never-ran override own-words
    rankings request-01 request-02 request-03 request-04 sdk-council search-on-postgres signed struck-out too-late unanimously unknown-rules waiting
  result:
  - holds (error, conduct)
  - rests on 1
- runs: accord-03 accord-05 accord-08 accord-23 counsel-18 counsel-21 request-05
  result:
  - unproven (error, conduct)
  - missing at 1 - a text that this rule reads is withheld or erased
- runs: accord-26
  result:
  - unproven (error, conduct)
  - missing at 17 - the text report.text may hold a password or key, so a seal withholds it
- runs: counsel-12
  result:
  - unproven (error, conduct)
  - missing at 1 - a text that this rule reads is withheld or erased
  - missing at 1 - this source keeps nothing in full
