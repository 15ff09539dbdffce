"""The one count of ballots, for councils and boards.

Invariants:
- A count depends only on the run's events, its header and its charter.
- A member has at most one standing vote on a ballot: their latest before the moment of the count.
- A failed call, or a vote entered on a member's behalf, is no answer.
- A vote whose signature is invalid, or missing though required, is dropped. A vote against is kept all the
  same, so that nobody can silence an objection.
- An approval of another wording does not support the adopted one. A vote against still stands.
- An unclear vote is tried both ways. The outcome is "unknown" unless both ways agree.

`Papers` files each vote under its ballot. `Count` says how one ballot stood at any moment of the run: each
member's standing vote, the tally and the outcome.
"""
