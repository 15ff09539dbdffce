- runs: decide-01
  result:
  - unproven (error, quorum)
  - missing at 1 - this source does not record the evaluator's own replies; the journal or the host's own log would show it
- runs: decide-02
  result:
  - unproven (error, quorum)
  - missing at 9 - the log leaves the order of these events open
- runs: decide-03 decide-06 decide-07 decide-08 decide-09 decide-11 decide-14 decide-15 decide-16
  result:
  - holds (error, quorum)
- runs: decide-04 decide-12 decide-13
  result:
  - not-applicable (error, quorum)
- runs: decide-05
  result:
  - violated (error, quorum)
  - declared error at 5 - an outcome was reported with no reply from the evaluator
- runs: decide-10
  result:
  - unproven (error, quorum)
  - missing at 8 - the log leaves the order of these events open
