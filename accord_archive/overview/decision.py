"""A run in plain words: its answers, who stood where, its objections, and when to look again."""

import datetime
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, replace

from accord_archive.model.base import HiddenText, Text, shown, timestamp
from accord_archive.model.events import Event
from accord_archive.model.run import Run
from accord_archive.model.story import Disagreement, ItemStory, Status, Stood, Story
from accord_archive.overview.gist import gist_of
from accord_archive.overview.links import IN_FORCE, Known, Relation, Standing, Target, later, standing_of
from accord_archive.overview.remarks import date_of, revisits_of, withdrawal_of
from accord_archive.protocols import protocol_of, status_of
from accord_archive.rules.results import FAILURES, Report
from accord_archive.rules.status import StatusName

NO_REPLY, REPLIED_IN_PARTS = "The record gives no reply", "The record replies only to single points"
_NO_REPLY_FOUND = "No reply could be matched to it"


@dataclass(frozen=True)
class ItemOverview:
    item: str | None
    title: str
    gist: str
    """The answer in a line. It is empty if none is on record, or if `result` is all there is to say."""
    proposal: str
    """The motion put to the vote, in a line. It is empty if the answer has it, or it was reworded."""
    result: str
    """Who decided it, by how many, and what was needed."""
    positions: dict[str, Stood]
    """Positions of the members who voted on this answer."""
    choices: dict[str, str]
    """What each member voted for, where that is more than for or against."""
    earlier: list[str]
    """The members who voted only on an earlier version."""
    absent: list[str]
    standing: Standing
    took_effect: bool
    """True if the answer was in force when it was given, even if it was reversed later."""
    is_given: bool
    """False if the item was never decided."""
    failed_alone: bool = False
    """True if the item was rejected or left undecided, in a run that adopted others."""

    def in_a_line(self) -> str:
        if self.failed_alone:
            return f"(Not adopted) {self.title}"
        return "(Reversed) " * (self.standing == "reversed") + (self.gist or self.result)

    def who(self, *stood: Stood) -> list[str]:
        return [actor for actor, own in self.positions.items() if own in stood]


@dataclass(frozen=True)
class Point:
    """One more vote or remark of an objector's, with the record's reply to it."""

    act: str
    words: str
    own_words: bool
    is_hidden: bool
    fate: str
    why: str
    url: str


@dataclass(frozen=True)
class Objected:
    """Everything that one member said against one item."""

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
    """True if `words` are the member's own, and False if they are somebody's account of them."""
    is_hidden: bool
    """True if `words` only say why the words are withheld or erased."""
    status: Status
    ref: str
    """The reference that a later run lists under `answers` to answer this objection."""
    no_reply: str
    """What to say if it has no reply. One may be in a passage that could not be read."""
    answered_by: str | None = None
    more: tuple[Point, ...] = ()


@dataclass(frozen=True)
class Trigger:
    words: str
    due: datetime.date | None
    url: str
    item: str | None
    reviewed_in: str | None = None
    """The later run that looked at the decision again."""


