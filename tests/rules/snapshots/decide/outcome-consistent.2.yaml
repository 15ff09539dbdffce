- runs: decide-01 decide-12
  result:
  - violated (error, honest-outcome)
  - declared error at 6 - the outcome is not one of decided, deferred and experiment
- runs: decide-02
  result:
  - violated (error, honest-outcome)
  - declared error at 8 - the outcome is decided, but there is no winner
- runs: decide-03 decide-10 decide-11
  result:
  - holds (error, honest-outcome)
  - rests on 7
- runs: decide-04 decide-13 decide-16
  result:
  - not-applicable (error, honest-outcome)
- runs: decide-05
  result:
  - holds (error, honest-outcome)
  - rests on 5
- runs: decide-06
  result:
  - unproven (error, honest-outcome)
  - missing at 6 - the assessments are not shown
- runs: decide-07
  result:
  - violated (error, honest-outcome)
  - declared error at 6 - the outcome is deferred, but no reason is given
- runs: decide-08
  result:
  - violated (error, honest-outcome)
  - declared error at 10 - the winner is a, but no option is marked as selected
- runs: decide-09
  result:
  - violated (error, honest-outcome)
  - declared error at 7 - the outcome is experiment, but no plan is given
- runs: decide-14
  result:
  - violated (error, honest-outcome)
  - declared error at 7 - the outcome is not one of decided, deferred and experiment
- runs: decide-15
  result:
  - holds (error, honest-outcome)
  - rests on 8
- runs: decide-1a6507a0d8a5
  result:
  - holds (error, honest-outcome)
  - rests on 3
