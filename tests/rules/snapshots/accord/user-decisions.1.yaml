- runs: accord-01
  result:
  - unproven (warning, honest-outcome)
  - missing at 18 - ?
  - missing at 1 - this source does not record versions and signatures; a current AccordAgents database would show it
- runs: accord-02 accord-03 accord-04 accord-06 accord-07 accord-08 accord-09 accord-10 accord-11 accord-12 accord-13 accord-14 accord-18 accord-21 accord-22 accord-23
    accord-24 accord-26
  result:
  - not-applicable (warning, honest-outcome)
- runs: accord-05
  result:
  - violated (warning, honest-outcome)
  - declared warning at 15 - a concern is said to be settled by the user, who made no choice
- runs: accord-15
  result:
  - violated (warning, honest-outcome)
  - declared warning at 6 - a concern is said to be settled by the user, who made no choice
- runs: accord-16
  result:
  - unproven (warning, honest-outcome)
  - missing at 14 - this source does not record the user's choices; a current AccordAgents database would show it
- runs: accord-17
  result:
  - holds (warning, honest-outcome)
  - rests on 14 17 signatures
- runs: accord-19
  result:
  - unproven (warning, honest-outcome)
  - missing at 9 - the user spoke before this version, but not in answer to a choice
- runs: accord-20
  result:
  - violated (warning, honest-outcome)
  - declared warning at 13 - a concern is parked as deferred to the user
- runs: accord-25
  result:
  - unproven (warning, honest-outcome)
  - missing at 1 - this source does not record versions and signatures; a current AccordAgents database would show it
