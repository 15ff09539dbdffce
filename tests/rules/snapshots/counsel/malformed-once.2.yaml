- runs: counsel-01 counsel-10 counsel-22
  result:
  - unproven (warning, valid-ballots)
  - missing at 1 - the source does not have the seats' reports; the whole folder would show them
- runs: counsel-02
  result:
  - violated (warning, valid-ballots)
  - observed warning at 5 - openai's report of round 1 was malformed, and did not go back
- runs: counsel-03 counsel-04 counsel-07 counsel-08 counsel-09 counsel-11 counsel-13 counsel-14 counsel-15 counsel-17 counsel-18 counsel-20 counsel-21 counsel-23
    counsel-24 counsel-25 counsel-26 search-on-postgres
  result:
  - not-applicable (warning, valid-ballots)
- runs: counsel-05
  result:
  - holds (warning, valid-ballots)
  - rests on 5 6
- runs: counsel-06
  result:
  - violated (warning, valid-ballots)
  - observed warning at 7 - openai's report of round 1 was malformed twice, and still counted
- runs: counsel-12
  result:
  - unproven (warning, valid-ballots)
  - missing at 5 - a folder keeps only a seat's last attempt
- runs: counsel-16
  result:
  - violated (warning, valid-ballots)
  - observed warning at 7 - anthropic's report of round 1 was malformed, and did not go back
- runs: counsel-19
  result:
  - violated (warning, valid-ballots)
  - observed warning at 11 - openai's report of round 1 went back more than once
