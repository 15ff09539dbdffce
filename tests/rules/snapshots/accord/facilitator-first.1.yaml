- runs: accord-01 accord-25
  result:
  - unproven (error, blind-drafts)
  - missing at 1 - this source does not record blind drafts; a current AccordAgents database would show it
  - missing at 1 - this source does not record the order of events; the host's own log, or a log from the recorder would show it
- runs: accord-02
  result:
  - violated (error, blind-drafts)
  - declared error at 9 - participants were asked before fay froze a draft; frozen later at 15
  - declared error at 10 - ann's draft was in before fay froze a draft; frozen later at 15
- runs: accord-03
  result:
  - not-applicable (error, blind-drafts)
- runs: accord-04
  result:
  - holds (error, blind-drafts)
  - rests on 7 8 9 drafts order
- runs: accord-05
  result:
  - holds (error, blind-drafts)
  - rests on 6 9 11 drafts order
- runs: accord-06 accord-10 accord-11 accord-13 accord-21
  result:
  - holds (error, blind-drafts)
  - rests on 8 10 11 drafts order
- runs: accord-07 accord-20
  result:
  - unproven (error, blind-drafts)
  - missing at 9 - the log leaves the order of these events open
  - missing at 10 - the log leaves the order of these events open
- runs: accord-08 accord-23
  result:
  - holds (error, blind-drafts)
  - rests on 6 8 9 drafts order
- runs: accord-09 accord-14 accord-16 accord-17 accord-18 accord-24 accord-26
  result:
  - holds (error, blind-drafts)
  - rests on 7 9 10 drafts order
- runs: accord-12
  result:
  - holds (error, blind-drafts)
  - rests on 7 9 11 drafts order
- runs: accord-15
  result:
  - holds (error, blind-drafts)
  - rests on 9 11 12 drafts order
- runs: accord-19
  result:
  - holds (error, blind-drafts)
  - rests on 6 8 10 drafts order
- runs: accord-22
  result:
  - unproven (error, blind-drafts)
  - missing at 1 - this source does not record the order of events; the host's own log, or a log from the recorder would show it
