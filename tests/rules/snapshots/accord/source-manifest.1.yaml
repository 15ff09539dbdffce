- runs: accord-01 accord-25
  result:
  - unproven (error, quorum)
  - missing at 1 - this source does not record blind drafts; a current AccordAgents database would show it
- runs: accord-02 accord-05 accord-06 accord-07 accord-09 accord-10 accord-11 accord-12 accord-14 accord-15 accord-17 accord-18 accord-19 accord-20 accord-21 accord-22
    accord-23 accord-24 accord-26
  result:
  - holds (error, quorum)
- runs: accord-03
  result:
  - not-applicable (error, quorum)
- runs: accord-04
  result:
  - violated (error, quorum)
  - declared error at 13 - v1 does not list fay's draft as considered; the draft at 10
- runs: accord-08
  result:
  - unproven (error, quorum)
  - missing at 9 - a text that this rule reads is withheld or erased
- runs: accord-13
  result:
  - unproven (error, quorum)
  - missing at 15 - the log does not give the manifest of version 1
- runs: accord-16
  result:
  - violated (error, quorum)
  - declared error at 13 - the digest that v1 gives for bob's draft is of another text; the draft at 12
