"""What a decision's first screen says: whether to believe it, what was decided, and who stood where."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from accord_archive.model.base import shown
from accord_archive.model.events import Event
from accord_archive.model.events.voting import Vote
from accord_archive.model.header import GITHUB
from accord_archive.model.outvoted import is_only_the_choice
from accord_archive.model.story import ItemStory, Position
from accord_archive.overview.decision import ItemOverview, Objected
from accord_archive.overview.gist import gist_of
from accord_archive.overview.links import Relation, later
from accord_archive.overview.words import ABSENT, BROKEN, EARLIER, MIXED, STOOD, WHETHER, outcome_named
from accord_archive.publish.view import RunView
from accord_archive.rules.results import CLAIM_RULES, Invariant

_OTHER_SIDES = {
    "earlier": EARLIER,
    "uncounted": "No vote that counts",
    "absent": ABSENT,
    "objected": "Objected",
}
_SIDES = dict([*STOOD.items(), *_OTHER_SIDES.items()])
_WAS = {"agreed": "supported", "reserved": "had reservations about", "against": "opposed"}
_ROOM_FOR_ANSWERS, _MOST_QUOTES, _A_CROWD = 380, 2, 12


class MemberAtAGlance(NamedTuple):
    name: str
    event: Event | None = None
    remark: str = ""
    quote: str = ""


class Side(NamedTuple):
    kind: str
    label: str
    members: list[MemberAtAGlance]


class Picture(NamedTuple):
    name: str | None
    sides: list[Side]


class ItemAtAGlance(NamedTuple):
    story: ItemStory
    answer: ItemOverview
    is_whole: bool
    """True if the answer is short enough to stand above the vote without being folded."""
    lead: str
    """The answer in a line. It is empty if that would repeat the answer shown in full."""
    vote: Picture
    earlier: list[Picture]
    """The earlier rounds of voting, the latest first."""


def _member(view: RunView, position: Position, quote: str = "") -> MemberAtAGlance:
    remark = ""
    if position.earlier_version is not None:
        version = f"version {position.earlier_version}" if position.earlier_version else "that version"
        remark = f"{_WAS.get(position.stood, 'voted on')} {version}"
    elif position.choice and position.stood != "agreed":
        remark = f"chose {view.words(position.choice)}"
    return MemberAtAGlance(
        view.overview.names.get(position.actor, position.actor), position.event, remark, quote
    )


def _sides(
    view: RunView, positions: Sequence[Position], quotes: dict[str, str], **others: Sequence[str]
) -> list[Side]:
    """Returns the members grouped by side. `others` lists the members with no position, by their side."""
    members: dict[str, list[MemberAtAGlance]] = {kind: [] for kind in _SIDES}
    for each in positions:
        kind = each.stood if each.earlier_version is None else "earlier"
        members[kind].append(_member(view, each, quotes.get(each.actor, "")))
    for name, actors in others.items():
        members[name] += [MemberAtAGlance(view.overview.names.get(actor, actor)) for actor in actors]
    return [Side(kind, _SIDES[kind], own) for kind, own in members.items() if own]


def _with_uncounted_votes(view: RunView, actors: Sequence[str]) -> list[str]:
    """Returns the actors with a recorded vote that gives no position, such as a late one."""
    rounds = [item.positions for item in view.story.items]
    rounds += [each.positions for item in view.story.items for each in item.earlier]
    placed = {id(position.event) for positions in rounds for position in positions}
    voters = {vote.actor for vote in view.run.of(Vote) if id(vote) not in placed}
    return [actor for actor in actors if actor in voters]


def _deciding(view: RunView, item: ItemStory, answer: ItemOverview, objections: list[Objected]) -> Picture:
    doubters = answer.who("against", "reserved")
    has_room = len(doubters) <= _MOST_QUOTES and len(view.story.items) == 1
    quotes = {
        each.who: gist_of(each.words)
        for each in objections
        if has_room and each.who in doubters and each.who and each.own_words and each.status != "settled"
    }
    # Whoever voted for or against is shown by that vote, even if the outcome left them objecting.
    placed = {*doubters, *answer.who("agreed"), *answer.earlier}
    objected = {each.who: None for each in objections if each.stands and each.who and each.who not in placed}
    uncounted = _with_uncounted_votes(view, item.absent) if item.absent else []
    absent = [actor for actor in item.absent if actor not in uncounted]
    sides = _sides(view, item.positions, quotes, uncounted=uncounted, absent=absent, objected=list(objected))
    # A long list of supporters must not push the opponents off the screen.
    sides.sort(key=lambda side: side.kind != "against" and len(side.members) > _A_CROWD)
    return Picture(item.voted_on, sides)


def items_of(view: RunView, answers: Sequence[ItemOverview]) -> Iterator[ItemAtAGlance]:
    stories = view.story.items
    for item, answer in zip(stories, answers, strict=True):
        texts = [part.text for part in item.answer]
        size = sum(len(shown(text)) + 40 * shown(text).count("\n") for text in texts)
        is_whole = size <= _ROOM_FOR_ANSWERS // min(len(stories), 2)
        is_repeated = is_whole and (not item.gist or item.gist[0] in texts)
        objections = [e for e in view.overview.dissent if len(stories) == 1 or e.item == item.item]
        yield ItemAtAGlance(
            item,
            answer,
            is_whole,
            "" if is_repeated else answer.gist,
            _deciding(view, item, answer, objections),
            [Picture(each.name, _sides(view, each.positions, {})) for each in reversed(item.earlier)],
        )


def reasons_of(view: RunView) -> Iterator[tuple[str, Position, str]]:
    """Yields each vote that has a reason, as the label of its item and round, its position and its text."""
    for item in view.story.items:
        where = f"item {item.item}" if len(view.story.items) > 1 else None
        for name, positions in (
            (item.voted_on, item.positions),
            *((e.name, e.positions) for e in item.earlier),
        ):
            for each in positions:
                if isinstance(vote := each.event, Vote) and vote.text and not is_only_the_choice(vote):
                    yield ", ".join(filter(None, (where, name))).lower(), each, view.words(vote.text)


def changes_to(answers: Sequence[ItemOverview], relations: Sequence[Relation]) -> list[Relation]:
    """Returns the later decisions that reversed any of these answers, and then those that amended any."""
    items = [each.item for each in answers] or [None]
    found = (later(relations, verb, item) for verb in ("Reversed by", "Amended by") for item in items)
    return list(dict.fromkeys(chain.from_iterable(found)))


def headline(view: RunView) -> str:
    """Returns the outcome's name, after "Reported as" if the run has a breach or is unconfirmed."""
    claimed = view.report.outcome.claimed
    if view.run.header.tool == GITHUB and claimed == "approved":
        return "Merged"  # which is so, whether or not it should have been
    named = MIXED if view.overview.is_mixed else outcome_named(view.run.protocol, claimed)
    is_doubted = view.status.name in ("breach", "unconfirmed") and claimed not in ("unknown", "in-progress")
    return f"Reported as {named}" if is_doubted else named.capitalize()


