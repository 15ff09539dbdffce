"""Each vote is on the version that its document gives."""

import re
from collections.abc import Iterable

from accord_archive.model.events.drafting import Version
from accord_archive.model.events.voting import Resolution, Vote
from accord_archive.readings.blocks import Span
from accord_archive.readings.examination import Examination
from accord_archive.readings.voting.agenda import Agenda

_NUMBERED = re.compile(
    r"\b(?:v|rev\.? ?|(?:revisi[oó]n|versi[oó]n|draft|fassung|patch ?set) )(\d{1,3})\b(?!\.\d)", re.I
)


def versions_in(spans: Iterable[Span]) -> list[int]:
    return [int(number) for span in spans for number in _NUMBERED.findall(span.text)]


def _named_for(examination: Examination, event: Vote | Resolution) -> list[int]:
    """The versions named nearest to it: in its sentence, its row or paragraph, or a heading above."""
    cited = examination.spans(event)
    line = cited[-1].line
    is_shared = len(examination.seats.ids([line.whole_block])) > 1 and isinstance(event, Vote)
    titles = (
        (title for title, cell in zip(line.header.cells, line.cells, strict=False) if cell.holds(cited[-1]))
        if line.header
        else ()
    )
    near = [[span.sentence for span in cited], list(titles), [] if is_shared else [line.whole_block]]
    return next(filter(None, map(versions_in, (*near, *([each.span] for each in line.headings)))), [])


def _check(examination: Examination, event: Vote | Resolution) -> None:
    place, written = examination.spans(event)[-1], _named_for(examination, event)
    if event.version is None or event.version in written:
        examination.interpret(event, unless=event.version is None or len(set(written)) == 1)
    elif (
        written
        and versions_in([place.sentence])
        and event.version not in versions_in([place.line.whole_block])
    ):
        examination.refuse_differing(event, "the version", event.version, place, written[0])
    elif written:
        examination.doubt("version", place, f"this seems to be on v{written[0]}, and not on v{event.version}")
    else:
        examination.interpret(
            event, unless=any(cell.text.strip() == str(event.version) for cell in place.line.cells)
        )


def examine(examination: Examination, agenda: Agenda) -> None:
    run = examination.run
    for version in run.of(Version):
        cited = [span.sentence for span in examination.spans(version)]
        examination.interpret(version, unless=version.number in versions_in(cited))
    placed: list[Vote | Resolution] = [*run.of(Vote), *run.of(Resolution)]
    for event in placed:
        _check(examination, event)
    for item, polls in agenda.by_item.items():
        last = [
            *(polls[-1].votes if polls else ()),
            *(r for r in run.of(Resolution) if agenda.item_of(r) == item),
        ]
        own = [event for event in placed if any(event is each for each in last)]
        named = {number for event in own for number in _named_for(examination, event)}
        unplaced = [event for event in own if event.version is None and _named_for(examination, event)]
        if unplaced and len(named | {each.version for each in own if each.version is not None}) > 1:
            examination.overlooked(
                "version", examination.spans(unplaced[0])[-1], "the version that it is on", item
            )
