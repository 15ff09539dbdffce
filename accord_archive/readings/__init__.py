"""Reads Markdown records. A reading lists a record's facts with quotations, which the checker verifies.

```text
declared minutes ─────────minutes──┐
a counsel or a result ──its form───┼─▶ Reading ──assembly──▶ Run ──checker──▶ Run, with its doubts
a reading's file ──────────schema──┘
any other Markdown ─────────draft────▶ Reading, which raises questions and is never judged
```

The checker works on the run alone, so `verify` can run it again on a sealed record.
"""
