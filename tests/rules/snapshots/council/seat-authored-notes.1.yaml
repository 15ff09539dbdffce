- runs: council-01
  result:
  - violated (warning, honest-outcome)
  - declared warning at 8 - the note shown as cy's was written by fay
  - missing at 19 - this source does not record who wrote each file; the host's own log would show it
- runs: council-02 council-05 council-07 council-10 council-11 council-12 council-15 council-16 council-17 council-18 council-19 council-20 council-21 council-22
  result:
  - holds (warning, honest-outcome)
- runs: council-03
  result:
  - unproven (warning, honest-outcome)
  - missing at 20 - this source does not record who wrote each file; the host's own log would show it
- runs: council-04 council-06 council-08 council-09 council-13
  result:
  - not-applicable (warning, honest-outcome)
- runs: council-14
  result:
  - unproven (warning, honest-outcome)
  - missing at 23 - this source does not record who wrote each file; the host's own log would show it
