"""Asks all members at once, through the caller's own functions, and hides each answer from the others.

1. Every prompt is fixed and recorded before any member is called.
2. The arrival of each answer, and each failure and timeout, is recorded as it happens.
3. An answer's text reaches the caller and the log, which a member might read, only when the round has closed.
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
"""What a member returns: a vote, text without a vote, or a pair of a vote and its reason."""
Member = Callable[[str], Reply | Awaitable[Reply]]

_LONGEST_VOTE = 200


@dataclass(frozen=True)
class Answer:
    """What one member gave in a round."""

    vote: str | None = None
    text: str = ""
    error: BaseException | None = None
    """Why the member gave no usable answer. After a timeout this is a TimeoutError."""
    advice: list[Advice] = field(default_factory=list)


@dataclass(frozen=True)
class RoundPlan:
    prompt: str
    motion: str | None
    options: Sequence[str]
    timeout: float | None
    keys: Mapping[str, str | PathLike[str]]


def _in_a_thread(member: Member, prompt: str) -> "asyncio.Future[Reply | Awaitable[Reply]]":
    """Calls a member in a daemon thread, so that one who never returns cannot keep the program alive."""
    future: Future[Reply | Awaitable[Reply]] = Future()
    future.set_running_or_notify_cancel()

    def call() -> None:
        try:
            future.set_result(member(prompt))
        except BaseException as error:
            # A future cannot hold a StopIteration, and a SystemExit would stop the event loop.
            is_usual = isinstance(error, Exception) and not isinstance(error, StopIteration)
            future.set_exception(error if is_usual else RuntimeError(repr(error)))

    Thread(target=copy_context().run, args=(call,), daemon=True).start()
    return asyncio.wrap_future(future)


class Asking:
    """One round of asking the members, from its prompts to its recorded votes."""

    def __init__(self, writer: Writer, members: Mapping[str, Member], plan: RoundPlan) -> None:
        self._writer, self._members, self._plan = writer, members, plan
        self._run = run = writer.run()
        if "vote" not in protocol_of(run).steps:
            raise AccordError(f"members are asked to vote, and the {run.protocol} protocol has no votes")
        if len(set(map(actor_id, members))) < max(len(members), 1):
            raise AccordError("give at least one member, and each only once", writer.path)
        for name, key in plan.keys.items():
            if name not in members:
                raise AccordError(f"a key is given for {name}, who is not asked", writer.path)
            signature_by(Path(key), "", None)  # fail on a bad key before any member is called
        self._round = max((each.round for each in run.of(Round)), default=0) + 1
        motion, prompt = plan.motion or "", plan.prompt
        # Nobody may be on record as voting on a wording that they were not shown.
        self._prompt = prompt if motion in prompt else f"{prompt}\n\n{motion}"
        self._answers: dict[str, Answer] = {}

    def _opening(self) -> list[LogLine]:
        run, motion, steps = self._run, self._plan.motion, list[LogLine]()
        if not (run.of(Convening) or (run.header.charter and run.header.charter.members)):
            steps.append({"type": "convening", "seats": run.actors("participant")})
        if self._plan.options:
            steps.append({"type": "item", "options": [{"id": each} for each in self._plan.options]})
        if motion and not ((latest := run.last(Version)) and latest.text == motion):
            number = max((each.number for each in run.of(Version)), default=0) + 1
            author = next(iter(run.actors("facilitator")), "user")
            steps.append({"type": "version", "actor": author, "number": number, "text": motion})
        return [*steps, {"type": "round", "round": self._round}]

    def _parse_reply(self, reply: object) -> Answer:
        match reply:
            case (str(vote), str() | None as text) if 0 < len(vote.strip()) <= _LONGEST_VOTE:
                return Answer(encodable(vote.strip()), encodable(text or ""))
            case str(text) if text.strip():
                charter, word = self._run.header.charter, text.strip()
                own = {*map(str.casefold, self._plan.options), *(charter.stances if charter else ())}
                is_known = is_stance_word(word) or is_abstention(word) or word.casefold() in own
                is_a_vote = is_known and len(word) <= _LONGEST_VOTE
                return Answer(encodable(word)) if is_a_vote else Answer(text=encodable(text))
            case str() | None:
                raise ValueError("the member returned nothing")
        # This may be a malformed vote against, so it must not count as an absence.
        error = TypeError("a member must return its words, or a pair of its vote and its reason")
        return Answer(
            text=f"The member returned a {type(reply).__name__} that could not be read.", error=error
        )

    async def _call(self, name: str, prompt_id: str) -> None:
        member, seconds = self._members[name], self._plan.timeout
        step: LogLine = {"type": "arrival", "actor": name, "of": prompt_id}
        try:
            async with asyncio.timeout(seconds) as deadline:
                is_async = inspect.iscoroutinefunction(member)
                reply = member(self._prompt) if is_async else await _in_a_thread(member, self._prompt)
                answer = self._parse_reply(await reply if inspect.isawaitable(reply) else reply)
        except Exception as error:
            # The error's message is left out: it often quotes a request, with its credentials.
            why = f"The call failed with {type(error).__name__}."
            why = f"No answer came within {seconds:g} seconds." if seconds and deadline.expired() else why
            answer = Answer(error=error)
            step = {"type": "message", "actor": name, "round": self._round, "text": why, "failed": True}
        self._answers[name] = answer
        self._writer.add_all([step], is_observed=True)

    def _ballot(self, answering: Collection[str]) -> LogLine:
        """Returns the round's ballot, which is a rerun if a member who blocked last time has not answered.

        In a rerun, votes stand until they are cast again, so a failure or timeout cannot lift a block.
        """
        items = story_of(self._run).items
        blockers = {
            e.actor for item in items[-1:] for e in item.positions if e.stood == "against" and not e.choice
        }
        is_rerun = not blockers.issubset(map(actor_id, answering))
        return {"type": "ballot", "round": self._round, "kind": "rerun" if is_rerun else "vote"}

    def _close(self) -> None:
        given = {
            name: own for name in self._members if (own := self._answers.get(name)) and (own.vote or own.text)
        }
        plan = self._plan
        is_a_vote = bool(plan.motion or plan.options or any(each.vote for each in given.values()))
        if is_a_vote and given:
            self._writer.add_all([self._ballot(given)], is_observed=True)
        for name, answer in given.items():
            step: LogLine = {"type": "message", "actor": name, "round": self._round, "text": answer.text}
            if is_a_vote:
                # Text without a vote is an unreadable vote, which the count tries as for and against.
                step = {"type": "vote", "actor": name, "option": answer.vote, "text": answer.text or None}
            if answer.vote and (key := self._plan.keys.get(name)):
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
            # Record the answers received so far, even if the round is cancelled.
            for call in calls:
                call.cancel()
            self._close()
        return {name: self._answers[name] for name in self._members}
