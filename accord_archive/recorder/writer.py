"""Appends steps to a run log. A step that can only be a typing error is refused; a breach is recorded."""

import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

from pydantic_core import PydanticSerializationError

from accord_archive import runlog
from accord_archive.model.base import LogLine, shown, suggestion, timestamp
from accord_archive.model.charter import Charter
from accord_archive.model.errors import AccordError
from accord_archive.model.events import Event
from accord_archive.model.events.asking import Arrival, Prompt
from accord_archive.model.events.common import Correction
from accord_archive.model.events.drafting import Draft, Version
from accord_archive.model.header import FORMAT, RECORDER
from accord_archive.model.limits import Limits
from accord_archive.model.references import actors_in, references_in
from accord_archive.model.run import Run
from accord_archive.overview.links import VERBS
from accord_archive.protocols import NAMES, protocol_named, protocol_of
from accord_archive.recorder.advice import new_findings, warnings_of
from accord_archive.recorder.log import Log, records_in
from accord_archive.recorder.shorthands import ReadText, expand_step
from accord_archive.rules.results import Advice
from accord_archive.signatures.judging import RULE, judge
from accord_archive.system.locking import locked
from accord_archive.system.saving import save_file

HEADER_KEYS = ("id", "question", "date", "charter", "rules_unknown", "predates", *VERBS)
"""The header keys that a caller may set. The recorder sets the others, since it vouches for them."""

_SUMMARY_STEPS = ("tally", "resolution", "consensus", "claim", "ruling", "result", "correction")
"""The steps that may depend on any earlier event, so they are checked against the whole log."""


@dataclass(frozen=True)
class Recorded:
    id: str
    advice: list[Advice] = field(default_factory=list)
    """What is wrong with the step. It was recorded all the same."""


class RefusedStepError(AccordError):
    def __init__(self, cause: str, log: Path, number: int) -> None:
        """`number` is the step's index in its batch, from 0."""
        super().__init__(cause, log)
        self.number = number
        self.reason = cause.removeprefix("nothing was recorded: ")
        """The cause, for a caller whose own message says that nothing was recorded."""


def _encoded(records: Sequence[LogLine], path: Path) -> bytes:
    try:
        return runlog.to_bytes(records)
    except PydanticSerializationError:
        raise AccordError("a text holds bytes that are not UTF-8, so nothing was recorded", path) from None


def new_id(protocol: str) -> str:
    return f"{protocol}-{secrets.token_hex(6)}"


def start_log(
    path: Path, protocol: str, title: str, actors: Sequence[Mapping[str, str]], header: Mapping[str, Any]
) -> None:
    """Creates a run log with its header. A link to earlier runs, such as `amends`, may be a list."""
    if unknown := header.keys() - {*HEADER_KEYS}:
        given = f'the header cannot be given "{min(unknown)}"{suggestion(min(unknown), HEADER_KEYS)}'
        raise AccordError(f"{given}; it takes {', '.join(HEADER_KEYS)}", path)
    lists = {key: own for key in VERBS if isinstance(own := header.get(key), list | tuple)}
    fields: dict[str, Any] = {
        "id": new_id(protocol),
        **header,
        **{key: ", ".join(map(str, own)) or None for key, own in lists.items()},
        "format": FORMAT,
        "protocol": protocol,
        "title": title,
        "actors": [dict(actor) for actor in actors],
        "records": list(protocol_named(protocol).recorder_keeps) if protocol in NAMES else [],
        "tool": RECORDER,
    }
    run = Run(runlog.parse_header(fields, str(path), None), [], str(path))
    ids = [actor.id for actor in run.header.actors]
    if twice := next((each for each in ids if ids.count(each) > 1), None):
        raise AccordError(f"two actors are called {twice}; give each a name of its own", path)
    runlog.refuse_impossible_charter(run)
    line = _encoded(runlog.to_records(run), path)
    try:
        save_file(path, line, only_new=True)
    except FileExistsError:
        cause = "this log has been started already; go on recording to it, or name another file"
        raise AccordError(cause, path) from None
    except OSError as error:
        raise AccordError.from_os(error, path) from None


