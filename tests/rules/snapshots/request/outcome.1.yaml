- runs: request-01 request-02
  result:
  - '{"claimed": "in-progress", "recomputed": "in-progress", "label": null, "items": [], "revision": 1}'
- runs: request-03 request-04 request-05
  result:
  - '{"claimed": "answered", "recomputed": "answered", "label": null, "items": [], "revision": 1}'
