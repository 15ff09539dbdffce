"""All that reads Markdown. A record's facts are listed with the words that show them, and then checked.

```text
declared minutes ─────────minutes──┐
a counsel or a result ──its form───┼─▶ Reading ──assembly──▶ Run ──checker──▶ Run, with its doubts
a reading's file ──────────schema──┘
any other Markdown ─────────draft────▶ Reading, which raises questions and is never judged
```

The checker works on the run alone, so `verify` can run it again on a sealed record.
"""
