- runs: decide-01 decide-1a6507a0d8a5
  result:
  - unproven (warning, blind-drafts)
  - missing at 1 - this source does not record all that was said; the log of the app or host would show it
  - missing at 1 - this source does not record the order of events; the host's own log, or a log from the recorder would show it
- runs: decide-02 decide-04 decide-08 decide-09 decide-10 decide-11
  result:
  - holds (warning, blind-drafts)
  - rests on 4 5 messages order
- runs: decide-03
  result:
  - violated (warning, blind-drafts)
  - declared warning at 5 - fay gave its own assessment before the evaluator had replied
- runs: decide-05 decide-12 decide-13
  result:
  - not-applicable (warning, blind-drafts)
- runs: decide-06
  result:
  - holds (warning, blind-drafts)
  - rests on 4 6 messages order
- runs: decide-07
  result:
  - holds (warning, blind-drafts)
  - rests on 3 4 messages order
- runs: decide-14 decide-16
  result:
  - unproven (warning, blind-drafts)
  - missing at 1 - this source does not record all that was said; the log of the app or host would show it
- runs: decide-15
  result:
  - unproven (warning, blind-drafts)
  - missing at 4 - the log leaves the order of these events open
