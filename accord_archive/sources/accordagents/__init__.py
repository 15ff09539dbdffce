"""The AccordAgents desktop app's database."""

from collections.abc import Iterator, Sequence

from accord_archive.model.errors import AccordError
from accord_archive.model.run import Run, stable_id
from accord_archive.sources.accordagents.accord import read_accord
from accord_archive.sources.accordagents.assembly import assemble, in_order
from accord_archive.sources.accordagents.members import ChatMembers
from accord_archive.sources.accordagents.scope import find_accords
from accord_archive.sources.accordagents.store import Chat, ChatMessage, chat_rows, load_chat
from accord_archive.sources.accordagents.turns import Turns
from accord_archive.sources.database import has_columns, open_database
from accord_archive.sources.files import Input
from accord_archive.sources.jsonfiles import dicts_of, text_of


def recognises(file: Input, head: bytes) -> bool:
    return has_columns(file, head, "conversations", "kind", "payload_json")


def _read_request(chat: Chat, request: ChatMessage) -> Run:
    """Returns the run of a request outside any accord: its turn, its replies, and the turn that resumed."""
    resumes = {m.id for m in chat.messages if m.role == "system" and m.cause == request.id}
    messages = [
        message
        for message in chat.messages
        if message is request
        or (message.is_turn and not message.request and message.cause in (request.id, *resumes))
        or (
            message.is_turn
            and not message.request
            and (message.member, message.cause) == (request.member, request.cause)
        )
    ]
    members = ChatMembers(chat, messages)
    turns = Turns(chat, messages, members)
    prompt = next((text_of(item.get("prompt")) for item in dicts_of(request.request.get("items"))), "")
    # Other chat lies between these messages, so a sequence gap says nothing about this run.
    events = in_order(event for event in turns.events() if event.type != "cut")
    return assemble(
        turns,
        events,
        run_id=stable_id("request", chat.id, request.id),
        protocol="request",
        title=prompt.partition("\n")[0][:120] or "Request",
        question=prompt or None,
        facilitator=members.author(request),
        selected=turns.asked,
    )


def _runs(chat: Chat, protocols: Sequence[str]) -> Iterator[Run]:
    accords = find_accords(chat)
    yield from (read_accord(chat, scope, messages) for scope, messages in accords)
    if "request" in protocols:
        taken = {message.id for _, messages in accords for message in messages}
        yield from (_read_request(chat, m) for m in chat.messages if m.request and m.id not in taken)


def read(files: Sequence[Input], protocols: Sequence[str]) -> Iterator[Run | AccordError]:
    for file in files:
        with open_database(file) as database:
            for row in chat_rows(database):
                try:
                    yield from _runs(load_chat(database, row, file.name), protocols)
                except AccordError as error:
                    yield error  # one damaged chat does not hide the others