@dataclass(frozen=True)
class Overview:
    date: str
    """When the run took place, as a timestamp. Empty if that is unknown."""
    outcome: str
    """The recomputed outcome. If that is unknown, the claimed one, or "in-doubt" if a rule has an error."""
    standing: Standing
    withdrawn_as: str | None
    """The record's own status line, if it says that the decision no longer holds."""
    answers: list[ItemOverview]
    dissent: list[Objected]
    revisits: list[Trigger]
    names: dict[str, str]
    """The names that the record gives its actors, by id."""
    status: StatusName

    @property
    def answer(self) -> str:
        lines = [each.in_a_line() for each in self.answers if each.is_given]
        return "; ".join(line.rstrip(".") for line in lines) if len(lines) > 1 else "".join(lines)

    @property
    def is_mixed(self) -> bool:
        """True if the run adopted some of its items, and not the others."""
        return any(each.failed_alone for each in self.answers)

    @property
    def reversible(self) -> list[str | None]:
        """The items that later runs must all reverse for the whole run to be reversed."""
        return [each.item for each in self.answers if not each.failed_alone]

    @property
    def against(self) -> list[str]:
        """The members against any item, by their vote or else by an objection that stands."""
        voted = (actor for each in self.answers for actor in each.who("against"))
        objecting = (
            entry.who
            for entry in self.dissent
            if entry.stands and entry.who
            if not any(entry.who in a.positions for a in self.answers if entry.item in (None, a.item))
        )
        return list(dict.fromkeys((*voted, *objecting)))

    @property
    def dissenters(self) -> list[str]:
        """The members who ended against any item, or with a reservation about it."""
        reserved = (actor for each in self.answers for actor in each.who("reserved"))
        objecting = (each.who for each in self.dissent if each.who and each.status in ("stands", "reserved"))
        return list(dict.fromkeys((*self.against, *reserved, *objecting)))

    @property
    def overruled(self) -> list[str]:
        """The members who voted against an answer that took effect all the same."""
        return list(dict.fromkeys(who for a in self.answers if a.took_effect for who in a.who("against")))

    @property
    def live_revisits(self) -> list[Trigger]:
        """The revisit triggers of the items that are still in force."""
        gone = {each.item for each in self.answers if each.item and each.standing not in IN_FORCE}
        return [each for each in self.revisits if self.standing in IN_FORCE and each.item not in gone]

    def due(self, today: datetime.date) -> list[Trigger]:
        return [
            each for each in self.live_revisits if each.due and each.due <= today and not each.reviewed_in
        ]

    def as_known(self, title: str) -> Known:
        return Known(
            title,
            self.standing,
            self.status == "confirmed",
            self.date,
            [each.item for each in self.answers],
            self.reversible,
            [(each.who, each.item) for each in self.dissent],
            tuple(dict.fromkeys(actor for each in self.answers for actor in each.who("agreed"))),
            tuple(self.against),
        )

    def after(self, relations: Sequence[Relation]) -> "Overview":
        """Returns this overview updated by the later runs that amend, reverse, answer or review it."""
        if not relations:
            return self
        has_all_failed = self.outcome in FAILURES and not self.is_mixed
        failed = (each for each in self.answers if has_all_failed or each.failed_alone)
        prevailed = {
            (who, item) for each in failed for who in each.who("against") for item in (each.item, None)
        }
        return replace(
            self,
            standing=standing_of(self.standing, self.reversible, relations),
            answers=[replace(a, standing=standing_of(a.standing, [a.item], relations)) for a in self.answers],
            dissent=[_answered(each, relations, (each.who, each.item) in prevailed) for each in self.dissent],
            revisits=_reviewed(self.revisits, relations),
        )


def _reviewed(triggers: Sequence[Trigger], relations: Sequence[Relation]) -> list[Trigger]:
    """Returns the triggers, each marked with the review that cleared it.

    A review clears undated triggers and those due by then or, if it was held early, the next one due.
    """
    cleared: dict[Trigger, str] = {}
    for review in sorted((each for each in relations if each.verb == "Reviewed by"), key=lambda e: e.date):
        own = [each for each in triggers if later([review], review.verb, each.item)]
        dates = [str(each.due) for each in own if each.due and each not in cleared]
        until = max(review.date[:10], min(dates, default=""))
        for each in own:
            if each.due is None or (each not in cleared and str(each.due) <= until):
                cleared[each] = review.run
    return [replace(each, reviewed_in=cleared.get(each)) for each in triggers]


def _answered(entry: Objected, relations: Sequence[Relation], has_prevailed: bool) -> Objected:
    """Returns the objection after later runs. Reversing a rejection is no answer to those who voted no."""
    answers = [
        each for each in later(relations, "Answered by", entry.item) if each.actor in (None, entry.who)
    ]
    reversals = [] if has_prevailed else later(relations, "Reversed by", entry.item)
    by = next(iter(answers or reversals), None)
    if by is None or entry.status == "settled":
        return entry
    said = "answered it" if answers else "reversed what it objected to"
    status: Status = "settled"
    if answers and entry.who in by.against:
        said, status = "answered it, and they were against that too", entry.status
    elif answers and entry.who not in by.agreed:
        status = "unconfirmed"
    fate = (
        f"A later decision {said}"
        if entry.fate == entry.no_reply
        else f"{entry.fate}; a later decision {said}"
    )
    return replace(entry, fate=fate, stands=status == "stands", status=status, answered_by=by.run)


def outcome_of(report: Report) -> str:
    claimed, recomputed = report.outcome.claimed, report.outcome.recomputed
    has_error = any(result.gravest == "error" for result in report.breaches)
    return recomputed if recomputed != "unknown" else "in-doubt" if has_error else claimed


def _standing_if_adopted(report: Report, status: StatusName, waived: Container[str]) -> Standing:
    """Returns the standing of what a run adopted. To be in force it must be confirmed or waived."""
    if status == "breach":
        errors = (result.rule for result in report.breaches if result.gravest == "error")
        return "in force" if all(rule in waived for rule in errors) else "not in force"
    return "in force" if status == "confirmed" else "claimed"


