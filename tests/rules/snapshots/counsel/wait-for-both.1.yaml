- runs: counsel-01 counsel-10 counsel-11 counsel-12 counsel-17 counsel-22 counsel-23 counsel-24
  result:
  - unproven (error, blind-drafts)
  - missing at 1 - this source does not record the order of events; the host's own log, or a log from the recorder would show it
- runs: counsel-02
  result:
  - unproven (error, blind-drafts)
  - missing at 14 - the log does not show when openai ended in round 2
- runs: counsel-03
  result:
  - violated (error, blind-drafts)
  - observed error at 5 - the chair went on before openai's report of round 1 was in; the report at 6
  - observed error at 5 - the chair went on before anthropic's report of round 1 was in; the report at 7
- runs: counsel-04
  result:
  - not-applicable (error, blind-drafts)
- runs: counsel-05 counsel-06 counsel-07 counsel-15 counsel-16 counsel-18 counsel-20 counsel-21 counsel-25 counsel-26
  result:
  - holds (error, blind-drafts)
- runs: counsel-08
  result:
  - unproven (error, blind-drafts)
  - missing at 13 - the log leaves the order of a report and the synthesis open
- runs: counsel-09
  result:
  - unproven (error, blind-drafts)
  - missing at 13 - the log does not show when anthropic ended in round 2
- runs: counsel-13
  result:
  - unproven (error, blind-drafts)
  - missing at 11 - the log leaves the order of a report and the synthesis open
- runs: counsel-14
  result:
  - violated (error, blind-drafts)
  - observed error at 2 - the chair went on before openai's report of round 1 was in; the report at 5
  - missing at 2 - the log does not show when anthropic ended in round 1
- runs: counsel-19
  result:
  - unproven (error, blind-drafts)
  - missing at 8 - the log leaves the order of a report and the synthesis open
