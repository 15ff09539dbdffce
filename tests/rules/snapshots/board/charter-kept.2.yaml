- runs: any-member author blind board-21 board-26 board-27 board-38 changed-motion edited late late-vote never-ran override own-words rankings signed unanimously
    unknown-rules waiting
  result:
  - not-applicable (error, conduct)
- runs: board-01 board-02 board-03 board-07 board-10 board-14 board-15 board-16 board-17 board-18 board-24 board-28 board-29 board-31 board-32 board-35 board-37
  result:
  - holds (error, conduct)
  - rests on 5 7 8 9 10 11
- runs: board-04 board-05
  result:
  - holds (error, conduct)
  - rests on 5 7 8 9
- runs: board-06 board-12 board-13 board-25
  result:
  - holds (error, conduct)
  - rests on 5 7 9 10 11 12
- runs: board-08 board-11
  result:
  - holds (error, conduct)
  - rests on 5 8 9 10 11
- runs: board-09 board-36
  result:
  - holds (error, conduct)
  - rests on 5 7 8 9 10
- runs: board-19
  result:
  - violated (error, conduct)
  - declared error at 7 - the board held 3 rounds, but its charter allows 2
- runs: board-20
  result:
  - unproven (error, conduct)
  - missing at 1 - this source does not record the model ids that the runtime used; the host's own log would show it
- runs: board-22 board-23
  result:
  - holds (error, conduct)
  - rests on 5 13 14 15 16 17
- runs: board-30
  result:
  - holds (error, conduct)
  - rests on 5 8 9 10 11 12
- runs: board-33
  result:
  - holds (error, conduct)
  - rests on 5
- runs: board-34 board-39
  result:
  - holds (error, conduct)
  - rests on 5 7 8 9 10 11 15 16 17 18 19
- runs: board-40
  result:
  - violated (error, conduct)
  - declared error at 6 - item 1 has answers from fewer than the 3 vendors that it needs; the outcome at 13
