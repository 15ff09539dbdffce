- runs: accord-01 accord-25
  result:
  - unproven (warning, conduct)
  - missing at 1 - this source does not record participant requests; a current AccordAgents database would show it
  - missing at 1 - this source does not record all that was said; the log of the app or host would show it
- runs: accord-02 accord-03 accord-04 accord-05 accord-06 accord-07 accord-08 accord-09 accord-10 accord-11 accord-12 accord-13 accord-14 accord-16 accord-17 accord-18
    accord-19 accord-20 accord-21 accord-22 accord-23 accord-24 accord-26
  result:
  - not-applicable (warning, conduct)
- runs: accord-15
  result:
  - unproven (warning, conduct)
  - missing at 1 - this source does not record participant requests; a current AccordAgents database would show it
- runs: request-01 request-04
  result:
  - holds (warning, conduct)
  - rests on 2 3 requests messages
- runs: request-02
  result:
  - violated (warning, conduct)
  - declared warning at 3 - fay's turn does not end with the pending sentence; the request at 2
  - missing at 7 - the log does not show how this request's turn ended
- runs: request-03
  result:
  - holds (warning, conduct)
  - rests on 2 4 requests messages
- runs: request-05
  result:
  - unproven (warning, conduct)
  - missing at 3 - a text that this rule reads is withheld or erased
