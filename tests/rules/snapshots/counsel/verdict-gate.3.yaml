- runs: counsel-01
  result:
  - unproven (error, current-signatures)
  - missing at 2 - the status, or a verdict of the last round, is not known
  - missing at 1 - the source does not have the seats' reports; the whole folder would show them
- runs: counsel-02
  result:
  - violated (error, current-signatures)
  - observed error at 14 - convergence is claimed over openai's RETHINK, which no later round reviewed; the report at 13
- runs: counsel-03 counsel-11 counsel-12 counsel-18 counsel-21 counsel-26
  result:
  - holds (error, current-signatures)
  - rests on 11 12 13
- runs: counsel-04 counsel-14
  result:
  - not-applicable (error, current-signatures)
- runs: counsel-05 counsel-19
  result:
  - holds (error, current-signatures)
  - rests on 13 14 15
- runs: counsel-06 counsel-15 counsel-16 counsel-25
  result:
  - holds (error, current-signatures)
  - rests on 12 13 14
- runs: counsel-07
  result:
  - unproven (error, current-signatures)
  - missing at 21 - it is unclear what became of the blocker F1
- runs: counsel-08
  result:
  - violated (error, current-signatures)
  - observed error at 13 - the status is EXHAUSTED after only 2 of 3 rounds
- runs: counsel-09
  result:
  - violated (error, current-signatures)
  - observed error at 13 - the status is DISSENT, but every seat said SHIP AS-IS
- runs: counsel-10
  result:
  - unproven (error, current-signatures)
  - missing at 2 - the status, or a verdict of the last round, is not known
- runs: counsel-13
  result:
  - holds (error, current-signatures)
  - rests on 9 10 11
- runs: counsel-17
  result:
  - holds (error, current-signatures)
  - rests on 11 12
- runs: counsel-20
  result:
  - violated (error, current-signatures)
  - observed error at 13 - convergence is claimed over the accepted blocker F1, whose fix no round reviewed; the report at 11
- runs: counsel-22
  result:
  - violated (error, current-signatures)
  - observed error at 2 - the record claims convergence over its own RETHINK from openai
  - missing at 1 - the source does not have the seats' reports; the whole folder would show them
- runs: counsel-23
  result:
  - unproven (error, current-signatures)
  - missing at 8 - the status, or a verdict of the last round, is not known
- runs: counsel-24
  result:
  - holds (error, current-signatures)
  - rests on 2 3
- runs: search-on-postgres
  result:
  - holds (error, current-signatures)
  - rests on 8 9 11
