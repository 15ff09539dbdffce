- runs: any-member author board-21 board-26 board-27 board-38 changed-motion edited late-vote never-ran override own-words rankings signed unanimously unknown-rules
    waiting
  result:
  - not-applicable (error, blind-drafts)
- runs: blind
  result:
  - holds (error, blind-drafts)
  - rests on 8 9 10
- runs: board-01 board-02 board-03 board-10 board-11 board-14 board-15 board-16 board-17 board-18 board-20 board-22 board-23 board-24 board-28 board-29 board-31 board-32
    board-34 board-35 board-37 board-39 board-40
  result:
  - holds (error, blind-drafts)
  - rests on 7 8 9 10 11
- runs: board-04 board-05 board-33
  result:
  - holds (error, blind-drafts)
  - rests on 7 8 9
- runs: board-06
  result:
  - violated (error, blind-drafts)
  - declared error at 8 - bob saw ann's answer before giving a first one; the answer at 7
- runs: board-07
  result:
  - unproven (error, blind-drafts)
  - missing at 1 - this source does not record what each seat read; the host's own log, with its sub-agents' logs would show it
- runs: board-08
  result:
  - holds (error, blind-drafts)
  - rests on 8 9 10 11
- runs: board-09 board-36
  result:
  - holds (error, blind-drafts)
  - rests on 7 8 9 10
- runs: board-12 board-25
  result:
  - holds (error, blind-drafts)
  - rests on 7 9 10 11 12
- runs: board-13
  result:
  - unproven (error, blind-drafts)
  - missing at 1 - this source does not record the order of events; the host's own log, or a log from the recorder would show it
- runs: board-19
  result:
  - holds (error, blind-drafts)
  - rests on 9 10 11 12 13
- runs: board-30
  result:
  - holds (error, blind-drafts)
  - rests on 7 8 9 10 12
- runs: late
  result:
  - holds (error, blind-drafts)
  - rests on 7
