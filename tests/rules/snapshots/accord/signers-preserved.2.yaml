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
- runs: accord-04 accord-14 accord-16 accord-18 accord-19 accord-24 accord-26
  result:
  - holds (error, current-signatures)
  - rests on 13 signatures
- runs: accord-05 accord-06 accord-12 accord-20 accord-21
  result:
  - holds (error, current-signatures)
  - rests on 14 signatures
- runs: accord-07
  result:
  - unproven (error, current-signatures)
  - missing at 17 - the source does not keep the signers as they were at publication
- runs: accord-08
  result:
  - holds (error, current-signatures)
  - rests on 12 signatures
- runs: accord-09
  result:
  - holds (error, current-signatures)
  - rests on 3 13 14 signatures
- runs: accord-10 accord-11 accord-13 accord-15
  result:
  - holds (error, current-signatures)
  - rests on 15 signatures
- runs: accord-17
  result:
  - holds (error, current-signatures)
  - rests on 16 signatures
- runs: accord-22
  result:
  - holds (error, current-signatures)
  - rests on 9 signatures
- runs: accord-23
  result:
  - holds (error, current-signatures)
  - rests on 11 signatures
