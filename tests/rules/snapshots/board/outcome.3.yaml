- runs: any-member
  result:
  - '{"claimed": "approved", "recomputed": "approved", "label": null, "items": [{"item": "1", "winner": "approve", "tally": {"approve": 1}}], "revision": 3}'
- runs: author
  result:
  - '{"claimed": "approved", "recomputed": "rejected", "label": null, "items": [{"item": "1", "winner": null, "tally": {"approve": 1, "block": 1}}], "revision": 3}'
- runs: blind override unanimously
  result:
  - '{"claimed": "approved", "recomputed": "approved", "label": null, "items": [{"item": "1", "winner": "approve", "tally": {"approve": 2, "block": 1}}], "revision":
    3}'
- runs: board-01 board-02 board-06 board-07 board-09 board-10 board-13 board-15 board-16 board-17 board-18 board-19 board-20 board-22 board-23 board-24 board-25 board-30
    board-36 board-40
  result:
  - '{"claimed": "approved", "recomputed": "approved", "label": null, "items": [{"item": "1", "winner": "yes", "tally": {"yes": 2, "if": 1, "no": 1}}], "revision":
    3}'
- runs: board-03
  result:
  - '{"claimed": "approved", "recomputed": "unknown", "label": null, "items": [{"item": "1", "winner": null, "tally": {"yes": 2, "if": 1, "no": 1}}], "revision":
    3}'
- runs: board-04
  result:
  - '{"claimed": "approved", "recomputed": "unresolved", "label": null, "items": [{"item": "1", "winner": "yes", "tally": {"yes": 2, "if": 1}}], "revision": 3}'
- runs: board-05
  result:
  - '{"claimed": "approved", "recomputed": "unknown", "label": null, "items": [{"item": "1", "winner": "yes", "tally": {"yes": 2, "if": 1}}], "revision": 3}'
- runs: board-08 board-12
  result:
  - '{"claimed": "approved", "recomputed": "unresolved", "label": null, "items": [{"item": "1", "winner": null, "tally": {"yes": 1, "if": 1, "no": 1}}], "revision":
    3}'
- runs: board-11
  result:
  - '{"claimed": "approved", "recomputed": "unknown", "label": null, "items": [{"item": "1", "winner": null, "tally": {"yes": 1, "if": 1, "no": 1}}], "revision":
    3}'
- runs: board-14
  result:
  - '{"claimed": "approved", "recomputed": "unresolved", "label": null, "items": [{"item": "1", "winner": "no", "tally": {"no": 2, "yes": 1, "if": 1}}], "revision":
    3}'
- runs: board-21 waiting
  result:
  - '{"claimed": "in-progress", "recomputed": "in-progress", "label": null, "items": [{"item": "1", "winner": null, "tally": {}}], "revision": 3}'
- runs: board-26 board-27
  result:
  - '{"claimed": "approved", "recomputed": "unresolved", "label": null, "items": [{"item": "1", "winner": "yes", "tally": {"yes": 2, "if": 1, "no": 1}}], "revision":
    3}'
- runs: board-28
  result:
  - '{"claimed": "approved", "recomputed": "rejected", "label": null, "items": [{"item": "1", "winner": null, "tally": {"yes": 2, "no": 2, "if": 1}}], "revision":
    3}'
- runs: board-29
  result:
  - '{"claimed": "rejected", "recomputed": "unknown", "label": null, "items": [{"item": "1", "winner": "yes", "tally": {"yes": 2, "if": 1, "no": 1}}], "revision":
    3}'
- runs: board-31
  result:
  - '{"claimed": "approved", "recomputed": "approved", "label": null, "items": [{"item": "1", "winner": "no", "tally": {"no": 1}}], "revision": 3}'
- runs: board-32
  result:
  - '{"claimed": "approved", "recomputed": "in-progress", "label": null, "items": [{"item": "1", "winner": null, "tally": {}}], "revision": 3}'
- runs: board-33
  result:
  - '{"claimed": "unresolved", "recomputed": "unresolved", "label": null, "items": [{"item": "1", "winner": null, "tally": {"if": 1, "no": 1}}], "revision": 3}'
- runs: board-34 board-39
  result:
  - '{"claimed": "rejected", "recomputed": "rejected", "label": null, "items": [{"item": "1", "winner": "yes", "tally": {"yes": 2, "if": 1, "no": 1}}, {"item": "2",
    "winner": "no", "tally": {"no": 5}}], "revision": 3}'
- runs: board-35
  result:
  - '{"claimed": "in-progress", "recomputed": "in-progress", "label": null, "items": [{"item": "1", "winner": "yes", "tally": {"yes": 2, "if": 1, "no": 1}}], "revision":
    3}'
- runs: board-37
  result:
  - '{"claimed": "approved", "recomputed": "unknown", "label": null, "items": [{"item": "1", "winner": "no", "tally": {"no": 2, "yes": 1, "if": 1}}], "revision":
    3}'
- runs: board-38
  result:
  - '{"claimed": "approved", "recomputed": "unknown", "label": null, "items": [{"item": "1", "winner": "yes", "tally": {"yes": 2}}], "revision": 3}'
- runs: changed-motion
  result:
  - '{"claimed": "approved", "recomputed": "unresolved", "label": null, "items": [{"item": "1", "winner": null, "tally": {}}], "revision": 3}'
- runs: edited
  result:
  - '{"claimed": "approved", "recomputed": "unresolved", "label": null, "items": [{"item": "1", "winner": null, "tally": {"approve": 1, "block": 1}}], "revision":
    3}'
- runs: late
  result:
  - '{"claimed": "in-progress", "recomputed": "in-progress", "label": null, "items": [{"item": "1", "winner": "approve", "tally": {"approve": 1}}], "revision": 3}'
- runs: late-vote
  result:
  - '{"claimed": "approved", "recomputed": "in-progress", "label": null, "items": [{"item": "1", "winner": "yes", "tally": {"yes": 3}}], "revision": 3}'
- runs: never-ran
  result:
  - '{"claimed": "approved", "recomputed": "rejected", "label": null, "items": [{"item": "1", "winner": "approve", "tally": {"approve": 3}}], "revision": 3}'
- runs: own-words
  result:
  - '{"claimed": "approved", "recomputed": "approved", "label": null, "items": [{"item": "1", "winner": "ship", "tally": {"ship": 2, "no": 1}}], "revision": 3}'
- runs: rankings
  result:
  - '{"claimed": "resolved", "recomputed": "resolved", "label": null, "items": [{"item": "1", "winner": "A", "tally": {"A": 3}}], "revision": 3}'
- runs: signed
  result:
  - '{"claimed": "approved", "recomputed": "approved", "label": null, "items": [{"item": "1", "winner": "approve", "tally": {"approve": 2}}], "revision": 3}'
- runs: unknown-rules
  result:
  - '{"claimed": "approved", "recomputed": "unknown", "label": null, "items": [{"item": "1", "winner": "no", "tally": {"no": 3}}], "revision": 3}'
