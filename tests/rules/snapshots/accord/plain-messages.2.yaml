- runs: accord-01 accord-25
  result:
  - unproven (note, conduct)
  - missing at 1 - this source does not record all that was said; the log of the app or host would show it
- runs: accord-02 accord-14 accord-18 accord-26
  result:
  - holds (note, conduct)
  - rests on 9 11 17 messages
- runs: accord-03
  result:
  - not-applicable (note, conduct)
- runs: accord-04
  result:
  - holds (note, conduct)
  - rests on 8 11 16 18 19 20 messages
- runs: accord-05
  result:
  - unproven (note, conduct)
  - missing at 1 - a text that this rule reads is withheld or erased
- runs: accord-06
  result:
  - holds (note, conduct)
  - rests on 7 10 19 messages
- runs: accord-07
  result:
  - holds (note, conduct)
  - rests on 9 11 16 messages
- runs: accord-08
  result:
  - holds (note, conduct)
  - rests on 8 10 13 17 messages
- runs: accord-09
  result:
  - holds (note, conduct)
  - rests on 9 11 16 18 messages
- runs: accord-10
  result:
  - holds (note, conduct)
  - rests on 10 12 19 messages
- runs: accord-11
  result:
  - violated (note, conduct)
  - declared note at 19 - fay used an @handle
- runs: accord-12
  result:
  - holds (note, conduct)
  - rests on 9 12 18 messages
- runs: accord-13
  result:
  - holds (note, conduct)
  - rests on 3 10 13 19 messages
- runs: accord-15
  result:
  - holds (note, conduct)
  - rests on 11 13 20 messages
- runs: accord-16
  result:
  - holds (note, conduct)
  - rests on 9 11 17 19 messages
- runs: accord-17
  result:
  - holds (note, conduct)
  - rests on 9 11 21 messages
- runs: accord-19
  result:
  - holds (note, conduct)
  - rests on 8 11 18 messages
- runs: accord-20 accord-24
  result:
  - holds (note, conduct)
  - rests on 9 11 18 messages
- runs: accord-21
  result:
  - holds (note, conduct)
  - rests on 10 12 18 20 21 22 messages
- runs: accord-22
  result:
  - holds (note, conduct)
  - rests on 7 8 14 messages
- runs: accord-23
  result:
  - holds (note, conduct)
  - rests on 8 10 16 messages
