- runs: accord-01 accord-25
  result:
  - unproven (error, blind-drafts)
  - missing at 1 - this source does not record blind drafts; a current AccordAgents database would show it
- runs: accord-02 accord-05 accord-06 accord-07 accord-08 accord-09 accord-10 accord-11 accord-12 accord-14 accord-15 accord-16 accord-17 accord-18 accord-19 accord-20
    accord-21 accord-23 accord-24 accord-26
  result:
  - holds (error, blind-drafts)
- runs: accord-03 accord-22
  result:
  - not-applicable (error, blind-drafts)
- runs: accord-04
  result:
  - violated (error, blind-drafts)
  - declared error at 10 - fay replaced their draft when ann's was already readable; readable by then at 9
- runs: accord-13
  result:
  - violated (error, blind-drafts)
  - declared error at 12 - ann has 2 current drafts; another at 11
