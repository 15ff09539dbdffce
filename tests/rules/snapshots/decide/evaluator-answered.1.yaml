- runs: decide-01 decide-1a6507a0d8a5
  result:
  - unproven (error, quorum)
  - missing at 1 - this source does not record the evaluator's own replies; the journal or the host's own log would show it
- runs: decide-02
  result:
  - unproven (error, quorum)
  - missing at 9 - the log leaves the order of these events open
- runs: decide-03 decide-09 decide-11 decide-14 decide-16
  result:
  - holds (error, quorum)
  - rests on 7 9 replies
- runs: decide-04 decide-12 decide-13
  result:
  - not-applicable (error, quorum)
- runs: decide-05
  result:
  - violated (error, quorum)
  - declared error at 5 - an outcome was reported with no reply from the evaluator
- runs: decide-06
  result:
  - holds (error, quorum)
  - rests on 6 8 replies
- runs: decide-07
  result:
  - holds (error, quorum)
  - rests on 6 9 replies
- runs: decide-08
  result:
  - holds (error, quorum)
  - rests on 8 10 replies
- runs: decide-10
  result:
  - unproven (error, quorum)
  - missing at 8 - the log leaves the order of these events open
- runs: decide-15
  result:
  - holds (error, quorum)
  - rests on 6 10 replies
