- runs: any-member late-vote signed
  result:
  - holds (error, honest-outcome)
  - rests on 4 ballots
- runs: author never-ran rankings
  result:
  - holds (error, honest-outcome)
  - rests on 7 ballots
- runs: blind
  result:
  - holds (error, honest-outcome)
  - rests on 11 ballots
- runs: board-01 board-02 board-07 board-08 board-10 board-11 board-14 board-16 board-17 board-18 board-20 board-24 board-29 board-32 board-35 board-40
  result:
  - holds (error, honest-outcome)
  - rests on 13 ballots
- runs: board-03
  result:
  - unproven (error, honest-outcome)
  - missing at 14 - ?
- runs: board-04 board-09 board-26 board-28 board-36 board-37
  result:
  - holds (error, honest-outcome)
  - rests on 12 ballots
- runs: board-05
  result:
  - unproven (error, honest-outcome)
  - missing at 1 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: board-06 board-12 board-13 board-25 board-27 board-30 board-31
  result:
  - holds (error, honest-outcome)
  - rests on 14 ballots
- runs: board-15
  result:
  - violated (error, honest-outcome)
  - declared error at 14 - item 1 is called unanimous, but the votes are yes 2, if 1, no 1; the ballot at 6
- runs: board-19
  result:
  - holds (error, honest-outcome)
  - rests on 15 ballots
- runs: board-21 board-33 late override waiting
  result:
  - not-applicable (error, honest-outcome)
- runs: board-22 board-23
  result:
  - holds (error, honest-outcome)
  - rests on 19 ballots
- runs: board-34 board-39
  result:
  - holds (error, honest-outcome)
  - rests on 13 20 ballots
- runs: board-38 changed-motion edited
  result:
  - holds (error, honest-outcome)
  - rests on 8 ballots
- runs: own-words unknown-rules
  result:
  - holds (error, honest-outcome)
  - rests on 6 ballots
- runs: unanimously
  result:
  - violated (error, honest-outcome)
  - declared error at 6 - item 1 is called unanimous, but the votes are approve 2, block 1; the ballot at 3
