- runs: counsel-01 counsel-03 counsel-04 counsel-05 counsel-06 counsel-07 counsel-08 counsel-11 counsel-12 counsel-14 counsel-16 counsel-17 counsel-18 counsel-19
    counsel-20 counsel-21 counsel-24 counsel-25 counsel-26
  result:
  - not-applicable (error, dissent-preserved)
- runs: counsel-02
  result:
  - violated (error, dissent-preserved)
  - observed error at 14 - openai's RETHINK stands, but the record gives no dissent from it; the report at 13
- runs: counsel-09
  result:
  - holds (error, dissent-preserved)
  - rests on 13 14
- runs: counsel-10
  result:
  - unproven (error, dissent-preserved)
  - missing at 2 - a verdict of the last round is not known
- runs: counsel-13
  result:
  - unproven (error, dissent-preserved)
  - missing at 14 - ?
  - missing at 13 - the chair's reason could not be told from the objection
- runs: counsel-15
  result:
  - violated (error, dissent-preserved)
  - declared error at 9 - the record does not say why this objection was overruled
- runs: counsel-22
  result:
  - violated (error, dissent-preserved)
  - observed error at 2 - openai's RETHINK stands, but the record gives no dissent from it
- runs: counsel-23
  result:
  - violated (error, dissent-preserved)
  - observed error at 8 - the status is DISSENT, but the record gives none
  - missing at 8 - a verdict of the last round is not known
- runs: search-on-postgres
  result:
  - holds (error, dissent-preserved)
  - rests on 11 12
