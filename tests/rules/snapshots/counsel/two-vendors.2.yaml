- runs: counsel-01 counsel-10 counsel-12 counsel-19 counsel-22 counsel-23 counsel-24 search-on-postgres
  result:
  - unproven (error, quorum)
  - missing at 1 - this source does not record the model ids that the runtime used; the host's own log would show it
- runs: counsel-02
  result:
  - unproven (error, quorum)
  - missing at 10 - the log does not show models of two known vendors in round 2
  - missing at 1 - the log does not show models of two known vendors in round 3
- runs: counsel-03 counsel-08 counsel-11 counsel-18 counsel-20 counsel-21 counsel-26
  result:
  - holds (error, quorum)
  - rests on 3 4 9 10
- runs: counsel-04 counsel-09 counsel-17
  result:
  - not-applicable (error, quorum)
- runs: counsel-05 counsel-14
  result:
  - unproven (error, quorum)
  - missing at 4 - the log does not show models of two known vendors in round 1
- runs: counsel-06
  result:
  - holds (error, quorum)
  - rests on 2 3 10 11
- runs: counsel-07
  result:
  - violated (error, quorum)
  - observed error at 4 - in round 1, openai and anthropic both ran on models from openai; called a counsel at 23
- runs: counsel-13
  result:
  - holds (error, quorum)
  - rests on 2 3 7 8
- runs: counsel-15
  result:
  - unproven (error, quorum)
  - missing at 4 - the log does not show models of two known vendors in round 1
  - missing at 11 - the log does not show models of two known vendors in round 2
- runs: counsel-16 counsel-25
  result:
  - holds (error, quorum)
  - rests on 4 5 10 11
