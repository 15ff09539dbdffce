- runs: any-member author blind board-09 board-21 board-28 board-33 board-37 board-38 changed-motion edited late late-vote never-ran override own-words rankings signed
    unanimously unknown-rules waiting
  result:
  - not-applicable (error, valid-ballots)
- runs: board-01 board-02 board-07 board-15 board-16 board-17 board-18 board-20 board-24 board-29 board-31 board-32 board-34 board-35 board-39 board-40
  result:
  - holds (error, valid-ballots)
  - rests on 7 8 9 10 11 12 ballots
- runs: board-03
  result:
  - unproven (error, valid-ballots)
  - missing at 14 - ?
- runs: board-04
  result:
  - violated (error, valid-ballots)
  - declared error at 11 - item 1 is stated as yes 2, if 1, no 1, but the votes are yes 2, if 1; the ballot at 6
- runs: board-05
  result:
  - unproven (error, valid-ballots)
  - missing at 6 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: board-06 board-12 board-13
  result:
  - holds (error, valid-ballots)
  - rests on 7 9 10 11 12 13 ballots
- runs: board-08
  result:
  - violated (error, valid-ballots)
  - declared error at 12 - item 1 is stated as yes 2, if 1, no 1, but the votes are yes 1, if 1, no 1, and 1 abstaining; the ballot at 6
- runs: board-10
  result:
  - violated (error, valid-ballots)
  - declared error at 12 - item 1 is stated as yes 3, if 1, but the votes are yes 2, if 1, no 1, and 1 abstaining; the ballot at 6
- runs: board-11
  result:
  - unproven (error, valid-ballots)
  - missing at 7 - a vote is unreadable, or names two options; one exact option for each member would settle it
- runs: board-14
  result:
  - violated (error, valid-ballots)
  - declared error at 12 - item 1 is stated as yes 2, if 1, no 1, but the votes are no 2, yes 1, if 1, and 1 abstaining; the ballot at 6
- runs: board-19
  result:
  - holds (error, valid-ballots)
  - rests on 9 10 11 12 13 14 ballots
- runs: board-22
  result:
  - holds (error, valid-ballots)
  - rests on 13 14 15 16 17 18 ballots
- runs: board-23
  result:
  - violated (error, valid-ballots)
  - declared error at 18 - item 1 is stated as no 5, yes 3, if 1, but the votes of all its rounds are no 6, yes 2, if 1, and 1 abstaining; the ballot at 12
- runs: board-25
  result:
  - holds (error, valid-ballots)
  - rests on 7 8 9 10 11 12 13 ballots
- runs: board-26 board-36
  result:
  - holds (error, valid-ballots)
  - rests on 7 8 9 10 11 ballots
- runs: board-27
  result:
  - holds (error, valid-ballots)
  - rests on 8 9 10 11 13 ballots
- runs: board-30
  result:
  - holds (error, valid-ballots)
  - rests on 8 9 10 11 12 13 ballots