def _cited(event: Event) -> list[str]:
    return [*references_in(event), *(entry.draft for entry in getattr(event, "manifest", None) or ())]


def _refuse_a_correction_that_breaks(before: Run, after: Run) -> None:
    old = after.slips[-1].old.id
    others = (each for each in after.steps if not isinstance(each, Correction))
    if after.get(old, Event) is None and (needing := next((e for e in others if old in _cited(e)), None)):
        raise AccordError(f"{needing.id} refers to {old}; correct that first")
    good = (
        {each.step.id for each in judge(before) if each.standing != "invalid"} if before.signed_steps else ()
    )
    for each in judge(after) if good else ():
        if each.step.id in good and each.standing == "invalid":
            cause = f"{each.name} is signed on {old} as it is; publish a new version or ballot instead"
            raise AccordError(cause)


def _signature_warnings(run: Run) -> list[Advice]:
    """Returns warnings about the last step's signature. A bad one is refused: it could not be fixed."""
    if not getattr(run.events[-1], "signed", None):
        return []
    judged = judge(run)[-1]
    if judged.standing in ("invalid", "recorded"):
        raise AccordError(f"nothing was recorded: {judged.name} {judged.why}", run.source)
    is_doubted = judged.why and run.header.actor_keys is not None
    return [Advice(RULE, "warning", f"{judged.name} {judged.why}.")] if is_doubted else []


