- runs: accord-01 accord-25
  result:
  - unproven (error, quorum)
  - missing at 1 - this source does not record blind drafts; a current AccordAgents database would show it
  - missing at 1 - this source does not record the order of events; the host's own log, or a log from the recorder would show it
- runs: accord-02
  result:
  - violated (error, quorum)
  - declared error at 13 - v1 was published without a draft from fay
- runs: accord-03
  result:
  - not-applicable (error, quorum)
- runs: accord-04
  result:
  - holds (error, quorum)
  - rests on 9 10 12 13 drafts order
- runs: accord-05
  result:
  - holds (error, quorum)
  - rests on 6 11 13 14 drafts order
- runs: accord-06
  result:
  - holds (error, quorum)
  - rests on 8 11 12 14 drafts order
- runs: accord-07
  result:
  - unproven (error, quorum)
  - missing at 17 - the log leaves the order of these events open
- runs: accord-08
  result:
  - holds (error, quorum)
  - rests on 6 9 11 12 drafts order
- runs: accord-09 accord-16 accord-18 accord-24 accord-26
  result:
  - holds (error, quorum)
  - rests on 7 10 12 13 drafts order
- runs: accord-10 accord-11
  result:
  - holds (error, quorum)
  - rests on 8 11 14 15 drafts order
- runs: accord-12
  result:
  - holds (error, quorum)
  - rests on 7 11 13 14 drafts order
- runs: accord-13
  result:
  - holds (error, quorum)
  - rests on 8 12 14 15 drafts order
- runs: accord-14
  result:
  - unproven (error, quorum)
  - missing at 13 - the log leaves the order of these events open
- runs: accord-15
  result:
  - holds (error, quorum)
  - rests on 9 12 14 15 drafts order
- runs: accord-17
  result:
  - holds (error, quorum)
  - rests on 7 10 12 16 drafts order
- runs: accord-19
  result:
  - holds (error, quorum)
  - rests on 6 10 12 13 drafts order
- runs: accord-20
  result:
  - unproven (error, quorum)
  - missing at 14 - the log leaves the order of these events open
- runs: accord-21
  result:
  - holds (error, quorum)
  - rests on 8 11 13 14 drafts order
- runs: accord-22
  result:
  - unproven (error, quorum)
  - missing at 1 - this source does not record the order of events; the host's own log, or a log from the recorder would show it
- runs: accord-23
  result:
  - violated (error, quorum)
  - declared error at 11 - v1 was published without a draft from bob
