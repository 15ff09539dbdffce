"""Rules about the form of an accord's messages and operations."""

from accord_archive.model.base import Text
from accord_archive.model.events.asking import Request
from accord_archive.model.events.common import Message
from accord_archive.protocols.accord.events import Operation
from accord_archive.protocols.accord.state import Accord
from accord_archive.protocols.accord.wording import handles_in, machinery_in
from accord_archive.rules.results import Invariant
from accord_archive.rules.rule import Broken, Observations, Satisfied, hidden, not_applicable, rule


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
        if handles.intersection(handles_in(text)):
            yield Broken(f"{event.actor} used an @handle", event)
        if isinstance(event, Request):
            yield from (Broken(f"a prompt holds {what}", event) for what in machinery_in(text))
