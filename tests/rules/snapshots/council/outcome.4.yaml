- runs: borne-out
  result:
  - '{"claimed": "in-progress", "recomputed": "in-progress", "label": null, "items": [{"item": "1", "winner": "A", "tally": {"A": 3}}], "revision": 4}'
- runs: council council-03 council-08 council-10 council-13 council-15 council-17 council-22
  result:
  - '{"claimed": "resolved", "recomputed": "resolved", "label": null, "items": [{"item": "1", "winner": "A", "tally": {"A": 2, "B": 1}}], "revision": 4}'
- runs: council-01 council-07 council-14 council-20 council-21
  result:
  - '{"claimed": "resolved", "recomputed": "unknown", "label": null, "items": [{"item": "1", "winner": null, "tally": {}}], "revision": 4}'
- runs: council-02 council-09 council-16
  result:
  - '{"claimed": "resolved", "recomputed": "unresolved", "label": null, "items": [{"item": "1", "winner": null, "tally": {"A": 1, "B": 1}}], "revision": 4}'
- runs: council-04
  result:
  - '{"claimed": "in-progress", "recomputed": "in-progress", "label": null, "items": [{"item": "1", "winner": null, "tally": {}}], "revision": 4}'
- runs: council-05 council-18
  result:
  - '{"claimed": "resolved", "recomputed": "unknown", "label": null, "items": [{"item": "1", "winner": "A", "tally": {"A": 2}}], "revision": 4}'
- runs: council-06
  result:
  - '{"claimed": "resolved", "recomputed": "unknown", "label": null, "items": [{"item": "1", "winner": null, "tally": {"A": 2, "B": 1}}], "revision": 4}'
- runs: council-11
  result:
  - '{"claimed": "resolved", "recomputed": "in-progress", "label": null, "items": [{"item": "1", "winner": "A", "tally": {"A": 2}}], "revision": 4}'
- runs: council-12
  result:
  - '{"claimed": "resolved", "recomputed": "unknown", "label": null, "items": [{"item": "1", "winner": "B", "tally": {"B": 2, "A": 1}}], "revision": 4}'
- runs: council-19
  result:
  - '{"claimed": "resolved", "recomputed": "unresolved", "label": null, "items": [{"item": "1", "winner": "A", "tally": {"A": 1}}], "revision": 4}'
- runs: council-cc470a7fced6
  result:
  - '{"claimed": "resolved", "recomputed": "resolved", "label": null, "items": [{"item": "1", "winner": "file", "tally": {"file": 4, "website": 1}}], "revision":
    4}'
- runs: council-chartered
  result:
  - '{"claimed": "resolved", "recomputed": "unresolved", "label": null, "items": [{"item": "1", "winner": "A", "tally": {"A": 2, "B": 1}}], "revision": 4}'
- runs: sdk-council
  result:
  - '{"claimed": "resolved", "recomputed": "resolved", "label": null, "items": [{"item": "1", "winner": "L2", "tally": {"L2": 3, "L1": 1}}, {"item": "2", "winner":
    "D1", "tally": {"D1": 3, "D2": 1}}], "revision": 4}'
- runs: struck-out
  result:
  - '{"claimed": "in-progress", "recomputed": "in-progress", "label": null, "items": [{"item": "1", "winner": "A", "tally": {"A": 2}}], "revision": 4}'
- runs: too-late
  result:
  - '{"claimed": "resolved", "recomputed": "resolved", "label": null, "items": [{"item": "1", "winner": "A", "tally": {"A": 3}}], "revision": 4}'
