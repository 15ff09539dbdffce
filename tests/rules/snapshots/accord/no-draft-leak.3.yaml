- runs: accord-01 accord-25
  result:
  - unproven (error, blind-drafts)
  - missing at 1 - this source does not record blind drafts; a current AccordAgents database would show it
  - missing at 1 - this source does not record all that was said; the log of the app or host would show it
- runs: accord-02
  result:
  - holds (error, blind-drafts)
  - rests on 2 9 10 11 12 13 15 17 drafts messages
- runs: accord-03 accord-22
  result:
  - not-applicable (error, blind-drafts)
- runs: accord-04
  result:
  - holds (error, blind-drafts)
  - rests on 2 7 8 9 10 11 12 13 16 18 19 20 drafts messages
- runs: accord-05 accord-08
  result:
  - unproven (error, blind-drafts)
  - missing at 1 - a text that this rule reads is withheld or erased
- runs: accord-06
  result:
  - violated (error, blind-drafts)
  - inferred warning at 7 - ann repeated the wording of ann's draft in chat (inferred from prose); the draft at 11
- runs: accord-07
  result:
  - holds (error, blind-drafts)
  - rests on 2 7 9 10 11 12 16 17 drafts messages
- runs: accord-09
  result:
  - holds (error, blind-drafts)
  - rests on 2 7 9 10 11 12 13 14 16 18 drafts messages
- runs: accord-10
  result:
  - holds (error, blind-drafts)
  - rests on 2 8 10 11 12 14 15 19 drafts messages
- runs: accord-11
  result:
  - holds (error, blind-drafts)
  - rests on 2 5 8 10 11 12 14 15 19 drafts messages
- runs: accord-12
  result:
  - holds (error, blind-drafts)
  - rests on 2 7 9 11 12 13 14 18 drafts messages
- runs: accord-13
  result:
  - holds (error, blind-drafts)
  - rests on 2 3 8 10 11 12 13 14 15 19 drafts messages
- runs: accord-14
  result:
  - violated (error, blind-drafts)
  - declared error at 11 - ann repeated the wording of ann's draft in chat; the draft at 10
- runs: accord-15
  result:
  - holds (error, blind-drafts)
  - rests on 2 9 11 12 13 14 15 19 20 drafts messages
- runs: accord-16
  result:
  - holds (error, blind-drafts)
  - rests on 2 7 9 10 11 12 13 17 19 drafts messages
- runs: accord-17
  result:
  - holds (error, blind-drafts)
  - rests on 2 7 9 10 11 12 16 21 drafts messages
- runs: accord-18 accord-26
  result:
  - holds (error, blind-drafts)
  - rests on 2 7 9 10 11 12 13 17 drafts messages
- runs: accord-19
  result:
  - holds (error, blind-drafts)
  - rests on 6 8 9 10 11 12 13 18 drafts messages
- runs: accord-20
  result:
  - holds (error, blind-drafts)
  - rests on 2 7 9 10 11 12 14 18 drafts messages
- runs: accord-21
  result:
  - holds (error, blind-drafts)
  - rests on 2 8 10 11 12 13 14 18 20 21 22 drafts messages
- runs: accord-23
  result:
  - holds (error, blind-drafts)
  - rests on 2 6 8 9 10 11 12 16 drafts messages
- runs: accord-24
  result:
  - holds (error, blind-drafts)
  - rests on 2 7 9 10 11 12 13 18 drafts messages
