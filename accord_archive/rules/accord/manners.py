"""Rules about the form of an accord's messages and operations."""

import re

from accord_archive.model.base import Text
from accord_archive.model.events.accord import Operation, Request
from accord_archive.model.events.common import Message
from accord_archive.rules.accord.state import Accord
from accord_archive.rules.results import Invariant
from accord_archive.rules.rule import Broken, Observations, Satisfied, hidden, not_applicable, rule

_HANDLE = re.compile(r"(?<![\w`/.])@([\w-]+)")
_LINK_TARGET = re.compile(r"\(#\w+:[^()\s]*\)")
_MACHINERY = {
    "a tool name": re.compile(r"\bapp_(?:artifact|chat)_\w"),
    "a raw id": re.compile(r"-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}\b"),
    "JSON": re.compile(r'\{\s{0,20}"\w{1,40}" ?:'),
}


@rule("accord/stable-operation-ids", Invariant.CONDUCT, "note", needs=("operations",))
def stable_operation_ids(accord: Accord) -> Observations:
    """Each operation id contains the id of its thread's first message.

    Why: A retry with the same id is harmless. A retry with a fresh one makes a duplicate.
    Example: A draft is saved under a random id.
    Fix: Use accord:<thread root>:<step>.
    """
    for operation in accord.run.of(Operation) or not_applicable():
        if not isinstance(operation.key, str):
            yield hidden(operation)
        elif operation.root not in operation.key:
            yield Broken(
                f"an operation id of {operation.actor} does not derive from the thread root", operation
            )
        else:
            yield Satisfied(operation)


@rule("accord/plain-messages", Invariant.CONDUCT, "note", needs=("messages",), revision=2)
def plain_messages(accord: Accord) -> Observations:
    """Messages name participants without an @, and prompts hold no tool names, raw ids or JSON.

    Why: An @handle can start an extra run of that participant.
    Example: "Waiting for @rex to sign."
    Fix: Use the plain name, and link to the resolution.
    """
    run = accord.run
    handles = {actor.id for actor in run.header.actors} - accord.users
    messages = [(m, m.text) for m in run.of(Message) if m.actor not in accord.users and not m.failed]
    prompts = [
        (r, ask.prompt) for r in run.of(Request) for ask in r.asks if ask.prompt and r.via == "request"
    ]
    said: list[tuple[Message | Request, Text]] = [*messages, *prompts]
    for event, text in said or not_applicable():
        yield Satisfied(event)
        if not isinstance(text, str):
            yield hidden(None)
            continue
        if "@" in text and handles.intersection(_HANDLE.findall(text.casefold())):
            yield Broken(f"{event.actor} used an @handle", event)
        if isinstance(event, Request):
            plain = _LINK_TARGET.sub("", text)
            yield from (
                Broken(f"a prompt holds {what}", event)
                for what, sign in _MACHINERY.items()
                if sign.search(plain)
            )
