- runs: decide-01
  result:
  - unproven (error, valid-ballots)
  - missing at 1 - the source does not show the options that were given
- runs: decide-02
  result:
  - violated (error, valid-ballots)
  - declared error at 2 - 2 options have the id a
- runs: decide-03
  result:
  - violated (error, valid-ballots)
  - declared error at 2 - only one option was given
- runs: decide-04 decide-05 decide-07 decide-08 decide-09 decide-10 decide-11 decide-12 decide-14 decide-15 decide-16 decide-1a6507a0d8a5
  result:
  - holds (error, valid-ballots)
  - rests on 2
- runs: decide-06
  result:
  - violated (error, valid-ballots)
  - declared error at 2 - option a has no label
  - declared error at 2 - option b has no label
- runs: decide-13
  result:
  - not-applicable (error, valid-ballots)
