"""Finds the stretches of a session that are councils, with their tasks and their files."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from accord_archive.model.events import Event
from accord_archive.model.events.common import Unread
from accord_archive.sources.documents.council.places import kind_in, round_in
from accord_archive.sources.documents.council.seating import FACILITATOR, Seating
from accord_archive.sources.documents.kinds import CORE, council_kind, names_seats
from accord_archive.sources.documents.page import Page
from accord_archive.sources.hosts.council.votes import Task
from accord_archive.sources.hosts.steps import Session, Step
from accord_archive.sources.hosts.workspace import Workspace
from accord_archive.sources.jsonfiles import text_of

_OF_A_COUNCIL = re.compile(r"council|\bseat\b|dossier|ballot|\bvote\b", re.I)
_NOTE = re.compile(r"seat.note|first.person|own note|your note|\bnote:|: note\b", re.I)
_OF_ITS_PAGES = re.compile(r"\b(?:seats?|round|votes?|tally|council|adopted)\b", re.I)
_GENERAL = ("", "general", "general-purpose", "explore", "default", "worker", "build", "plan")
_NAMED_SEAT = re.compile(r"(?:hold|are|as) the ([\w -]{2,30}?) seat|^round \w+\W{1,3}([\w -]{2,30})$", re.I)
_FEWEST_TASKS = 2


@dataclass
class Span:
    declared: bool = False
    """The council skill was loaded."""
    tasks: list[Step] = field(default_factory=list)
    writes: list[Page] = field(default_factory=list)
    cuts: list[Event] = field(default_factory=list)

    def takes(self, task: Step) -> bool:
        under_way = self.declared or (bool(self.tasks) and not self.concluded)
        procedural = under_way and (_round(task) or kind_in(f"{task.name} {task.text[:200]}"))
        return "counsel" not in task.text and bool(
            procedural or _OF_A_COUNCIL.search(f"{task.name} {task.text}")
        )

    @property
    def is_a_council(self) -> bool:
        texts = [*(task.text for task in self.tasks), *(page.text for page in self.writes)]
        return self.declared or any("council" in text.lower() for text in texts)

    @property
    def concluded(self) -> bool:
        return any(council_kind(page) == "resolutions" for page in self.writes)


def _round(step: Step) -> int | None:
    return (
        round_in(step.name.replace("_", " "))
        or round_in(step.text.partition("\n\n")[0])
        or round_in(step.text)
    )


def spans_in(session: Session) -> list[Span]:
    spans, workspace = [Span()], Workspace()
    for step in session.steps:
        span = spans[-1]
        if step.kind == "skill" and re.search(r"(?<!agent)council", step.name):
            spans.append(Span(declared=True))
        elif step.kind == "agent" and span.takes(step):
            if (
                _round(step) == 1
                and span.concluded
                and not _NOTE.search(f"{step.name} {step.text}")
                and not kind_in(step.name)
            ):
                last = max(i for i, page in enumerate(span.writes) if council_kind(page) == "resolutions")
                later = [
                    page
                    for page in span.writes[last:]
                    if page.steps[:-1] != span.writes[last].steps[:-1] and council_kind(page) == "overview"
                ]
                span.writes = [page for page in span.writes if page not in later]
                spans.append(span := Span(span.declared, writes=later))
            span.tasks.append(step)
        elif step.cut and not span.concluded and span.tasks:
            span.cuts.append(step.cut)
        span.writes += workspace.apply(step, FACILITATOR)
    return [
        span
        for span in spans
        if len([task for task in span.tasks if _round(task)]) >= _FEWEST_TASKS and span.is_a_council
    ]


def own_pages(span: Span) -> tuple[str, list[Page]]:
    """The council's folder, and the last state of each file in it. Other Markdown is other work."""
    pages = list({page.path: page for page in span.writes}.values())
    overviews = [page for page in pages if council_kind(page) in ("overview", "other") and names_seats(page)]
    core = [page for page in pages if council_kind(page) in CORE and _OF_ITS_PAGES.search(page.text)]
    if not overviews and not core:
        return "", []
    home = min((page.steps[:-1] for page in overviews or core), key=len)

    def belongs(page: Page) -> bool:
        plainly = council_kind(page) not in ("overview", "other") or re.search(
            r"council|\bseat", page.path + page.text, re.I
        )
        return page in core or (page.steps[: len(home)] == home and bool(plainly))

    return "".join(home[-1:]), list(filter(belongs, pages))


def seat_name(step: Step) -> str:
    agent = text_of(step.arguments.get("subagenttype") or step.arguments.get("agenttype"))
    named = _NAMED_SEAT.search(step.text) or _NAMED_SEAT.search(step.name)
    return agent if agent.lower() not in _GENERAL else (named[1] or named[2]) if named else ""


def tasks_of(span: Span, seating: Seating) -> Iterator[Task | Unread]:
    number = 1
    for step in span.tasks:
        named = seating.names.find(step.name.replace("_", " ")) or seating.names.find(
            step.text.partition(". ")[0]
        )
        seat = seating.called(seat_name(step) or "?") or (named[0] if len(named) == 1 else None)
        is_note = bool(_NOTE.search(f"{step.name} {step.text[:300]}"))
        number = number if is_note else _round(step) or number
        if seat:
            yield Task(step, seat, None if is_note else number)
        elif _round(step):
            yield Unread(
                about="round",
                hint=(
                    "it is unclear which seat a task was for; the seat's name in its description would "
                    "settle it"
                ),
                **step.began,
            )
