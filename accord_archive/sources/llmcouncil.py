"""A conversation of llm-council or of a fork. Each reply of the council is a board with ranked ballots."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import shorten
from typing import Any

from accord_archive.model.base import Source, actor_id
from accord_archive.model.errors import AccordError
from accord_archive.model.events import Event
from accord_archive.model.events.common import Claim, Item, Message, Option, Unread
from accord_archive.model.events.voting import Ballot, Convening, Resolution, Tally, Vote
from accord_archive.model.header import FORMAT, Actor, Header
from accord_archive.model.limits import MIB
from accord_archive.model.run import Run, stable_id
from accord_archive.model.vendors import vendor_of
from accord_archive.sources.files import HEAD_BYTES, Input, Skipped
from accord_archive.sources.jsonfiles import dict_of, dicts_of, dig, key_pattern, parse, text_of
from accord_archive.sources.times import moment

_TOOL = "llm-council"
_MESSAGES, _STAGE_1 = (key_pattern(name, then=r"\s*\[") for name in ("messages", "stage1"))
_LABEL = re.compile(r"(?:Response )?([A-Z])")


def recognises(file: Input, head: bytes) -> bool:
    if not (head.lstrip().startswith(b"{") and _MESSAGES.search(head)):
        return False
    # The question comes before the first answer, and may be long.
    return bool(
        _STAGE_1.search(file.head(MIB) if len(head) == HEAD_BYTES and b'"created_at"' in head else head)
    )


def _label(written: Any) -> str | None:
    match = _LABEL.fullmatch(text_of(written))
    return f"Response {match[1]}" if match else None


def _ranking(entry: dict[str, Any]) -> list[str]:
    """Returns the labels as the tool parsed them, or none if a fork keeps them in another form."""
    parsed = entry.get("parsed_ranking")
    labels = [_label(each) for each in parsed] if isinstance(parsed, list) else []
    return [] if None in labels else list(filter(None, labels))


def _is_relabelled(value: Any, models: dict[str, str]) -> bool:
    """True if anything in `value` maps a label to another author than `models` does."""
    for key, inner in dict_of(value).items():
        model, label = text_of(inner) or text_of(dig(inner, "model")), _label(key)
        if label and model in models.values() and models.get(label) != model:
            return True
    inside = value if isinstance(value, list) else dict_of(value).values()
    return any(_is_relabelled(each, models) for each in inside)


class _Reply:
    def __init__(self, fields: dict[str, Any], path: str, pointer: str) -> None:
        self.fields, self.path, self.pointer = fields, path, pointer
        self.models: dict[str, str] = {}
        self.answers, self.rankings = list(self._with_members("stage1")), list(self._with_members("stage2"))
        # The tool does not save its labels. It gives them in the order of the answers.
        answered = [(member, entry) for member, entry, _ in self.answers if not entry.get("error")]
        self.authors = {f"Response {chr(ord('A') + n)}": member for n, (member, _) in enumerate(answered)}
        if _is_relabelled(fields, {label: self.models[member] for label, member in self.authors.items()}):
            cause = "comes from a fork that shuffles its labels, so its rankings cannot be read"
            raise AccordError(f"{self.pointer} {cause}", path)

    def _at(self, pointer: str) -> Source:
        return Source(path=self.path, pointer=f"{self.pointer}/{pointer}")

    def _with_members(self, stage: str) -> Iterator[tuple[str, dict[str, Any], Source]]:
        """Yields each entry of a stage with its member's id. A fork may use one model for several members."""
        seen = Counter[str]()
        for index, entry in enumerate(dicts_of(self.fields.get(stage))):
            if not (model := text_of(entry.get("model"))):
                raise AccordError(f'{self.pointer}/{stage}/{index} needs a "model"', self.path)
            seen[member := actor_id(model)] += 1
            member = member if seen[member] == 1 else f"{member[:190]}#{seen[member]}"
            self.models[member] = model
            yield member, entry, self._at(f"{stage}/{index}")

    def _are_rankings_partial(self) -> bool:
        """True if no author ranked every answer, as when a fork hides each author's own answer."""
        given = [(member, ranking) for member, entry, _ in self.rankings if (ranking := _ranking(entry))]
        own = [each for each in given if each[0] in self.authors.values()] or given
        return bool(own) and all(len(set(each)) == len(each) < len(self.authors) for _, each in own)

    def _ballot(self) -> Iterator[Event]:
        source, is_partial = self._at("stage2"), self._are_rankings_partial()
        yield Ballot(options=list(self.authors) or None, source=source)
        is_foreign = any(
            e.get("parsed_ranking") != [] and not (_ranking(e) or e.get("error")) for _, e, _ in self.rankings
        )
        if is_partial or is_foreign or not isinstance(self.fields.get("stage2"), list):
            hint = (
                "the rankings are missing, all partial or in another form, so a fork may have its own rules"
            )
            yield Unread(about="vote", hint=hint, source=source)
        counted: dict[str, list[str]] = {}
        for member, entry, place in self.rankings:
            ranking, text = [] if is_partial else _ranking(entry), text_of(entry.get("ranking")) or None
            failed = bool(entry.get("error"))
            yield Vote(actor=member, ranking=ranking or None, text=text, failed=failed, source=place)
            # The tool averages every position that it parsed, and passes over labels that it never gave.
            known = [label for label in ranking if label in self.authors]
            is_mended = known != ranking and sorted(known) == sorted(self.authors)
            if known and not (failed or is_mended or entry.get("is_valid_ballot") is False):
                counted.setdefault(ranking[0], []).append(member)
        if counted:
            yield Tally(voters=counted, source=source)

    def events(self) -> Iterator[Event]:
        source = self._at("stage1")
        if self.models:
            yield Convening(seats=list(self.models), source=source)
        yield Item(
            options=[Option(id=label, author=member) for label, member in self.authors.items()], source=source
        )
        for member, entry, place in self.answers:
            text, failed = text_of(entry.get("response")), bool(entry.get("error"))
            yield Message(actor=member, text=text, round=1, failed=failed, source=place)
        yield from self._ballot()
        ending, source = dict_of(self.fields.get("stage3")), self._at("stage3")
        text, model = text_of(ending.get("response")), text_of(ending.get("model"))
        if not self.authors or ending.get("error") or text.startswith("Error:"):
            yield Message(actor=_TOOL, text=text, failed=True, source=source)
        elif text:
            # The chairman writes an answer of its own, and is not bound by the rankings.
            yield Resolution(by="facilitator", actor=model or None, text=text, source=source)
            yield Claim(outcome="resolved", source=source)

    def actors(self) -> list[Actor]:
        chair = text_of(dig(self.fields, "stage3", "model")) if self.authors else ""
        models = {_TOOL: "", actor_id(chair or _TOOL): chair} | self.models
        return [
            Actor(
                id=member,
                role="participant" if member in self.models else "facilitator",
                model=model[:200] or None,
                vendor=vendor_of(model),
            )
            for member, model in models.items()
        ]