@dataclass(frozen=True)
class Writer:
    """Appends checked steps to one run log. Any number of processes may write to it at once.

    In a long log, a step is first checked against the latest events. If that shows anything wrong, the whole
    log decides. So no advice is false, but a fault that only an old event shows may wait for `status`.
    """

    path: Path
    impose_settings: Callable[[Run], None]
    """Gives a run the charter and the signers' keys that `check` would use."""
    read_text: ReadText
    limits: Limits

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            with locked(self.path):
                yield
        except OSError as error:
            raise AccordError.from_os(error, self.path) from None

    def _with_settings(self, run: Run) -> Run:
        self.impose_settings(run)
        return run

    def _run_of(self, log: Log, events: Sequence[Event]) -> Run:
        return self._with_settings(Run(log.header.model_copy(), events, str(self.path)))

    def _event(
        self, log: Log, record: LogLine, *, replaces: bool = False, is_observed: bool = False
    ) -> Event:
        if "basis" in record:
            raise AccordError('"basis" cannot be given: what is recorded is declared')
        free = next(name for n in count(len(log.events) + 1) if (name := f"e{n}") not in log.places)
        own = {} if replaces else {"id": free, "at": timestamp(datetime.now(UTC))}
        own |= {"basis": "observed"} if is_observed else {}
        event = runlog.parse_event({**own, **record}, str(self.path), None)
        if isinstance(event, Prompt | Arrival) and not is_observed:
            raise AccordError(f"only the library's `ask` records a step of the type {event.type}")
        if event.cite is not None:
            raise AccordError('"cite" cannot be given: only a reading cites documents')
        known = [actor.id for actor in log.header.actors]
        if stranger := next((actor for actor in actors_in(event) if actor not in (*known, "user")), None):
            raise AccordError(f"{stranger} is not one of this run's actors{suggestion(stranger, known)}")
        if lost := next((name for name in _cited(event) if not log.current_event(name)), None):
            raise AccordError(f"no event has the id {lost}")
        if not replaces and event.id in log.places:
            raise AccordError(f"an event with the id {event.id} is recorded already")
        for entry in event.manifest or () if isinstance(event, Version) else ():
            if entry.digest is None and isinstance(draft := log.current_event(entry.draft), Draft):
                entry.digest = sha256(shown(draft.text).encode()).hexdigest()
        return event

    def _warnings(self, log: Log) -> list[Advice]:
        """Returns the warnings about the log's last event."""
        is_plain = log.events[-1].type not in (*_SUMMARY_STEPS, "convening")
        if is_plain and (recent := log.recent_events(1)):
            found = warnings_of(self._run_of(log, recent))
            if log.warned.issuperset(each.message for each in found):
                return found
        run = self._with_settings(log.whole())
        runlog.refuse_impossible_charter(run)
        found = [*_signature_warnings(run), *warnings_of(run)]
        log.warned.update(each.message for each in found)
        return found

    def _add_step(self, log: Log, step: LogLine, is_observed: bool) -> Iterator[tuple[Event, Recorded]]:
        """Adds one step to the log in memory, and yields each event that it expands to."""
        size = len(log.events)
        records = expand_step(log, lambda: self._with_settings(log.whole()), step, self.read_text)
        is_a_correction = records[0].get("type") == "correction"
        for number, record in enumerate(records):
            event = self._event(
                log, record, replaces=is_a_correction and number == 1, is_observed=is_observed
            )
            log.add(event)
            yield event, Recorded(event.id, self._warnings(log))
        if is_a_correction:
            _refuse_a_correction_that_breaks(*(self._with_settings(log.whole(each)) for each in (size, None)))

    def _findings(self, log: Log, new: int) -> list[tuple[int, Advice]]:
        """Returns the findings that the last `new` events cause, each with its event's index among them."""
        sums_up = any(each.type in _SUMMARY_STEPS for each in log.events[-new:])
        recent = None if sums_up else log.recent_events(new)
        if recent and not any(new_findings(self._run_of(log, recent[:-new]), self._run_of(log, recent))):
            return []
        size = len(log.events) - new
        found = new_findings(self._with_settings(log.whole(size)), self._with_settings(log.whole()))
        return [(max(line - 2 - size, -1), advice) for line, advice in found]

    def _refuse_oversized_log(self, data: bytes, events: int) -> None:
        sizes = {
            "line_bytes": max(map(len, data.splitlines(keepends=True)), default=0),
            "file_bytes": self.path.stat().st_size + len(data),
            "events": events,
        }
        for name, size in sizes.items():
            if size > (limit := getattr(self.limits, name)):
                cause = f"nothing was recorded: the log would be over the limit of {limit:,} for {name}"
                raise AccordError(f"{cause}, and could not be checked", self.path)

    def add_all(self, steps: Sequence[LogLine], *, is_observed: bool = False) -> list[tuple[Event, Recorded]]:
        """Records all of the steps, or none. Set `is_observed` only if this program saw them happen."""
        with self._locked():
            log, taken = Log.for_writing(self.path), list[tuple[Event, Recorded]]()
            for number, step in enumerate(steps):
                try:
                    taken += self._add_step(log, step, is_observed)
                except AccordError as error:
                    raise RefusedStepError(error.cause, self.path, number) from None
            data = _encoded([runlog.event_record(event) for event, _ in taken], self.path)
            self._refuse_oversized_log(data, len(log.events))
            log.write(data)
            for number, advice in self._findings(log, len(taken)) if taken else ():
                taken[number][1].advice.append(advice)
        return taken

    def run(self, *steps: LogLine) -> Run:
        """Returns the run as recorded, with `steps` added in memory only."""
        with self._locked():
            log = Log(self.path, repair=False)
        try:
            for step in steps:
                log.add(self._event(log, expand_step(log, log.whole, step, None)[0]))
        except AccordError as error:
            raise AccordError(error.cause, self.path) from None
        return self._with_settings(log.whole())

    def needs(self) -> list[str]:
        """Returns what the protocol still needs. The list is empty once the run is complete."""
        run = self.run()
        protocol = protocol_of(run)
        return list(protocol.needs(protocol.state(run)))

    def own_charter(self) -> Charter | None:
        """Returns the charter in the log's header, even if one from the settings replaces it."""
        line, header = records_in(self.path, repair=False)[0]
        return runlog.parse_header(header, str(self.path), line).charter