def _why_a_breach(view: RunView) -> str:
    errors = [(result, finding) for _, result, finding in view.findings if finding.severity == "error"]
    result, finding = min(
        errors, key=lambda each: (each[0].rule not in CLAIM_RULES, each[0].invariant != Invariant.HONESTY)
    )
    return BROKEN.get(result.rule) or f"It was found that {finding.message}."


def _why_unconfirmed(view: RunView) -> str:
    header, outcome, reason = view.run.header, view.report.outcome, view.status.reason or ""
    if view.run.is_unchecked:
        return "Not checked: these documents are not in a form from which votes can be read."
    if header.rules_unknown and header.charter is None:
        return "The record does not say how many approvals the group needs."
    if outcome.differs:
        found = outcome_named(view.run.protocol, outcome.recomputed)
        return view.story.overtaken or f"By its own evidence, the result is “{found}”."
    for result in view.report.having("unproven"):
        if any(gap.message.removesuffix(".") in reason for gap in result.gaps):
            if result.rule == "log/signed-by-actor":
                return "The record does not show that these votes came from the members themselves."
            if result.rule.startswith("decide/"):
                return "The record lacks part of the exchange with the model that chose."
            return f"The record does not show whether {WHETHER[result.invariant]}."
    return "The record does not say what was decided." if outcome.claimed == "unknown" else ""


def why_not(view: RunView) -> str:
    """Returns a plain sentence on why the run has a breach or is unconfirmed, or else an empty string."""
    if view.status.name == "breach":
        return _why_a_breach(view)
    return _why_unconfirmed(view) if view.status.name == "unconfirmed" else ""
