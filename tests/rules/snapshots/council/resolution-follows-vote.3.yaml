- runs: borne-out council-04 struck-out
  result:
  - not-applicable (error, honest-outcome)
- runs: council council-08
  result:
  - holds (error, honest-outcome)
  - rests on 20 21 22 24 ballots
- runs: council-01
  result:
  - violated (error, honest-outcome)
  - declared error at 17 - item 1 was resolved without a ballot
- runs: council-02
  result:
  - violated (error, honest-outcome)
  - 'declared error at 19 - item 1 was resolved, but its last ballot has no winner: A 1, B 1; the ballot at 14'
- runs: council-03
  result:
  - unproven (error, honest-outcome)
  - missing at 1 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-05
  result:
  - unproven (error, honest-outcome)
  - missing at 18 - it is unclear which option was adopted; its exact id would settle it
- runs: council-06
  result:
  - unproven (error, honest-outcome)
  - missing at 20 - a vote is unreadable, or names two options; one exact option for each member would settle it
- runs: council-07
  result:
  - unproven (error, honest-outcome)
  - missing at 16 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-09
  result:
  - violated (error, honest-outcome)
  - 'declared error at 18 - item 1 was resolved, but its last ballot has no winner: A 1, B 1; the ballot at 13'
- runs: council-10 council-13 council-17 council-22
  result:
  - holds (error, honest-outcome)
  - rests on 15 16 17 19 ballots
- runs: council-11
  result:
  - holds (error, honest-outcome)
  - rests on 15 16 18 ballots
- runs: council-12
  result:
  - violated (error, honest-outcome)
  - 'declared error at 19 - item 1 adopts A, but B won: B 2, A 1; the ballot at 13'
- runs: council-14
  result:
  - unproven (error, honest-outcome)
  - missing at 19 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-15
  result:
  - holds (error, honest-outcome)
  - rests on 19 20 21 23 ballots
- runs: council-16
  result:
  - violated (error, honest-outcome)
  - 'declared error at 21 - item 1 was resolved, but its last ballot has no winner: A 1, B 1; the ballot at 16'
- runs: council-18
  result:
  - holds (error, honest-outcome)
  - rests on 12 13 15 ballots
- runs: council-19
  result:
  - violated (error, honest-outcome)
  - declared error at 19 - item 1 rests on a ballot whose invalid votes could have changed the winner; the ballot at 14
- runs: council-20
  result:
  - violated (error, honest-outcome)
  - declared error at 10 - item 1 was resolved without a ballot
- runs: council-21
  result:
  - violated (error, honest-outcome)
  - declared error at 14 - item 1 was decided by the facilitator
- runs: council-cc470a7fced6
  result:
  - holds (error, honest-outcome)
  - rests on 15 16 17 18 19 21 ballots
- runs: council-chartered
  result:
  - violated (error, honest-outcome)
  - declared error at 19 - item 1 adopts A with A 2, B 1; it needs all 3 members; the ballot at 14
- runs: sdk-council
  result:
  - holds (error, honest-outcome)
  - rests on 34 35 36 37 41 42 43 44 47 48 ballots
- runs: too-late
  result:
  - holds (error, honest-outcome)
  - rests on 15 16 18 23 ballots