def _is_mixed(report: Report, story: Story) -> bool:
    return report.outcome.claimed in FAILURES and len({bool(each.adoption) for each in story.items}) == 2


def _standing_by_itself(
    run: Run, report: Report, story: Story, status: StatusName, waived: Container[str]
) -> Standing:
    """Returns the standing of whatever the run adopted, ignoring later runs."""
    claimed, standing = report.outcome.claimed, _standing_if_adopted(report, status, waived)
    if _is_mixed(report, story):
        # A report that was sealed by an earlier release may be confirmed by its failed item alone.
        is_doubted = status == "confirmed" and any(each.adoption == "claimed" for each in story.items)
        return "claimed" if is_doubted else standing
    if claimed not in protocol_of(run).in_force:
        return "unknown" if claimed == "unknown" else "not in force"
    return standing


def _proposal(run: Run, story: Story, item: ItemStory) -> Text | None:
    """Returns the item's motion, unless the answer has it or it has several wordings."""
    motions = [each.motion for each in run.items.get(item.item or "", ()) if each.motion]
    is_new = len(motions) == 1 and all(part.text != motions[0] for part in item.answer)
    return motions[0] if is_new and not story.versions else None


def _hidden(text: Text | None) -> str:
    return text or "" if isinstance(text, str | None) else "[withheld]"


@dataclass(frozen=True)
class Teller:
    words: Callable[[Text | None], str] = _hidden
    """Returns a text as it is, or a placeholder if it is hidden."""
    link: Callable[[Event], str] = lambda _: ""

    def _answer(
        self, item: ItemStory, proposal: Text | None, standing: Standing, took_effect: bool, is_mixed: bool
    ) -> ItemOverview:
        failed_alone = is_mixed and not item.adoption
        stands = bool(item.answer) and not failed_alone
        pieces = [part.text for part in item.answer[:1]] if item.gist is None else item.gist
        current = [each for each in item.positions if each.earlier_version is None]
        return ItemOverview(
            item.item,
            self.words(item.title),
            gist_of("\n".join(map(self.words, pieces))),
            gist_of(self.words(proposal)) if proposal else "",
            item.result,
            {each.actor: each.stood for each in current},
            {each.actor: self.words(each.choice) for each in current if each.choice},
            [each.actor for each in item.positions if each.earlier_version is not None],
            list(item.absent),
            standing if stands or standing == "unknown" else "not in force",
            took_effect and stands,
            bool(item.answer),
            failed_alone,
        )

    def _point(self, said: Disagreement) -> Point:
        return Point(
            act="".join(map(self.words, said.act)),
            words=self.words(said.words),
            own_words=said.is_own and bool(shown(said.words)),
            is_hidden=isinstance(said.words, HiddenText),
            fate=said.fate or "",
            why=self.words(said.why),
            url=self.link(said.event),
        )

    def _objected(self, run: Run, said: Disagreement) -> Objected:
        has_replies = any(each.why for each in said.more)
        no_reply = _NO_REPLY_FOUND if run.unread("dispositions", "dissent", item=said.item) else NO_REPLY
        otherwise = "The record replies" if said.why else REPLIED_IN_PARTS if has_replies else no_reply
        return Objected(
            **vars(replace(self._point(said), fate=said.fate or otherwise)),
            who=said.who,
            to=self.words(said.to),
            stands=said.status == "stands",
            item=said.item,
            status=said.status,
            ref=str(Target(run.id, said.item, said.who)),
            no_reply=no_reply,
            more=tuple(map(self._point, said.more)),
        )

    def overview(self, run: Run, report: Report, story: Story, waived: Container[str] = ()) -> Overview:
        """Returns the run's overview. `waived` has the rules for which the run has a current waiver."""
        outcome, withdrawal, began = outcome_of(report), withdrawal_of(run), date_of(run)
        status = status_of(run, report).name
        standing = _standing_by_itself(run, report, story, status, waived)
        takes_effect, is_mixed = standing == "in force", _is_mixed(report, story)
        standing = "withdrawn" if withdrawal else standing
        return Overview(
            timestamp(began) if began else "",
            outcome,
            "partly in force" if is_mixed and standing == "in force" else standing,
            withdrawal[1] if withdrawal else None,
            [
                self._answer(item, _proposal(run, story, item), standing, takes_effect, is_mixed)
                for item in story.items
            ],
            [self._objected(run, each) for each in story.objections],
            [
                Trigger(self.words(words), due, self.link(event), item)
                for event, words, due, item in revisits_of(run, story)
            ],
            {actor.id: name for actor in run.header.actors if (name := shown(actor.name))},
            status,
        )
