- runs: counsel-01 counsel-10 counsel-13 counsel-22 counsel-24
  result:
  - unproven (warning, conduct)
  - missing at 1 - the source does not have the proposal; the whole folder would show it
- runs: counsel-02 counsel-08 counsel-09 counsel-12 counsel-15 counsel-18 counsel-20 counsel-21
  result:
  - holds (warning, conduct)
  - rests on 2 8
- runs: counsel-03
  result:
  - violated (warning, conduct)
  - 'observed warning at 8 - proposal v1 lacks: altitude, deferrals'
- runs: counsel-04
  result:
  - holds (warning, conduct)
  - rests on 2 6
- runs: counsel-05 counsel-16 counsel-19 counsel-25
  result:
  - holds (warning, conduct)
  - rests on 2 9
- runs: counsel-06
  result:
  - holds (warning, conduct)
  - rests on 6 9
- runs: counsel-07
  result:
  - holds (warning, conduct)
  - rests on 2 8 13 18
- runs: counsel-11
  result:
  - unproven (warning, conduct)
  - missing at 8 - the log does not show which parts this proposal has
- runs: counsel-14
  result:
  - holds (warning, conduct)
  - rests on 2
- runs: counsel-17
  result:
  - holds (warning, conduct)
  - rests on 7
- runs: counsel-23
  result:
  - holds (warning, conduct)
  - rests on 5
- runs: counsel-26
  result:
  - not-applicable (warning, conduct)
- runs: search-on-postgres
  result:
  - holds (warning, conduct)
  - rests on 2 5
