"""The counsel protocol, as the registry knows it."""

from accord_archive.protocols.counsel.needs import early_warnings, needs
from accord_archive.protocols.counsel.state import Counsel, outcome
from accord_archive.protocols.counsel.story import story
from accord_archive.rules.protocol import Protocol, ReadingForm

PROTOCOL = Protocol(
    state=Counsel,
    outcome=outcome,
    needs=needs,
    early_warnings=early_warnings,
    story=story,
    steps=("proposal", "review", "disposition", "ruling"),
    recorder_keeps=("order", "rounds"),
    reading=ReadingForm(
        events=("proposal", "review", "disposition", "dissent", "ruling", "document", "aside", "unread"),
        conveners={"chair": "facilitator"},
    ),
    agreed=("converged",),
    in_force=("converged", "dissent", "exhausted"),
    not_checked=("Whether a counsel's finding really lies below the proposal's altitude.",),
    outcome_labels={
        "converged": "adopted after review",
        "dissent": "adopted over an objection",
        "exhausted": "adopted when the rounds ran out",
    },
)
