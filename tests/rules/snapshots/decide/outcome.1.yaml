- runs: decide-01 decide-02 decide-05 decide-07 decide-09 decide-14
  result:
  - '{"claimed": "decided", "recomputed": "unknown", "label": null, "items": [], "revision": 1}'
- runs: decide-03 decide-06 decide-11 decide-15 decide-1a6507a0d8a5
  result:
  - '{"claimed": "decided", "recomputed": "decided", "label": null, "items": [], "revision": 1}'
- runs: decide-04 decide-13
  result:
  - '{"claimed": "in-progress", "recomputed": "in-progress", "label": null, "items": [], "revision": 1}'
- runs: decide-08
  result:
  - '{"claimed": "decided", "recomputed": "deferred", "label": null, "items": [], "revision": 1}'
- runs: decide-10
  result:
  - '{"claimed": "deferred", "recomputed": "unknown", "label": null, "items": [], "revision": 1}'
- runs: decide-12
  result:
  - '{"claimed": "failed", "recomputed": "failed", "label": null, "items": [], "revision": 1}'
- runs: decide-16
  result:
  - '{"claimed": "deferred", "recomputed": "deferred", "label": null, "items": [], "revision": 1}'
