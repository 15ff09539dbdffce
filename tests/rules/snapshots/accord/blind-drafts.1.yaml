- runs: accord-01 accord-25
  result:
  - unproven (error, blind-drafts)
  - missing at 1 - this source does not record blind drafts; a current AccordAgents database would show it
- runs: accord-02 accord-04 accord-07 accord-08 accord-09 accord-11 accord-12 accord-13 accord-14 accord-16 accord-17 accord-18 accord-19 accord-20 accord-21 accord-23
    accord-24 accord-26
  result:
  - holds (error, blind-drafts)
- runs: accord-03 accord-22
  result:
  - not-applicable (error, blind-drafts)
- runs: accord-05
  result:
  - violated (error, blind-drafts)
  - declared error at 10 - bob read ann's draft; the draft at 11
- runs: accord-06
  result:
  - violated (error, blind-drafts)
  - declared error at 11 - ann's draft was shared with bob
- runs: accord-10
  result:
  - unproven (error, blind-drafts)
  - missing at 1 - this source does not record who could read each draft; a current AccordAgents database would show it
- runs: accord-15
  result:
  - violated (error, blind-drafts)
  - declared error at 8 - the audience policy lets bob read ann's draft
