"""The board protocol, as the registry knows it."""

from accord_archive.protocols.ballots.answers import mark_stances_and_answers
from accord_archive.protocols.board.needs import early_warnings, needs
from accord_archive.protocols.board.notes import notes
from accord_archive.protocols.board.outcome import outcome, why_no_agreement
from accord_archive.protocols.board.state import Board
from accord_archive.protocols.board.story import story
from accord_archive.rules.protocol import Protocol, ReadingForm

PROTOCOL = Protocol(
    state=Board,
    outcome=outcome,
    needs=needs,
    early_warnings=early_warnings,
    notes=notes,
    why_no_agreement=why_no_agreement,
    story=story,
    steps=(
        "convening",
        "item",
        "version",
        "round",
        "message",
        "ballot",
        "vote",
        "tally",
        "dissent",
        "resolution",
        "claim",
    ),
    recorder_keeps=("order", "rounds", "ballots", "drafts", "readers"),
    reading=ReadingForm(
        events=(
            *("convening", "item", "round", "message", "draft", "read", "version", "ballot", "vote"),
            *("tally", "resolution", "consensus", "dissent", "claim", "document", "aside", "unread"),
        ),
        conveners={"facilitator": "facilitator"},
    ),
    read_labels=mark_stances_and_answers,
    charter_terms={
        "members": "board/members-named",
        "quorum": "board/quorum",
        "pass": "board/threshold",
        **dict.fromkeys(("of", "veto", "required", "decides", "words"), "board/threshold"),
        **dict.fromkeys(("heard", "failed-if"), "board/quorum"),
        "author-votes": "board/eligible-votes",
        "blind": "board/blind-first",
        "vendors": "board/charter-kept",
        "signed": "log/signed-by-actor",
        "max-rounds": "board/charter-kept",
    },
    needs_charter=True,
    is_collecting=lambda run: not Board(run).decisions,
)
