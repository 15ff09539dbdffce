- runs: counsel-01 counsel-22
  result:
  - holds (note, conduct)
  - rests on 2
- runs: counsel-02 counsel-06 counsel-15 counsel-16 counsel-25
  result:
  - holds (note, conduct)
  - rests on 14
- runs: counsel-03
  result:
  - violated (note, conduct)
  - 'observed note at 13 - the record lacks: changes, rejections, final-proposal, actions'
- runs: counsel-04 counsel-14
  result:
  - not-applicable (note, conduct)
- runs: counsel-05 counsel-19
  result:
  - holds (note, conduct)
  - rests on 15
- runs: counsel-07
  result:
  - holds (note, conduct)
  - rests on 23
- runs: counsel-08 counsel-09 counsel-11 counsel-12 counsel-18 counsel-20 counsel-21 counsel-26
  result:
  - holds (note, conduct)
  - rests on 13
- runs: counsel-10
  result:
  - unproven (note, conduct)
  - missing at 2 - the log does not show which parts the record has
- runs: counsel-13 search-on-postgres
  result:
  - holds (note, conduct)
  - rests on 11
- runs: counsel-17
  result:
  - holds (note, conduct)
  - rests on 12
- runs: counsel-23
  result:
  - holds (note, conduct)
  - rests on 8
- runs: counsel-24
  result:
  - holds (note, conduct)
  - rests on 3
