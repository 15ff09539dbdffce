"""Works out which dossier each member received, and which parts it has."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import get_args

from accord_archive.model.events import Event
from accord_archive.model.events.common import Unread
from accord_archive.protocols.council.events import Dossier, DossierPart
from accord_archive.readings import minutes
from accord_archive.readings.blocks import Blocks, Line
from accord_archive.readings.minutes.statements import label_of, statements_in
from accord_archive.readings.names import Names
from accord_archive.sources.hosts.council.papers import kind_of_page
from accord_archive.sources.hosts.council.tasks import Task
from accord_archive.sources.hosts.council.texts import ROUND, round_number, squeezed, whole, without_title
from accord_archive.sources.hosts.steps import Session
from accord_archive.sources.page import Page

_PARTS: tuple[DossierPart, ...] = get_args(DossierPart)
_FEWEST_PARTS = 4
"""A text with fewer parts may be some other brief, so it is not checked as a dossier."""
_LONGEST_BARE_PROMPT = 600
_POINTS_ELSEWHERE = re.compile(r"dossier|\.md\b|\boptions?\b", re.I)
_NOT_IN_THE_PROMPT = "a prompt neither names the round's dossier nor holds it word for word"


def _may_have(part: DossierPart, text: str) -> bool:
    """True if `text` has a word that starts as the part's name does, such as "eliminate" or "fault"."""
    return f" {part[:5]}" in f" {squeezed(text)}"


def _parse_dossier(text: str, number: int) -> tuple[Dossier, bool]:
    """Returns what a dossier's labels state, and whether it has prose besides."""
    lines = [line for line in whole(text).lines if line.kind != "code"]
    title = lines.pop(0).content.text if lines and lines[0].level == 1 and _is_a_title(lines[0]) else ""
    body = lines[0].span.document.text[lines[0].span.start :] if lines else ""
    document = Blocks("dossier.md", f"# Round {number} dossier\n\n{body}")
    facts = minutes.read_tolerantly([document], "council", "").facts
    # A prompt may have a second dossier heading further down, so take the fullest.
    stated = max((e.fields for e in facts if e.kind == "dossier"), key=lambda fields: len(fields["parts"]))
    parts = [part for part in _PARTS if part in stated["parts"]]
    is_labelled = all(each.label for each in list(statements_in(document))[1:])
    has_a_subtitle = squeezed(ROUND.sub("", title)) not in ("", "dossier", "dossier for")
    has_prose = not is_labelled or (has_a_subtitle and "purpose" not in parts)
    return Dossier(round=number, text=text, parts=parts, quorum=stated.get("quorum")), has_prose


def _is_a_title(line: Line) -> bool:
    return line.kind == "heading" and not label_of(line)


def dossier_in(text: str, number: int) -> Dossier:
    """Returns a dossier's event. Its `parts` is None if a part without a label may be in prose."""
    dossier, has_prose = _parse_dossier(text, number)
    missing = [part for part in _PARTS if part not in (dossier.parts or ())]
    may_be_there = any(has_prose or _may_have(part, text) for part in missing)
    if may_be_there or len(_PARTS) - len(missing) < _FEWEST_PARTS:
        dossier.parts = None
    return dossier


def _text_for(number: int, page: Page) -> str | None:
    """Returns the text of the dossier for round `number`, if it is this page or a section of it."""
    if own := round_number(re.sub(r"\br(?=\d)", "round ", " ".join(page.parts[-2:]))):
        return page.text if own == number else None
    headings = [line for line in page.blocks.lines if line.kind == "heading"]
    rounds = {round_number(line.span.text): line for line in reversed(headings)}
    if number not in rounds:
        return None
    return rounds[number].section.raw if len(rounds.keys() - {None}) > 1 else page.text


@dataclass
class Handouts:
    session: Session
    writes: Sequence[Page]
    members: Names

    def _dossier_for(self, task: Task, drafts: Sequence[Page]) -> Page | None:
        """Returns the dossier that a task names, quotes or reads, in the state that it had at the time."""
        step = task.step
        is_unnamed = drafts and drafts[0].name not in step.text
        looks = (
            e.text for e in (is_unnamed and self.session.child(step)) or () if e.kind in ("read", "shell")
        )
        named, prompt = " ".join([step.text, *looks]), squeezed(step.text)
        pointed = [e for e in drafts if e.name in named or squeezed(without_title(e.text)) in prompt]
        earlier = [page for page in pointed if not (page.at and step.start and page.at > step.start)]
        return earlier[-1] if earlier else next(iter(pointed), None)

    def _share_one_dossier(self, number: int, prompts: Sequence[str]) -> bool:
        """True if the prompts have a dossier's labels, and differ only in the members' names."""
        names = {word for key in self.members.keys(list(self.members)) for word in key.split()}
        bare = {tuple(word for word in squeezed(each).split() if word not in names) for each in prompts}
        return len(bare) == 1 and len(_parse_dossier(prompts[0], number)[0].parts or ()) > 2

    def given(self, number: int, tasks: Sequence[Task], told: Sequence[Dossier]) -> Iterator[Event]:
        """Yields the round's dossiers. A member whose prompt has no trace of one gets none, a breach."""
        pages = (page for page in self.writes if kind_of_page(page) == "dossier")
        drafts = {page: text for page in pages if (text := _text_for(number, page))}
        first_tries: dict[str, Task] = {}
        for task in tasks:
            first_tries.setdefault(task.member, task)
        got = {member: self._dossier_for(task, list(drafts)) for member, task in first_tries.items()}
        for page in dict.fromkeys(filter(None, got.values())):
            members = [member for member, own in got.items() if own is page]
            handed = {"to": members, "basis": "observed", **page.stamp()}
            yield dossier_in(drafts[page], number).model_copy(update=handed)
        if not (without := [first_tries[member].step for member, page in got.items() if page is None]):
            return
        prompts, is_everyone = [step.text for step in without], len(without) == len(got)
        if is_everyone and self._share_one_dossier(number, prompts):
            yield dossier_in(prompts[0], number).model_copy(update={"to": list(got), **without[0].began})
        elif not all(map(_is_bare, prompts)) or (is_everyone and (told or drafts)):
            yield from told if is_everyone else ()
            yield Unread(about="dossier", hint=_NOT_IN_THE_PROMPT, **without[0].began)


def _is_bare(prompt: str) -> bool:
    """True if a prompt certainly neither contains a dossier nor refers to one."""
    is_short = 0 < len(prompt) <= _LONGEST_BARE_PROMPT
    return is_short and not _POINTS_ELSEWHERE.search(prompt) and sum(_may_have(p, prompt) for p in _PARTS) < 2
