"""Each event as a transcript tells it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from accord_archive.model.base import Text, timestamp
from accord_archive.model.events import Event
from accord_archive.model.events.accord import Request
from accord_archive.model.events.common import Disposition, Message
from accord_archive.model.events.council import Round
from accord_archive.model.events.counsel import Proposal, Ruling
from accord_archive.publish.view import RunView
from accord_archive.rules.council.recount import in_figures
from accord_archive.rules.rule import names

_FOLD_OVER = 1500
_ALWAYS_FOLDED = ("launch", "dossier")

_TOLD: dict[str, Callable[[Any], str]] = {
    "message": lambda e: "has yet to answer" if e.awaited else "failed to answer" if e.failed else "",
    "tool": lambda e: f"called {e.name}",
    "read": lambda e: f"read {e.of}",
    "item": lambda e: (
        f"Item {e.item}"
        + (f", with the options {names(option.id for option in e.options)}" if e.options else "")
    ),
    "claim": lambda e: f"reported the outcome as {e.outcome}",
    "disposition": lambda e: (
        f"A concern{f' of {e.raised_by}' if e.raised_by else ''} was "
        f"{({'user': 'settled by the user', None: 'ruled on'}).get(e.decision, e.decision)}"
    ),
    "dissent": lambda e: ("dissented" if e.actor else "Dissent") + (f" ({e.fate})" if e.fate else ""),
    "document": lambda e: (
        names(kind.replace("-", " ") for kind in e.kinds).capitalize()
        + (f", following item {e.item}" if e.item else "")
    ),
    "account": lambda e: (
        f"is credited by a document with this {e.subject}{f': {e.value}' if e.value else ''}"
    ),
    "cut": lambda e: f"Part of the source is missing ({e.sign.replace('-', ' ')})",
    "unread": lambda e: f"Not read: {e.hint}",
    "aside": lambda e: "The reader set a passage aside",
    "breach": lambda e: f"A finding carried over from a withheld text: {e.message}",
    "selection": lambda e: (
        f"The user chose {names(e.participants)}"
        if e.participants is not None
        else "The user spoke of the participants"
    ),
    "choice": lambda e: "put a choice to the user",
    "answer": lambda e: "The user declined to choose" if e.declined else "The user answered",
    "collection": lambda e: "opened the collection of drafts",
    "roster": lambda e: (
        f"Drafts were required of {names(e.authors)}"
        if e.authors is not None
        else "A roster of authors was set"
    ),
    "draft": lambda e: "froze a blind draft" if e.frozen else "saved a draft",
    "draft-edit": lambda e: "A frozen draft was changed",
    "withdrawal": lambda e: "A draft was withdrawn",
    "operation": lambda e: "took a step under a retry key",
    "version": lambda e: f"published version {e.number}",
    "signers": lambda e: f"The required signers became {names(e.signers)}",
    "signature": lambda e: f"approved version {e.version}",
    "objection": lambda e: f"objected to version {e.version}",
    "request": lambda e: f"asked {names(ask.target for ask in e.asks)}",
    "approval": lambda e: f"The user {'allowed' if e.granted else 'refused'} the request",
    "attribution": lambda e: f"reported that {e.about} had {e.what}",
    "departure": lambda e: "left the chat",
    "convening": lambda e: (
        f"The voting seats are {names(e.seats)}"
        + (f"; {names(e.advisers)} may only propose" if e.advisers else "")
    ),
    "round": lambda e: f"Round {e.round} began",
    "dossier": lambda e: (
        f"The dossier for round {e.round} went to {names(e.to) if e.to is not None else 'every seat'}"
    ),
    "elimination": lambda e: f"Option {e.option} was eliminated",
    "ballot": lambda e: (
        f"A {'ballot' if e.kind == 'vote' else e.kind} was opened"
        + (f" on item {e.item}" if e.item else "")
        + (", and declared void" if e.void else "")
    ),
    "vote": lambda e: (
        f"voted for {e.option}" if e.option else "abstained" if e.abstains else "named no option"
    ),
    "tally": lambda e: (
        "The tally was stated as "
        f"{in_figures(e.counts) if e.counts is not None else '-'.join(map(str, e.ranks or ()))}"
        + (f", with {e.abstentions} abstaining" if e.abstentions else "")
    ),
    "exclusion": lambda e: "had a vote noted as invalid",
    "resolution": lambda e: (
        f"Resolved{f': {e.option}' if e.option else ''}" + (f", by the {e.by}" if e.by != "vote" else "")
    ),
    "consensus": lambda e: f"The vote was called {'unanimous' if e.word == 'unanimous' else 'a consensus'}",
    "proposal": lambda e: f"wrote proposal v{e.number}" if e.actor else f"Proposal v{e.number}",
    "launch": lambda e: (
        ("failed to start" if e.failed else "was started") + (f" on {e.model}" if e.model else "")
    ),
    "review": lambda e: (
        f"reported: {(e.verdict or 'no verdict').replace('ship-', 'ship ').replace('with-', 'with ').upper()}"
    ),
    "ruling": lambda e: f"ruled: {e.status or 'no status'}",
    "backend": lambda e: f"The evaluator's workspace access is {e.access or 'unknown'}",
    "inquiry": lambda e: f"asked for {'the ' + e.asks if e.asks != 'other' else 'more'}",
    "opinion": lambda e: "gave an assessment of its own",
    "synthesis": lambda e: "gave the synthesis",
    "result": lambda e: f"showed the result as {e.decision.outcome or 'unclear'}",
}


class Passage(NamedTuple):
    label: str
    html: Markup
    folded: bool
    text_id: str


class Told(NamedTuple):
    event: Event
    anchor: str
    line: int
    actor: str | None
    what: str
    when: str
    basis: str | None
    """Only if it is not the run's own."""
    passages: list[Passage]
    heading: str | None
    reply_to: str | None
    """The address of what it answers."""


