- runs: counsel-01 counsel-10 counsel-22
  result:
  - unproven (error, quorum)
  - missing at 2 - this source does not record each seat's answer in each round; the whole folder or the host's own log would show it
- runs: counsel-02
  result:
  - violated (error, quorum)
  - observed error at 14 - the record is titled Counsel, but round 2 has 1 of two valid reports
  - observed error at 14 - the record is titled Counsel, but round 3 has 1 of two valid reports
- runs: counsel-03 counsel-05 counsel-07 counsel-08 counsel-11 counsel-12 counsel-13 counsel-15 counsel-16 counsel-18 counsel-20 counsel-21 counsel-23 counsel-25
    counsel-26
  result:
  - holds (error, quorum)
- runs: counsel-04
  result:
  - not-applicable (error, quorum)
- runs: counsel-06
  result:
  - violated (error, quorum)
  - observed error at 14 - the record is titled Counsel, but round 1 has 1 of two valid reports
- runs: counsel-09
  result:
  - violated (error, quorum)
  - observed error at 13 - the record takes a lesser label, but does not name the missing seat
- runs: counsel-14
  result:
  - unproven (error, quorum)
  - missing at 1 - round 1 has one report, and the run has no label yet
- runs: counsel-17
  result:
  - violated (error, quorum)
  - observed error at 12 - the record takes a lesser label, but does not name the missing seat
- runs: counsel-19
  result:
  - violated (error, quorum)
  - observed error at 15 - the record is titled Counsel, but round 1 has 1 of two valid reports
- runs: counsel-24
  result:
  - unproven (error, quorum)
  - missing at 3 - this source does not record each seat's answer in each round; the whole folder or the host's own log would show it
