- runs: counsel-01 counsel-10 counsel-11 counsel-12 counsel-17 counsel-22 counsel-23 counsel-24 search-on-postgres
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
- runs: counsel-05
  result:
  - holds (error, blind-drafts)
  - rests on 6 7 8 13 14 15 order
- runs: counsel-06
  result:
  - holds (error, blind-drafts)
  - rests on 5 7 8 12 13 14 order
- runs: counsel-07
  result:
  - holds (error, blind-drafts)
  - rests on 5 6 7 11 12 13 16 17 18 21 22 23 order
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
- runs: counsel-15
  result:
  - holds (error, blind-drafts)
  - rests on 5 6 7 12 13 14 order
- runs: counsel-16
  result:
  - holds (error, blind-drafts)
  - rests on 6 7 8 12 13 14 order
- runs: counsel-18 counsel-20 counsel-21 counsel-26
  result:
  - holds (error, blind-drafts)
  - rests on 5 6 7 11 12 13 order
- runs: counsel-19
  result:
  - unproven (error, blind-drafts)
  - missing at 8 - the log leaves the order of a report and the synthesis open
- runs: counsel-25
  result:
  - holds (error, blind-drafts)
  - rests on 6 8 9 12 13 14 order
