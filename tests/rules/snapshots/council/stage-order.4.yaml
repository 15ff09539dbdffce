- runs: borne-out council council-02 council-06 council-08 council-11 council-12 council-13 council-14 council-15 council-19 council-22 council-chartered struck-out
    too-late
  result:
  - holds (warning, conduct)
  - rests on 4 9
- runs: council-01 council-07
  result:
  - holds (warning, conduct)
  - rests on 4 10
- runs: council-03 council-21
  result:
  - unproven (warning, conduct)
  - missing at 1 - the source does not say whether the stakes were high
- runs: council-04
  result:
  - not-applicable (warning, conduct)
- runs: council-05 council-18
  result:
  - unproven (warning, conduct)
  - missing at 1 - the source does not name the rounds' stages
- runs: council-09
  result:
  - violated (warning, conduct)
  - declared warning at 20 - round 1 (proposal) follows a round of vote; before it at 8
- runs: council-10
  result:
  - holds (warning, conduct)
  - rests on 3 8
- runs: council-16 council-cc470a7fced6
  result:
  - holds (warning, conduct)
  - rests on 4 11
- runs: council-17
  result:
  - violated (warning, conduct)
  - declared warning at 2 - a high-stakes council ended after 2 rounds, and does not say that it converged early
- runs: council-20
  result:
  - holds (warning, conduct)
  - rests on 4 6
- runs: sdk-council
  result:
  - holds (warning, conduct)
  - rests on 5 11 17
