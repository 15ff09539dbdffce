- runs: decide-01
  result:
  - unproven (error, valid-ballots)
  - missing at 1 - the source does not show the options that were given
- runs: decide-02
  result:
  - holds (error, valid-ballots)
  - rests on 2 9
- runs: decide-03
  result:
  - violated (error, valid-ballots)
  - declared error at 7 - b is assessed, but was not among the options; the options at 2
- runs: decide-04 decide-13 decide-16
  result:
  - not-applicable (error, valid-ballots)
- runs: decide-05
  result:
  - holds (error, valid-ballots)
  - rests on 2 5
- runs: decide-06
  result:
  - holds (error, valid-ballots)
  - rests on 2 6 8
- runs: decide-07
  result:
  - holds (error, valid-ballots)
  - rests on 2 6 9
- runs: decide-08
  result:
  - holds (error, valid-ballots)
  - rests on 2 10
- runs: decide-09 decide-11 decide-14
  result:
  - holds (error, valid-ballots)
  - rests on 2 7 9
- runs: decide-10
  result:
  - violated (error, valid-ballots)
  - declared error at 7 - hybrid is the winner, but was not among the options; the options at 2
- runs: decide-12
  result:
  - unproven (error, valid-ballots)
  - missing at 1 - the source shows nothing that this rule could be checked on
- runs: decide-15
  result:
  - holds (error, valid-ballots)
  - rests on 2 8 10
- runs: decide-1a6507a0d8a5
  result:
  - holds (error, valid-ballots)
  - rests on 2 3
