"""Puts the rounds that a log shows in place of the documents' account of them."""

from collections.abc import Sequence

from accord_archive.model.events import Event
from accord_archive.model.events.common import Account, Message
from accord_archive.model.events.voting import Round
from accord_archive.model.run import DUSK
from accord_archive.protocols.council.events import Dossier
from accord_archive.sources.documents.voting.rounds import stage_of
from accord_archive.sources.hosts.council.dossiers import Handouts
from accord_archive.sources.hosts.council.tasks import Task
from accord_archive.sources.hosts.council.votes import start_of_ending


def _answer(task: Task) -> Message:
    text = task.step.output or ""
    return Message(
        actor=task.seat,
        text=text,
        round=task.round,
        failed=task.step.failed or not text.strip(),
        **task.step.ended,
    )


def with_logged_rounds(
    events: list[Event], tasks: Sequence[Task], handouts: Handouts
) -> tuple[list[Event], list[Account]]:
    """The events, and the answers that a document credits to a seat that gave none."""
    accounts: list[Account] = []
    for number in sorted({task.round for task in tasks if task.round}):
        own = [task for task in tasks if task.round == number]
        told = [e for e in events if isinstance(e, Round | Message | Dossier) and e.round == number]
        first, answers = own[0].step, [_answer(task) for task in own if task.step.output is not None]
        stage = next((each.stage for each in told if isinstance(each, Round)), None)
        stage = stage or stage_of(f"{first.name} {first.text.partition(chr(10))[0][:120]}")
        answered = {answer.actor for answer in answers if not answer.failed}
        accounts += [
            Account(actor=each.actor, subject="answer", of=None, text=each.text, source=each.source)
            for each in told
            if isinstance(each, Message) and not each.failed and each.actor not in answered
        ]
        filed = [each for each in told if isinstance(each, Dossier)]
        turns = [*(handouts.given(number, own, filed) if number > 1 else ()), *answers]
        later = (place for place, e in enumerate(events) if (getattr(e, "round", None) or 0) >= number)
        place, replaced = next(later, start_of_ending(events)), set(map(id, told))
        events = [
            *events[:place],
            Round(round=number, stage=stage, **first.began),
            *sorted(turns, key=lambda event: event.at or DUSK),
            *(each for each in events[place:] if id(each) not in replaced),
        ]
    return events, accounts
