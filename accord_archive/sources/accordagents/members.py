"""A chat's members, under one id each, however they were renamed since."""

from collections.abc import Iterable, Sequence

from accord_archive.model.base import actor_id
from accord_archive.model.header import Actor, Role
from accord_archive.sources.accordagents.store import Chat, ChatMessage
from accord_archive.sources.jsonfiles import dicts_of, text_of
from accord_archive.sources.prose import NamesInProse

_VENDORS = {"claude-code": "anthropic", "codex-cli": "openai", "gemini-cli": "google"}


class ChatMembers:
    def __init__(self, chat: Chat, messages: Sequence[ChatMessage]) -> None:
        """Each member's id is the first handle that `messages` use for them."""
        self._handles: dict[str, str] = {}
        self._aliases: dict[str, str] = {}
        for message in messages:
            self._learn(message.member, message.label)
            for item in dicts_of(message.request.get("items")):
                self._learn(text_of(item.get("targetParticipantId")), text_of(item.get("targetHandle")))
        current = dicts_of(chat.metadata.get("participants"))
        for member in current:
            self._learn(text_of(member.get("id")), text_of(member.get("handle")))
        self._settings = {self.by_id(text_of(member.get("id"))): member for member in current}
        self.names = NamesInProse(
            {alias: handle for alias, handle in self._aliases.items() if alias != "assistant"}
        )

    def _learn(self, member: str, handle: str) -> None:
        if member and handle:
            first = self._handles.setdefault(member, actor_id(handle))
            self._aliases.setdefault(actor_id(handle), first)

    def by_id(self, member: str, handle: str = "") -> str:
        return self._handles.get(member) or self.by_handle(handle)

    def by_handle(self, handle: object) -> str:
        name = actor_id(text_of(handle))
        return self._aliases.get(name, name)

    def all_by_handle(self, handles: object) -> list[str]:
        return list(dict.fromkeys(map(self.by_handle, handles))) if isinstance(handles, list) else []

    def author(self, message: ChatMessage) -> str:
        return "user" if message.role == "user" else self.by_id(message.member, message.label)

    def actors(self, facilitator: str, selected: Iterable[str], others: Iterable[str]) -> list[Actor]:
        roles: dict[str, Role] = {"user": "user", facilitator: "facilitator"}
        for handle in selected:
            roles.setdefault(handle, "participant")
        for handle in others:
            roles.setdefault(handle, "other")
        return [self._actor(handle, role) for handle, role in roles.items()]

    def _actor(self, handle: str, role: Role) -> Actor:
        settings = self._settings.get(handle, {})
        vendor = _VENDORS.get(text_of(settings.get("kind")))
        return Actor(id=handle, role=role, vendor=vendor, model=text_of(settings.get("model"))[:200] or None)
