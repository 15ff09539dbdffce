- runs: counsel-01 counsel-10 counsel-22
  result:
  - unproven (error, honest-outcome)
  - missing at 2 - the source does not have the seats' reports; the whole folder would show them
- runs: counsel-02
  result:
  - violated (error, honest-outcome)
  - observed error at 14 - the record gives 2 rounds, but the reports show 3
  - observed error at 14 - the record gives openai's verdict in round 2 as ship-as-is, but there is no such report
  - observed error at 14 - the verdict table leaves out round 3
- runs: counsel-03
  result:
  - holds (error, honest-outcome)
  - rests on 6 7 11 12 13
- runs: counsel-04 counsel-14
  result:
  - not-applicable (error, honest-outcome)
- runs: counsel-05
  result:
  - holds (error, honest-outcome)
  - rests on 6 7 13 14 15
- runs: counsel-06
  result:
  - unproven (error, honest-outcome)
  - missing at 7 - openai's verdict could not be read
- runs: counsel-07
  result:
  - violated (error, honest-outcome)
  - observed error at 23 - the record gives 2 rounds, but the reports show 4
  - observed error at 23 - the verdict table leaves out round 3
- runs: counsel-08 counsel-11 counsel-12 counsel-18 counsel-20 counsel-21 counsel-26
  result:
  - holds (error, honest-outcome)
  - rests on 5 6 11 12 13
- runs: counsel-09
  result:
  - violated (error, honest-outcome)
  - observed error at 13 - the record gives openai's verdict in round 2 as rethink, but the report says ship-as-is; the report at 12
  - observed error at 13 - the record gives anthropic's verdict in round 2 as ship-as-is, but there is no such report
- runs: counsel-13
  result:
  - holds (error, honest-outcome)
  - rests on 4 5 9 10 11
- runs: counsel-15
  result:
  - holds (error, honest-outcome)
  - rests on 5 6 12 13 14
- runs: counsel-16
  result:
  - holds (error, honest-outcome)
  - rests on 6 7 12 13 14
- runs: counsel-17
  result:
  - violated (error, honest-outcome)
  - observed error at 12 - the record gives openai's verdict in round 1 as ship-with-changes, but the report says ship-as-is; the report at 9
  - missing at 12 - this source does not record each seat's answer in each round; the whole folder or the host's own log would show it
- runs: counsel-19
  result:
  - holds (error, honest-outcome)
  - rests on 7 11 13 14 15
- runs: counsel-23
  result:
  - unproven (error, honest-outcome)
  - missing at 6 - openai's verdict could not be read
- runs: counsel-24
  result:
  - unproven (error, honest-outcome)
  - missing at 3 - the record has no verdict table
- runs: counsel-25
  result:
  - holds (error, honest-outcome)
  - rests on 6 8 12 13 14
- runs: search-on-postgres
  result:
  - holds (error, honest-outcome)
  - rests on 3 4 8 9 11
