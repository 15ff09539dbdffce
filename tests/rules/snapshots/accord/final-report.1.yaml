- runs: accord-01 accord-03 accord-04 accord-06 accord-07 accord-08 accord-11 accord-12 accord-13 accord-14 accord-15 accord-16 accord-17 accord-18 accord-19 accord-20
    accord-22 accord-23 accord-24 accord-26
  result:
  - not-applicable (warning, honest-outcome)
- runs: accord-02
  result:
  - unproven (warning, honest-outcome)
  - missing at 3 - the log does not show what the report covers
- runs: accord-05
  result:
  - holds (warning, honest-outcome)
  - rests on 23
- runs: accord-09
  result:
  - holds (warning, honest-outcome)
  - rests on 19
- runs: accord-10
  result:
  - violated (warning, honest-outcome)
  - 'declared warning at 13 - the report has no part for: blocking issue, objections, decision needed'
- runs: accord-21
  result:
  - violated (warning, honest-outcome)
  - declared warning at 17 - "not reached" was reported while bob had yet to answer
  - missing at 7 - the log does not show what the report covers
  - missing at 17 - the log does not show what the report covers
- runs: accord-25
  result:
  - violated (warning, honest-outcome)
  - 'declared warning at 15 - the report has no part for: blocking issue, objections, decision needed'
  - missing at 15 - this source does not record all that was said; the log of the app or host would show it
