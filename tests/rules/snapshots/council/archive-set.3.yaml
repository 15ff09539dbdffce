- runs: borne-out council-04 struck-out
  result:
  - not-applicable (warning, conduct)
- runs: council
  result:
  - holds (warning, conduct)
  - rests on 26 27
- runs: council-01
  result:
  - violated (warning, conduct)
  - declared warning at 17 - the archive has no overview document
  - declared warning at 17 - the archive has no resolutions document
  - declared warning at 17 - the archive has no transcript document
- runs: council-02 council-05 too-late
  result:
  - holds (warning, conduct)
  - rests on 20 21
- runs: council-03 council-14 council-cc470a7fced6
  result:
  - unproven (warning, conduct)
  - missing at 1 - this source does not record the whole set of documents; the whole folder would show it
- runs: council-06
  result:
  - violated (warning, conduct)
  - declared warning at 24 - the archive has no overview document
  - declared warning at 24 - the archive has no resolutions document
  - declared warning at 24 - the archive has no transcript document
  - declared warning at 24 - the archive has no retrospective document, though the process was corrected
- runs: council-07
  result:
  - holds (warning, conduct)
  - rests on 18 19
- runs: council-08
  result:
  - holds (warning, conduct)
  - rests on 27
- runs: council-09
  result:
  - violated (warning, conduct)
  - declared warning at 18 - the archive has no overview document
  - declared warning at 18 - the archive has no resolutions document
  - declared warning at 18 - the archive has no transcript document
- runs: council-10 council-11 council-12 council-17 council-19 council-22 council-chartered
  result:
  - holds (warning, conduct)
  - rests on 21 22
- runs: council-13
  result:
  - violated (warning, conduct)
  - declared warning at 19 - the archive has no overview document
  - declared warning at 19 - the archive has no resolutions document
  - declared warning at 19 - the archive has no transcript document
- runs: council-15
  result:
  - violated (warning, conduct)
  - declared warning at 23 - the archive has no addendum document, though one was promised
- runs: council-16
  result:
  - holds (warning, conduct)
  - rests on 23 24
- runs: council-18
  result:
  - holds (warning, conduct)
  - rests on 17 18
- runs: council-20
  result:
  - holds (warning, conduct)
  - rests on 11 12
- runs: council-21
  result:
  - holds (warning, conduct)
  - rests on 16 17
- runs: sdk-council
  result:
  - holds (warning, conduct)
  - rests on 51 52 53 54 55 56 57 58 59 60 61
