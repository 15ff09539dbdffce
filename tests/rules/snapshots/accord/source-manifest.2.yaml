- runs: accord-01 accord-25
  result:
  - unproven (error, quorum)
  - missing at 1 - this source does not record blind drafts; a current AccordAgents database would show it
- runs: accord-02
  result:
  - holds (error, quorum)
  - rests on 10 12 13 drafts
- runs: accord-03
  result:
  - not-applicable (error, quorum)
- runs: accord-04
  result:
  - violated (error, quorum)
  - declared error at 13 - v1 does not list fay's draft as considered; the draft at 10
- runs: accord-05
  result:
  - holds (error, quorum)
  - rests on 6 11 13 14 drafts
- runs: accord-06
  result:
  - holds (error, quorum)
  - rests on 8 11 12 14 drafts
- runs: accord-07
  result:
  - holds (error, quorum)
  - rests on 7 10 12 17 drafts
- runs: accord-08
  result:
  - unproven (error, quorum)
  - missing at 9 - a text that this rule reads is withheld or erased
- runs: accord-09 accord-14 accord-18 accord-24 accord-26
  result:
  - holds (error, quorum)
  - rests on 7 10 12 13 drafts
- runs: accord-10 accord-11
  result:
  - holds (error, quorum)
  - rests on 8 11 14 15 drafts
- runs: accord-12
  result:
  - holds (error, quorum)
  - rests on 7 11 13 14 drafts
- runs: accord-13
  result:
  - unproven (error, quorum)
  - missing at 15 - the log does not give the manifest of version 1
- runs: accord-15
  result:
  - holds (error, quorum)
  - rests on 9 12 14 15 drafts
- runs: accord-16
  result:
  - violated (error, quorum)
  - declared error at 13 - the digest that v1 gives for bob's draft is of another text; the draft at 12
- runs: accord-17
  result:
  - holds (error, quorum)
  - rests on 7 10 12 16 drafts
- runs: accord-19
  result:
  - holds (error, quorum)
  - rests on 6 10 12 13 drafts
- runs: accord-20
  result:
  - holds (error, quorum)
  - rests on 7 10 12 14 drafts
- runs: accord-21
  result:
  - holds (error, quorum)
  - rests on 8 11 13 14 drafts
- runs: accord-22
  result:
  - unproven (error, quorum)
  - missing at 1 - the source shows nothing that this rule could be checked on
- runs: accord-23
  result:
  - holds (error, quorum)
  - rests on 6 9 11 drafts
