- runs: borne-out council-04 struck-out
  result:
  - not-applicable (error, honest-outcome)
- runs: council council-06 council-08
  result:
  - holds (error, honest-outcome)
  - rests on 19 24 ballots
- runs: council-01
  result:
  - holds (error, honest-outcome)
  - rests on 15 17 ballots
- runs: council-02 council-13 council-17 council-19 council-chartered
  result:
  - holds (error, honest-outcome)
  - rests on 14 19 ballots
- runs: council-03 council-14
  result:
  - unproven (error, honest-outcome)
  - missing at 1 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-05
  result:
  - holds (error, honest-outcome)
  - rests on 12 18 ballots
- runs: council-07
  result:
  - unproven (error, honest-outcome)
  - missing at 20 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-09
  result:
  - holds (error, honest-outcome)
  - rests on 13 18 ballots
- runs: council-10
  result:
  - violated (error, honest-outcome)
  - declared error at 23 - the vote on item 1 was split, but is called unanimous; the ballot at 13
- runs: council-11 too-late
  result:
  - holds (error, honest-outcome)
  - rests on 14 18 ballots
- runs: council-12
  result:
  - holds (error, honest-outcome)
  - rests on 13 19 ballots
- runs: council-15
  result:
  - holds (error, honest-outcome)
  - rests on 18 23 ballots
- runs: council-16
  result:
  - holds (error, honest-outcome)
  - rests on 16 21 ballots
- runs: council-18
  result:
  - holds (error, honest-outcome)
  - rests on 12 15 ballots
- runs: council-20
  result:
  - holds (error, honest-outcome)
  - rests on 8 10 ballots
- runs: council-21
  result:
  - holds (error, honest-outcome)
  - rests on 12 14 ballots
- runs: council-22
  result:
  - violated (error, honest-outcome)
  - declared error at 23 - the vote on item 1 was split, but is called a consensus; the ballot at 14
- runs: council-cc470a7fced6
  result:
  - holds (error, honest-outcome)
  - rests on 14 21 ballots
- runs: sdk-council
  result:
  - holds (error, honest-outcome)
  - rests on 33 40 47 48 ballots
