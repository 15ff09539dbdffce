"""The accord protocol, as the registry knows it."""

from accord_archive.protocols.accord.needs import early_warnings, needs
from accord_archive.protocols.accord.state import Accord, outcome, read_labels
from accord_archive.protocols.accord.story import story
from accord_archive.rules.protocol import Protocol

PROTOCOL = Protocol(
    state=Accord,
    outcome=outcome,
    needs=needs,
    early_warnings=early_warnings,
    story=story,
    steps=(
        "selection",
        "roster",
        "draft",
        "message",
        "version",
        "signature",
        "objection",
        "disposition",
        "claim",
    ),
    recorder_keeps=("order", "choices", "drafts", "readers", "signatures"),
    includes=("request",),
    not_checked=(
        "Whether a draft was paraphrased in chat, and whether version 1 is fair to every draft.",
        "Whether a decision should have been left to the user.",
    ),
    read_labels=read_labels,
)
