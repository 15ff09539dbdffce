"""A run in plain words: its answers, who stood where, its objections, and when to look again."""

import datetime
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, replace

from accord_archive.model.base import Text, shown, timestamp
from accord_archive.model.events import Event
from accord_archive.model.run import Run
from accord_archive.model.story import Disagreement, ItemStory, Status, Stood, Story
from accord_archive.overview.gist import gist_of
from accord_archive.overview.links import IN_FORCE, Known, Relation, Standing, Target, later, standing_of
from accord_archive.overview.remarks import date_of, revisits_of, withdrawal_of
from accord_archive.protocols import protocol_of, status_of
from accord_archive.rules.results import Report

NO_FATE = "No fate is recorded"


@dataclass(frozen=True)
class Answer:
    item: str | None
    title: str
    gist: str
    """The answer in a line. It is empty if none is on record, or if `result` is all there is to say."""
    result: str
    """Who decided it, by how many, and what was needed."""
    positions: dict[str, Stood]
    """Positions of the members who voted on this answer."""
    choices: dict[str, str]
    """What each of them voted for, where that is more than for or against."""
    earlier: list[str]
    """The members who voted only on an earlier version."""
    absent: list[str]
    standing: Standing
    took_effect: bool
    """When it was given, whatever became of it."""
    is_given: bool
    """False if the item was never decided."""

    def who(self, *stood: Stood) -> list[str]:
        return [actor for actor, own in self.positions.items() if own in stood]


@dataclass(frozen=True)
class Objected:
    who: str | None
    to: str
    words: str
    fate: str
    why: str
    stands: bool
    url: str
    item: str | None
    act: str
    own_words: bool
    """Otherwise they are somebody's account of the objection."""
    status: Status
    ref: str
    """What a later run names, to answer it."""
    answered_by: str | None = None


@dataclass(frozen=True)
class Trigger:
    words: str
    due: datetime.date | None
    url: str
    item: str | None


@dataclass(frozen=True)
class Overview:
    date: str
    """Empty if it is unknown."""
    outcome: str
    """The recomputed one. Where there is none, the claim stands unless a breach puts it in doubt."""
    standing: Standing
    withdrawn_as: str | None
    """The record's own status, if by that it no longer holds."""
    answers: list[Answer]
    dissent: list[Objected]
    revisits: list[Trigger]
    names: dict[str, str]
    """The names that the record gives its actors, by id."""

    @property
    def answer(self) -> str:
        lines = [each.gist or each.result for each in self.answers if each.is_given]
        return "; ".join(line.rstrip(".") for line in lines) if len(lines) > 1 else "".join(lines)

    @property
    def against(self) -> list[str]:
        """On any item, and also those whose objection stands though they cast no vote."""
        voted = (actor for each in self.answers for actor in each.who("against"))
        return list(dict.fromkeys((*voted, *(each.who for each in self.dissent if each.stands and each.who))))

    @property
    def live_revisits(self) -> list[Trigger]:
        """Of what is in force."""
        gone = {each.item for each in self.answers if each.item and each.standing not in IN_FORCE}
        return [each for each in self.revisits if self.standing in IN_FORCE and each.item not in gone]

    def due(self, today: datetime.date) -> list[Trigger]:
        return [each for each in self.live_revisits if each.due and each.due <= today]

    def as_known(self, title: str) -> Known:
        return Known(
            title,
            self.standing == "in force",
            self.date,
            [each.item for each in self.answers],
            [(each.who, each.item) for each in self.dissent],
            tuple(dict.fromkeys(actor for each in self.answers for actor in each.who("agreed"))),
            tuple(self.against),
        )

    def after(self, relations: Sequence[Relation]) -> "Overview":
        """With what later runs made of it."""
        if not relations:
            return self
        return replace(
            self,
            standing=standing_of(self.standing, [each.item for each in self.answers], relations),
            answers=[replace(a, standing=standing_of(a.standing, [a.item], relations)) for a in self.answers],
            dissent=[_answered(each, relations) for each in self.dissent],
        )


