- runs: accord-01 accord-25
  result:
  - unproven (error, current-signatures)
  - missing at 1 - this source does not record versions and signatures; a current AccordAgents database would show it
  - missing at 1 - this source does not record the order of events; the host's own log, or a log from the recorder would show it
- runs: accord-02
  result:
  - violated (error, current-signatures)
  - declared error at 18 - ann had not signed v1 when consensus was claimed; the version claimed at 13
- runs: accord-03 accord-05 accord-09 accord-21
  result:
  - not-applicable (error, current-signatures)
- runs: accord-04
  result:
  - violated (error, current-signatures)
  - declared error at 21 - bob had not signed v1 when consensus was claimed; the version claimed at 13
- runs: accord-06
  result:
  - holds (error, current-signatures)
  - rests on 15 17 18 20 signatures order
- runs: accord-07
  result:
  - unproven (error, current-signatures)
  - missing at 18 - the log leaves the order of these events open
- runs: accord-08 accord-18 accord-26
  result:
  - holds (error, current-signatures)
  - rests on 14 15 16 18 signatures order
- runs: accord-10 accord-13
  result:
  - holds (error, current-signatures)
  - rests on 16 17 18 20 signatures order
- runs: accord-11
  result:
  - violated (error, current-signatures)
  - declared error at 13 - consensus was claimed before any version was published
- runs: accord-12
  result:
  - holds (error, current-signatures)
  - rests on 10 15 16 19 signatures order
- runs: accord-14
  result:
  - unproven (error, current-signatures)
  - missing at 18 - the log leaves open which version the claim is about
- runs: accord-15
  result:
  - violated (error, current-signatures)
  - declared error at 21 - fay signed v1, but the claim is about v2; the version claimed at 19; the earlier signature at 16
  - declared error at 21 - ann signed v1, but the claim is about v2; the version claimed at 19; the earlier signature at 17
  - declared error at 21 - bob signed v1, but the claim is about v2; the version claimed at 19; the earlier signature at 18
- runs: accord-16
  result:
  - holds (error, current-signatures)
  - rests on 15 16 18 20 signatures order
- runs: accord-17
  result:
  - holds (error, current-signatures)
  - rests on 18 19 20 22 signatures order
- runs: accord-19 accord-20 accord-24
  result:
  - holds (error, current-signatures)
  - rests on 15 16 17 19 signatures order
- runs: accord-22
  result:
  - unproven (error, current-signatures)
  - missing at 1 - this source does not record the order of events; the host's own log, or a log from the recorder would show it
- runs: accord-23
  result:
  - holds (error, current-signatures)
  - rests on 13 14 15 17 signatures order
