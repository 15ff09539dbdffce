- runs: decide-01 decide-1a6507a0d8a5
  result:
  - unproven (warning, conduct)
  - missing at 1 - this source does not record tool calls; the log of the app or host would show it
  - missing at 1 - this source does not record the order of events; the host's own log, or a log from the recorder would show it
- runs: decide-02
  result:
  - violated (warning, conduct)
  - declared warning at 9 - the outside conversation was never closed; the synthesis at 8
- runs: decide-03 decide-09 decide-11 decide-14 decide-16
  result:
  - holds (warning, conduct)
  - rests on 7 8 tools order
- runs: decide-04 decide-05 decide-12 decide-13
  result:
  - not-applicable (warning, conduct)
- runs: decide-06 decide-07
  result:
  - holds (warning, conduct)
  - rests on 6 7 tools order
- runs: decide-08
  result:
  - holds (warning, conduct)
  - rests on 8 9 tools order
- runs: decide-10
  result:
  - violated (warning, conduct)
  - declared warning at 8 - the outside conversation was never closed; the synthesis at 7
- runs: decide-15
  result:
  - unproven (warning, conduct)
  - missing at 9 - the log leaves open whether this came after the synthesis
