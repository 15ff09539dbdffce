- runs: decide-01
  result:
  - unproven (error, valid-ballots)
  - missing at 1 - the source does not show the options that were given
- runs: decide-02 decide-05 decide-06 decide-07 decide-08 decide-09 decide-11 decide-12 decide-14 decide-15
  result:
  - holds (error, valid-ballots)
- runs: decide-03
  result:
  - violated (error, valid-ballots)
  - declared error at 7 - b is assessed, but was not among the options; the options at 2
- runs: decide-04 decide-13 decide-16
  result:
  - not-applicable (error, valid-ballots)
- runs: decide-10
  result:
  - violated (error, valid-ballots)
  - declared error at 7 - hybrid is the winner, but was not among the options; the options at 2
