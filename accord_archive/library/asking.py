"""Asks all members at once, through the user's own callables, and keeps each answer from the others.

1. Every prompt is fixed, and recorded, before any member is called.
2. That an answer came, and each failure and timeout, is recorded as it happens.
3. An answer's words reach the log, which a member might read, and the caller only once the round has closed.
"""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from concurrent.futures import Future
from contextvars import copy_context
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from threading import Thread

from accord_archive.model.base import LogLine, actor_id
from accord_archive.model.errors import AccordError
from accord_archive.model.events.drafting import Version
from accord_archive.model.events.voting import Convening, Round
from accord_archive.model.stances import is_abstention, is_stance_word
from accord_archive.pipeline.step_keys import signature_by
from accord_archive.protocols import protocol_of, story_of
from accord_archive.recorder.signing import to_sign
from accord_archive.recorder.writer import Writer
from accord_archive.rules.results import Advice
from accord_archive.text.jsonio import encodable

Reply = str | tuple[str, str]
"""A vote, words with no vote, or a vote with its reason."""
Member = Callable[[str], Reply | Awaitable[Reply]]

_LONGEST_VOTE = 200


@dataclass(frozen=True)
class Answer:
    """What one member gave in a round."""

    vote: str | None = None
    text: str = ""
    error: BaseException | None = None
    """Why it gave nothing that can be read. After a timeout this is a TimeoutError."""
    advice: list[Advice] = field(default_factory=list)


@dataclass(frozen=True)
class RoundPlan:
    prompt: str
    motion: str | None
    options: Sequence[str]
    timeout: float | None
    keys: Mapping[str, str | PathLike[str]]


def _in_a_thread(member: Member, prompt: str) -> "asyncio.Future[Reply | Awaitable[Reply]]":
    """The thread is a daemon, so a member that never returns does not keep the program from ending."""
    future: Future[Reply | Awaitable[Reply]] = Future()
    future.set_running_or_notify_cancel()

    def call() -> None:
        try:
            future.set_result(member(prompt))
        except BaseException as error:
            # asyncio cannot carry a StopIteration, and would take a SystemExit for its own.
            is_usual = isinstance(error, Exception) and not isinstance(error, StopIteration)
            future.set_exception(error if is_usual else RuntimeError(repr(error)))

    Thread(target=copy_context().run, args=(call,), daemon=True).start()
    return asyncio.wrap_future(future)


