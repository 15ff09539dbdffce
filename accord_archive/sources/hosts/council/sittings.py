"""Finds the stretches of a session that are councils, with their tasks and their files."""

import re
from dataclasses import dataclass, field

from accord_archive.model.events import Event
from accord_archive.readings.minutes.statements import label_of
from accord_archive.sources.hosts.council.papers import kind_of_page
from accord_archive.sources.hosts.council.tasks import FACILITATOR, asks_for_a_note, ballot_kind, round_of
from accord_archive.sources.hosts.steps import Session, Step
from accord_archive.sources.hosts.workspace import Workspace
from accord_archive.sources.page import Page

_OF_A_COUNCIL = re.compile(r"council|\bseat\b|dossier|ballot|\bvote\b", re.I)
_OF_A_COUNSEL = re.compile(
    r"\b(?:a|the|this) counsel\b(?! seat)|counsel/|proposal-v\d|review-\S{1,80}-r\d|plan verdict", re.I
)
_OF_ITS_PAGES = re.compile(r"\b(?:seats?|round|votes?|tally|council|adopted)\b", re.I)
_FEWEST_TASKS = 2
_CORE = ("dossier", "ballot", "resolutions", "transcript")


@dataclass
class Sitting:
    """The stretch of a session that is one council."""

    declared: bool = False
    """True if the council skill was loaded."""
    tasks: list[Step] = field(default_factory=list)
    writes: list[Page] = field(default_factory=list)
    cuts: list[Event] = field(default_factory=list)
    writes_before_last_task: int = 0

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

    @property
    def may_be_over(self) -> bool:
        """True if a document may give the outcome, in whatever words."""
        latest = self.writes[self.writes_before_last_task :]
        return self.concluded or any(kind_of_page(page) != "dossier" for page in latest)


def sittings_in(session: Session) -> list[Sitting]:
    sittings, workspace = [Sitting()], Workspace()
    for step in session.steps:
        sitting = sittings[-1]
        if step.kind == "skill" and re.search(r"(?<!agent)council", step.name):
            sittings.append(Sitting(declared=True))
        elif step.kind == "agent" and sitting.takes(step):
            if (
                round_of(step) == 1
                and sitting.concluded
                and not asks_for_a_note(step)
                and not ballot_kind(step.name)
            ):
                last = max(i for i, page in enumerate(sitting.writes) if kind_of_page(page) == "resolutions")
                later = [
                    page
                    for page in sitting.writes[last:]
                    if page.parts[:-1] != sitting.writes[last].parts[:-1] and kind_of_page(page) == "overview"
                ]
                sitting.writes = [page for page in sitting.writes if page not in later]
                sittings.append(sitting := Sitting(sitting.declared, writes=later))
            sitting.tasks.append(step)
            sitting.writes_before_last_task = len(sitting.writes)
        elif step.cut and not sitting.concluded and sitting.tasks:
            sitting.cuts.append(step.cut)
        sitting.writes += workspace.apply(step, FACILITATOR)
    return [
        sitting
        for sitting in sittings
        if len([task for task in sitting.tasks if round_of(task)]) >= _FEWEST_TASKS and sitting.is_a_council
    ]


def _names_members(page: Page) -> bool:
    """True if the page lists members, or has "council" in its title and "seat" in its text."""
    is_titled = "council" in page.blocks.title.lower() and "seat" in page.text.lower()
    return is_titled or any(label_of(line) == "members" for line in page.blocks.whole.lines)


def own_pages(sitting: Sitting) -> tuple[str, list[Page]]:
    """Returns the name of the council's folder, and the last state of each council document."""
    pages = list({page.path: page for page in sitting.writes}.values())
    overviews = [page for page in pages if kind_of_page(page) in ("overview", None) and _names_members(page)]
    core = [page for page in pages if kind_of_page(page) in _CORE and _OF_ITS_PAGES.search(page.text)]
    if not overviews and not core:
        return "", []
    home = min((page.parts[:-1] for page in overviews or core), key=len)

    def belongs(page: Page) -> bool:
        plainly = kind_of_page(page) not in ("overview", None) or re.search(
            r"council|\bseat", page.path + page.text, re.I
        )
        return page in core or (page.parts[: len(home)] == home and bool(plainly))

    return "".join(home[-1:]), list(filter(belongs, pages))
