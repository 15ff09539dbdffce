- runs: accord-01 accord-25
  result:
  - unproven (note, conduct)
  - missing at 1 - this source does not record operation ids; a current AccordAgents database would show it
- runs: accord-02 accord-11 accord-13
  result:
  - holds (note, conduct)
  - rests on 6 operations
- runs: accord-03
  result:
  - not-applicable (note, conduct)
- runs: accord-04 accord-06 accord-07 accord-08 accord-09 accord-12 accord-14 accord-16 accord-17 accord-18 accord-20 accord-21 accord-22 accord-24 accord-26
  result:
  - holds (note, conduct)
  - rests on 5 operations
- runs: accord-05 accord-19
  result:
  - holds (note, conduct)
  - rests on 4 operations
- runs: accord-10
  result:
  - violated (note, conduct)
  - declared note at 7 - an operation id of fay does not derive from the thread root
- runs: accord-15
  result:
  - holds (note, conduct)
  - rests on 7 operations
- runs: accord-23
  result:
  - unproven (note, conduct)
  - missing at 5 - a text that this rule reads is withheld or erased
