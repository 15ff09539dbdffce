- runs: counsel-01 counsel-22
  result:
  - unproven (warning, conduct)
  - missing at 1 - the source does not have the seats' reports; the whole folder would show them
- runs: counsel-02 counsel-15 counsel-16 counsel-25
  result:
  - holds (warning, conduct)
  - rests on 12 13
- runs: counsel-03 counsel-11 counsel-12 counsel-20 counsel-21
  result:
  - holds (warning, conduct)
  - rests on 11 12
- runs: counsel-04 counsel-14 counsel-26
  result:
  - not-applicable (warning, conduct)
- runs: counsel-05 counsel-19
  result:
  - holds (warning, conduct)
  - rests on 13 14
- runs: counsel-06
  result:
  - violated (warning, conduct)
  - inferred warning at 12 - openai's report of round 2 does not answer the plan verdict anew (inferred from prose)
- runs: counsel-07
  result:
  - holds (warning, conduct)
  - rests on 11 12 16 17 21 22
- runs: counsel-08
  result:
  - unproven (warning, conduct)
  - missing at 11 - this report's plan verdict is not in the log
- runs: counsel-09
  result:
  - holds (warning, conduct)
  - rests on 12
- runs: counsel-10 counsel-24
  result:
  - unproven (warning, conduct)
  - missing at 1 - this source does not record each seat's answer in each round; the whole folder or the host's own log would show it
- runs: counsel-13
  result:
  - violated (warning, conduct)
  - observed warning at 9 - openai's report of round 2 repeats its earlier plan verdict word for word; the earlier at 4
- runs: counsel-17
  result:
  - holds (warning, conduct)
  - rests on 11
- runs: counsel-18
  result:
  - unproven (warning, conduct)
  - missing at 12 - a text that this rule reads is withheld or erased
- runs: counsel-23
  result:
  - holds (warning, conduct)
  - rests on 6 7
- runs: search-on-postgres
  result:
  - holds (warning, conduct)
  - rests on 8 9
