- runs: accord-01 accord-25
  result:
  - unproven (error, quorum)
  - missing at 1 - this source does not record blind drafts; a current AccordAgents database would show it
- runs: accord-02 accord-13
  result:
  - holds (error, quorum)
  - rests on 4 7 drafts
- runs: accord-03 accord-22
  result:
  - not-applicable (error, quorum)
- runs: accord-04 accord-06 accord-07 accord-09 accord-10 accord-14 accord-16 accord-17 accord-20 accord-21 accord-24 accord-26
  result:
  - holds (error, quorum)
  - rests on 3 6 drafts
- runs: accord-05
  result:
  - holds (error, quorum)
  - rests on 1 5 drafts
- runs: accord-08 accord-23
  result:
  - unproven (error, quorum)
  - missing at 1 - the log has drafts but no roster
- runs: accord-11
  result:
  - holds (error, quorum)
  - rests on 3 7 drafts
- runs: accord-12
  result:
  - violated (error, quorum)
  - declared error at 17 - the required draft authors leave out bob; the user's choice at 3
- runs: accord-15
  result:
  - holds (error, quorum)
  - rests on 3 8 drafts
- runs: accord-18
  result:
  - unproven (error, quorum)
  - missing at 6 - the source no longer has this roster
- runs: accord-19
  result:
  - holds (error, quorum)
  - rests on 2 5 drafts
