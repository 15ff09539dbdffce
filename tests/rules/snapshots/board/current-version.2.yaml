- runs: any-member board-21 board-29 board-33 late late-vote never-ran override own-words rankings signed unanimously waiting
  result:
  - not-applicable (error, current-signatures)
- runs: author
  result:
  - holds (error, current-signatures)
  - rests on 5 ballots
- runs: blind board-08 board-11 board-14 board-37
  result:
  - holds (error, current-signatures)
  - rests on 8 9 ballots
- runs: board-01 board-02 board-04 board-07 board-09 board-10 board-15 board-16 board-17 board-18 board-20 board-24 board-26 board-31 board-32 board-34 board-35 board-36
    board-39 board-40
  result:
  - holds (error, current-signatures)
  - rests on 7 8 9 ballots
- runs: board-03
  result:
  - unproven (error, current-signatures)
  - missing at 14 - ?
- runs: board-05
  result:
  - unproven (error, current-signatures)
  - missing at 1 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: board-06 board-25
  result:
  - holds (error, current-signatures)
  - rests on 7 9 10 ballots
- runs: board-12
  result:
  - violated (error, current-signatures)
  - declared error at 7 - ann approved v1, but item 1 adopts v2; the ballot at 6; the outcome at 14
- runs: board-13
  result:
  - unproven (error, current-signatures)
  - missing at 7 - the log does not show which version ann approved
  - missing at 9 - the log does not show which version bob approved
  - missing at 10 - the log does not show which version cy approved
- runs: board-19
  result:
  - holds (error, current-signatures)
  - rests on 9 10 11 ballots
- runs: board-22 board-23
  result:
  - holds (error, current-signatures)
  - rests on 13 14 15 ballots
- runs: board-27 board-30
  result:
  - holds (error, current-signatures)
  - rests on 8 9 10 ballots
- runs: board-28
  result:
  - holds (error, current-signatures)
  - rests on 7 9 11 ballots
- runs: board-38
  result:
  - holds (error, current-signatures)
  - rests on 6 7 ballots
- runs: changed-motion
  result:
  - violated (error, current-signatures)
  - declared error at 4 - a approved an earlier motion, but item 1 adopts a changed one; the outcome at 8
  - declared error at 5 - b approved an earlier motion, but item 1 adopts a changed one; the ballot at 4; the outcome at 8
  - declared error at 6 - c approved an earlier motion, but item 1 adopts a changed one; the ballot at 4; the outcome at 8
- runs: edited
  result:
  - holds (error, current-signatures)
  - rests on 6 ballots
- runs: unknown-rules
  result:
  - unproven (error, current-signatures)
  - missing at 1 - the group's rules are unknown; give them as a charter
