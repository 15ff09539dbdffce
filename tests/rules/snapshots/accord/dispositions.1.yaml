- runs: accord-01
  result:
  - unproven (warning, dissent-preserved)
  - missing at 18 - ?
  - missing at 1 - this source does not record versions and signatures; a current AccordAgents database would show it
- runs: accord-02 accord-03 accord-07 accord-08 accord-10 accord-11 accord-12 accord-13 accord-14 accord-18 accord-20 accord-23 accord-26
  result:
  - not-applicable (warning, dissent-preserved)
- runs: accord-04
  result:
  - violated (warning, dissent-preserved)
  - declared warning at 17 - bob's objection was neither taken up nor given a disposition
- runs: accord-05
  result:
  - holds (warning, dissent-preserved)
  - rests on 15 19 signatures
- runs: accord-06
  result:
  - holds (warning, dissent-preserved)
  - rests on 16 signatures
- runs: accord-09
  result:
  - holds (warning, dissent-preserved)
  - rests on 17 signatures
- runs: accord-15
  result:
  - holds (warning, dissent-preserved)
  - rests on 5 6 signatures
- runs: accord-16 accord-19
  result:
  - holds (warning, dissent-preserved)
  - rests on 14 signatures
- runs: accord-17
  result:
  - violated (warning, dissent-preserved)
  - declared warning at 13 - a disposition does not give the reason
- runs: accord-21
  result:
  - holds (warning, dissent-preserved)
  - rests on 19 signatures
- runs: accord-22
  result:
  - violated (warning, dissent-preserved)
  - declared warning at 10 - a disposition does not give what became of it
- runs: accord-24
  result:
  - violated (warning, dissent-preserved)
  - declared warning at 14 - a disposition does not give what became of it and the reason
- runs: accord-25
  result:
  - unproven (warning, dissent-preserved)
  - missing at 1 - this source does not record versions and signatures; a current AccordAgents database would show it
