"""Readings: a record's facts with the words that show them, and the checker that holds them to those words.

```text
reading file ──schema──▶ records ──locating, assembly──▶ Run with citations ──checker──▶ Run
```

The checker works on the run alone, so `verify` can run it again on a sealed record.
"""
