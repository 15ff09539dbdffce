"""Loads chats and artifacts from every layout that the app's tables have had."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from accord_archive.model.base import Source
from accord_archive.model.errors import AccordError
from accord_archive.model.run import stable_id
from accord_archive.sources.database import Database, Row
from accord_archive.sources.jsonfiles import dict_of, dicts_of, dig, embedded, text_of
from accord_archive.sources.times import moment
from accord_archive.text import jsonio


def required_time(value: Any, source: Source) -> datetime:
    parsed = moment(value)
    if parsed is None:
        raise AccordError(f"{source.pointer}: a time is missing or unreadable", str(source.path))
    return parsed


def row_source(path: str, table: str, **key: object) -> Source:
    return Source(path=path, pointer=f"{table}[{', '.join(f'{k}={v}' for k, v in key.items())}]"[:200])


def _stored_json(value: Any, source: Source) -> dict[str, Any]:
    try:
        return dict_of(jsonio.loads(value if isinstance(value, bytes) else text_of(value).encode()))
    except jsonio.JsonError as error:
        raise AccordError(f"{source.pointer}: {error}", str(source.path)) from None


class ChatMessage:
    def __init__(self, data: dict[str, Any], sequence: int, source: Source) -> None:
        self.id = text_of(data.get("id"))
        self.event_id = stable_id("m", self.id)
        self.sequence, self.source = sequence, source
        self.role = text_of(data.get("role"))
        self.member = text_of(data.get("participantId"))
        self.label = text_of(data.get("participantLabel"))
        self.content = text_of(data.get("content"))
        self.status = text_of(data.get("status")) or "done"
        self.metadata = dict_of(data.get("metadata"))
        self.request = dict_of(self.metadata.get("participantRequest"))
        self.choice = dict_of(self.metadata.get("pendingChoice"))
        self.cause = text_of(self.metadata.get("sourceMessageId") or self.metadata.get("parentMessageId"))
        self.thread = text_of(self.metadata.get("threadId")) or (self.id if self.role == "user" else "")
        self._created = data.get("createdAt")

    @cached_property
    def began(self) -> datetime:
        return required_time(self._created, self.source)

    @cached_property
    def activity(self) -> list[tuple[str, datetime]]:
        """The tools that the turn used, and when."""
        entries = dicts_of(self.metadata.get("activityEvents"))
        return [(text_of(e.get("label")), moment(e.get("createdAt")) or self.began) for e in entries]

    @cached_property
    def ended(self) -> datetime | None:
        """When the turn ended, if the app noted it."""
        worked = self.metadata.get("workedMs")
        if isinstance(worked, int | float) and 0 <= worked < 1e10:
            return self.began + timedelta(milliseconds=worked)
        return self.began if self.role != "participant" else None

    @property
    def is_turn(self) -> bool:
        """True if a member wrote the message. The app itself composes an explicit request's message."""
        return self.role == "participant" and (not self.request or self.request.get("source") == "inferred")

    def links(self, artifact: "Artifact") -> bool:
        return f"#artifact:{artifact.id}" in self.content


class Artifact:
    def __init__(self, database: Database, row: Row, path: str) -> None:
        self.row, self.path = row, path
        self.id = text_of(row.get("id"))
        self.owner = text_of(row.get("owner"))
        self.source = row_source(path, "artifacts", id=self.id)
        self.created = required_time(row.get("created_at"), self.source)

        def rows(table: str, order: str) -> list[Row]:
            found = database.where(f"artifact_{table}", "artifact_id", self.id)
            return sorted(found, key=lambda each: moment(each.get(order)) or self.created)

        self.versions = rows("versions", "created_at")
        self.signatures = rows("signatures", "signed_at")
        self.drafts = rows("drafts", "created_at")
        self.manifest = rows("version_sources", "submitted_at")
        self.notes = rows("event_outbox", "created_at")
        self.operations = [row for row in rows("operations", "created_at") if row.get("applied") != 0]

    def results(self, kind: str) -> list[tuple[Row, dict[str, Any]]]:
        """Returns each operation of this kind, with the state right after it."""
        matching = (row for row in self.operations if row.get("operation_kind") == kind)
        return [(row, dict_of(dig(embedded(row.get("result_json")), "value"))) for row in matching]

    @property
    def is_collection(self) -> bool:
        return bool(self.drafts or embedded(self.row.get("required_draft_authors_json")))

    @property
    def accord_root(self) -> str | None:
        """The id of the message that started the accord, if the artifact's operation id names one."""
        for row, _ in self.results("create_collecting"):
            prefix, _, rest = text_of(row.get("operation_id")).partition(":")
            if prefix == "accord":
                return rest.partition(":")[0]
        return None

    def times(self) -> Iterator[datetime]:
        """Yields the times at which the artifact was created, written to or signed."""
        stamps = [row.get("created_at") for row in (*self.versions, *self.drafts)]
        yield self.created
        yield from filter(None, map(moment, [*stamps, *(row.get("signed_at") for row in self.signatures)]))


@dataclass
class Chat:
    id: str
    path: str
    tables: set[str]
    metadata: dict[str, Any]
    messages: list[ChatMessage]
    artifacts: list[Artifact]

    @cached_property
    def by_id(self) -> dict[str, ChatMessage]:
        return {message.id: message for message in self.messages}

    @cached_property
    def sequences(self) -> set[int]:
        return {message.sequence for message in self.messages}

    @cached_property
    def _places_by_thread(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for place, message in enumerate(self.messages):
            places[message.thread].append(place)
        return dict(places)

    def in_threads(self, threads: Iterable[str]) -> list[ChatMessage]:
        places = (place for thread in threads for place in self._places_by_thread.get(thread, ()))
        return [self.messages[place] for place in sorted(places)]


def _messages(database: Database, row: Row, source: Source) -> list[ChatMessage]:
    path, messages = str(source.path), []
    for stored in database.where("conversation_messages", "conversation_id", row["id"]):
        place = row_source(path, "conversation_messages", message_id=stored.get("message_id"))
        sequence = stored.get("sequence")
        data = _stored_json(stored.get("payload_json"), place)
        messages.append(ChatMessage(data, sequence if isinstance(sequence, int) else 0, place))
    if not messages and row.get("payload_json"):
        for index, data in enumerate(dicts_of(_stored_json(row["payload_json"], source).get("messages"))):
            place = Source(path=path, pointer=f"{source.pointer}.messages[{index}]"[:200])
            messages.append(ChatMessage(data, index, place))
    messages.sort(key=lambda message: message.sequence)
    threads: dict[str, str] = {}
    for message in messages:
        message.thread = threads[message.id] = message.thread or threads.get(message.cause, "")
    return messages


def chat_rows(database: Database) -> Iterator[Row]:
    return database.rows("select * from conversations where kind = 'chat' order by created_at, id")


def load_chat(database: Database, row: Row, path: str) -> Chat:
    source = row_source(path, "conversations", id=row["id"])
    body = _stored_json(row.get("body_json") or row.get("payload_json"), source)
    artifacts = [
        Artifact(database, each, path) for each in database.where("artifacts", "conversation_id", row["id"])
    ]
    artifacts.sort(key=lambda artifact: artifact.created)
    messages = _messages(database, row, source)
    return Chat(str(row["id"]), path, database.tables, dict_of(body.get("metadata")), messages, artifacts)
