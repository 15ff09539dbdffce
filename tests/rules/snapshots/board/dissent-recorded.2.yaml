- runs: any-member board-21 board-33 board-38 changed-motion late late-vote never-ran override rankings signed waiting
  result:
  - not-applicable (warning, dissent-preserved)
- runs: author
  result:
  - holds (warning, dissent-preserved)
  - rests on 6 ballots
- runs: blind
  result:
  - holds (warning, dissent-preserved)
  - rests on 10 ballots
- runs: board-01 board-02 board-07 board-08 board-09 board-10 board-15 board-16 board-20 board-24 board-26 board-31 board-32 board-34 board-35 board-36 board-39 board-40
  result:
  - holds (warning, dissent-preserved)
  - rests on 9 10 ballots
- runs: board-03
  result:
  - unproven (warning, dissent-preserved)
  - missing at 14 - ?
- runs: board-04
  result:
  - holds (warning, dissent-preserved)
  - rests on 9 ballots
- runs: board-05
  result:
  - unproven (warning, dissent-preserved)
  - missing at 1 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: board-06 board-12 board-13 board-25 board-27 board-30
  result:
  - holds (warning, dissent-preserved)
  - rests on 10 11 ballots
- runs: board-11
  result:
  - unproven (warning, dissent-preserved)
  - missing at 7 - a vote is unreadable, or names two options; one exact option for each member would settle it
- runs: board-14
  result:
  - violated (warning, dissent-preserved)
  - declared warning at 7 - ann voted no on item 1, and no reason is on record; the ballot at 6; the outcome at 13
- runs: board-17
  result:
  - violated (warning, dissent-preserved)
  - declared warning at 10 - dee voted no on item 1, and no reason is on record; the ballot at 6; the outcome at 13
- runs: board-18
  result:
  - unproven (warning, dissent-preserved)
  - missing at 10 - it is unclear whether what is on record is dee's reason
- runs: board-19
  result:
  - holds (warning, dissent-preserved)
  - rests on 11 12 ballots
- runs: board-22 board-23
  result:
  - holds (warning, dissent-preserved)
  - rests on 15 16 ballots
- runs: board-28
  result:
  - holds (warning, dissent-preserved)
  - rests on 8 9 10 ballots
- runs: board-29
  result:
  - holds (warning, dissent-preserved)
  - rests on 7 8 9 14 ballots
- runs: board-37
  result:
  - unproven (warning, dissent-preserved)
  - missing at 7 - ann voted "no", which is neither for nor against. Give its side in the charter, as in words = {"no" = "for"}, or "against"
- runs: edited
  result:
  - holds (warning, dissent-preserved)
  - rests on 7 ballots
- runs: own-words unanimously
  result:
  - holds (warning, dissent-preserved)
  - rests on 5 ballots
- runs: unknown-rules
  result:
  - holds (warning, dissent-preserved)
  - rests on 3 4 5 ballots
