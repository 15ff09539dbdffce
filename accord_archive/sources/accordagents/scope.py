"""Finds the accords in a chat, and which messages and artifacts are theirs."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from itertools import accumulate

from accord_archive.sources.accordagents.members import ChatMembers
from accord_archive.sources.accordagents.store import Artifact, Chat, ChatMessage
from accord_archive.sources.jsonfiles import dicts_of

_COMMAND = re.compile(r"\s*(?:@[\w-]+[\s,:]+)*/accord(?![\w-])")
_ABOUT_APPROVAL = re.compile(r"\b(?:consensus|sign|signed|signature|approv\w+)\b", re.I)
_START_OF_AN_ID = 16


@dataclass(eq=False)
class Scope:
    """The threads and artifacts of one accord, with its first message and its facilitator."""

    start: ChatMessage
    facilitator: str
    threads: set[str]
    artifacts: list[Artifact] = field(default_factory=list)

    def messages(self, chat: Chat) -> list[ChatMessage]:
        """Returns the accord's messages, without the app's own notes, which only repeat the tables."""
        return [
            message
            for message in chat.in_threads(self.threads)
            if message.sequence >= self.start.sequence and message.role in ("user", "participant")
        ]


def _starts_accord(message: ChatMessage) -> bool:
    if message.role != "user":
        return False
    skills = dicts_of(message.metadata.get("skillMentions"))
    return any(skill.get("frontmatterName") == "accord" for skill in skills) or bool(
        _COMMAND.match(message.content)
    )


class _Finder:
    def __init__(self, chat: Chat) -> None:
        self.chat, self.members = chat, ChatMembers(chat, chat.messages)
        self._turns_of: dict[str, list[ChatMessage]] = defaultdict(list)
        self._linking: dict[str, list[ChatMessage]] = defaultdict(list)
        for turn in (message for message in chat.messages if message.role == "participant"):
            self._turns_of[self.members.author(turn)] += [turn] * turn.is_turn
            for link in {after[:_START_OF_AN_ID] for after in turn.content.split("#artifact:")[1:]}:
                self._linking[link].append(turn)
        self._earliest: dict[str, list[datetime]] = {}
        self.scopes: list[Scope] = []
        self._numbers_in: dict[str, set[int]] = defaultdict(set)
        """The indexes into `scopes` of the accords that each thread belongs to."""
        for message in filter(_starts_accord, chat.messages):
            self._add(self._scope(message))

    def _add(self, scope: Scope) -> Scope:
        self.scopes.append(scope)
        return self._widened(len(self.scopes) - 1, scope.threads)

    def _widened(self, number: int, threads: set[str]) -> Scope:
        self.scopes[number].threads |= threads
        for thread in threads:
            self._numbers_in[thread].add(number)
        return self.scopes[number]

    def _latest_accord(self, numbers: Iterable[int], owner: str, made: datetime) -> int | None:
        """Returns the index of the latest accord begun by `made`, preferring one that `owner` facilitates."""
        scopes = self.scopes
        return max(
            (number for number in numbers if scopes[number].start.began <= made),
            key=lambda number: (scopes[number].facilitator == owner, scopes[number].start.sequence, number),
            default=None,
        )

    def _turns_in(self, threads: Iterable[str]) -> list[ChatMessage]:
        return [message for message in self.chat.in_threads(threads) if message.role == "participant"]

    def _turns_linking(self, artifact: Artifact) -> list[ChatMessage]:
        is_indexed = len(artifact.id) >= _START_OF_AN_ID
        lists = [self._linking[artifact.id[:_START_OF_AN_ID]]] if is_indexed else self._linking.values()
        return [turn for turns in lists for turn in turns if turn.links(artifact)]

    def _scope(self, start: ChatMessage) -> Scope:
        addressed = self.members.names.leading(start.content.lstrip())
        first = next(
            (turn for turn in self._turns_in([start.thread]) if turn.sequence > start.sequence),
            None,
        )
        return Scope(
            start, addressed or (self.members.author(first) if first else "facilitator"), {start.thread}
        )

    def _turn_at(self, member: str, time: datetime) -> ChatMessage | None:
        """Returns the member's turn that was running at `time`."""
        turns = self._turns_of[member]
        if member not in self._earliest:
            # The minimum of each suffix stays sorted for bisecting, even if the clock went back.
            self._earliest[member] = [*accumulate((turn.began for turn in reversed(turns)), min)][::-1]
        begun = bisect_right(self._earliest[member], time)
        turn = turns[begun - 1] if begun else None
        return turn if turn and (turn.ended is None or time <= turn.ended) else None

    def _accord_of(self, artifact: Artifact) -> Scope | None:
        owner = self.members.by_handle(artifact.owner)
        root = self.chat.by_id.get(artifact.accord_root or "")
        turn = self._turn_at(owner, artifact.created)
        threads = {message.thread for message in (root, turn) if message}
        in_its_threads = (number for thread in threads for number in self._numbers_in[thread])
        if (number := self._latest_accord(in_its_threads, owner, artifact.created)) is not None:
            return self.scopes[number] if self._is_resolution(artifact, self.scopes[number]) else None
        if artifact.accord_root is None:
            return None
        number = self._latest_accord(range(len(self.scopes)), owner, artifact.created)
        if (
            number is not None
            and self.scopes[number].facilitator == owner
            and not self.scopes[number].artifacts
        ):
            return self._widened(number, threads)  # the user named the members in a new thread
        start = self.chat.by_id.get(next(iter(sorted(threads)), ""))
        if start is None:
            return None
        return self._add(Scope(start, owner, threads))  # the user asked for an accord in plain words

    def _is_resolution(self, artifact: Artifact, scope: Scope) -> bool:
        if artifact.accord_root is not None:
            return True
        if self.members.by_handle(artifact.owner) != scope.facilitator:
            return False
        mine = [m for m in self._turns_in(scope.threads) if self.members.author(m) == scope.facilitator]
        if artifact.is_collection:
            return not any(
                m.content.lstrip("*# ").startswith("Consensus") and m.ended and m.ended < artifact.created
                for m in mine
            )
        # An ordinary artifact is the resolution only if it was put up for approval as such.
        named = f"resolution](#artifact:{artifact.id}"
        asked = [m for m in mine if m.links(artifact) and _ABOUT_APPROVAL.search(m.content)]
        return any(named in m.content for m in asked) or bool(
            asked and artifact.signatures and not scope.artifacts
        )

    def _follow_ups(self, scope: Scope) -> set[str]:
        """Returns the threads in which the facilitator went on working on this resolution."""
        threads = set()
        for artifact in scope.artifacts:
            working = [self._turn_at(scope.facilitator, time) for time in artifact.times()]
            asking = [
                turn
                for turn in self._turns_linking(artifact)
                if self.members.author(turn) == scope.facilitator
                and (turn.request or turn.content.lstrip("*# ").startswith("Consensus"))
            ]
            threads |= {turn.thread for turn in (*working, *asking) if turn}
        return threads

    def find(self) -> list[Scope]:
        for artifact in self.chat.artifacts:
            if scope := self._accord_of(artifact):
                scope.artifacts.append(artifact)
        taken = {thread for scope in self.scopes if scope.artifacts for thread in scope.threads}
        for scope in self.scopes:
            scope.threads |= self._follow_ups(scope) - taken
        # "/accord, please resume" starts no second accord.
        kept, in_use = list[Scope](), set[str]()
        for scope in sorted(self.scopes, key=lambda scope: scope.start.sequence):
            if scope.artifacts or scope.start.thread not in in_use:
                kept.append(scope)
                in_use |= scope.threads
        return kept


def find_accords(chat: Chat) -> list[tuple[Scope, list[ChatMessage]]]:
    scopes = _Finder(chat).find()
    found, next_start = [], dict[str, int]()
    for scope in reversed(scopes):
        # Where two accords share a thread, the second ends the first.
        end = min((next_start[thread] for thread in scope.threads if thread in next_start), default=None)
        messages = [
            m for m in scope.messages(chat) if end is None or m.sequence < end or m.thread not in next_start
        ]
        found.append((scope, messages))
        next_start[scope.start.thread] = scope.start.sequence
    return found[::-1]
