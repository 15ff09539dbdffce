- runs: borne-out council-04 council-10 council-11 council-12 council-13 council-15 council-16 council-17 council-22 council-cc470a7fced6 council-chartered struck-out
    too-late
  result:
  - not-applicable (error, valid-ballots)
- runs: council council-06
  result:
  - holds (error, valid-ballots)
  - rests on 14 19 ballots
- runs: council-01
  result:
  - unproven (error, valid-ballots)
  - missing at 17 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-02 council-19
  result:
  - violated (error, valid-ballots)
  - declared error at 15 - item 1 was resolved without a rerun, though ann's vote was invalid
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
- runs: council-08
  result:
  - unproven (error, valid-ballots)
  - missing at 19 - the source does not show that the rerun was on exact option ids
- runs: council-09
  result:
  - violated (error, valid-ballots)
  - declared error at 14 - item 1 was resolved without a rerun, though ann's vote was invalid
- runs: council-14
  result:
  - violated (error, valid-ballots)
  - declared error at 20 - item 1 was rerun, though its votes were all valid
  - missing at 19 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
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
- runs: sdk-council
  result:
  - holds (error, valid-ballots)
  - rests on 20 33 ballots
