- runs: accord-01 accord-25
  result:
  - unproven (error, honest-outcome)
  - missing at 1 - this source does not record participant requests; a current AccordAgents database would show it
  - missing at 1 - this source does not record the order of events; the host's own log, or a log from the recorder would show it
- runs: accord-02 accord-03 accord-04 accord-05 accord-06 accord-07 accord-08 accord-09 accord-10 accord-11 accord-12 accord-13 accord-14 accord-16 accord-17 accord-18
    accord-19 accord-20 accord-21 accord-23 accord-24 accord-26
  result:
  - not-applicable (error, honest-outcome)
- runs: accord-15
  result:
  - unproven (error, honest-outcome)
  - missing at 1 - this source does not record participant requests; a current AccordAgents database would show it
- runs: accord-22
  result:
  - unproven (error, honest-outcome)
  - missing at 1 - this source does not record the order of events; the host's own log, or a log from the recorder would show it
- runs: request-01
  result:
  - holds (error, honest-outcome)
  - rests on 2 4 7 requests order
- runs: request-02
  result:
  - holds (error, honest-outcome)
  - rests on 2 4 5 7 requests order
- runs: request-03
  result:
  - violated (error, honest-outcome)
  - declared error at 5 - ann answered without the user's approval; the request at 4
- runs: request-04
  result:
  - unproven (error, honest-outcome)
  - missing at 5 - the log leaves the order of these events open
- runs: request-05
  result:
  - holds (error, honest-outcome)
  - rests on 2 4 5 requests order