class Asking:
    """One round."""

    def __init__(self, writer: Writer, members: Mapping[str, Member], question: RoundPlan) -> None:
        self._writer, self._members, self._question = writer, members, question
        self._run = run = writer.run()
        if "vote" not in protocol_of(run).steps:
            raise AccordError(f"members are asked to vote, and the {run.protocol} protocol has no votes")
        if len(set(map(actor_id, members))) < max(len(members), 1):
            raise AccordError("give at least one member, and each only once", writer.path)
        for name, key in question.keys.items():
            if name not in members:
                raise AccordError(f"a key is given for {name}, who is not asked", writer.path)
            signature_by(Path(key), "", None)  # a bad key must show before anybody has answered
        self._round = max((each.round for each in run.of(Round)), default=0) + 1
        motion, prompt = question.motion or "", question.prompt
        # Nobody may be on record as voting on a wording that they were not shown.
        self._prompt = prompt if motion in prompt else f"{prompt}\n\n{motion}"
        self._answers: dict[str, Answer] = {}

    def _opening(self) -> list[LogLine]:
        run, motion, steps = self._run, self._question.motion, list[LogLine]()
        if not (run.of(Convening) or (run.header.charter and run.header.charter.members)):
            steps.append({"type": "convening", "seats": run.actors("participant")})
        if self._question.options:
            steps.append({"type": "item", "options": [{"id": each} for each in self._question.options]})
        if motion and not ((latest := run.last(Version)) and latest.text == motion):
            number = max((each.number for each in run.of(Version)), default=0) + 1
            author = next(iter(run.actors("facilitator")), "user")
            steps.append({"type": "version", "actor": author, "number": number, "text": motion})
        return [*steps, {"type": "round", "round": self._round}]

    def _answer_in(self, reply: object) -> Answer:
        match reply:
            case (str(vote), str() | None as text) if 0 < len(vote.strip()) <= _LONGEST_VOTE:
                return Answer(encodable(vote.strip()), encodable(text or ""))
            case str(text) if text.strip():
                charter, word = self._run.header.charter, text.strip()
                own = {*map(str.casefold, self._question.options), *(charter.stances if charter else ())}
                is_known = is_stance_word(word) or is_abstention(word) or word.casefold() in own
                is_a_vote = is_known and len(word) <= _LONGEST_VOTE
                return Answer(encodable(word)) if is_a_vote else Answer(text=encodable(text))
            case str() | None:
                raise ValueError("the member returned nothing")
        # It may be a block in the wrong shape, so it must not pass for absence.
        error = TypeError("a member must return its words, or a pair of its vote and its reason")
        return Answer(
            text=f"The member returned a {type(reply).__name__} that could not be read.", error=error
        )

    async def _call(self, name: str, prompt_id: str) -> None:
        member, seconds = self._members[name], self._question.timeout
        step: LogLine = {"type": "arrival", "actor": name, "of": prompt_id}
        try:
            async with asyncio.timeout(seconds) as deadline:
                is_async = inspect.iscoroutinefunction(member)
                reply = member(self._prompt) if is_async else await _in_a_thread(member, self._prompt)
                answer = self._answer_in(await reply if inspect.isawaitable(reply) else reply)
        except Exception as error:
            # An error's own message often quotes a request, with its credentials.
            why = f"The call failed with {type(error).__name__}."
            why = f"No answer came within {seconds:g} seconds." if seconds and deadline.expired() else why
            answer = Answer(error=error)
            step = {"type": "message", "actor": name, "round": self._round, "text": why, "failed": True}
        self._answers[name] = answer
        self._writer.add_all([step], is_observed=True)

    def _ballot(self, answering: Collection[str]) -> LogLine:
        """On a rerun, votes stand until they are cast again. So no failure or timeout can lift a block."""
        items = story_of(self._run).items
        blockers = {
            e.actor for item in items[-1:] for e in item.positions if e.stood == "against" and not e.choice
        }
        is_kept = not blockers.issubset(map(actor_id, answering))
        return {"type": "ballot", "round": self._round, "kind": "rerun" if is_kept else "vote"}

    def _close(self) -> None:
        given = {
            name: own for name in self._members if (own := self._answers.get(name)) and (own.vote or own.text)
        }
        question = self._question
        is_a_vote = bool(question.motion or question.options or any(each.vote for each in given.values()))
        if is_a_vote and given:
            self._writer.add_all([self._ballot(given)], is_observed=True)
        for name, answer in given.items():
            step: LogLine = {"type": "message", "actor": name, "round": self._round, "text": answer.text}
            if is_a_vote:
                # Words with no vote make an unreadable one, which the count tries both ways.
                step = {"type": "vote", "actor": name, "option": answer.vote, "text": answer.text or None}
            if answer.vote and (key := self._question.keys.get(name)):
                step = to_sign(self._writer, step)
                step["signed"]["signature"] = signature_by(Path(key), step["signed"]["statement"], None)
            ((_, recorded),) = self._writer.add_all([step], is_observed=True)
            answer.advice.extend(recorded.advice)

    async def answers(self) -> dict[str, Answer]:
        prompts = [{"type": "prompt", "actor": name, "text": self._prompt} for name in self._members]
        opened = self._writer.add_all([*self._opening(), *prompts], is_observed=True)
        ids = [event.id for event, _ in opened[-len(prompts) :]]
        calls = [asyncio.ensure_future(self._call(*each)) for each in zip(self._members, ids, strict=True)]
        try:
            await asyncio.gather(*calls)
        finally:
            # Whatever ends the round, the answers that came are not lost.
            for call in calls:
                call.cancel()
            self._close()
        return {name: self._answers[name] for name in self._members}