def telling(event: Event) -> str:
    return _TOLD[event.type](event)


def _texts(event: Event) -> Iterator[tuple[str, str, Text | None]]:
    """Label, field and text."""
    if isinstance(event, Request):
        yield from ((f"To {ask.target}", f"asks.{n}.prompt", ask.prompt) for n, ask in enumerate(event.asks))
    elif isinstance(event, Disposition):
        yield from (
            (field.capitalize(), field, getattr(event, field)) for field in ("concern", "reason", "impact")
        )
    else:
        yield from (
            (label, field, event.__dict__.get(field))
            for label, field in (
                ("", "title"),
                ("", "text"),
                ("Prompt", "prompt"),
                ("Note", "note"),
                ("Reason", "reason"),
                ("In the reader's words", "why"),
                ("Motion", "motion"),
                ("Threshold", "threshold"),
                ("Write-in", "write_in"),
            )
        )
        conditions = enumerate(event.__dict__.get("conditions", ()))
        yield from (("Condition", f"conditions.{n}", text) for n, text in conditions)


def _heading(event: Event) -> str | None:
    if isinstance(event, Round):
        return f"Round {event.round}" + (f": {event.stage.replace('-', ' ')}" if event.stage else "")
    return (
        f"Round {event.number}"
        if isinstance(event, Proposal)
        else "The record"
        if isinstance(event, Ruling)
        else None
    )


def _is_folded(event: Event, text: Text) -> bool:
    if not isinstance(text, str) or event.type == "document":
        return False
    return len(text) > _FOLD_OVER or event.type in _ALWAYS_FOLDED


def narrate(view: RunView, events: Sequence[Event]) -> Iterator[Told]:
    run = view.run
    for event in events:
        passages = [
            Passage(label, view.html(text), _is_folded(event, text), f"{event.id}.{field}")
            for label, field, text in _texts(event)
            if text
        ]
        parent = run.get(event.reply_to, Event) if isinstance(event, Message) else None
        yield Told(
            event,
            view.anchor(event),
            run.line(event),
            event.__dict__.get("actor"),
            telling(event),
            timestamp(event.at)[:19].replace("T", " ") if event.at else "",
            "interpreted"
            if event.cite and event.basis
            else event.basis
            if event.basis != run.header.basis
            else None,
            passages,
            _heading(event),
            view.link(parent) if parent else None,
        )
