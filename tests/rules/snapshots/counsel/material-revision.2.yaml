- runs: counsel-01 counsel-22
  result:
  - unproven (error, conduct)
  - missing at 1 - the source does not have the seats' reports; the whole folder would show them
- runs: counsel-02 counsel-13 counsel-17 counsel-23
  result:
  - unproven (error, conduct)
  - missing at 1 - the source does not have the proposal; the whole folder would show it
- runs: counsel-03
  result:
  - holds (error, conduct)
  - rests on 5 8
- runs: counsel-04 counsel-14
  result:
  - not-applicable (error, conduct)
- runs: counsel-05 counsel-16 counsel-19 counsel-25
  result:
  - holds (error, conduct)
  - rests on 2 9
- runs: counsel-06
  result:
  - holds (error, conduct)
  - rests on 6 9
- runs: counsel-07
  result:
  - holds (error, conduct)
  - rests on 2 8 13 18
- runs: counsel-08
  result:
  - violated (error, conduct)
  - observed error at 8 - round 2 reviewed the same text as round 1; the same at 2
- runs: counsel-09 counsel-12 counsel-18 counsel-20 counsel-26
  result:
  - holds (error, conduct)
  - rests on 2 8
- runs: counsel-10 counsel-24
  result:
  - unproven (error, conduct)
  - missing at 1 - this source does not record each seat's answer in each round; the whole folder or the host's own log would show it
- runs: counsel-11
  result:
  - unproven (error, conduct)
  - missing at 8 - the log does not show which parts this proposal has
- runs: counsel-15
  result:
  - violated (error, conduct)
  - 'declared error at 8 - proposal v2 does not list: prior-findings, changes'
- runs: counsel-21
  result:
  - unproven (error, conduct)
  - missing at 8 - a text that this rule reads is withheld or erased
- runs: search-on-postgres
  result:
  - holds (error, conduct)
  - rests on 2 5
