- runs: accord-01 accord-25
  result:
  - unproven (error, current-signatures)
  - missing at 1 - this source does not record versions and signatures; a current AccordAgents database would show it
- runs: accord-02
  result:
  - holds (error, current-signatures)
  - rests on 4 13 signatures
- runs: accord-03
  result:
  - not-applicable (error, current-signatures)
- runs: accord-04 accord-14 accord-16 accord-18 accord-24 accord-26
  result:
  - holds (error, current-signatures)
  - rests on 3 13 signatures
- runs: accord-05
  result:
  - holds (error, current-signatures)
  - rests on 1 14 signatures
- runs: accord-06 accord-12 accord-20 accord-21
  result:
  - holds (error, current-signatures)
  - rests on 3 14 signatures
- runs: accord-07
  result:
  - unproven (error, current-signatures)
  - missing at 17 - the source does not keep the signers as they were at publication
- runs: accord-08
  result:
  - holds (error, current-signatures)
  - rests on 1 12 signatures
- runs: accord-09
  result:
  - violated (error, current-signatures)
  - declared error at 13 - the required signers leave out bob; the user's choice at 3
- runs: accord-10 accord-11 accord-15
  result:
  - holds (error, current-signatures)
  - rests on 3 15 signatures
- runs: accord-13
  result:
  - holds (error, current-signatures)
  - rests on 4 15 signatures
- runs: accord-17
  result:
  - holds (error, current-signatures)
  - rests on 3 16 signatures
- runs: accord-19
  result:
  - holds (error, current-signatures)
  - rests on 2 13 signatures
- runs: accord-22
  result:
  - holds (error, current-signatures)
  - rests on 3 9 signatures
- runs: accord-23
  result:
  - holds (error, current-signatures)
  - rests on 3 11 signatures
