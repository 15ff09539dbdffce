- runs: counsel-01
  result:
  - unproven (note, conduct)
  - missing at 1 - the source does not have the seats' reports; the whole folder would show them
- runs: counsel-02 counsel-06 counsel-08 counsel-09 counsel-11 counsel-12 counsel-13 counsel-15 counsel-16 counsel-17 counsel-18 counsel-19 counsel-20 counsel-21
    counsel-23 counsel-26
  result:
  - holds (note, conduct)
- runs: counsel-03 counsel-07
  result:
  - unproven (note, conduct)
  - missing at 11 - it is unclear what became of the findings of round 1
- runs: counsel-04 counsel-10 counsel-14 counsel-22 counsel-24
  result:
  - not-applicable (note, conduct)
- runs: counsel-05
  result:
  - violated (note, conduct)
  - observed note at 13 - round 2 was held although every finding of round 1 was rejected
- runs: counsel-25
  result:
  - unproven (note, conduct)
  - missing at 12 - it is unclear what became of the findings of round 1
