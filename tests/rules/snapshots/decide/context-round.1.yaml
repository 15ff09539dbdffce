- runs: decide-01
  result:
  - unproven (note, conduct)
  - missing at 1 - this source does not record the evaluator's own replies; the journal or the host's own log would show it
- runs: decide-02 decide-07 decide-08 decide-09 decide-10 decide-11 decide-14 decide-15 decide-16
  result:
  - holds (note, conduct)
- runs: decide-03
  result:
  - violated (note, conduct)
  - declared note at 7 - the synthesis is the evaluator's first reply
- runs: decide-04 decide-05 decide-12 decide-13
  result:
  - not-applicable (note, conduct)
- runs: decide-06
  result:
  - violated (note, conduct)
  - declared note at 6 - the synthesis is the evaluator's first reply
