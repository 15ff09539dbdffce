"""The words that the counsel protocol fixes."""

import re

from accord_archive.readings.terms import Terms

VERDICTS = Terms(
    "verdict", {"ship-as-is": "ship_as_is", "ship-with-changes": "ship_with_changes", "rethink": "re-?think$"}
)
SEVERITIES = Terms("severity", {"blocker": "blockers?$", "major": "majors?$", "minor": "minors?$"})
STATUSES = Terms("status", {"converged": "converged", "dissent": "dissent$", "exhausted": "exhausted"})
LABELS = Terms("label", {"second-opinion": "second_opinion", "one-vendor-review": "counsel_style"})
DECISIONS = Terms(
    "decision",
    {
        "accepted": "accept(?:ed|s)?$ adopt incorporat addressed fixed that_changed",
        "rejected": "reject declin overrul not_accepted",
    },
)

PLAN_VERDICT = re.compile(r"plan[\s_-]+verdict", re.I)
NUMBERED = re.compile(r"(?<![^\W_])(?:r|round|v|version)[\s_-]*(\d{1,2})(?!\d)", re.I)
