"""The one count of ballots, for councils and boards.

`Papers` files each vote under its ballot. `Count` says how one ballot stood at any moment of the run: each
member's standing vote, the tally and the outcome. Both depend only on the run's events and its charter.
"""
