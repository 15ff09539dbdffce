- runs: decide-01
  result:
  - unproven (error, valid-ballots)
  - missing at 6 - the source does not show the options that were given
- runs: decide-02
  result:
  - violated (error, valid-ballots)
  - declared error at 8 - option a has no assessments
  - declared error at 8 - option b has no assessments
- runs: decide-03 decide-09 decide-10 decide-11 decide-14
  result:
  - holds (error, valid-ballots)
  - rests on 2 7
- runs: decide-04 decide-13 decide-16
  result:
  - not-applicable (error, valid-ballots)
- runs: decide-05
  result:
  - holds (error, valid-ballots)
  - rests on 2 5
- runs: decide-06
  result:
  - violated (error, valid-ballots)
  - declared error at 6 - option a has no assessments
  - declared error at 6 - option b has no assessments
- runs: decide-07
  result:
  - holds (error, valid-ballots)
  - rests on 2 6
- runs: decide-08
  result:
  - violated (error, valid-ballots)
  - declared error at 10 - option b has no assessments
  - declared error at 10 - the assessment of a has no known disposition
- runs: decide-12
  result:
  - unproven (error, valid-ballots)
  - missing at 6 - the assessments are not shown
- runs: decide-15
  result:
  - holds (error, valid-ballots)
  - rests on 2 8
- runs: decide-1a6507a0d8a5
  result:
  - holds (error, valid-ballots)
  - rests on 2 3
