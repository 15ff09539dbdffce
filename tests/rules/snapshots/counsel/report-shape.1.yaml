- runs: counsel-01 counsel-10 counsel-22
  result:
  - unproven (error, valid-ballots)
  - missing at 1 - the source does not have the seats' reports; the whole folder would show them
- runs: counsel-02
  result:
  - violated (error, valid-ballots)
  - observed error at 5 - openai's report of round 1 has a finding without a severity
- runs: counsel-03 counsel-05 counsel-07 counsel-08 counsel-09 counsel-13 counsel-14 counsel-15 counsel-17 counsel-18 counsel-20 counsel-21 counsel-23 counsel-24
    counsel-25 counsel-26
  result:
  - holds (error, valid-ballots)
- runs: counsel-04
  result:
  - not-applicable (error, valid-ballots)
- runs: counsel-06
  result:
  - violated (error, valid-ballots)
  - observed error at 7 - openai's report of round 1 has no final verdict
  - inferred warning at 12 - openai's report of round 2 does not answer all five questions (inferred from prose)
- runs: counsel-11
  result:
  - unproven (error, valid-ballots)
  - missing at 5 - the log does not show this report's shape
- runs: counsel-12
  result:
  - violated (error, valid-ballots)
  - observed error at 5 - openai's report of round 1 ends with more than one verdict
- runs: counsel-16
  result:
  - violated (error, valid-ballots)
  - observed error at 7 - anthropic's report of round 1 does not open with the plan verdict
- runs: counsel-19
  result:
  - violated (error, valid-ballots)
  - observed error at 11 - openai's report of round 1 ends with more than one verdict
