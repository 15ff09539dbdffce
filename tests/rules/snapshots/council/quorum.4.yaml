- runs: borne-out struck-out
  result:
  - holds (error, quorum)
  - rests on 4 5 6 7 ballots
- runs: council council-08
  result:
  - holds (error, quorum)
  - rests on 4 5 6 7 9 11 12 13 19 20 21 22 ballots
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
- runs: council-05
  result:
  - unproven (error, quorum)
  - missing at 15 - a vote is unreadable, or names two options; one exact option for each member would settle it
- runs: council-06
  result:
  - violated (error, quorum)
  - declared error at 4 - round 1 advanced without ann
- runs: council-07
  result:
  - unproven (error, quorum)
  - missing at 15 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-09
  result:
  - holds (error, quorum)
  - rests on 4 5 6 8 10 11 12 13 14 15 16 20 ballots
- runs: council-10
  result:
  - holds (error, quorum)
  - rests on 3 4 5 6 8 10 11 12 13 15 16 17 ballots
- runs: council-11
  result:
  - violated (error, quorum)
  - declared error at 5 - round 1 advanced without ann, though it needed 3 seats; the round at 4
  - declared error at 14 - item 1 was decided without a vote from cy
- runs: council-12
  result:
  - unproven (error, quorum)
  - missing at 13 - the source does not show how, or when, each member voted
- runs: council-13 council-17 council-22 council-chartered
  result:
  - holds (error, quorum)
  - rests on 4 5 6 7 9 11 12 13 14 15 16 17 ballots
- runs: council-14
  result:
  - unproven (error, quorum)
  - missing at 20 - this source does not record each seat's vote; a ballot with one line per seat, or the host's own log would show it
- runs: council-15
  result:
  - holds (error, quorum)
  - rests on 4 5 6 7 9 11 12 13 18 19 20 21 ballots
- runs: council-16
  result:
  - holds (error, quorum)
  - rests on 4 5 7 9 11 13 14 15 16 17 18 19 ballots
- runs: council-18
  result:
  - unproven (error, quorum)
  - missing at 14 - a vote is unreadable, or names two options; one exact option for each member would settle it
- runs: council-19
  result:
  - holds (error, quorum)
  - rests on 4 5 6 9 11 12 14 15 16 17 ballots
- runs: council-20
  result:
  - violated (error, quorum)
  - declared error at 4 - round 1 advanced without ann, bob and cy
  - declared error at 6 - round 2 advanced with 2 seats, though it needed 3
  - declared error at 8 - item 1 was decided without a vote from ann, bob and cy
- runs: council-cc470a7fced6
  result:
  - holds (error, quorum)
  - rests on 4 5 6 7 8 9 11 14 15 16 17 18 19 ballots
- runs: sdk-council
  result:
  - holds (error, quorum)
  - rests on 5 6 7 8 9 11 13 14 15 16 17 33 34 35 36 37 40 41 42 43 44 ballots
- runs: too-late
  result:
  - holds (error, quorum)
  - rests on 4 5 6 7 9 11 12 13 14 15 16 23 ballots
