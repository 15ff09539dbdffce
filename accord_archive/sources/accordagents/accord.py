"""Puts one accord together from its messages and its artifacts."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

from accord_archive.model.events import Event
from accord_archive.model.events.asking import Request
from accord_archive.model.events.common import Claim, Message
from accord_archive.model.events.drafting import Draft, Objection, Signature, Version
from accord_archive.model.header import Evidence
from accord_archive.model.run import Run, stable_id
from accord_archive.protocols.accord.events import Answer, Choice, Selection, Withdrawal
from accord_archive.readings.blocks import Blocks
from accord_archive.sources.accordagents import reports
from accord_archive.sources.accordagents.artifacts import ArtifactEvents
from accord_archive.sources.accordagents.assembly import assemble, in_order
from accord_archive.sources.accordagents.members import ChatMembers
from accord_archive.sources.accordagents.reactions import resolution_messages
from accord_archive.sources.accordagents.scope import Scope
from accord_archive.sources.accordagents.selection import UNCLEAR, Chosen, SelectionReader
from accord_archive.sources.accordagents.store import Artifact, Chat, ChatMessage
from accord_archive.sources.accordagents.turns import Turns

# An upgrade adds the new tables to old files too, so an empty table proves nothing about an older accord.
_DRAFTS_SURELY_EXISTED = datetime(2026, 8, 1, tzinfo=UTC)
_SUBJECT = re.compile(r"^Subject:\s*(.*?)\n\s*Selected accord ", re.S | re.M)
_INVOCATION = re.compile(r"^\s*(?:@[\w-]+[\s,:]+)*(?:/accord\b[\s:]*)?")


def _stamp_of(event: Event) -> dict[str, Any]:
    return {"at": event.at, "window": event.window, "source": event.source}


class _AccordReader:
    def __init__(self, chat: Chat, scope: Scope, messages: Sequence[ChatMessage]) -> None:
        self.chat, self.scope, self.messages = chat, scope, messages
        self.members = ChatMembers(chat, messages)
        self.facilitator = self.members.by_handle(scope.facilitator)
        self.turns = Turns(chat, messages, self.members)
        self.main = self._main_artifact()

    def _main_artifact(self) -> Artifact | None:
        """Returns the resolution: the artifact that the facilitator linked to last, or else the newest."""
        artifacts = [
            artifact for artifact in self.scope.artifacts if artifact.versions
        ] or self.scope.artifacts
        linked = [
            a
            for m in self.messages
            if self.members.author(m) == self.facilitator
            for a in artifacts
            if m.links(a)
        ]
        return next(reversed(linked or artifacts), None)

    def _selections(self, events: Sequence[Event]) -> Iterator[Selection]:
        first = next((e for e in events if isinstance(e, Request) and e.actor == self.facilitator), None)
        reader = SelectionReader(
            self.members.names, self.facilitator, [ask.target for ask in first.asks] if first else []
        )
        cards = {event.id: event for event in events if isinstance(event, Choice)}
        current: list[str] | None = None
        question = ""
        for event in events:
            if isinstance(event, Message) and event.actor == self.facilitator:
                question = str(event.text)
            elif (isinstance(event, Message) and event.actor == "user") or (
                isinstance(event, Answer) and event.text
            ):
                card = cards[event.choice] if isinstance(event, Answer) else None
                early = first is None or (event.at and first.at and event.at <= first.at)
                chosen: Chosen | None
                if current is None or (card and card.about == "participants" and early):
                    chosen = reader.opening(str(event.text)) or (UNCLEAR if question and early else None)
                    if chosen == UNCLEAR and card and card.about == "participants":
                        chosen = reader.opening(self._option_context(card, str(event.text))) or UNCLEAR
                else:
                    chosen = reader.change(str(event.text), current, str(card.text) if card else question)
                if chosen:
                    current = chosen.members or current
                    yield Selection(participants=chosen.members, basis=chosen.basis, **_stamp_of(event))

    def _option_context(self, card: Choice, label: str) -> str:
        """Returns the description of the picked option, for use when its label names no member."""
        options = next(m.choice.get("options") for m in self.messages if m.event_id == card.turn)
        picked = [o for o in options or () if isinstance(o, dict) and o.get("label") == label]
        return str(picked[0].get("description", "")) if picked else ""

    def _artifact_events(self, expected_signers: list[str]) -> Iterator[Event]:
        collections = [artifact for artifact in self.scope.artifacts if artifact.is_collection]
        collecting = self.main if self.main in collections else next(reversed(collections), None)
        roots = [self.scope.start.id, *(message.id for message in self.messages)]
        for artifact in self.scope.artifacts:
            reader = ArtifactEvents(artifact, self.members)
            yield reader.creation()
            yield from reader.operations(roots)
            if artifact is collecting:
                yield from reader.rosters()
            abandoned = collecting is not None and artifact.created < collecting.created
            for event in reader.drafts(counted=abandoned or artifact is collecting):
                yield event
                if abandoned and collecting and isinstance(event, Draft):
                    yield Withdrawal(
                        draft=event.id,
                        at=max(collecting.created, event.at or collecting.created),
                        source=event.source,
                    )
            if artifact is self.main:
                yield from reader.versions(expected_signers)
        if self.main is None:
            yield from resolution_messages(self.messages, self.members)

    def _interpreted(self, events: Sequence[Event]) -> Iterator[Event]:
        """Yields the events with each request's purpose set, adding claims and objections from messages."""
        signatures = [event for event in events if isinstance(event, Signature)]
        version, rounds, objectors = 0, dict[str | None, int](), set[str]()
        for event in events:
            yield event
            if isinstance(event, Version):
                version, objectors = event.number, set()
            elif isinstance(event, Signature) and event.version == version:
                objectors.discard(event.actor)
            elif isinstance(event, Request) and event.actor == self.facilitator:
                event.purpose = self._purpose(event, version, objectors)
                rounds[event.id] = version if event.purpose != "other" else 0
            elif isinstance(event, Message) and not event.failed and event.actor != "user":
                derived = self._claim_or_objection(event, rounds.get(event.reply_to, 0), version, signatures)
                if isinstance(derived, Objection):
                    objectors.add(event.actor)
                if derived:
                    yield derived

    @staticmethod
    def _purpose(request: Request, version: int, objectors: set[str]) -> Any:
        if not version:
            return "draft"
        if any(ask.target in objectors for ask in request.asks):
            return "follow-up"
        return (
            "sign"
            if any(re.search(r"(?i)\b(?:sign(?!if|al)|approv)|✅", str(ask.prompt)) for ask in request.asks)
            else "other"
        )

    def _claim_or_objection(
        self, message: Message, asked_on: int, current: int, signatures: Sequence[Signature]
    ) -> Event | None:
        text = Blocks("message", str(message.text))
        if message.actor == self.facilitator:
            fields = reports.read_claim(text, self.members.names, self.facilitator)
            return fields and Claim(actor=message.actor, message=message.id, **fields, **_stamp_of(message))  # type: ignore[return-value]
        version = asked_on or current
        end = (message.window.latest if message.window else message.at) or datetime.max.replace(tzinfo=UTC)
        signed = [
            s.at
            for s in signatures
            if s.actor == message.actor and s.version >= version and s.at and s.at <= end
        ]
        if not version or any(message.start and time >= message.start for time in signed):
            return None
        outright = reports.objects_outright(text)
        if outright or (asked_on and not signed and reports.raises_concern(text)):
            basis: Any = "declared" if outright and asked_on and not signed else "inferred"
            return Objection(
                actor=message.actor, version=version, message=message.id, basis=basis, **_stamp_of(message)
            )
        return None

    def _evidence(self, events: Sequence[Event]) -> list[Evidence]:
        recent, tables = self.scope.start.began >= _DRAFTS_SURELY_EXISTED, self.chat.tables
        kept: list[Evidence] = ["choices"]
        old_style = self.main is None and any(isinstance(event, Version) for event in events)
        if self.main or old_style or (recent and "artifacts" in tables):
            kept.append("signatures")
        # The app's notes came with its drafts, so an artifact with a note could have had them.
        had_drafts = any(a.is_collection or a.notes for a in self.scope.artifacts) or (
            recent and not self.main
        )
        if had_drafts and not old_style and "artifact_drafts" in tables:
            kept += ["drafts", "readers"]
        if any(artifact.operations for artifact in self.scope.artifacts):
            kept.append("operations")
        return kept

    def run(self) -> Run:
        chat_events = in_order(self.turns.events())
        selections = list(self._selections(chat_events))
        chosen = [name for selection in selections for name in selection.participants or ()]
        first_choice = next((s.participants for s in selections if s.participants), self.turns.asked)
        rows = self._artifact_events([self.facilitator, *first_choice])
        events = list(self._interpreted(in_order([*chat_events, *selections, *rows])))
        opening = self.scope.start.content
        question = (
            subject[1].strip()
            if (subject := _SUBJECT.search(opening))
            else _INVOCATION.sub("", opening).strip()
        )
        name = self.main.row.get("name") if self.main else None
        return assemble(
            self.turns,
            events,
            run_id=stable_id("accord", self.chat.id, self.scope.start.id),
            protocol="accord",
            title=str(name or question.partition("\n")[0][:120] or "Accord"),
            question=question or None,
            facilitator=self.facilitator,
            selected=chosen or self.turns.asked,
            records=self._evidence(events),
        )


def read_accord(chat: Chat, scope: Scope, messages: Sequence[ChatMessage]) -> Run:
    return _AccordReader(chat, scope, messages).run()
