- runs: accord-01 accord-25
  result:
  - unproven (error, current-signatures)
  - missing at 1 - this source does not record versions and signatures; a current AccordAgents database would show it
- runs: accord-02
  result:
  - violated (error, current-signatures)
  - declared error at 16 - the changed signers leave out bob; the user's choice at 4
  - declared error at 16 - the signers were changed on v1, which already had a signature; signed at 14
- runs: accord-03
  result:
  - not-applicable (error, current-signatures)
- runs: accord-04 accord-05 accord-06 accord-08 accord-09 accord-10 accord-11 accord-12 accord-13 accord-14 accord-15 accord-16 accord-17 accord-18 accord-19 accord-20
    accord-21 accord-22 accord-23 accord-24 accord-26
  result:
  - holds (error, current-signatures)
- runs: accord-07
  result:
  - unproven (error, current-signatures)
  - missing at 17 - the source does not keep the signers as they were at publication
