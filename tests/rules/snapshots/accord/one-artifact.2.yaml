- runs: accord-01 accord-25
  result:
  - unproven (error, conduct)
  - missing at 1 - this source does not record versions and signatures; a current AccordAgents database would show it
- runs: accord-02
  result:
  - holds (error, conduct)
  - rests on 5 13 signatures
- runs: accord-03
  result:
  - not-applicable (error, conduct)
- runs: accord-04 accord-14 accord-16 accord-18 accord-24 accord-26
  result:
  - holds (error, conduct)
  - rests on 4 13 signatures
- runs: accord-05
  result:
  - holds (error, conduct)
  - rests on 3 14 signatures
- runs: accord-06
  result:
  - violated (error, conduct)
  - declared error at 13 - fay created a second resolution artifact; the first at 4
- runs: accord-07
  result:
  - holds (error, conduct)
  - rests on 4 17 signatures
- runs: accord-08
  result:
  - holds (error, conduct)
  - rests on 4 12 signatures
- runs: accord-09
  result:
  - holds (error, conduct)
  - rests on 4 13 14 signatures
- runs: accord-10 accord-11
  result:
  - holds (error, conduct)
  - rests on 4 15 signatures
- runs: accord-12 accord-20 accord-21
  result:
  - holds (error, conduct)
  - rests on 4 14 signatures
- runs: accord-13
  result:
  - holds (error, conduct)
  - rests on 5 15 signatures
- runs: accord-15
  result:
  - holds (error, conduct)
  - rests on 4 15 19 signatures
- runs: accord-17
  result:
  - holds (error, conduct)
  - rests on 4 16 signatures
- runs: accord-19
  result:
  - holds (error, conduct)
  - rests on 3 13 signatures
- runs: accord-22
  result:
  - holds (error, conduct)
  - rests on 4 9 signatures
- runs: accord-23
  result:
  - holds (error, conduct)
  - rests on 4 11 signatures
