"""The decide protocol, as the registry knows it."""

from accord_archive.protocols.decide.needs import needs
from accord_archive.protocols.decide.state import Decide, outcome
from accord_archive.protocols.decide.story import panel, story
from accord_archive.rules.protocol import Protocol, ReadingForm

PROTOCOL = Protocol(
    state=Decide,
    outcome=outcome,
    needs=needs,
    story=story,
    panel=panel,
    steps=("item", "inquiry", "message", "synthesis", "result"),
    recorder_keeps=("order", "replies"),
    reading=ReadingForm(
        events=("item", "result", "document", "aside", "unread"),
        conveners={"orchestrator": "facilitator", "evaluator": "evaluator"},
    ),
    agreed=("decided",),
    in_force=("decided",),
    outcome_labels={"deferred": "put off", "experiment": "left to an experiment"},
)
