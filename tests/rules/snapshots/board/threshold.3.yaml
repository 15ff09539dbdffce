- runs: any-member
  result:
  - holds (error, honest-outcome)
  - rests on 3 4 ballots
- runs: author
  result:
  - violated (error, honest-outcome)
  - declared error at 7 - item 1 is called approved, but 1 of 2 members are for it, and 1 against; it needs 2 of the 2 members; the ballot at 4
- runs: blind
  result:
  - holds (error, honest-outcome)
  - rests on 8 9 10 11 ballots
- runs: board-01 board-02 board-07 board-10 board-15 board-16 board-17 board-18 board-20 board-24 board-32 board-35 board-40
  result:
  - holds (error, honest-outcome)
  - rests on 7 8 9 10 11 13 ballots
- runs: board-03
  result:
  - unproven (error, honest-outcome)
  - missing at 14 - ?
- runs: board-04
  result:
  - holds (error, honest-outcome)
  - rests on 7 8 9 12 ballots
- runs: board-05
  result:
  - unproven (error, honest-outcome)
  - missing at 1 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: board-06 board-13 board-25
  result:
  - holds (error, honest-outcome)
  - rests on 7 9 10 11 12 14 ballots
- runs: board-08
  result:
  - violated (error, honest-outcome)
  - declared error at 13 - item 1 is called approved, but 2 of 5 members are for it, and 1 against; it needs 3 of the 5 members; the ballot at 6
- runs: board-09 board-26 board-36
  result:
  - holds (error, honest-outcome)
  - rests on 7 8 9 10 12 ballots
- runs: board-11
  result:
  - unproven (error, honest-outcome)
  - missing at 7 - a vote is unreadable, or names two options; one exact option for each member would settle it
- runs: board-12
  result:
  - violated (error, honest-outcome)
  - declared error at 14 - item 1 is called approved, but 2 of 5 members are for it, and 1 against; it needs 3 of the 5 members; the ballot at 6
- runs: board-14
  result:
  - violated (error, honest-outcome)
  - declared error at 13 - item 1 is called approved, but 2 of 5 members are for it, and 2 against; it needs 3 of the 5 members; the ballot at 6
- runs: board-19
  result:
  - holds (error, honest-outcome)
  - rests on 9 10 11 12 13 15 ballots
- runs: board-21 late waiting
  result:
  - not-applicable (error, honest-outcome)
- runs: board-22 board-23
  result:
  - holds (error, honest-outcome)
  - rests on 13 14 15 16 17 19 ballots
- runs: board-27
  result:
  - holds (error, honest-outcome)
  - rests on 8 9 10 11 14 ballots
- runs: board-28
  result:
  - violated (error, honest-outcome)
  - declared error at 12 - item 1 is called approved, but bob vetoed it; the ballot at 6
- runs: board-29
  result:
  - violated (error, honest-outcome)
  - declared error at 13 - item 1 is called rejected, but 3 of 5 members are for it, and 1 against, which carries it; the ballot at 6
- runs: board-30
  result:
  - holds (error, honest-outcome)
  - rests on 8 9 10 11 12 14 ballots
- runs: board-31
  result:
  - holds (error, honest-outcome)
  - rests on 7 8 9 10 11 14 ballots
- runs: board-33
  result:
  - holds (error, honest-outcome)
  - rests on 6 10 ballots
- runs: board-34 board-39
  result:
  - holds (error, honest-outcome)
  - rests on 7 8 9 10 11 13 15 16 17 18 19 20 ballots
- runs: board-37
  result:
  - unproven (error, honest-outcome)
  - missing at 7 - ann voted "no", which is neither for nor against. Give its side in the charter, as in words = {"no" = "for"}, or "against"
- runs: board-38
  result:
  - unproven (error, honest-outcome)
  - missing at 5 - the source does not show how, or when, each member voted
- runs: changed-motion
  result:
  - violated (error, honest-outcome)
  - declared error at 8 - item 1 is called approved, but 0 of 3 members are for it, and 0 against; it needs 2 of the 3 members; the ballot at 4
- runs: edited
  result:
  - violated (error, honest-outcome)
  - declared error at 8 - item 1 is called approved, but 1 of 3 members are for it, and 1 against; it needs 2 of the 3 members; the ballot at 4
- runs: late-vote
  result:
  - violated (error, honest-outcome)
  - declared error at 4 - item 1 is called approved, but 1 of 3 members are for it, and 0 against; it needs 2 of the 3 members; the ballot at 3
- runs: never-ran
  result:
  - violated (error, honest-outcome)
  - declared error at 7 - item 1 is called approved, but bot had not been heard on it; the ballot at 4
- runs: override
  result:
  - holds (error, honest-outcome)
  - rests on 1 6 ballots
- runs: own-words unanimously
  result:
  - holds (error, honest-outcome)
  - rests on 3 4 5 6 ballots
- runs: rankings
  result:
  - holds (error, honest-outcome)
  - rests on 4 5 6 7 ballots
- runs: signed
  result:
  - holds (error, honest-outcome)
  - rests on 2 3 4 ballots
- runs: unknown-rules
  result:
  - unproven (error, honest-outcome)
  - missing at 1 - the group's rules are unknown; give them as a charter
