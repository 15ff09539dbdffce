- runs: decide-01 decide-1a6507a0d8a5
  result:
  - unproven (note, conduct)
  - missing at 1 - this source does not record the prompts as they were sent; the host's own log would show it
- runs: decide-02
  result:
  - unproven (note, conduct)
  - missing at 5 - the log does not show what the request gave
  - missing at 5 - the source does not show what the user saw before the request
- runs: decide-03 decide-09 decide-10 decide-11 decide-14 decide-16
  result:
  - holds (note, conduct)
  - rests on 4 prompts
- runs: decide-04 decide-08
  result:
  - violated (note, conduct)
  - 'inferred note at 4 - the request lacks: options, only-these (inferred from prose)'
- runs: decide-05 decide-12 decide-13
  result:
  - not-applicable (note, conduct)
- runs: decide-06
  result:
  - violated (note, conduct)
  - inferred note at 4 - the options were not shown to the user before the request (inferred from prose)
- runs: decide-07
  result:
  - holds (note, conduct)
  - rests on 3 prompts
- runs: decide-15
  result:
  - holds (note, conduct)
  - rests on 5 prompts
