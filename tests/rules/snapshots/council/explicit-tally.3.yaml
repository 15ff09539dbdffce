- runs: borne-out council-04 struck-out
  result:
  - not-applicable (error, valid-ballots)
- runs: council council-06 council-08
  result:
  - holds (error, valid-ballots)
  - rests on 20 21 22 23 ballots
- runs: council-01
  result:
  - unproven (error, valid-ballots)
  - missing at 17 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-02
  result:
  - violated (error, valid-ballots)
  - declared error at 18 - item 1 is stated as A 2, B 1, but the votes are A 1, B 1; the ballot at 14
- runs: council-03
  result:
  - unproven (error, valid-ballots)
  - missing at 1 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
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
  - declared error at 17 - item 1 is stated as A 2, B 1, but the votes are A 1, B 1; the ballot at 13
- runs: council-10 council-17 council-22 council-chartered
  result:
  - holds (error, valid-ballots)
  - rests on 15 16 17 18 ballots
- runs: council-11
  result:
  - violated (error, valid-ballots)
  - declared error at 17 - item 1 is stated as A 2, C 1, but the votes before it are A 2; the ballot at 14
- runs: council-12
  result:
  - unproven (error, valid-ballots)
  - missing at 13 - the source does not show how, or when, each member voted
- runs: council-13
  result:
  - violated (error, valid-ballots)
  - declared error at 19 - no tally is stated for item 1
- runs: council-14
  result:
  - unproven (error, valid-ballots)
  - missing at 19 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-15
  result:
  - holds (error, valid-ballots)
  - rests on 19 20 21 22 ballots
- runs: council-16
  result:
  - violated (error, valid-ballots)
  - declared error at 20 - item 1 is stated as A 2, B 1, but the votes are A 1, B 1; the ballot at 16
- runs: council-18
  result:
  - violated (error, valid-ballots)
  - declared error at 15 - no tally is stated for item 1
- runs: council-19
  result:
  - violated (error, valid-ballots)
  - declared error at 18 - item 1 is stated as A 2, B 1, but the votes are A 1; the ballot at 14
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
  - rests on 15 16 17 18 19 20 ballots
- runs: sdk-council
  result:
  - holds (error, valid-ballots)
  - rests on 34 35 36 37 38 39 41 42 43 44 45 46 ballots
- runs: too-late
  result:
  - violated (error, valid-ballots)
  - declared error at 18 - no tally is stated for item 1
