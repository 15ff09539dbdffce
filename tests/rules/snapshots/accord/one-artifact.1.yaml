- runs: accord-01 accord-25
  result:
  - unproven (error, conduct)
  - missing at 1 - this source does not record versions and signatures; a current AccordAgents database would show it
- runs: accord-02 accord-04 accord-05 accord-07 accord-08 accord-09 accord-10 accord-11 accord-12 accord-13 accord-14 accord-15 accord-16 accord-17 accord-18 accord-19
    accord-20 accord-21 accord-22 accord-23 accord-24 accord-26
  result:
  - holds (error, conduct)
- runs: accord-03
  result:
  - not-applicable (error, conduct)
- runs: accord-06
  result:
  - violated (error, conduct)
  - declared error at 13 - fay created a second resolution artifact; the first at 4
