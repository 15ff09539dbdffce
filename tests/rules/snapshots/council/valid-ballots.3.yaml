- runs: borne-out
  result:
  - holds (error, valid-ballots)
  - rests on 14 15 16 19 ballots
- runs: council council-06 council-08
  result:
  - holds (error, valid-ballots)
  - rests on 14 15 16 17 19 20 21 22 23 ballots
- runs: council-01
  result:
  - unproven (error, valid-ballots)
  - missing at 17 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-02
  result:
  - violated (error, valid-ballots)
  - declared error at 15 - the tally of item 1 counts a vote for an option that is not on the locked ballot, from ann; the tally at 18
- runs: council-03
  result:
  - unproven (error, valid-ballots)
  - missing at 1 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-04
  result:
  - holds (error, valid-ballots)
  - rests on 3 ballots
- runs: council-05
  result:
  - unproven (error, valid-ballots)
  - missing at 15 - a vote is unreadable, or names two options; one exact option for each member would settle it
- runs: council-07
  result:
  - unproven (error, valid-ballots)
  - missing at 16 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-09
  result:
  - violated (error, valid-ballots)
  - declared error at 14 - the tally of item 1 counts a vote for the seat's own brand, from ann; the tally at 17
- runs: council-10 council-12
  result:
  - holds (error, valid-ballots)
  - rests on 13 15 16 17 18 ballots
- runs: council-11 council-13
  result:
  - holds (error, valid-ballots)
  - rests on 14 15 16 17 ballots
- runs: council-14
  result:
  - unproven (error, valid-ballots)
  - missing at 19 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-15
  result:
  - holds (error, valid-ballots)
  - rests on 14 15 16 17 18 19 20 21 22 ballots
- runs: council-16
  result:
  - holds (error, valid-ballots)
  - rests on 16 17 18 19 20 ballots
- runs: council-17 council-19 council-22 council-chartered
  result:
  - holds (error, valid-ballots)
  - rests on 14 15 16 17 18 ballots
- runs: council-18
  result:
  - unproven (error, valid-ballots)
  - missing at 14 - a vote is unreadable, or names two options; one exact option for each member would settle it
- runs: council-20
  result:
  - unproven (error, valid-ballots)
  - missing at 10 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-21
  result:
  - unproven (error, valid-ballots)
  - missing at 14 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-cc470a7fced6
  result:
  - holds (error, valid-ballots)
  - rests on 14 15 16 17 18 19 20 ballots
- runs: sdk-council
  result:
  - holds (error, valid-ballots)
  - rests on 20 21 22 23 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 ballots
- runs: struck-out
  result:
  - holds (error, valid-ballots)
  - rests on 14 15 16 ballots
- runs: too-late
  result:
  - holds (error, valid-ballots)
  - rests on 14 15 16 23 ballots
