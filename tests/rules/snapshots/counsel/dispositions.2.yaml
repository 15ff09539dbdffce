- runs: counsel-01 counsel-10 counsel-22
  result:
  - unproven (error, dissent-preserved)
  - missing at 1 - the source does not have the seats' reports; the whole folder would show them
- runs: counsel-02 counsel-08 counsel-09 counsel-11 counsel-12 counsel-15 counsel-18 counsel-21 counsel-26
  result:
  - holds (error, dissent-preserved)
  - rests on 5 7
- runs: counsel-03
  result:
  - violated (error, dissent-preserved)
  - observed error at 6 - finding F1 has no disposition
- runs: counsel-04 counsel-06 counsel-17 counsel-24
  result:
  - not-applicable (error, dissent-preserved)
- runs: counsel-05
  result:
  - violated (error, dissent-preserved)
  - observed error at 11 - finding F1 was rejected without a reason; the report at 6
- runs: counsel-07
  result:
  - unproven (error, dissent-preserved)
  - missing at 5 - finding F1 could not be matched with a disposition; citing its id would settle it
  - missing at 21 - finding F1 could not be matched with a disposition; citing its id would settle it
- runs: counsel-13
  result:
  - holds (error, dissent-preserved)
  - rests on 4 6
- runs: counsel-14
  result:
  - unproven (error, dissent-preserved)
  - missing at 5 - finding F1 has no disposition yet; the record may give it
- runs: counsel-16
  result:
  - holds (error, dissent-preserved)
  - rests on 6 8
- runs: counsel-19
  result:
  - holds (error, dissent-preserved)
  - rests on 8 11
- runs: counsel-20
  result:
  - holds (error, dissent-preserved)
  - rests on 5 7 11
- runs: counsel-23
  result:
  - holds (error, dissent-preserved)
  - rests on 2 4
- runs: counsel-25
  result:
  - violated (error, dissent-preserved)
  - inferred warning at 6 - finding F1 has no disposition (inferred from prose)
- runs: search-on-postgres
  result:
  - holds (error, dissent-preserved)
  - rests on 3 4 6 7 9 10
