"""A council's votes as the seats themselves returned them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from accord_archive.model.events.common import Account, Unread
from accord_archive.sources.documents.council.minutes import Minutes
from accord_archive.sources.documents.council.options import Choice, choice_in
from accord_archive.sources.documents.council.places import Mention, item_in, kind_in, subject_of
from accord_archive.sources.documents.council.polls import Cast, Poll, by_item
from accord_archive.sources.hosts.steps import Step
from accord_archive.sources.markdown import Markdown

_ASKS_FOR_A_VOTE = re.compile(
    r"final vote|\bballot\b|run-?off|cast your vote|\bvote (?:for|on|now)\b|^\W*vote\b|\W vote$", re.I
)
_REASONS = re.compile(r"reason|rationale|why|because|note|second|confidence|concern|against", re.I)


@dataclass(frozen=True)
class Task:
    step: Step
    seat: str
    round: int | None
    """None if it asked for the seat's own note."""


def _answers(task: Task, minutes: Minutes) -> list[tuple[Mention, Choice]]:
    """The seat's choice on each item that its answer names; or the one choice that it makes."""
    agenda, seat = minutes.agenda, minutes.seating.seats.get(task.seat)
    lines = [
        line
        for line in Markdown(task.step.output or "").lines
        if line.kind != "code" or "\n" not in line.raw.strip()
    ]
    found: dict[Mention, Choice] = {}
    for line in lines:
        label, value = line.labelled
        if pieces := by_item(line.text, agenda):
            found |= {
                mention: choice_in(text, agenda.options(mention), seat)
                for mention, text in pieces
                if mention not in found
            }
        elif value and not _REASONS.search(label) and not agenda.options().leading(label)[0]:
            mention = item_in(label) or Mention(title=subject_of(label))
            choice = choice_in(value, agenda.options(mention), seat)
            if (choice and (not found or len(agenda.topics) != 1 or agenda.find(mention))) or (
                mention and agenda.find(mention)
            ):
                found.setdefault(mention, choice)
    if found:
        return list(found.items())
    return [
        (
            Mention(),
            next(
                filter(
                    None,
                    (
                        choice_in(line.text, agenda.options(), seat)
                        for line in lines[:3]
                        if not line.is_title or len(lines) == 1
                    ),
                ),
                None,
            )
            or choice_in(lines[0].text if lines else "", agenda.options(), seat),
        )
    ]


def _polls(minutes: Minutes, tasks: Sequence[Task]) -> list[Poll]:
    polls: list[Poll] = []
    for task in tasks:
        step, debate_round = task.step, minutes.debate_rounds.get(task.round or 0)
        opening = f"{step.name}. {step.text[:200]}"
        stage = debate_round.stage(None) if debate_round else None
        if (
            debate_round is None
            or step.failed
            or not (step.output or "").strip()
            or not (
                stage == "vote" or kind_in(opening) or (stage is None and _ASKS_FOR_A_VOTE.search(opening))
            )
        ):
            continue
        for mention, choice in _answers(task, minutes):
            topic = minutes.agenda.find(mention or item_in(opening), filter(None, [choice.option]))
            topic = topic or next(
                iter(
                    minutes.agenda.named_in(opening) or minutes.agenda.topics
                    if len(minutes.agenda.topics) == 1 or kind_in(opening)
                    else ()
                ),
                None,
            )
            kind = kind_in(step.name) or kind_in(step.text[:200]) or "vote"
            same = [
                p
                for p in polls
                if (p.round, p.kind) == (task.round, kind)
                and (p.topic is topic if topic else p.mention == mention or not mention or not p.mention)
            ]
            if not same or any(cast.seat == task.seat for cast in same[-1].casts):
                locked = bool(re.search(r"\blocked\b|\bexact", step.text, re.I))
                polls.append(
                    Poll(
                        mention,
                        "rerun" if same and kind == "vote" and len(same) == 1 else kind,
                        task.round,
                        step.began,
                        topic=topic,
                        locked=locked,
                        sure=True,
                        wording=step.text,
                    )
                )
                same = [polls[-1]]
            same[-1].casts.append(Cast(task.seat, step.output or "", step.ended, choice=choice))
    return polls


def overlay_votes(minutes: Minutes, tasks: Sequence[Task]) -> Iterator[Account | Unread]:
    """Put the log's votes in place of the documents'. Yields what the log does not bear out."""
    unmatched = list(minutes.polls)
    for logged in _polls(minutes, tasks):
        filed = next(
            (poll for poll in unmatched if poll.topic is logged.topic and poll.kind == logged.kind), None
        )
        if filed is None:
            logged.mention = minutes.mention_of(logged)
            minutes.add(logged)
            continue
        unmatched.remove(filed)
        claims = {cast.seat: cast for cast in filed.casts}
        for cast in logged.casts:
            cast.claimed = claims.pop(cast.seat, None)
            cast.line = cast.claimed.line if cast.claimed else None
        answered = {task.seat for task in tasks if task.round == logged.round and not task.step.failed}
        yield from (
            Account(actor=seat, subject="vote", of=None, value=cast.choice.option, **cast.stamp)
            for seat, cast in claims.items()
            if seat not in answered and cast.choice.option
        )
        filed.casts, filed.round, filed.stamp, filed.wording = (
            logged.casts,
            logged.round,
            logged.stamp,
            logged.wording,
        )
        filed.locked |= logged.locked
    for filed in unmatched:
        yield Unread(
            about="vote", hint="a document has a ballot for which no task was found in the log", **filed.stamp
        )
