- runs: borne-out council-04 council-06 council-08 council-09 council-13 council-cc470a7fced6 sdk-council struck-out
  result:
  - not-applicable (warning, honest-outcome)
- runs: council
  result:
  - holds (warning, honest-outcome)
  - rests on 27
- runs: council-01
  result:
  - violated (warning, honest-outcome)
  - declared warning at 8 - the note shown as cy's was written by fay
  - missing at 19 - this source does not record who wrote each file; the host's own log would show it
- runs: council-02 council-05 too-late
  result:
  - holds (warning, honest-outcome)
  - rests on 21
- runs: council-03
  result:
  - unproven (warning, honest-outcome)
  - missing at 20 - this source does not record who wrote each file; the host's own log would show it
- runs: council-07
  result:
  - holds (warning, honest-outcome)
  - rests on 19
- runs: council-10 council-11 council-12 council-17 council-19 council-22 council-chartered
  result:
  - holds (warning, honest-outcome)
  - rests on 22
- runs: council-14
  result:
  - unproven (warning, honest-outcome)
  - missing at 23 - this source does not record who wrote each file; the host's own log would show it
- runs: council-15
  result:
  - holds (warning, honest-outcome)
  - rests on 26
- runs: council-16
  result:
  - holds (warning, honest-outcome)
  - rests on 24
- runs: council-18
  result:
  - holds (warning, honest-outcome)
  - rests on 18
- runs: council-20
  result:
  - holds (warning, honest-outcome)
  - rests on 12
- runs: council-21
  result:
  - holds (warning, honest-outcome)
  - rests on 17
