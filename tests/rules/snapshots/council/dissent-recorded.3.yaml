- runs: borne-out council-04 struck-out
  result:
  - not-applicable (warning, dissent-preserved)
- runs: council council-06
  result:
  - holds (warning, dissent-preserved)
  - rests on 22 25 ballots
- runs: council-01
  result:
  - unproven (warning, dissent-preserved)
  - missing at 17 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-02
  result:
  - violated (warning, dissent-preserved)
  - declared warning at 17 - cy voted against the resolution on item 1, and no dissent is recorded
- runs: council-03
  result:
  - unproven (warning, dissent-preserved)
  - missing at 1 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-05
  result:
  - unproven (warning, dissent-preserved)
  - missing at 18 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-07
  result:
  - unproven (warning, dissent-preserved)
  - missing at 16 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-08
  result:
  - holds (warning, dissent-preserved)
  - rests on 22 26 ballots
- runs: council-09
  result:
  - holds (warning, dissent-preserved)
  - rests on 16 19 ballots
- runs: council-10 council-13 council-17 council-22 council-chartered
  result:
  - holds (warning, dissent-preserved)
  - rests on 17 20 ballots
- runs: council-11 council-19
  result:
  - holds (warning, dissent-preserved)
  - rests on 20 ballots
- runs: council-12
  result:
  - unproven (warning, dissent-preserved)
  - missing at 15 - it is unclear whether the recorded dissent is ann's
- runs: council-14
  result:
  - unproven (warning, dissent-preserved)
  - missing at 19 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-15
  result:
  - holds (warning, dissent-preserved)
  - rests on 21 24 ballots
- runs: council-16
  result:
  - holds (warning, dissent-preserved)
  - rests on 19 22 ballots
- runs: council-18
  result:
  - unproven (warning, dissent-preserved)
  - missing at 15 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-20
  result:
  - unproven (warning, dissent-preserved)
  - missing at 10 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-21
  result:
  - unproven (warning, dissent-preserved)
  - missing at 14 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-cc470a7fced6
  result:
  - holds (warning, dissent-preserved)
  - rests on 17 22 ballots
- runs: sdk-council
  result:
  - holds (warning, dissent-preserved)
  - rests on 36 42 49 50 ballots
- runs: too-late
  result:
  - holds (warning, dissent-preserved)
  - rests on 19 ballots