def _answered(entry: Objected, relations: Sequence[Relation]) -> Objected:
    answers = [
        each for each in later(relations, "Answered by", entry.item) if each.actor in (None, entry.who)
    ]
    by = next(iter(answers or later(relations, "Reversed by", entry.item)), None)
    if by is None or entry.status == "settled":
        return entry
    said = "answered it" if answers else "reversed what it objected to"
    status: Status = "settled"
    if answers and entry.who in by.against:
        said, status = "answered it, and they stood against that too", entry.status
    elif answers and entry.who not in by.agreed:
        status = "unconfirmed"
    fate = f"A later decision {said}" if entry.fate == NO_FATE else f"{entry.fate}; a later decision {said}"
    return replace(entry, fate=fate, stands=status == "stands", status=status, answered_by=by.run)


def outcome_of(report: Report) -> str:
    claimed, recomputed = report.outcome.claimed, report.outcome.recomputed
    has_error = any(result.gravest == "error" for result in report.breaches)
    return recomputed if recomputed != "unknown" else "in-doubt" if has_error else claimed


def _standing_by_itself(run: Run, report: Report, waived: Container[str]) -> Standing:
    """Only a confirmed decision is in force, or one of which every breach is waived."""
    claimed, status = report.outcome.claimed, status_of(run, report).name
    if claimed not in protocol_of(run).in_force:
        return "unknown" if claimed == "unknown" else "not in force"
    if status == "breach":
        errors = (result.rule for result in report.breaches if result.gravest == "error")
        return "in force" if all(rule in waived for rule in errors) else "not in force"
    return "in force" if status == "confirmed" else "claimed"


def _hidden(text: Text | None) -> str:
    return text or "" if isinstance(text, str | None) else "[withheld]"


@dataclass(frozen=True)
class Teller:
    words: Callable[[Text | None], str] = _hidden
    """Puts something in the place of a text that is hidden."""
    link: Callable[[Event], str] = lambda _: ""

    def _answer(self, item: ItemStory, standing: Standing, took_effect: bool) -> Answer:
        pieces = [part.text for part in item.answer[:1]] if item.gist is None else item.gist
        current = [each for each in item.positions if each.earlier_version is None]
        return Answer(
            item.item,
            self.words(item.title),
            gist_of("\n".join(map(self.words, pieces))),
            item.result,
            {each.actor: each.stood for each in current},
            {each.actor: self.words(each.choice) for each in current if each.choice},
            [each.actor for each in item.positions if each.earlier_version is not None],
            list(item.absent),
            standing if item.answer or standing == "unknown" else "not in force",
            took_effect and bool(item.answer),
            bool(item.answer),
        )

    def _objected(self, run: Run, said: Disagreement) -> Objected:
        return Objected(
            who=said.who,
            to=self.words(said.to),
            words=self.words(said.words),
            fate=said.fate or NO_FATE,
            why=self.words(said.why),
            stands=said.status == "stands",
            url=self.link(said.event),
            item=said.item,
            act="".join(map(self.words, said.act)),
            own_words=said.is_own and bool(shown(said.words)),
            status=said.status,
            ref=str(Target(run.id, said.item, said.who)),
        )

    def overview(self, run: Run, report: Report, story: Story, waived: Container[str] = ()) -> Overview:
        """`waived` has the rules whose breaches by this run have a current waiver."""
        outcome, withdrawal, began = outcome_of(report), withdrawal_of(run), date_of(run)
        standing = _standing_by_itself(run, report, waived)
        takes_effect = standing == "in force"
        standing = "withdrawn" if withdrawal else standing
        return Overview(
            timestamp(began) if began else "",
            outcome,
            standing,
            withdrawal[1] if withdrawal else None,
            [self._answer(item, standing, takes_effect) for item in story.items],
            [self._objected(run, each) for each in story.objections],
            [
                Trigger(self.words(words), due, self.link(event), item)
                for event, words, due, item in revisits_of(run, story)
            ],
            {actor.id: name for actor in run.header.actors if (name := shown(actor.name))},
        )
