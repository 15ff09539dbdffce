"""What each document of a record is, and what in it only looks like a vote."""

import re
from collections.abc import Iterator, Sequence

from accord_archive.model.events.common import DocumentKind
from accord_archive.readings.blocks import Blocks
from accord_archive.sources.documents.citing import Fact, fact
from accord_archive.sources.documents.kinds import kind_in
from accord_archive.sources.documents.voting.ballots import round_at
from accord_archive.sources.documents.voting.record import Proceedings
from accord_archive.sources.documents.voting.roster import Seat

_CHAIRS_TIE_BREAK = re.compile(
    r"(?:facilitator|chair|moderator)\W{0,3}s? tie.?break|tie.?break\w* by the (?:facilitator|chair)", re.I
)


def asides(record: Proceedings) -> Iterator[Fact]:
    for sentence in (each for each in record.sentences if _CHAIRS_TIE_BREAK.search(each.text)):
        yield fact("aside", sentence, why="The chair's word is no ballot.")
    for call in record.minutes.trials if record.ballots else ():
        line, first, number = call.line, record.ballots[0], round_at(call.line)
        is_earlier = number < first.round if number and first.round else line.span.precedes(first.place)
        if is_earlier and any(record.options.find(answer.value) for answer in call.answers):
            lines = [] if line.is_entry else [each.value.line for each in call.answers if each.value.words]
            yield fact(
                "aside", *(e.span for e in lines or [line]), why="It was said before the first ballot."
            )


def _kinds(record: Proceedings, document: Blocks, seats: Sequence[Seat]) -> list[DocumentKind]:
    own = record.kinds[document]
    found = [own]
    if own in (None, "overview"):
        found += (
            kind_in(line.content.text) for line in document.lines if line.kind == "heading" and line.heading
        )
    if seats and seats[0].name.document is document:
        found.append("overview")
    if own is None and any(ballot.place.document is document for ballot in record.ballots):
        found.append("transcript")
    return list(dict.fromkeys(filter(None, found))) or ["other"]


def documents(record: Proceedings, seats: Sequence[Seat]) -> Iterator[Fact]:
    for document in (each for each in record.documents if each.whole.lines):
        kinds, title = _kinds(record, document, seats), document.whole.lines[0].span
        owners = record.seats.ids([title]) | record.seats.in_path(document)
        owner = min(owners) if kinds[0] == "seat-note" and len(owners) == 1 else None
        follows = record.item_at(title) if kinds[0] == "addendum" else None
        yield fact("document", title, kinds=kinds, actor=owner, item=follows and follows.id)
