- runs: decide-01 decide-1a6507a0d8a5
  result:
  - unproven (note, conduct)
  - missing at 1 - this source does not record tool calls; the log of the app or host would show it
  - missing at 1 - this source does not record the order of events; the host's own log, or a log from the recorder would show it
- runs: decide-02 decide-15
  result:
  - holds (note, conduct)
  - rests on 3 5 tools order
- runs: decide-03 decide-06 decide-08 decide-09 decide-10 decide-14 decide-16
  result:
  - holds (note, conduct)
  - rests on 3 4 tools order
- runs: decide-04
  result:
  - violated (note, conduct)
  - inferred note at 4 - file contents were passed to a backend whose workspace access is native (inferred from prose); the capabilities at 3
- runs: decide-05 decide-12 decide-13
  result:
  - not-applicable (note, conduct)
- runs: decide-07
  result:
  - violated (note, conduct)
  - declared note at 3 - the request was sent before the backend's capabilities were known
- runs: decide-11
  result:
  - unproven (note, conduct)
  - missing at 4 - the log leaves the order of these events open
