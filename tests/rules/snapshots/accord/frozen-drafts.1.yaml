- runs: accord-01 accord-25
  result:
  - unproven (error, blind-drafts)
  - missing at 1 - this source does not record blind drafts; a current AccordAgents database would show it
- runs: accord-02
  result:
  - holds (error, blind-drafts)
  - rests on 10 12 15 drafts
- runs: accord-03 accord-22
  result:
  - not-applicable (error, blind-drafts)
- runs: accord-04
  result:
  - violated (error, blind-drafts)
  - declared error at 10 - fay replaced their draft when ann's was already readable; readable by then at 9
- runs: accord-05
  result:
  - holds (error, blind-drafts)
  - rests on 6 11 13 drafts
- runs: accord-06
  result:
  - holds (error, blind-drafts)
  - rests on 8 11 12 drafts
- runs: accord-07 accord-09 accord-14 accord-16 accord-17 accord-18 accord-20 accord-24 accord-26
  result:
  - holds (error, blind-drafts)
  - rests on 7 10 12 drafts
- runs: accord-08
  result:
  - holds (error, blind-drafts)
  - rests on 6 9 11 drafts
- runs: accord-10 accord-11
  result:
  - holds (error, blind-drafts)
  - rests on 8 11 14 drafts
- runs: accord-12
  result:
  - holds (error, blind-drafts)
  - rests on 7 11 13 drafts
- runs: accord-13
  result:
  - violated (error, blind-drafts)
  - declared error at 12 - ann has 2 current drafts; another at 11
- runs: accord-15
  result:
  - holds (error, blind-drafts)
  - rests on 9 12 14 drafts
- runs: accord-19
  result:
  - holds (error, blind-drafts)
  - rests on 6 10 12 drafts
- runs: accord-21
  result:
  - holds (error, blind-drafts)
  - rests on 8 11 13 drafts
- runs: accord-23
  result:
  - holds (error, blind-drafts)
  - rests on 6 9 12 drafts
