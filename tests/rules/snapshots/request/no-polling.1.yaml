- runs: accord-01 accord-25
  result:
  - unproven (warning, conduct)
  - missing at 1 - this source does not record participant requests; a current AccordAgents database would show it
  - missing at 1 - this source does not record tool calls; the log of the app or host would show it
- runs: accord-02 accord-04 accord-05 accord-06 accord-07 accord-08 accord-09 accord-10 accord-11 accord-13 accord-14 accord-16 accord-17 accord-18 accord-19 accord-20
    accord-21 accord-22 accord-23 accord-24 accord-26 request-01 request-02 request-03
  result:
  - holds (warning, conduct)
- runs: accord-03
  result:
  - not-applicable (warning, conduct)
- runs: accord-12 request-05
  result:
  - unproven (warning, conduct)
  - missing at 1 - this source does not record tool calls; the log of the app or host would show it
- runs: accord-15
  result:
  - unproven (warning, conduct)
  - missing at 1 - this source does not record participant requests; a current AccordAgents database would show it
- runs: request-04
  result:
  - violated (warning, conduct)
  - declared warning at 7 - fay asked for a request's status 2 times in one turn
