- runs: accord-01 accord-15 accord-25
  result:
  - unproven (error, conduct)
  - missing at 1 - this source does not record participant requests; a current AccordAgents database would show it
- runs: accord-02 accord-07 accord-09 accord-12 accord-14 accord-16 accord-17 accord-18 accord-20 accord-24 accord-26
  result:
  - holds (error, conduct)
  - rests on 9 requests
- runs: accord-03
  result:
  - not-applicable (error, conduct)
- runs: accord-04
  result:
  - holds (error, conduct)
  - rests on 8 18 requests
- runs: accord-05
  result:
  - holds (error, conduct)
  - rests on 9 20 requests
- runs: accord-06 accord-10 accord-11 accord-13
  result:
  - holds (error, conduct)
  - rests on 10 requests
- runs: accord-08 accord-19 accord-23
  result:
  - holds (error, conduct)
  - rests on 8 requests
- runs: accord-21
  result:
  - holds (error, conduct)
  - rests on 10 20 requests
- runs: accord-22
  result:
  - holds (error, conduct)
  - rests on 7 requests
- runs: request-01
  result:
  - violated (error, conduct)
  - declared error at 6 - fay sent a request to itself
- runs: request-02
  result:
  - holds (error, conduct)
  - rests on 2 7 8 9 10 11 12 13 14 15 requests
- runs: request-03
  result:
  - holds (error, conduct)
  - rests on 4 requests
- runs: request-04 request-05
  result:
  - holds (error, conduct)
  - rests on 2 requests
