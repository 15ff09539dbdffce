"""Orders events and builds the header, for both accords and lone requests."""

from collections.abc import Iterable, Sequence

from accord_archive.model.events import Event
from accord_archive.model.header import FORMAT, Evidence, Header, ProtocolName
from accord_archive.model.references import actors_in
from accord_archive.model.run import Run
from accord_archive.sources.accordagents.turns import Turns


def in_order(events: Iterable[Event]) -> list[Event]:
    return sorted(events, key=lambda event: event.at.timestamp() if event.at else 0)


def assemble(
    turns: Turns,
    events: Sequence[Event],
    *,
    run_id: str,
    protocol: ProtocolName,
    title: str,
    question: str | None,
    facilitator: str,
    selected: Sequence[str],
    records: Sequence[Evidence] = (),
) -> Run:
    others = [*turns.asked, *(actor for event in events for actor in actors_in(event))]
    own_turns = [m for m in turns.spoken if m.is_turn and turns.members.author(m) == facilitator]
    tools: list[Evidence] = ["tools"] if any(message.activity for message in own_turns) else []
    header = Header(
        format=FORMAT,
        id=run_id,
        protocol=protocol,
        title=title,
        question=question,
        actors=turns.members.actors(facilitator, selected, others),
        records=["order", "messages", "requests", *tools, *records],
        basis="observed",
        tool="AccordAgents",
    )
    return Run(header, events, turns.chat.path)
