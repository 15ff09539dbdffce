- runs: any-member
  result:
  - holds (error, valid-ballots)
  - rests on 3 ballots
- runs: author
  result:
  - violated (error, valid-ballots)
  - declared error at 4 - item 1 counts a, who is the author
  - missing at 4 - no tally shows which of these votes were counted
- runs: blind
  result:
  - holds (error, valid-ballots)
  - rests on 8 9 10 ballots
- runs: board-01 board-02 board-07 board-10 board-11 board-14 board-15 board-16 board-17 board-18 board-20 board-24 board-29 board-31 board-32 board-35 board-40
  result:
  - holds (error, valid-ballots)
  - rests on 7 8 9 10 11 12 ballots
- runs: board-03
  result:
  - unproven (error, valid-ballots)
  - missing at 14 - ?
- runs: board-04 board-09 board-26 board-28 board-36 board-37
  result:
  - holds (error, valid-ballots)
  - rests on 7 8 9 10 11 ballots
- runs: board-05
  result:
  - unproven (error, valid-ballots)
  - missing at 1 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: board-06 board-12 board-13
  result:
  - holds (error, valid-ballots)
  - rests on 7 9 10 11 12 13 ballots
- runs: board-08
  result:
  - violated (error, valid-ballots)
  - declared error at 7 - item 1 counts guest, who is no member; the ballot at 6
  - missing at 6 - no tally shows which of these votes were counted
- runs: board-19
  result:
  - holds (error, valid-ballots)
  - rests on 9 10 11 12 13 14 ballots
- runs: board-21 waiting
  result:
  - not-applicable (error, valid-ballots)
- runs: board-22 board-23
  result:
  - holds (error, valid-ballots)
  - rests on 7 8 9 10 11 13 14 15 16 17 18 ballots
- runs: board-25 board-30
  result:
  - holds (error, valid-ballots)
  - rests on 7 8 9 10 11 12 13 ballots
- runs: board-27
  result:
  - holds (error, valid-ballots)
  - rests on 8 9 10 11 12 13 ballots
- runs: board-33
  result:
  - holds (error, valid-ballots)
  - rests on 7 8 9 ballots
- runs: board-34 board-39
  result:
  - holds (error, valid-ballots)
  - rests on 7 8 9 10 11 12 15 16 17 18 19 ballots
- runs: board-38
  result:
  - holds (error, valid-ballots)
  - rests on 6 7 ballots
- runs: changed-motion never-ran rankings
  result:
  - holds (error, valid-ballots)
  - rests on 4 5 6 ballots
- runs: edited
  result:
  - violated (error, valid-ballots)
  - declared error at 5 - item 1 counts ann's vote, which has no good signature; the ballot at 4
- runs: late
  result:
  - holds (error, valid-ballots)
  - rests on 7 ballots
- runs: late-vote
  result:
  - holds (error, valid-ballots)
  - rests on 3 5 6 ballots
- runs: override own-words unanimously unknown-rules
  result:
  - holds (error, valid-ballots)
  - rests on 3 4 5 ballots
- runs: signed
  result:
  - holds (error, valid-ballots)
  - rests on 2 3 ballots
