- runs: accord-01 accord-25
  result:
  - unproven (warning, dissent-preserved)
  - missing at 1 - this source does not record participant requests; a current AccordAgents database would show it
  - missing at 1 - this source does not record all that was said; the log of the app or host would show it
  - missing at 1 - this source does not record the order of events; the host's own log, or a log from the recorder would show it
- runs: accord-02 accord-03 accord-06 accord-07 accord-08 accord-10 accord-11 accord-12 accord-13 accord-14 accord-16 accord-17 accord-18 accord-19 accord-20 accord-23
    accord-24 accord-26
  result:
  - not-applicable (warning, dissent-preserved)
- runs: accord-04
  result:
  - holds (warning, dissent-preserved)
  - rests on 18 requests messages order
- runs: accord-05 accord-21
  result:
  - holds (warning, dissent-preserved)
  - rests on 20 requests messages order
- runs: accord-09
  result:
  - violated (warning, dissent-preserved)
  - declared warning at 19 - "not reached" was reported with no follow-up on bob's objection; the objection at 17
- runs: accord-15
  result:
  - unproven (warning, dissent-preserved)
  - missing at 1 - this source does not record participant requests; a current AccordAgents database would show it
- runs: accord-22
  result:
  - unproven (warning, dissent-preserved)
  - missing at 1 - this source does not record the order of events; the host's own log, or a log from the recorder would show it
