- runs: accord-01 accord-25
  result:
  - unproven (warning, dissent-preserved)
  - missing at 1 - this source does not record versions and signatures; a current AccordAgents database would show it
  - missing at 1 - this source does not record all that was said; the log of the app or host would show it
- runs: accord-02 accord-06 accord-07 accord-08 accord-10 accord-11 accord-12 accord-13 accord-14 accord-15 accord-16 accord-17 accord-18 accord-19 accord-20 accord-22
    accord-23 accord-24 accord-26
  result:
  - holds (warning, dissent-preserved)
- runs: accord-03 accord-05 accord-09 accord-21
  result:
  - not-applicable (warning, dissent-preserved)
- runs: accord-04
  result:
  - violated (warning, dissent-preserved)
  - declared warning at 17 - bob's last word on v1 is an objection; consensus claimed at 21
