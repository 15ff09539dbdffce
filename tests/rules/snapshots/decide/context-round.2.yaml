- runs: decide-01 decide-1a6507a0d8a5
  result:
  - unproven (note, conduct)
  - missing at 1 - this source does not record the evaluator's own replies; the journal or the host's own log would show it
- runs: decide-02
  result:
  - holds (note, conduct)
  - rests on 4 8 replies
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
- runs: decide-07
  result:
  - holds (note, conduct)
  - rests on 4 6 replies
- runs: decide-08
  result:
  - holds (note, conduct)
  - rests on 5 8 replies
- runs: decide-09 decide-10 decide-11 decide-14 decide-16
  result:
  - holds (note, conduct)
  - rests on 5 7 replies
- runs: decide-15
  result:
  - holds (note, conduct)
  - rests on 6 8 replies
