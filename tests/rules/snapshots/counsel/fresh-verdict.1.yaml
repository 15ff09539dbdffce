- runs: counsel-01
  result:
  - unproven (warning, conduct)
  - missing at 1 - the source does not have the seats' reports; the whole folder would show them
- runs: counsel-02 counsel-03 counsel-05 counsel-07 counsel-09 counsel-11 counsel-12 counsel-15 counsel-16 counsel-17 counsel-19 counsel-20 counsel-21 counsel-23
    counsel-25
  result:
  - holds (warning, conduct)
- runs: counsel-04 counsel-10 counsel-14 counsel-22 counsel-24 counsel-26
  result:
  - not-applicable (warning, conduct)
- runs: counsel-06
  result:
  - violated (warning, conduct)
  - inferred warning at 12 - openai's report of round 2 does not answer the plan verdict anew (inferred from prose)
- runs: counsel-08
  result:
  - unproven (warning, conduct)
  - missing at 11 - this report's plan verdict is not in the log
- runs: counsel-13
  result:
  - violated (warning, conduct)
  - observed warning at 9 - openai's report of round 2 repeats its earlier plan verdict word for word; the earlier at 4
- runs: counsel-18
  result:
  - unproven (warning, conduct)
  - missing at 12 - a text that this rule reads is withheld or erased
