- runs: accord-01 accord-25
  result:
  - unproven (warning, conduct)
  - missing at 1 - this source does not record participant requests; a current AccordAgents database would show it
  - missing at 1 - this source does not record tool calls; the log of the app or host would show it
- runs: accord-02 accord-07 accord-09 accord-14 accord-16 accord-17 accord-18 accord-20 accord-24 accord-26
  result:
  - holds (warning, conduct)
  - rests on 9 requests tools
- runs: accord-03
  result:
  - not-applicable (warning, conduct)
- runs: accord-04
  result:
  - holds (warning, conduct)
  - rests on 8 18 requests tools
- runs: accord-05
  result:
  - holds (warning, conduct)
  - rests on 9 20 requests tools
- runs: accord-06 accord-10 accord-11 accord-13
  result:
  - holds (warning, conduct)
  - rests on 10 requests tools
- runs: accord-08 accord-19 accord-23
  result:
  - holds (warning, conduct)
  - rests on 8 requests tools
- runs: accord-12 request-05
  result:
  - unproven (warning, conduct)
  - missing at 1 - this source does not record tool calls; the log of the app or host would show it
- runs: accord-15
  result:
  - unproven (warning, conduct)
  - missing at 1 - this source does not record participant requests; a current AccordAgents database would show it
- runs: accord-21
  result:
  - holds (warning, conduct)
  - rests on 10 20 requests tools
- runs: accord-22
  result:
  - holds (warning, conduct)
  - rests on 7 requests tools
- runs: request-01
  result:
  - holds (warning, conduct)
  - rests on 2 6 requests tools
- runs: request-02
  result:
  - holds (warning, conduct)
  - rests on 2 7 8 9 10 11 12 13 14 15 requests tools
- runs: request-03
  result:
  - holds (warning, conduct)
  - rests on 4 requests tools
- runs: request-04
  result:
  - violated (warning, conduct)
  - declared warning at 7 - fay asked for a request's status 2 times in one turn