def _replies(holder: dict[str, Any], pointer: str = "") -> Iterator[tuple[str, dict[str, Any], str]]:
    """Yields each reply's place, its fields and its question. A fork may keep the messages further down."""
    messages, question = holder.get("messages"), ""
    for index, message in enumerate(map(dict_of, messages if isinstance(messages, list) else ())):
        if isinstance(message.get("stage1"), list):
            yield f"{pointer}/messages/{index}", message, question
        elif message.get("role") == "user":
            question = text_of(message.get("content"))
    for key, inner in holder.items():
        # A source pointer is public for good, so it is made of plain names only.
        if isinstance(inner, dict) and re.fullmatch(r"[A-Za-z_]\w{0,39}", key):
            yield from _replies(inner, f"{pointer}/{key}")


def _run(conversation: dict[str, Any], reply: _Reply, question: str) -> Run:
    began = text_of(conversation.get("created_at"))
    header = Header(
        format=FORMAT,
        # A conversation only grows at its end, so a reply keeps its place.
        id=stable_id("board", _TOOL, str(conversation.get("id") or began or question), reply.pointer),
        protocol="board",
        title=shorten(question, 100, placeholder="…") or "An llm-council reply",
        question=question or None,
        actors=reply.actors(),
        records=["order", "ballots", "vendors"],
        basis="observed",
        # Only the start of the conversation has a time, and a later reply may be from another day.
        date=moment(began) if reply.pointer == "/messages/1" else None,
        tool=_TOOL,
    )
    return Run(header, reply.events(), reply.path)


def read(files: Sequence[Input], protocols: Sequence[str]) -> Iterator[Run | Skipped | AccordError]:
    for file in files:
        conversation = dict_of(parse(file.read(), file.name))
        if not (replies := list(_replies(conversation))):
            cause = 'an llm-council conversation is an object whose "messages" have a "stage1"'
            yield AccordError(cause, file.name) if file.named else Skipped(file.name)
        for pointer, fields, question in replies:
            try:
                yield _run(conversation, _Reply(fields, file.name, pointer), question)
            except AccordError as error:
                yield error
