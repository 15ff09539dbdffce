- runs: accord-01 accord-25
  result:
  - unproven (note, blind-drafts)
  - missing at 1 - this source does not record blind drafts; a current AccordAgents database would show it
  - missing at 1 - this source does not record tool calls; the log of the app or host would show it
  - missing at 1 - this source does not record the order of events; the host's own log, or a log from the recorder would show it
- runs: accord-02 accord-07 accord-09 accord-14 accord-16 accord-17 accord-18 accord-20 accord-24 accord-26
  result:
  - holds (note, blind-drafts)
  - rests on 8 9 drafts tools order
- runs: accord-03
  result:
  - not-applicable (note, blind-drafts)
- runs: accord-04
  result:
  - violated (note, blind-drafts)
  - declared note at 8 - the audience policy was not read back before this request
- runs: accord-05
  result:
  - holds (note, blind-drafts)
  - rests on 7 9 drafts tools order
- runs: accord-06 accord-10 accord-13 accord-21
  result:
  - holds (note, blind-drafts)
  - rests on 9 10 drafts tools order
- runs: accord-08 accord-19 accord-23
  result:
  - holds (note, blind-drafts)
  - rests on 7 8 drafts tools order
- runs: accord-11
  result:
  - unproven (note, blind-drafts)
  - missing at 10 - the log leaves the order of these events open
- runs: accord-12
  result:
  - unproven (note, blind-drafts)
  - missing at 1 - this source does not record tool calls; the log of the app or host would show it
- runs: accord-15
  result:
  - holds (note, blind-drafts)
  - rests on 10 11 drafts tools order
- runs: accord-22
  result:
  - unproven (note, blind-drafts)
  - missing at 1 - this source does not record the order of events; the host's own log, or a log from the recorder would show it
