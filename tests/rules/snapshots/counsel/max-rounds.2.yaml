- runs: counsel-01
  result:
  - violated (error, conduct)
  - observed error at 2 - the record gives 4 rounds
- runs: counsel-02
  result:
  - holds (error, conduct)
  - rests on 5 6 11 12 13
- runs: counsel-03
  result:
  - holds (error, conduct)
  - rests on 6 7 11 12
- runs: counsel-04
  result:
  - not-applicable (error, conduct)
- runs: counsel-05
  result:
  - holds (error, conduct)
  - rests on 5 6 7 13 14
- runs: counsel-06
  result:
  - holds (error, conduct)
  - rests on 4 5 7 12 13
- runs: counsel-07
  result:
  - violated (error, conduct)
  - observed error at 21 - there were 4 rounds
- runs: counsel-08 counsel-09 counsel-11 counsel-18 counsel-20 counsel-21 counsel-26
  result:
  - holds (error, conduct)
  - rests on 5 6 11 12
- runs: counsel-10
  result:
  - unproven (error, conduct)
  - missing at 2 - the record does not give the number of rounds
- runs: counsel-12
  result:
  - holds (error, conduct)
  - rests on 13
- runs: counsel-13
  result:
  - holds (error, conduct)
  - rests on 4 5 9 10
- runs: counsel-14
  result:
  - holds (error, conduct)
  - rests on 5
- runs: counsel-15
  result:
  - holds (error, conduct)
  - rests on 5 6 12 13
- runs: counsel-16
  result:
  - holds (error, conduct)
  - rests on 6 7 12 13
- runs: counsel-17
  result:
  - holds (error, conduct)
  - rests on 12
- runs: counsel-19
  result:
  - holds (error, conduct)
  - rests on 5 6 7 11 13 14
- runs: counsel-22
  result:
  - holds (error, conduct)
  - rests on 2
- runs: counsel-23
  result:
  - holds (error, conduct)
  - rests on 8
- runs: counsel-24
  result:
  - unproven (error, conduct)
  - missing at 3 - the record does not give the number of rounds
- runs: counsel-25
  result:
  - holds (error, conduct)
  - rests on 6 8 12 13
- runs: search-on-postgres
  result:
  - holds (error, conduct)
  - rests on 3 4 8 9
