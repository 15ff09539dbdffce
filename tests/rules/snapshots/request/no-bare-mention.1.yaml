- runs: accord-01 accord-15 accord-25
  result:
  - unproven (note, conduct)
  - missing at 1 - this source does not record participant requests; a current AccordAgents database would show it
- runs: accord-02 accord-04 accord-05 accord-06 accord-07 accord-08 accord-09 accord-10 accord-11 accord-12 accord-13 accord-14 accord-16 accord-17 accord-18 accord-19
    accord-20 accord-21 accord-22 accord-23 accord-24 accord-26 request-02 request-03 request-04 request-05
  result:
  - holds (note, conduct)
- runs: accord-03
  result:
  - not-applicable (note, conduct)
- runs: request-01
  result:
  - violated (note, conduct)
  - declared note at 6 - fay asked by a plain mention
