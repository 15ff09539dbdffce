- runs: counsel-01 counsel-10 counsel-22
  result:
  - unproven (error, quorum)
  - missing at 2 - this source does not record each seat's answer in each round; the whole folder or the host's own log would show it
- runs: counsel-02
  result:
  - violated (error, quorum)
  - observed error at 14 - the record is titled Counsel, but round 2 has 1 of two valid reports
  - observed error at 14 - the record is titled Counsel, but round 3 has 1 of two valid reports
- runs: counsel-03
  result:
  - holds (error, quorum)
  - rests on 6 7 11 12
- runs: counsel-04
  result:
  - not-applicable (error, quorum)
- runs: counsel-05
  result:
  - holds (error, quorum)
  - rests on 6 7 13 14
- runs: counsel-06
  result:
  - violated (error, quorum)
  - observed error at 14 - the record is titled Counsel, but round 1 has 1 of two valid reports
- runs: counsel-07
  result:
  - holds (error, quorum)
  - rests on 5 6 11 12 16 17 21 22
- runs: counsel-08 counsel-11 counsel-12 counsel-18 counsel-20 counsel-21 counsel-26
  result:
  - holds (error, quorum)
  - rests on 5 6 11 12
- runs: counsel-09
  result:
  - violated (error, quorum)
  - observed error at 13 - the record takes a lesser label, but does not name the missing seat
- runs: counsel-13
  result:
  - holds (error, quorum)
  - rests on 4 5 9 10
- runs: counsel-14
  result:
  - unproven (error, quorum)
  - missing at 1 - round 1 has one report, and the run has no label yet
- runs: counsel-15
  result:
  - holds (error, quorum)
  - rests on 5 6 12 13
- runs: counsel-16
  result:
  - holds (error, quorum)
  - rests on 6 7 12 13
- runs: counsel-17
  result:
  - violated (error, quorum)
  - observed error at 12 - the record takes a lesser label, but does not name the missing seat
- runs: counsel-19
  result:
  - violated (error, quorum)
  - observed error at 15 - the record is titled Counsel, but round 1 has 1 of two valid reports
- runs: counsel-23
  result:
  - holds (error, quorum)
  - rests on 2 3 6 7
- runs: counsel-24
  result:
  - unproven (error, quorum)
  - missing at 3 - this source does not record each seat's answer in each round; the whole folder or the host's own log would show it
- runs: counsel-25
  result:
  - holds (error, quorum)
  - rests on 6 8 12 13
- runs: search-on-postgres
  result:
  - holds (error, quorum)
  - rests on 3 4 8 9
