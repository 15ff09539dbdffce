- runs: council-01
  result:
  - violated (warning, conduct)
  - declared warning at 17 - the archive has no overview document
  - declared warning at 17 - the archive has no resolutions document
  - declared warning at 17 - the archive has no transcript document
- runs: council-02 council-05 council-07 council-08 council-10 council-11 council-12 council-16 council-17 council-18 council-19 council-20 council-21 council-22
  result:
  - holds (warning, conduct)
- runs: council-03 council-14
  result:
  - unproven (warning, conduct)
  - missing at 1 - this source does not record the whole set of documents; the whole folder would show it
- runs: council-04
  result:
  - not-applicable (warning, conduct)
- runs: council-06
  result:
  - violated (warning, conduct)
  - declared warning at 24 - the archive has no overview document
  - declared warning at 24 - the archive has no resolutions document
  - declared warning at 24 - the archive has no transcript document
  - declared warning at 24 - the archive has no retrospective document, though the process was corrected
- runs: council-09
  result:
  - violated (warning, conduct)
  - declared warning at 18 - the archive has no overview document
  - declared warning at 18 - the archive has no resolutions document
  - declared warning at 18 - the archive has no transcript document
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
