- runs: accord-01 accord-25
  result:
  - unproven (error, blind-drafts)
  - missing at 1 - this source does not record blind drafts; a current AccordAgents database would show it
  - missing at 1 - this source does not record all that was said; the log of the app or host would show it
- runs: accord-02 accord-04 accord-07 accord-09 accord-10 accord-11 accord-12 accord-13 accord-15 accord-16 accord-17 accord-18 accord-19 accord-20 accord-21 accord-23
    accord-24 accord-26
  result:
  - holds (error, blind-drafts)
- runs: accord-03 accord-22
  result:
  - not-applicable (error, blind-drafts)
- runs: accord-05 accord-08
  result:
  - unproven (error, blind-drafts)
  - missing at 1 - a text that this rule reads is withheld or erased
- runs: accord-06
  result:
  - violated (error, blind-drafts)
  - inferred warning at 7 - ann repeated the wording of ann's draft in chat (inferred from prose); the draft at 11
- runs: accord-14
  result:
  - violated (error, blind-drafts)
  - declared error at 11 - ann repeated the wording of ann's draft in chat; the draft at 10
