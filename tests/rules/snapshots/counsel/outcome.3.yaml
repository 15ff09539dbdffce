- runs: counsel-01
  result:
  - '{"claimed": "unknown", "recomputed": "unknown", "label": "counsel", "items": [], "revision": 3}'
- runs: counsel-02
  result:
  - '{"claimed": "converged", "recomputed": "exhausted", "label": "second-opinion", "items": [], "revision": 3}'
- runs: counsel-03 counsel-05 counsel-06 counsel-11 counsel-12 counsel-15 counsel-16 counsel-18 counsel-19 counsel-20 counsel-21 counsel-25 counsel-26
  result:
  - '{"claimed": "converged", "recomputed": "converged", "label": "counsel", "items": [], "revision": 3}'
- runs: counsel-04
  result:
  - '{"claimed": "in-progress", "recomputed": "in-progress", "label": null, "items": [], "revision": 3}'
- runs: counsel-07
  result:
  - '{"claimed": "converged", "recomputed": "unknown", "label": "one-vendor-review", "items": [], "revision": 3}'
- runs: counsel-08
  result:
  - '{"claimed": "exhausted", "recomputed": "converged", "label": "counsel", "items": [], "revision": 3}'
- runs: counsel-09
  result:
  - '{"claimed": "dissent", "recomputed": "converged", "label": "second-opinion", "items": [], "revision": 3}'
- runs: counsel-10 counsel-22 counsel-24
  result:
  - '{"claimed": "converged", "recomputed": "unknown", "label": "counsel", "items": [], "revision": 3}'
- runs: counsel-13 search-on-postgres
  result:
  - '{"claimed": "dissent", "recomputed": "dissent", "label": "counsel", "items": [], "revision": 3}'
- runs: counsel-14
  result:
  - '{"claimed": "in-progress", "recomputed": "in-progress", "label": "second-opinion", "items": [], "revision": 3}'
- runs: counsel-17
  result:
  - '{"claimed": "converged", "recomputed": "converged", "label": "second-opinion", "items": [], "revision": 3}'
- runs: counsel-23
  result:
  - '{"claimed": "dissent", "recomputed": "unknown", "label": "counsel", "items": [], "revision": 3}'
