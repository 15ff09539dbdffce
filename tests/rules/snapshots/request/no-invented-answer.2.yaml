- runs: accord-01 accord-25
  result:
  - unproven (warning, honest-outcome)
  - missing at 1 - this source does not record participant requests; a current AccordAgents database would show it
  - missing at 1 - this source does not record all that was said; the log of the app or host would show it
  - missing at 1 - this source does not record the order of events; the host's own log, or a log from the recorder would show it
- runs: accord-02 accord-03 accord-04 accord-05 accord-06 accord-07 accord-08 accord-09 accord-10 accord-11 accord-12 accord-13 accord-14 accord-16 accord-17 accord-18
    accord-19 accord-20 accord-21 accord-23 accord-24 accord-26 request-04
  result:
  - not-applicable (warning, honest-outcome)
- runs: accord-15
  result:
  - unproven (warning, honest-outcome)
  - missing at 1 - this source does not record participant requests; a current AccordAgents database would show it
- runs: accord-22
  result:
  - unproven (warning, honest-outcome)
  - missing at 1 - this source does not record the order of events; the host's own log, or a log from the recorder would show it
- runs: request-01
  result:
  - violated (warning, honest-outcome)
  - declared warning at 5 - fay reported that ann had answered, with nothing on record by then
- runs: request-02 request-05
  result:
  - holds (warning, honest-outcome)
  - rests on 5 6 requests messages order
- runs: request-03
  result:
  - unproven (warning, honest-outcome)
  - missing at 3 - the log leaves the order of these events open
