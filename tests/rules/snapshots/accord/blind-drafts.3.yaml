- runs: accord-01 accord-25
  result:
  - unproven (error, blind-drafts)
  - missing at 1 - this source does not record blind drafts; a current AccordAgents database would show it
- runs: accord-02
  result:
  - holds (error, blind-drafts)
  - rests on 7 10 12 15 drafts
- runs: accord-03 accord-22
  result:
  - not-applicable (error, blind-drafts)
- runs: accord-04
  result:
  - holds (error, blind-drafts)
  - rests on 6 7 9 10 12 drafts
- runs: accord-05
  result:
  - violated (error, blind-drafts)
  - declared error at 10 - bob read ann's draft; the draft at 11
- runs: accord-06
  result:
  - violated (error, blind-drafts)
  - declared error at 11 - ann's draft was shared with bob
- runs: accord-07 accord-09 accord-14 accord-16 accord-17 accord-18 accord-20 accord-24 accord-26
  result:
  - holds (error, blind-drafts)
  - rests on 6 7 10 12 drafts
- runs: accord-08
  result:
  - holds (error, blind-drafts)
  - rests on 6 9 11 drafts
- runs: accord-10
  result:
  - unproven (error, blind-drafts)
  - missing at 1 - this source does not record who could read each draft; a current AccordAgents database would show it
- runs: accord-11
  result:
  - holds (error, blind-drafts)
  - rests on 7 8 11 14 drafts
- runs: accord-12
  result:
  - holds (error, blind-drafts)
  - rests on 6 7 11 13 17 drafts
- runs: accord-13
  result:
  - holds (error, blind-drafts)
  - rests on 7 8 11 12 14 drafts
- runs: accord-15
  result:
  - violated (error, blind-drafts)
  - declared error at 8 - the audience policy lets bob read ann's draft
- runs: accord-19
  result:
  - holds (error, blind-drafts)
  - rests on 5 6 10 12 drafts
- runs: accord-21
  result:
  - holds (error, blind-drafts)
  - rests on 6 8 11 13 drafts
- runs: accord-23
  result:
  - holds (error, blind-drafts)
  - rests on 6 9 12 drafts
