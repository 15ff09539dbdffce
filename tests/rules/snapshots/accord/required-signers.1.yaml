- runs: accord-01 accord-25
  result:
  - unproven (error, current-signatures)
  - missing at 1 - this source does not record versions and signatures; a current AccordAgents database would show it
- runs: accord-02 accord-04 accord-05 accord-06 accord-08 accord-10 accord-11 accord-12 accord-13 accord-14 accord-15 accord-16 accord-17 accord-18 accord-19 accord-20
    accord-21 accord-22 accord-23 accord-24 accord-26
  result:
  - holds (error, current-signatures)
- runs: accord-03
  result:
  - not-applicable (error, current-signatures)
- runs: accord-07
  result:
  - unproven (error, current-signatures)
  - missing at 17 - the source does not keep the signers as they were at publication
- runs: accord-09
  result:
  - violated (error, current-signatures)
  - declared error at 13 - the required signers leave out bob; the user's choice at 3
