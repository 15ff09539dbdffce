- runs: accord-01 accord-06 accord-07 accord-08 accord-10 accord-11 accord-12 accord-13 accord-14 accord-16 accord-17 accord-18 accord-19 accord-20 accord-22 accord-23
    accord-24 accord-26
  result:
  - '{"claimed": "approved", "recomputed": "approved", "label": null, "items": [], "revision": 2}'
- runs: accord-02 accord-04 accord-15
  result:
  - '{"claimed": "approved", "recomputed": "in-progress", "label": null, "items": [], "revision": 2}'
- runs: accord-03
  result:
  - '{"claimed": "in-progress", "recomputed": "in-progress", "label": null, "items": [], "revision": 2}'
- runs: accord-05 accord-09 accord-21 accord-25
  result:
  - '{"claimed": "not-reached", "recomputed": "not-reached", "label": null, "items": [], "revision": 2}'
