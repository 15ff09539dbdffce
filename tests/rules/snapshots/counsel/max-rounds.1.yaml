- runs: counsel-01
  result:
  - violated (error, conduct)
  - observed error at 2 - the record gives 4 rounds
- runs: counsel-02 counsel-03 counsel-04 counsel-05 counsel-06 counsel-08 counsel-09 counsel-11 counsel-12 counsel-13 counsel-14 counsel-15 counsel-16 counsel-17
    counsel-18 counsel-19 counsel-20 counsel-21 counsel-22 counsel-23 counsel-25 counsel-26
  result:
  - holds (error, conduct)
- runs: counsel-07
  result:
  - violated (error, conduct)
  - observed error at 21 - there were 4 rounds
- runs: counsel-10
  result:
  - unproven (error, conduct)
  - missing at 2 - the record does not give the number of rounds
- runs: counsel-24
  result:
  - unproven (error, conduct)
  - missing at 3 - the record does not give the number of rounds
