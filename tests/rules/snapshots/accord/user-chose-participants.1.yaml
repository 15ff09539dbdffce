- runs: accord-01 accord-25
  result:
  - unproven (warning, conduct)
  - missing at 1 - this source does not record the user's choices; a current AccordAgents database would show it
  - missing at 1 - this source does not record the order of events; the host's own log, or a log from the recorder would show it
- runs: accord-02 accord-04 accord-06 accord-07 accord-09 accord-10 accord-11 accord-13 accord-14 accord-15 accord-17 accord-18 accord-20 accord-21 accord-23 accord-24
    accord-26
  result:
  - holds (warning, conduct)
- runs: accord-03
  result:
  - not-applicable (warning, conduct)
- runs: accord-05
  result:
  - violated (warning, conduct)
  - declared warning at 9 - participants were asked before the user had named or approved any
- runs: accord-08
  result:
  - unproven (warning, conduct)
  - missing at 3 - the user spoke of the participants here, but it is unclear who was meant
- runs: accord-12 accord-16 accord-19
  result:
  - unproven (warning, conduct)
  - missing at 1 - this source does not record the user's choices; a current AccordAgents database would show it
- runs: accord-22
  result:
  - unproven (warning, conduct)
  - missing at 1 - this source does not record the order of events; the host's own log, or a log from the recorder would show it
