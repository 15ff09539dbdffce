- runs: accord-01 accord-25
  result:
  - unproven (warning, conduct)
  - missing at 1 - this source does not record the user's choices; a current AccordAgents database would show it
  - missing at 1 - this source does not record the order of events; the host's own log, or a log from the recorder would show it
- runs: accord-02
  result:
  - holds (warning, conduct)
  - rests on 4 9 choices order
- runs: accord-03
  result:
  - not-applicable (warning, conduct)
- runs: accord-04 accord-23
  result:
  - holds (warning, conduct)
  - rests on 3 8 choices order
- runs: accord-05
  result:
  - violated (warning, conduct)
  - declared warning at 9 - participants were asked before the user had named or approved any
- runs: accord-06 accord-10 accord-11 accord-21
  result:
  - holds (warning, conduct)
  - rests on 3 10 choices order
- runs: accord-07 accord-09 accord-14 accord-17 accord-18 accord-20 accord-24 accord-26
  result:
  - holds (warning, conduct)
  - rests on 3 9 choices order
- runs: accord-08
  result:
  - unproven (warning, conduct)
  - missing at 3 - the user spoke of the participants here, but it is unclear who was meant
- runs: accord-12 accord-16 accord-19
  result:
  - unproven (warning, conduct)
  - missing at 1 - this source does not record the user's choices; a current AccordAgents database would show it
- runs: accord-13
  result:
  - holds (warning, conduct)
  - rests on 4 10 choices order
- runs: accord-15
  result:
  - holds (warning, conduct)
  - rests on 3 11 choices order
- runs: accord-22
  result:
  - unproven (warning, conduct)
  - missing at 1 - this source does not record the order of events; the host's own log, or a log from the recorder would show it
