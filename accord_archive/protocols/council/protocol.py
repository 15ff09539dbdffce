"""The council protocol, as the registry knows it."""

from accord_archive.protocols.ballots.answers import mark_answers
from accord_archive.protocols.council.needs import ballot_of_exclusion, early_warnings, needs
from accord_archive.protocols.council.state import Council, notes, outcome, why_no_agreement
from accord_archive.protocols.council.story import panel, story
from accord_archive.rules.protocol import Protocol, ReadingForm

PROTOCOL = Protocol(
    state=Council,
    outcome=outcome,
    needs=needs,
    early_warnings=early_warnings,
    notes=notes,
    why_no_agreement=why_no_agreement,
    read_labels=mark_answers,
    story=story,
    panel=panel,
    steps=(
        "convening",
        "round",
        "dossier",
        "message",
        "item",
        "elimination",
        "ballot",
        "vote",
        "exclusion",
        "tally",
        "dissent",
        "resolution",
        "claim",
    ),
    ballot_of_exclusion=ballot_of_exclusion,
    recorder_keeps=("order", "rounds", "dossiers", "ballots"),
    reading=ReadingForm(
        events=(
            *("convening", "item", "round", "dossier", "message", "elimination", "ballot", "vote"),
            *(
                "exclusion",
                "tally",
                "resolution",
                "consensus",
                "dissent",
                "claim",
                "document",
                "aside",
                "unread",
            ),
        ),
        conveners={"facilitator": "facilitator"},
    ),
    charter_terms={
        "members": "council/eligible-voters",
        "quorum": "council/quorum",
        "pass": "council/resolution-follows-vote",
        "of": "council/resolution-follows-vote",
        "failed-if": "council/quorum",
        "signed": "log/signed-by-actor",
    },
    not_checked=("Whether a council's facilitator flattened the debate.",),
)
