- runs: council-01
  result:
  - violated (error, quorum)
  - declared error at 15 - item 1 was decided without a vote from ann, bob and cy
- runs: council-02
  result:
  - unproven (error, quorum)
  - missing at 4 - this source does not record each seat's answer in each round; the whole folder or the host's own log would show it
- runs: council-03 council-21
  result:
  - unproven (error, quorum)
  - missing at 1 - the source does not name the seats; a list under a heading such as Seats would settle it
- runs: council-04
  result:
  - not-applicable (error, quorum)
- runs: council-05 council-08 council-09 council-10 council-12 council-13 council-15 council-16 council-17 council-19 council-22
  result:
  - holds (error, quorum)
- runs: council-06
  result:
  - violated (error, quorum)
  - declared error at 4 - round 1 advanced without ann
- runs: council-07
  result:
  - violated (error, quorum)
  - declared error at 4 - round 1 advanced without bob
  - missing at 15 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-11
  result:
  - violated (error, quorum)
  - declared error at 5 - round 1 advanced without ann, though it needed 3 seats; the round at 4
- runs: council-14
  result:
  - unproven (error, quorum)
  - missing at 20 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-18
  result:
  - unproven (error, quorum)
  - missing at 1 - the source shows neither rounds nor votes
- runs: council-20
  result:
  - violated (error, quorum)
  - declared error at 4 - round 1 advanced without ann, bob and cy
  - declared error at 6 - round 2 advanced with 2 seats, though it needed 3
  - declared error at 8 - item 1 was decided without a vote from ann, bob and cy
