"""Finds the stretches of a session that are councils, with their tasks and their files."""

import re
from dataclasses import dataclass, field

from accord_archive.model.events import Event
from accord_archive.model.events.common import DocumentKind
from accord_archive.readings.blocks import Blocks
from accord_archive.sources.documents.kinds import kind_of
from accord_archive.sources.page import Page
from accord_archive.sources.documents.survey import Survey
from accord_archive.sources.hosts.council.tasks import FACILITATOR, asks_for_a_note, ballot_kind, round_of
from accord_archive.sources.hosts.steps import Session, Step
from accord_archive.sources.hosts.workspace import Workspace

_OF_A_COUNCIL = re.compile(r"council|\bseat\b|dossier|ballot|\bvote\b", re.I)
_OF_A_COUNSEL = re.compile(
    r"\b(?:a|the|this) counsel\b(?! seat)|counsel/|proposal-v\d|review-\S+-r\d|plan verdict", re.I
)
_OF_ITS_PAGES = re.compile(r"\b(?:seats?|round|votes?|tally|council|adopted)\b", re.I)
_FEWEST_TASKS = 2
_CORE = ("dossier", "ballot", "resolutions", "transcript")
_OPENING = 2000


def kind_of_page(page: Page) -> DocumentKind | None:
    return kind_of(Blocks("/".join(page.steps[-2:]), page.text[:_OPENING]))


@dataclass
class Span:
    declared: bool = False
    """The council skill was loaded."""
    tasks: list[Step] = field(default_factory=list)
    writes: list[Page] = field(default_factory=list)
    cuts: list[Event] = field(default_factory=list)

    def takes(self, task: Step) -> bool:
        under_way = self.declared or (bool(self.tasks) and not self.concluded)
        procedural = under_way and (round_of(task) or ballot_kind(f"{task.name} {task.text[:200]}"))
        return not _OF_A_COUNSEL.search(task.text) and bool(
            procedural or _OF_A_COUNCIL.search(f"{task.name} {task.text}")
        )

    @property
    def is_a_council(self) -> bool:
        texts = [*(task.text for task in self.tasks), *(page.text for page in self.writes)]
        return self.declared or any("council" in text.lower() for text in texts)

    @property
    def concluded(self) -> bool:
        return any(kind_of_page(page) == "resolutions" for page in self.writes)


def spans_in(session: Session) -> list[Span]:
    spans, workspace = [Span()], Workspace()
    for step in session.steps:
        span = spans[-1]
        if step.kind == "skill" and re.search(r"(?<!agent)council", step.name):
            spans.append(Span(declared=True))
        elif step.kind == "agent" and span.takes(step):
            if (
                round_of(step) == 1
                and span.concluded
                and not asks_for_a_note(step)
                and not ballot_kind(step.name)
            ):
                last = max(i for i, page in enumerate(span.writes) if kind_of_page(page) == "resolutions")
                later = [
                    page
                    for page in span.writes[last:]
                    if page.steps[:-1] != span.writes[last].steps[:-1] and kind_of_page(page) == "overview"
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
        if len([task for task in span.tasks if round_of(task)]) >= _FEWEST_TASKS and span.is_a_council
    ]


def own_pages(span: Span) -> tuple[str, list[Page]]:
    """The council's folder, and the last state of each file in it. Other Markdown is other work."""
    pages = list({page.path: page for page in span.writes}.values())
    overviews = [
        page
        for page in pages
        if kind_of_page(page) in ("overview", None) and Survey.of(page, named=True).seats
    ]
    core = [page for page in pages if kind_of_page(page) in _CORE and _OF_ITS_PAGES.search(page.text)]
    if not overviews and not core:
        return "", []
    home = min((page.steps[:-1] for page in overviews or core), key=len)

    def belongs(page: Page) -> bool:
        plainly = kind_of_page(page) not in ("overview", None) or re.search(
            r"council|\bseat", page.path + page.text, re.I
        )
        return page in core or (page.steps[: len(home)] == home and bool(plainly))

    return "".join(home[-1:]), list(filter(belongs, pages))
