- runs: counsel-01 counsel-10 counsel-22
  result:
  - unproven (error, valid-ballots)
  - missing at 1 - the source does not have the seats' reports; the whole folder would show them
- runs: counsel-02
  result:
  - violated (error, valid-ballots)
  - observed error at 5 - openai's report of round 1 has a finding without a severity
- runs: counsel-03
  result:
  - holds (error, valid-ballots)
  - rests on 6 7 11 12
- runs: counsel-04
  result:
  - not-applicable (error, valid-ballots)
- runs: counsel-05
  result:
  - holds (error, valid-ballots)
  - rests on 6 7 13 14
- runs: counsel-06
  result:
  - violated (error, valid-ballots)
  - observed error at 7 - openai's report of round 1 has no final verdict
  - inferred warning at 12 - openai's report of round 2 does not answer all five questions (inferred from prose)
- runs: counsel-07
  result:
  - holds (error, valid-ballots)
  - rests on 5 6 11 12 16 17 21 22
- runs: counsel-08 counsel-18 counsel-20 counsel-21 counsel-26
  result:
  - holds (error, valid-ballots)
  - rests on 5 6 11 12
- runs: counsel-09
  result:
  - holds (error, valid-ballots)
  - rests on 5 6 12
- runs: counsel-11
  result:
  - unproven (error, valid-ballots)
  - missing at 5 - the log does not show this report's shape
- runs: counsel-12
  result:
  - violated (error, valid-ballots)
  - observed error at 5 - openai's report of round 1 ends with more than one verdict
- runs: counsel-13
  result:
  - holds (error, valid-ballots)
  - rests on 4 5 9 10
- runs: counsel-14
  result:
  - holds (error, valid-ballots)
  - rests on 5
- runs: counsel-15
  result:
  - holds (error, valid-ballots)
  - rests on 5 6 12 13
- runs: counsel-16
  result:
  - violated (error, valid-ballots)
  - observed error at 7 - anthropic's report of round 1 does not open with the plan verdict
- runs: counsel-17
  result:
  - holds (error, valid-ballots)
  - rests on 5 9 11
- runs: counsel-19
  result:
  - violated (error, valid-ballots)
  - observed error at 11 - openai's report of round 1 ends with more than one verdict
- runs: counsel-23
  result:
  - holds (error, valid-ballots)
  - rests on 2 3 6 7
- runs: counsel-24
  result:
  - holds (error, valid-ballots)
  - rests on 2
- runs: counsel-25
  result:
  - holds (error, valid-ballots)
  - rests on 6 8 12 13
- runs: search-on-postgres
  result:
  - holds (error, valid-ballots)
  - rests on 3 4 8 9
