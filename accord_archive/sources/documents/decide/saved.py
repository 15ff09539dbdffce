"""A Decision Result that was saved from the chat, with or without the options above it."""

from collections.abc import Iterator

from accord_archive.model.events import Event
from accord_archive.model.events.common import Document, Item
from accord_archive.model.header import FORMAT, Actor, Header
from accord_archive.model.run import Run, stable_id
from accord_archive.sources.documents.decide.options import options_in, question_in
from accord_archive.sources.documents.decide.result import result_events, titles
from accord_archive.sources.documents.page import Page, date_of, declared

ORCHESTRATOR, EVALUATOR = "orchestrator", "evaluator"
UNREAD_OPTIONS = (
    "the options could not be read; a list of `id: label. description` under Options would settle it"
)


def read_results(page: Page) -> Iterator[Run]:
    lines, start, found = page.lines, 0, titles(page.lines)
    for title in found:
        first = lines.index(title)
        ends = (
            i
            for i, line in enumerate(lines)
            if i > first and (line in found or (len(found) > 1 and 0 < line.level <= title.level))
        )
        above, start = lines[start:first], next(ends, len(lines))
        listed, options = options_in(above)
        question = question_in(above)
        events: list[Event] = [Item(title=question, options=options, **page.stamp(listed))] if options else []
        if listed and not options:
            events.append(page.unread("options", UNREAD_OPTIONS, listed))
        events += result_events(page, lines[first:start], options, ORCHESTRATOR)
        events.append(Document(name=page.name, text=page.text, **page.stamp()))
        name = question or next((line.text for line in above if line.kind == "heading"), None)
        identity = (
            [name, *(option.id for option in options)]
            if name and len(found) == 1
            else [line.text for line in lines[first:start]]
        )
        day = date_of([page])
        fields = {
            "id": stable_id("decide", *identity, str(day)),
            **(declared([page]) if len(found) == 1 else {}),
        }
        actors = [Actor(id=ORCHESTRATOR, role="facilitator"), Actor(id=EVALUATOR, role="evaluator")]
        header = Header(
            format=FORMAT,
            protocol="decide",
            title=name or "Decision Result",
            question=question,
            date=day,
            actors=actors,
            records=[],
            **fields,
        )
        yield Run(header, events, page.path)
