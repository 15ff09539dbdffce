"""A council lacks a document only if the reading says what each one is, and no title suggests otherwise."""

import re

from accord_archive.model.events.common import Document, DocumentKind, Message
from accord_archive.protocols.council.events import Exclusion
from accord_archive.readings.examination import Examination
from accord_archive.readings.vocabulary import DISSENT, stems
from accord_archive.readings.voting.agenda import Agenda

_SIGNS: dict[DocumentKind, re.Pattern[str]] = {
    "overview": stems("overview readme charter summary"),
    "resolutions": stems("resolution decision verdict outcome"),
    "transcript": stems("transcript minutes proceedings round"),
    "retrospective": stems("retro post_?mortem lessons correction"),
    "special-participant": stems("special guest participant"),
    "dissent": DISSENT,
    "seat-note": stems("note"),
    "addendum": stems("addend"),
}


def _owed(examination: Examination, agenda: Agenda) -> set[DocumentKind]:
    run = examination.run
    owed: set[DocumentKind] = {"overview", "resolutions", "transcript"}
    owed.update(agenda.convening.outputs if agenda.convening else ())
    if run.of(Exclusion) or any(poll.ballot.kind == "rerun" for poll in agenda.polls.values()):
        owed.add("retrospective")
    if any(turn.actor in run.actors("other") for turn in run.of(Message)):
        owed.add("special-participant")
    return owed


def examine(examination: Examination, agenda: Agenda) -> None:
    missing = _owed(examination, agenda).difference(*(each.kinds for each in examination.run.of(Document)))
    for document in examination.documents.values():
        event = examination.event_of(document)
        titles = " ".join([document.name, *(e.span.text for e in document.lines if e.kind == "heading")])
        hinted = any(_SIGNS[kind].search(titles) for kind in missing if kind in _SIGNS)
        if event.cite is None or hinted or (missing and event.kinds == ["other"]):
            examination.doubt(
                "document", document.whole, "the reading does not say all that this document is"
            )
        examination.interpret(event, unless=event.written_by is None)
    if len(examination.documents) > 1:
        examination.in_full.append("documents")
