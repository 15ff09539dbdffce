"""All that the rest of the program knows of a protocol."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from accord_archive.model.events import Event
from accord_archive.model.events.drafting import Version
from accord_archive.model.header import Evidence, Role
from accord_archive.model.run import Run
from accord_archive.model.story import Story
from accord_archive.rules.results import Advice, Note, Outcome

State = TypeVar("State")


@dataclass(frozen=True)
class ReadingForm:
    """How its documents are read.

    `reading.txt`, in the protocol's folder, tells a model. `readings.NAME.examine` checks what it writes.
    """

    events: tuple[str, ...]
    """The types that a reading may have."""
    conveners: Mapping[str, Role]
    """The actors that a reading need not list."""


@dataclass(frozen=True, kw_only=True)
class Protocol(Generic[State]):
    state: Callable[[Run], State]
    """What its rules, and the functions below, are given."""
    outcome: Callable[[State], Outcome]
    needs: Callable[[State], Iterable[str]]
    """What a run still calls for."""
    story: Callable[[State], Story]
    recorder_keeps: tuple[Evidence, ...]
    """What a facilitator who follows the skill file records in full."""
    early_warnings: Callable[[State, Event], Iterable[Advice]] = lambda state, step: ()
    """Of a step that breaks no rule until it is acted on, when it will be too late."""
    notes: Callable[[State], Iterable[Note]] | None = None
    why_no_agreement: Callable[[State], str | None] = lambda state: None
    """Says why an outcome that is among `agreed` is no go-ahead all the same. It is asked beside `notes`."""
    steps: tuple[str, ...] = ()
    """The kinds of event that a facilitator records, in their usual order."""
    ballot_of_exclusion: Callable[[State, str, Sequence[str] | None], str | None] | None = None
    """The ballot, of those given or of all, on which an actor cast the vote that is to be excluded."""
    panel: Callable[[State], Mapping[str, Any]] | None = None
    """The values for `panel.html`, in the protocol's folder."""
    reading: ReadingForm | None = None
    read_labels: Callable[[Run], None] = lambda run: None
    """Spells out what its rules need, once, before a seal: a sealed label can be erased."""
    charter_terms: Mapping[str, str] = field(default_factory=dict)
    """The terms of a charter that its runs are held to, each with the id of the rule that applies it."""
    needs_charter: bool = False
    """It has no rules but a charter's, so under a project's charters it may not choose its own."""
    includes: tuple[str, ...] = ()
    """Other protocols whose rules apply too."""
    agreed: tuple[str, ...] = ("approved", "resolved")
    """The outcomes that pass --require-outcome."""
    in_force: tuple[str, ...] = ("approved", "resolved")
    """The outcomes with which a decision takes effect."""
    is_collecting: Callable[[Run], bool] = lambda run: not run.of(Version)
    """Whether publishing one draft would end the blindness of others."""
    not_checked: tuple[str, ...] = ()
    """What it asks for that takes judgement."""
    outcome_labels: Mapping[str, str] = field(default_factory=dict)
    """Plain words for an outcome whose name does not speak for itself."""
