- runs: counsel-01 counsel-02 counsel-05 counsel-06 counsel-07 counsel-08 counsel-09 counsel-11 counsel-12 counsel-13 counsel-15 counsel-16 counsel-17 counsel-18
    counsel-19 counsel-20 counsel-21 counsel-22 counsel-23 counsel-24 counsel-25 counsel-26
  result:
  - holds (note, conduct)
- runs: counsel-03
  result:
  - violated (note, conduct)
  - 'observed note at 13 - the record lacks: changes, rejections, final-proposal, actions'
- runs: counsel-04 counsel-14
  result:
  - not-applicable (note, conduct)
- runs: counsel-10
  result:
  - unproven (note, conduct)
  - missing at 2 - the log does not show which parts the record has
