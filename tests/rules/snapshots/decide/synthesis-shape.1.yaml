- runs: decide-01 decide-1a6507a0d8a5
  result:
  - unproven (warning, conduct)
  - missing at 1 - this source does not record the evaluator's own replies; the journal or the host's own log would show it
- runs: decide-02
  result:
  - violated (warning, conduct)
  - 'declared warning at 8 - missing or of the wrong type in the synthesis: next_action'
- runs: decide-03 decide-09 decide-10 decide-14
  result:
  - holds (warning, conduct)
  - rests on 7 replies
- runs: decide-04 decide-05 decide-08 decide-12 decide-13 decide-16
  result:
  - not-applicable (warning, conduct)
- runs: decide-06 decide-07
  result:
  - holds (warning, conduct)
  - rests on 6 replies
- runs: decide-11
  result:
  - unproven (warning, conduct)
  - missing at 7 - the log does not show the synthesis's shape
- runs: decide-15
  result:
  - holds (warning, conduct)
  - rests on 8 replies
