- runs: borne-out council council-04 council-05 council-08 council-10 council-11 council-12 council-13 council-17 council-18 council-19 council-22 council-cc470a7fced6
    council-chartered struck-out too-late
  result:
  - not-applicable (error, valid-ballots)
- runs: council-01
  result:
  - unproven (error, valid-ballots)
  - missing at 17 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-02
  result:
  - violated (error, valid-ballots)
  - declared error at 19 - item 1 tied between A and B, and was resolved without a runoff; the ballot at 14
- runs: council-03
  result:
  - unproven (error, valid-ballots)
  - missing at 1 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-06
  result:
  - unproven (error, valid-ballots)
  - missing at 20 - a vote is unreadable, or names two options; one exact option for each member would settle it
- runs: council-07
  result:
  - unproven (error, valid-ballots)
  - missing at 16 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-09
  result:
  - violated (error, valid-ballots)
  - declared error at 18 - item 1 tied between A and B, and was resolved without a runoff; the ballot at 13
- runs: council-14
  result:
  - unproven (error, valid-ballots)
  - missing at 19 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-15
  result:
  - holds (error, valid-ballots)
  - rests on 14 18 ballots
- runs: council-16
  result:
  - violated (error, valid-ballots)
  - declared error at 21 - item 1 tied between A and B, and was resolved without a runoff; the ballot at 16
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
  - rests on 27 40 ballots
