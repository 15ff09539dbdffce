- runs: accord-01 accord-25
  result:
  - unproven (note, conduct)
  - missing at 1 - this source does not record all that was said; the log of the app or host would show it
- runs: accord-02 accord-03 accord-04 accord-06 accord-07 accord-08 accord-09 accord-10 accord-12 accord-13 accord-14 accord-15 accord-16 accord-17 accord-18 accord-19
    accord-20 accord-21 accord-22 accord-23 accord-24 accord-26
  result:
  - holds (note, conduct)
- runs: accord-05
  result:
  - unproven (note, conduct)
  - missing at 1 - a text that this rule reads is withheld or erased
- runs: accord-11
  result:
  - violated (note, conduct)
  - declared note at 19 - fay used an @handle
