- runs: any-member
  result:
  - holds (warning, quorum)
  - rests on 1
- runs: author board-01 board-04 board-05 board-06 board-07 board-08 board-09 board-10 board-11 board-12 board-13 board-14 board-15 board-16 board-17 board-18 board-19
    board-20 board-21 board-22 board-23 board-24 board-25 board-26 board-27 board-28 board-29 board-30 board-31 board-32 board-33 board-34 board-35 board-36 board-37
    board-39 board-40 changed-motion late-vote never-ran override own-words rankings unanimously
  result:
  - holds (warning, quorum)
  - rests on 2
- runs: blind
  result:
  - holds (warning, quorum)
  - rests on 1 4 8 9 10
- runs: board-02
  result:
  - violated (warning, quorum)
  - declared warning at 2 - the board seats guest, whom the charter does not name
  - declared warning at 2 - the board leaves out eli, whom the charter names
- runs: board-03
  result:
  - unproven (warning, quorum)
  - missing at 14 - ?
- runs: board-38
  result:
  - holds (warning, quorum)
  - rests on 5 6 7
- runs: edited
  result:
  - holds (warning, quorum)
  - rests on 1 4 5 6 7
- runs: late
  result:
  - holds (warning, quorum)
  - rests on 1 4 7
- runs: signed
  result:
  - holds (warning, quorum)
  - rests on 2 3
- runs: unknown-rules
  result:
  - unproven (warning, quorum)
  - missing at 1 - the group's rules are unknown; give them as a charter
- runs: waiting
  result:
  - holds (warning, quorum)
  - rests on 1 4
