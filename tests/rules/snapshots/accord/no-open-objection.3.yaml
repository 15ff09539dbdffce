- runs: accord-01
  result:
  - unproven (error, dissent-preserved)
  - missing at 1 - this source does not record versions and signatures; a current AccordAgents database would show it
  - missing at 1 - this source does not record all that was said; the log of the app or host would show it
- runs: accord-02 accord-14 accord-18 accord-26
  result:
  - holds (error, dissent-preserved)
  - rests on 13 18 signatures messages
- runs: accord-03 accord-05 accord-09 accord-21
  result:
  - not-applicable (error, dissent-preserved)
- runs: accord-04
  result:
  - violated (error, dissent-preserved)
  - declared error at 17 - bob's last word on v1 is an objection; consensus claimed at 21
- runs: accord-06
  result:
  - holds (error, dissent-preserved)
  - rests on 14 20 signatures messages
- runs: accord-07
  result:
  - holds (error, dissent-preserved)
  - rests on 17 18 signatures messages
- runs: accord-08
  result:
  - holds (error, dissent-preserved)
  - rests on 12 18 signatures messages
- runs: accord-10 accord-13
  result:
  - holds (error, dissent-preserved)
  - rests on 15 20 signatures messages
- runs: accord-11
  result:
  - unproven (error, dissent-preserved)
  - missing at 13 - the log has no version to approve
- runs: accord-12 accord-20
  result:
  - holds (error, dissent-preserved)
  - rests on 14 19 signatures messages
- runs: accord-15
  result:
  - holds (error, dissent-preserved)
  - rests on 19 21 signatures messages
- runs: accord-16
  result:
  - holds (error, dissent-preserved)
  - rests on 13 20 signatures messages
- runs: accord-17
  result:
  - holds (error, dissent-preserved)
  - rests on 16 22 signatures messages
- runs: accord-19 accord-24
  result:
  - holds (error, dissent-preserved)
  - rests on 13 19 signatures messages
- runs: accord-22
  result:
  - holds (error, dissent-preserved)
  - rests on 9 15 signatures messages
- runs: accord-23
  result:
  - holds (error, dissent-preserved)
  - rests on 11 17 signatures messages
- runs: accord-25
  result:
  - unproven (error, dissent-preserved)
  - missing at 1 - this source does not record all that was said; the log of the app or host would show it
