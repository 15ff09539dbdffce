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
- runs: accord-04 accord-05 accord-06 accord-08 accord-09 accord-10 accord-11 accord-12 accord-13 accord-15 accord-16 accord-17 accord-18 accord-19 accord-21 accord-24
    accord-26
  result:
  - holds (error, quorum)
- runs: accord-07
  result:
  - unproven (error, quorum)
  - missing at 17 - the log leaves the order of these events open
- runs: accord-14
  result:
  - unproven (error, quorum)
  - missing at 13 - the log leaves the order of these events open
- runs: accord-20
  result:
  - unproven (error, quorum)
  - missing at 14 - the log leaves the order of these events open
- runs: accord-22
  result:
  - unproven (error, quorum)
  - missing at 1 - this source does not record the order of events; the host's own log, or a log from the recorder would show it
- runs: accord-23
  result:
  - violated (error, quorum)
  - declared error at 11 - v1 was published without a draft from bob
