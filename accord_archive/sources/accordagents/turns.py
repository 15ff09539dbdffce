"""Turns chat messages into events: what was said, asked, allowed and chosen."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from accord_archive.model.events import Event
from accord_archive.model.events.asking import Ask, Request, RequestStatus
from accord_archive.model.events.common import Cut, Message, Tool, Window
from accord_archive.model.run import stable_id
from accord_archive.protocols.accord.events import Answer, Choice
from accord_archive.protocols.request.events import Approval, Attribution
from accord_archive.readings.blocks import Blocks
from accord_archive.sources.accordagents import reports
from accord_archive.sources.accordagents.members import ChatMembers
from accord_archive.sources.accordagents.store import Chat, ChatMessage
from accord_archive.sources.jsonfiles import dicts_of, dig, text_of
from accord_archive.sources.prose import NamesInProse
from accord_archive.sources.times import moment

_TOOLS = {"app_artifact_read": "read-artifact", "app_chat_get_participant_request_status": "request-status"}
_STATUSES: dict[str, RequestStatus] = {
    "pending_approval": "pending",
    "running": "running",
    "answered": "answered",
    "resuming_requester": "answered",
    "completed": "answered",
    "denied": "denied",
    "failed": "failed",
    "interrupted": "failed",
}
_ABOUT_MEMBERS = re.compile(
    r"accord (?:participants|members)|which (?:participants|members)|who should (?:join|take part)", re.I
)


def request_id(message: ChatMessage) -> str:
    return stable_id("r", message.id)


class Turns:
    def __init__(self, chat: Chat, messages: Sequence[ChatMessage], members: ChatMembers) -> None:
        self.chat, self.messages, self.members = chat, messages, members
        self.spoken = [
            m
            for m in messages
            if m.is_turn or (m.role == "user" and not m.metadata.get("hiddenFromTimeline"))
        ]
        self.requests = [message for message in messages if message.request]
        items = [(m, item) for m in self.requests for item in dicts_of(m.request.get("items"))]
        self._replies = {text_of(item.get("replyMessageId")): (m, item) for m, item in items}
        self.asked = list(dict.fromkeys(self._target(item) for _, item in items))

    def _target(self, item: dict[str, Any]) -> str:
        return self.members.by_id(text_of(item.get("targetParticipantId")), text_of(item.get("targetHandle")))

    def turn_of(self, request: ChatMessage) -> ChatMessage | None:
        """Returns the turn in which a request was made."""
        own = [m for m in self.spoken if m.member == request.member and m.cause == request.cause]
        return next((m for m in reversed(own) if m.sequence <= request.sequence), next(iter(own), None))

    def answers(self, reply: ChatMessage) -> ChatMessage | None:
        """Returns the request that a turn answers."""
        if reply.id in self._replies:
            return self._replies[reply.id][0]
        return (
            next((r for r in self.requests if r.id == reply.cause and r.member != reply.member), None)
            if reply.member
            else None
        )

    def stamp(self, message: ChatMessage) -> dict[str, Any]:
        """Returns a turn's time and source fields, with a window if its end was not logged."""
        if message.ended:
            return {"at": message.ended, "source": message.source}
        made = [request.began for request in self.requests if self.turn_of(request) is message]
        earliest = max([message.began, *made, *(time for _, time in message.activity)])
        later = [m.began for m in self.spoken if m.member == message.member and m.began > message.began]
        if message.id in self._replies and message.status != "pending":
            later += filter(None, [moment(self._replies[message.id][1].get("updatedAt"))])
        latest = min((time for time in later if time >= earliest), default=None)
        return {"at": earliest, "window": Window(earliest=earliest, latest=latest), "source": message.source}

    def events(self) -> Iterator[Event]:
        for message in self.spoken:
            yield from self._turn(message)
        for message in self.requests:
            yield from self._request(message)
        for message in self.messages[1:]:
            if message.sequence and message.sequence - 1 not in self.chat.sequences:
                yield Cut(sign="sequence-gap", at=message.began, source=message.source)

    def _turn(self, message: ChatMessage) -> Iterator[Event]:
        actor, stamp, request = self.members.author(message), self.stamp(message), self.answers(message)
        for label, time in message.activity:
            if name := _TOOLS.get(label.rpartition(" ")[2].rpartition("__")[2]):
                yield Tool(actor=actor, name=name, turn=message.event_id, at=time, source=message.source)
        if message.status == "pending":
            return  # still being written, so not yet said
        yield Message(
            id=message.event_id,
            actor=actor,
            text=message.content,
            reply_to=request_id(request) if request else None,
            failed=message.status == "error",
            start=message.began if message.is_turn else None,
            **stamp,
        )
        if message.choice:
            yield from self._choice(message, actor, stamp)
        if message.status == "done" and any(r.member == message.member for r in self.requests):
            asked = NamesInProse(name for name in self.asked if name != actor)
            said = reports.read_attributions(Blocks("message", message.content), asked)
            for about, what in dict.fromkeys(said):
                if what != "allowed" or any(self._approvals(r) for r in self.requests):
                    yield Attribution(
                        basis="inferred",
                        actor=actor,
                        about=about,
                        what=what,
                        message=message.event_id,
                        **stamp,
                    )

    def _choice(self, message: ChatMessage, actor: str, stamp: dict[str, Any]) -> Iterator[Event]:
        card, choice_id = message.choice, stable_id("c", message.id)
        question = f"{text_of(card.get('title'))}\n{text_of(card.get('question'))}".strip()
        about: Any = "participants" if _ABOUT_MEMBERS.search(question) else "other"
        answered = moment(card.get("selectedAt") or card.get("cancelledAt"))
        if answered and answered < stamp["at"]:
            stamp = {"at": answered, "source": message.source}
        yield Choice(id=choice_id, actor=actor, about=about, text=question, turn=message.event_id, **stamp)
        if card.get("status") in ("selected", "cancelled"):
            option = next(
                (o for o in dicts_of(card.get("options")) if o.get("id") == card.get("selectedOptionId")), {}
            )
            said = [
                text_of(card.get("customAnswer")) or text_of(option.get("label")),
                text_of(card.get("note")),
            ]
            declined = card["status"] == "cancelled"
            text = "\n".join(filter(None, said)) or None
            yield Answer(
                choice=choice_id,
                text=text,
                declined=declined,
                at=answered or stamp["at"],
                source=message.source,
            )

    def _approvals(self, message: ChatMessage) -> list[dict[str, Any]]:
        asked = dicts_of(self.chat.metadata.get("pendingAppToolApprovals"))
        return [
            a
            for a in asked
            if dig(a, "request", "batchId") == message.request.get("id") and a.get("status") != "auto-applied"
        ]

    def _request(self, message: ChatMessage) -> Iterator[Event]:
        batch, turn, approvals = message.request, self.turn_of(message), self._approvals(message)
        made: datetime = moment(batch.get("createdAt")) or message.began
        items = dicts_of(batch.get("items"))
        status = _STATUSES.get(text_of(batch.get("status")))
        if status == "answered" and any(
            item.get("status") in ("failed", "denied", "interrupted") for item in items
        ):
            status = "failed"
        prompts = [text_of(item.get("prompt")) for item in items]
        yield Request(
            id=request_id(message),
            actor=self.members.author(message),
            asks=[
                Ask(target=self._target(item), prompt=prompt, leading=reports.asks_for_confirmation(prompt))
                for item, prompt in zip(items, prompts, strict=True)
            ],
            via="mention" if batch.get("source") == "inferred" else "request",
            needs_approval=bool(approvals) or status in ("pending", "denied"),
            status=status,
            turn=turn.event_id if turn else None,
            at=made,
            source=message.source,
        )
        for approval in approvals:
            if approval.get("status") != "pending":
                decided = max(moment(approval.get("updatedAt")) or made, made)
                granted = approval.get("status") == "approved"
                yield Approval(
                    request=request_id(message), granted=granted, at=decided, source=message.source
                )
