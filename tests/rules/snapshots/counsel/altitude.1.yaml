- runs: counsel-01 counsel-10 counsel-13 counsel-22 counsel-24
  result:
  - unproven (warning, conduct)
  - missing at 1 - the source does not have the proposal; the whole folder would show it
- runs: counsel-02 counsel-04 counsel-05 counsel-06 counsel-07 counsel-08 counsel-09 counsel-12 counsel-14 counsel-15 counsel-16 counsel-17 counsel-18 counsel-19
    counsel-20 counsel-21 counsel-23 counsel-25
  result:
  - holds (warning, conduct)
- runs: counsel-03
  result:
  - violated (warning, conduct)
  - 'observed warning at 8 - proposal v1 lacks: altitude, deferrals'
- runs: counsel-11
  result:
  - unproven (warning, conduct)
  - missing at 8 - the log does not show which parts this proposal has
- runs: counsel-26
  result:
  - not-applicable (warning, conduct)
