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
    """How a protocol's documents are read.

    `reading.txt`, in the protocol's folder, tells a model. `readings.NAME.examine` checks what it writes.
    """

    events: tuple[str, ...]
    """The event types that a reading may have."""
    conveners: Mapping[str, Role]
    """The actors that a reading need not list."""


@dataclass(frozen=True, kw_only=True)
class Protocol(Generic[State]):
    state: Callable[[Run], State]
    """Builds the state that the protocol's rules, and the functions below, are given."""
    outcome: Callable[[State], Outcome]
    needs: Callable[[State], Iterable[str]]
    """Lists the steps that a run still needs."""
    story: Callable[[State], Story]
    recorder_keeps: tuple[Evidence, ...]
    """The evidence that a facilitator who follows the skill file records in full."""
    early_warnings: Callable[[State, Event], Iterable[Advice]] = lambda state, step: ()
    """Warns of a step that breaks no rule yet, but will once it is acted on."""
    notes: Callable[[State], Iterable[Note]] | None = None
    why_no_agreement: Callable[[State], str | None] = lambda state: None
    """Returns why an outcome in `agreed` is still not a go-ahead. It is called only if `notes` is set."""
    steps: tuple[str, ...] = ()
    """The kinds of event that a facilitator records, in their usual order."""
    ballot_of_exclusion: Callable[[State, str, Sequence[str] | None], str | None] | None = None
    """Returns the id of the ballot, among those given or all, that holds an actor's vote to exclude."""
    panel: Callable[[State], Mapping[str, Any]] | None = None
    """Returns the values for `panel.html`, in the protocol's folder."""
    reading: ReadingForm | None = None
    read_labels: Callable[[Run], None] = lambda run: None
    """Writes what the rules need from texts into the run before sealing, since texts can be erased."""
    charter_terms: Mapping[str, str] = field(default_factory=dict)
    """The terms of a charter that its runs are held to, each with the id of the rule that applies it."""
    needs_charter: bool = False
    """True if its rules come only from a charter, so a run may not replace a project's with its own."""
    includes: tuple[str, ...] = ()
    """Other protocols whose rules apply too."""
    agreed: tuple[str, ...] = ("approved", "resolved")
    """The outcomes that pass --require-outcome."""
    in_force: tuple[str, ...] = ("approved", "resolved")
    """The outcomes with which a decision takes effect."""
    is_collecting: Callable[[Run], bool] = lambda run: not run.of(Version)
    """Returns True while publishing one draft would end the blindness of the others."""
    not_checked: tuple[str, ...] = ()
    """The protocol's requirements that take judgement, so that no rule checks them."""
    outcome_labels: Mapping[str, str] = field(default_factory=dict)
    """Plain words for an outcome whose name does not speak for itself."""
