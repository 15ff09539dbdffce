"""Replaces the rounds that the documents describe with those that the log shows."""

import re
from collections.abc import Sequence
from typing import cast, get_args

from accord_archive.model.events import Event
from accord_archive.model.events.common import Message, Unread
from accord_archive.model.events.voting import Round, Stage
from accord_archive.model.run import DUSK
from accord_archive.protocols.council.events import Dossier
from accord_archive.sources.hosts.council.dossiers import Handouts, dossier_in
from accord_archive.sources.hosts.council.papers import WrittenEntry, events_in
from accord_archive.sources.hosts.council.tasks import Task
from accord_archive.sources.hosts.council.texts import ROUND
from accord_archive.sources.hosts.steps import Step

_STAGES = "|".join(get_args(Stage)).replace("-", "[ -]")
_STAGE = re.compile(rf"{ROUND.pattern}\W{{1,4}}(?:initial |final )?(?P<stage>{_STAGES})", re.I)
_NEVER_GIVEN = "a document has a line for a seat that gave no answer; it may only say so"
_OPENING = ("convening", "item")
_ENDING = ("resolution", "consensus", "claim", "dissent", "document", "unread")


def _stage_of(step: Step) -> Stage | None:
    found = _STAGE.search(step.name) or _STAGE.search(step.text[:200])
    return cast("Stage", found["stage"].lower().replace(" ", "-")) if found else None


def _answer(task: Task) -> Message:
    text = task.step.output or ""
    failed = task.step.failed or not text.strip()
    return Message(actor=task.member, text=text, round=task.round, failed=failed, **task.step.ended)


def _round_events(
    number: int, told: Sequence[WrittenEntry], tasks: Sequence[Task], handouts: Handouts
) -> list[Event]:
    first, answers = tasks[0].step, [_answer(task) for task in tasks if task.step.output is not None]
    stage = next((each.stage for each in events_in(told, Round)), None) or _stage_of(first)
    dossiers = handouts.given(number, tasks, events_in(told, Dossier)) if number > 1 else ()
    answered = {answer.actor for answer in answers if not answer.failed}
    return [
        Round(round=number, stage=stage, **first.began),
        *sorted([*dossiers, *answers], key=lambda event: event.at or DUSK),
        *(
            Unread(about="record", hint=_NEVER_GIVEN, source=each.source)
            for each in events_in(told, Message)
            if not each.failed and each.actor not in answered
        ),
    ]


def with_logged_rounds(
    entries: Sequence[WrittenEntry], tasks: Sequence[Task], handouts: Handouts
) -> list[WrittenEntry]:
    for dossier in events_in(entries, Dossier):  # the grammar would count a part in prose as missing
        dossier.parts = dossier_in(str(dossier.text), dossier.round).parts
    for number in sorted({task.round for task in tasks if task.round}):
        told = [e for e in entries if isinstance(e.event, Round | Message | Dossier) and e.round == number]
        logged = _round_events(number, told, [task for task in tasks if task.round == number], handouts)
        entries = [*(WrittenEntry(event, number) for event in logged), *(e for e in entries if e not in told)]
    return list(entries)


def in_order(entries: Sequence[WrittenEntry]) -> list[Event]:
    """Returns the events in order: members and items, each round, then the outcome and the documents."""

    def place(entry: WrittenEntry) -> tuple[int, int]:
        kind = entry.event.type
        return (0, 0) if kind in _OPENING else (2, 0) if kind in _ENDING else (1, entry.round)

    return [entry.event for entry in sorted(entries, key=place)]
