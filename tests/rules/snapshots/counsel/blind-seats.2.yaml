- runs: counsel-01 counsel-10 counsel-17 counsel-22 counsel-23 counsel-24 search-on-postgres
  result:
  - unproven (error, blind-drafts)
  - missing at 1 - this source does not record the prompts as they were sent; the host's own log would show it
  - missing at 1 - this source does not record what each seat read; the host's own log, with its sub-agents' logs would show it
- runs: counsel-02
  result:
  - unproven (error, blind-drafts)
  - missing at 1 - the log does not show how each seat was started in round 3
- runs: counsel-03 counsel-08 counsel-09 counsel-18 counsel-21 counsel-26
  result:
  - holds (error, blind-drafts)
  - rests on 3 4 9 10
- runs: counsel-04
  result:
  - not-applicable (error, blind-drafts)
- runs: counsel-05
  result:
  - violated (error, blind-drafts)
  - observed error at 12 - openai and anthropic got different prompts in round 2; the other at 10
  - missing at 1 - the log does not show how each seat was started in round 1
- runs: counsel-06
  result:
  - unproven (error, blind-drafts)
  - missing at 2 - the host did not keep a seat's prompt in readable form
- runs: counsel-07
  result:
  - holds (error, blind-drafts)
  - rests on 3 4 9 10 14 15 19 20
- runs: counsel-11
  result:
  - unproven (error, blind-drafts)
  - missing at 1 - this source does not record the prompts as they were sent; the host's own log would show it
- runs: counsel-12
  result:
  - unproven (error, blind-drafts)
  - missing at 3 - a text that this rule reads is withheld or erased
  - missing at 1 - this source does not record the prompts as they were sent; the host's own log would show it
  - missing at 1 - this source does not record what each seat read; the host's own log, with its sub-agents' logs would show it
- runs: counsel-13
  result:
  - holds (error, blind-drafts)
  - rests on 2 3 7 8
- runs: counsel-14
  result:
  - holds (error, blind-drafts)
  - rests on 3 4
- runs: counsel-15
  result:
  - holds (error, blind-drafts)
  - rests on 3 4 10 11
- runs: counsel-16
  result:
  - violated (error, blind-drafts)
  - observed error at 3 - anthropic read openai's report of round 1 before finishing its own; the report at 6
- runs: counsel-19
  result:
  - holds (error, blind-drafts)
  - rests on 3 4 10 12
- runs: counsel-20
  result:
  - unproven (error, blind-drafts)
  - missing at 3 - the host did not keep a seat's prompt in readable form
- runs: counsel-25
  result:
  - holds (error, blind-drafts)
  - rests on 4 5 10 11
