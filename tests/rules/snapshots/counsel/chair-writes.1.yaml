- runs: counsel-01 counsel-10 counsel-22 counsel-24
  result:
  - unproven (warning, conduct)
  - missing at 1 - the source does not have the proposal; the whole folder would show it
  - missing at 1 - this source does not record who wrote each file; the host's own log would show it
- runs: counsel-02 counsel-08 counsel-09 counsel-11 counsel-15 counsel-18 counsel-20 counsel-21 counsel-26
  result:
  - holds (warning, conduct)
  - rests on 2 8
- runs: counsel-03
  result:
  - holds (warning, conduct)
  - rests on 2 5 8
- runs: counsel-04
  result:
  - violated (warning, conduct)
  - observed warning at 6 - the seat openai wrote to proposal v2
- runs: counsel-05
  result:
  - unproven (warning, conduct)
  - missing at 9 - the log does not show who wrote this proposal
- runs: counsel-06
  result:
  - holds (warning, conduct)
  - rests on 6 9
- runs: counsel-07
  result:
  - holds (warning, conduct)
  - rests on 2 8 13 18
- runs: counsel-12 counsel-17 counsel-23 search-on-postgres
  result:
  - unproven (warning, conduct)
  - missing at 1 - this source does not record who wrote each file; the host's own log would show it
- runs: counsel-13
  result:
  - unproven (warning, conduct)
  - missing at 1 - the source does not have the proposal; the whole folder would show it
- runs: counsel-14
  result:
  - holds (warning, conduct)
  - rests on 2
- runs: counsel-16 counsel-19 counsel-25
  result:
  - holds (warning, conduct)
  - rests on 2 9
