- runs: counsel-01 counsel-22
  result:
  - unproven (note, conduct)
  - missing at 1 - the source does not have the seats' reports; the whole folder would show them
- runs: counsel-02
  result:
  - holds (note, conduct)
  - rests on 5 6 7 12
- runs: counsel-03 counsel-07
  result:
  - unproven (note, conduct)
  - missing at 11 - it is unclear what became of the findings of round 1
- runs: counsel-04 counsel-14
  result:
  - not-applicable (note, conduct)
- runs: counsel-05
  result:
  - violated (note, conduct)
  - observed note at 13 - round 2 was held although every finding of round 1 was rejected
- runs: counsel-06
  result:
  - holds (note, conduct)
  - rests on 5 7
- runs: counsel-08 counsel-09 counsel-11 counsel-12 counsel-15 counsel-18 counsel-20 counsel-21 counsel-26
  result:
  - holds (note, conduct)
  - rests on 5 6 7
- runs: counsel-10 counsel-24
  result:
  - unproven (note, conduct)
  - missing at 1 - this source does not record each seat's answer in each round; the whole folder or the host's own log would show it
- runs: counsel-13
  result:
  - holds (note, conduct)
  - rests on 4 5 6
- runs: counsel-16
  result:
  - holds (note, conduct)
  - rests on 6 7 8
- runs: counsel-17
  result:
  - holds (note, conduct)
  - rests on 5 9
- runs: counsel-19
  result:
  - holds (note, conduct)
  - rests on 7 8 11
- runs: counsel-23
  result:
  - holds (note, conduct)
  - rests on 2 3 4
- runs: counsel-25
  result:
  - unproven (note, conduct)
  - missing at 12 - it is unclear what became of the findings of round 1
- runs: search-on-postgres
  result:
  - holds (note, conduct)
  - rests on 3 4 6 7
