- runs: borne-out council-04 council-10 council-11 council-12 council-13 council-15 council-16 council-17 council-22 council-cc470a7fced6 council-chartered struck-out
    too-late
  result:
  - not-applicable (warning, valid-ballots)
- runs: council council-06 council-08
  result:
  - holds (warning, valid-ballots)
  - rests on 17 18 ballots
- runs: council-01
  result:
  - unproven (warning, valid-ballots)
  - missing at 17 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-02
  result:
  - violated (warning, valid-ballots)
  - declared warning at 15 - nothing notes that ann gave a vote for an option that is not on the locked ballot
- runs: council-03
  result:
  - unproven (warning, valid-ballots)
  - missing at 1 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-05
  result:
  - unproven (warning, valid-ballots)
  - missing at 15 - a vote is unreadable, or names two options; one exact option for each member would settle it
- runs: council-07
  result:
  - unproven (warning, valid-ballots)
  - missing at 16 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-09
  result:
  - violated (warning, valid-ballots)
  - declared warning at 14 - nothing notes that ann gave a vote for the seat's own brand
- runs: council-14
  result:
  - unproven (warning, valid-ballots)
  - missing at 19 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-18
  result:
  - unproven (warning, valid-ballots)
  - missing at 14 - a vote is unreadable, or names two options; one exact option for each member would settle it
- runs: council-19
  result:
  - violated (warning, valid-ballots)
  - declared warning at 15 - nothing notes that ann gave a vote for the seat's own brand
- runs: council-20
  result:
  - unproven (warning, valid-ballots)
  - missing at 10 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-21
  result:
  - unproven (warning, valid-ballots)
  - missing at 14 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: sdk-council
  result:
  - holds (warning, valid-ballots)
  - rests on 23 24 ballots
