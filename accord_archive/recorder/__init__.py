"""Appends to a run log while the run goes on."""

import os
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256
from itertools import count
from os import PathLike
from pathlib import Path
from typing import Any, cast

from pydantic_core import PydanticSerializationError

from accord_archive import runlog
from accord_archive.locking import locked
from accord_archive.model import jsonio
from accord_archive.model.base import LogLine, shown, suggestion, timestamp
from accord_archive.model.charter import Charter
from accord_archive.model.errors import AccordError
from accord_archive.model.events import Event
from accord_archive.model.events.common import Correction
from accord_archive.model.events.drafting import Draft, Version
from accord_archive.model.header import FORMAT, RECORDER
from accord_archive.model.limits import Limits
from accord_archive.model.references import actors_in, references_in
from accord_archive.model.run import Run
from accord_archive.protocols import NAMES, protocol_named, protocol_of
from accord_archive.recorder.advice import new_findings, warnings_of
from accord_archive.recorder.shorthands import ReadText, as_given, in_full
from accord_archive.rules.results import Advice
from accord_archive.saving import save_file
from accord_archive.signatures.judging import RULE, judge
from accord_archive.signatures.signers import Keyring

_TORN = {"type": "cut", "sign": "torn-line", "basis": "observed"}


@dataclass(frozen=True)
class Recorded:
    id: str
    advice: list[Advice]
    """What is wrong with the step. It was recorded all the same."""


def _encoded(records: Sequence[LogLine], path: str | PathLike[str]) -> bytes:
    try:
        return runlog.to_bytes(records)
    except PydanticSerializationError:
        raise AccordError("a text holds bytes that are not UTF-8, so nothing was recorded", path) from None


def _append(path: Path, data: bytes) -> None:
    with path.open("ab", buffering=0) as file:
        size = file.tell()
        try:
            while data:
                data = data[file.write(data) :]
            os.fsync(file.fileno())
        except OSError:
            file.truncate(size)  # a full disk must not leave half a line
            raise


class RefusedStepError(AccordError):
    def __init__(self, cause: str, log: Path, number: int) -> None:
        """`number` is the step's place in its batch, from 0."""
        super().__init__(cause, log)
        self.number = number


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
    for each in (
        each for each in (judge(after) if good else ()) if each.step.id in good and each.standing == "invalid"
    ):
        raise AccordError(f"{each.name} is signed on {old} as it is; publish a new version or ballot instead")


def _doubts_of_signature(run: Run) -> list[Advice]:
    """Of the last step. One that does not hold is refused, since it would stay an error for good."""
    if not getattr(run.events[-1], "signed", None):
        return []
    judged = judge(run)[-1]
    if judged.standing in ("invalid", "recorded"):
        raise AccordError(f"nothing was recorded: {judged.name} {judged.why}", run.source)
    is_doubted = judged.why and run.header.actor_keys is not None
    return [Advice(RULE, "warning", f"{judged.name} {judged.why}.")] if is_doubted else []


class Recorder:
    """Any number of processes may record to one log at once. All that it records counts as declared."""

    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = Path(path)
        self._keyring, self._read_text = Keyring(), cast(ReadText, as_given)
        self._limits = Limits()
        self._impose_charter: Callable[[Run], None] = lambda run: None

    @classmethod
    def start(
        cls,
        path: str | PathLike[str],
        *,
        protocol: str,
        title: str,
        actors: Sequence[Mapping[str, str]],
        **header: Any,
    ) -> "Recorder":
        """Begin a new log. `header` may give `id`, `question`, `charter`, and links such as `amends`."""
        fields: dict[str, Any] = {
            "id": f"{protocol}-{secrets.token_hex(6)}",
            **header,
            "format": FORMAT,
            "protocol": protocol,
            "title": title,
            "basis": "declared",
            "actors": [dict(actor) for actor in actors],
            "records": list(protocol_named(protocol).recorder_keeps) if protocol in NAMES else [],
            "tool": RECORDER,
        }
        run = Run(runlog.parse_header(fields, str(path), None), [], str(path))
        run.header.charter_from = None
        run.header.actor_keys, run.header.require_signatures = None, False
        runlog.refuse_impossible_charter(run)
        line = _encoded(runlog.to_records(run), path)
        try:
            save_file(Path(path), line, only_new=True)
        except FileExistsError:
            raise AccordError(
                "this log has been started already; go on recording to it, or name another file", path
            ) from None
        except OSError as error:
            raise AccordError.from_os(error, path) from None
        return cls(path)

    def _records(self, *, mend: bool) -> list[tuple[int, Any]]:
        data = self.path.read_bytes()
        *lines, tail = data.split(b"\n")
        try:
            whole = bool(tail.strip() and jsonio.loads(tail))
        except jsonio.JsonError:
            whole = False
        if tail.strip() and mend and not whole and lines:
            _append(self.path.with_name(f"{self.path.name}.torn"), tail + b"\n")
            os.truncate(self.path, len(data) - len(tail))
        if tail.strip():
            lines.append(tail if whole or not lines else jsonio.dumps(_TORN).encode())
            if mend and (whole or len(lines) > 1):
                _append(self.path, b"\n" if whole else lines[-1] + b"\n")
        records = []
        for number, line in enumerate(lines, 1):
            try:
                records += [(number, jsonio.loads(line))] if line.strip() else []
            except jsonio.JsonError as error:
                raise AccordError(str(error), self.path, number) from None
        return records

    def _run(self, *, mend: bool = False) -> Run:
        run = runlog.parse(self._records(mend=mend), str(self.path))
        protocol_of(run).read_labels(run)
        return self._as_checked(run)

    def _as_checked(self, run: Run) -> Run:
        stated = run.header.format
        self._impose_charter(run)
        self._keyring.impose(run)
        run.header.format = stated
        return run

    def _with(self, run: Run, event: Event) -> Run:
        return self._as_checked(Run(run.header.model_copy(), [*run.events, event], run.source))

    def _event(self, run: Run, record: LogLine, *, replaces: bool = False) -> Event:
        """What can only be a slip of the pen is refused. A breach is not a slip."""
        if "basis" in record:
            raise AccordError('"basis" cannot be given: what is recorded is declared')
        taken = {each.id for each in run.events}
        free = next(name for n in count(len(run.events) + 1) if (name := f"e{n}") not in taken)
        own = {} if replaces else {"id": free, "at": timestamp(datetime.now(UTC))}
        event = runlog.parse_event({**own, **record}, str(self.path), None)
        runlog.hold_to_format(runlog.event_record(event), run.header.format, str(self.path), None)
        if event.cite is not None:
            raise AccordError('"cite" cannot be given: only a reading cites documents')
        known = [actor.id for actor in run.header.actors]
        if stranger := next((actor for actor in actors_in(event) if actor not in (*known, "user")), None):
            raise AccordError(f"{stranger} is not one of this run's actors{suggestion(stranger, known)}")
        if lost := next((name for name in _cited(event) if not run.get(name, Event)), None):
            raise AccordError(f"no event has the id {lost}")
        if not replaces and event.id in taken:
            raise AccordError(f"an event with the id {event.id} is recorded already")
        for entry in event.manifest or () if isinstance(event, Version) else ():
            if entry.digest is None and (draft := run.get(entry.draft, Draft)):
                entry.digest = sha256(shown(draft.text).encode()).hexdigest()
        return event

    def _take(self, run: Run, step: LogLine) -> tuple[Run, list[Recorded]]:
        """The run with one more step, which may be several events."""
        records, before, taken = in_full(run, step, self._read_text), run, []
        for number, record in enumerate(records):
            replaces = number == 1 and records[0]["type"] == "correction"
            run = self._with(run, event := self._event(run, record, replaces=replaces))
            taken.append(Recorded(event.id, [*_doubts_of_signature(run), *warnings_of(run)]))
        runlog.refuse_impossible_charter(run)
        if len(run.slips) > len(before.slips):
            _refuse_a_correction_that_breaks(before, run)
        return run, taken

    def _refuse_what_check_would(self, data: bytes, events: int) -> None:
        sizes = {
            "line_bytes": max(map(len, data.splitlines(keepends=True)), default=0),
            "file_bytes": self.path.stat().st_size + len(data),
            "events": events,
        }
        for name, size in sizes.items():
            if size > (limit := getattr(self._limits, name)):
                cause = f"nothing was recorded: the log would be over the limit of {limit:,} for {name}"
                raise AccordError(f"{cause}, and could not be checked", self.path)

    def _add_all(self, steps: Sequence[LogLine]) -> list[tuple[Event, Recorded]]:
        with locked(self.path):
            before = after = self._run(mend=True)
            taken: list[Recorded] = []
            for number, step in enumerate(steps):
                try:
                    after, own = self._take(after, step)
                except AccordError as error:
                    raise RefusedStepError(error.cause, self.path, number) from None
                taken += own
            events = after.events[len(before.events) :]
            data = _encoded([*map(runlog.event_record, events)], self.path)
            self._refuse_what_check_would(data, len(after.events))
            _append(self.path, data)
        for line, advice in new_findings(before, after):
            number = line - 2 - len(before.events)
            taken[number if number >= 0 else -1].advice.append(advice)
        return list(zip(events, taken, strict=True))

    def add(self, type: str, /, **fields: Any) -> Recorded:
        """Append one event, with the fields that the run log's schema gives its type."""
        added = [recorded for _, recorded in add_all(self, [{**fields, "type": type}])]
        return Recorded(added[0].id, [advice for each in added for advice in each.advice])

    def status(self) -> list[str]:
        """What the protocol still needs. Empty once the run is complete."""
        run = current_run(self)
        protocol = protocol_of(run)
        return list(protocol.needs(protocol.state(run)))


def current_run(recorder: Recorder) -> Run:
    try:
        with locked(recorder.path):
            return recorder._run()
    except OSError as error:
        raise AccordError.from_os(error, recorder.path) from None


def recorder_with(
    path: Path, keyring: Keyring, read_text: ReadText, impose_charter: Callable[[Run], None], limits: Limits
) -> Recorder:
    recorder = Recorder(path)
    recorder._limits = limits
    recorder._keyring, recorder._read_text = keyring, read_text
    recorder._impose_charter = impose_charter
    return recorder


def add_all(recorder: Recorder, steps: Sequence[LogLine]) -> list[tuple[Event, Recorded]]:
    """All of them, or none."""
    try:
        return recorder._add_all(steps)
    except OSError as error:
        raise AccordError.from_os(error, recorder.path) from None


def own_charter(recorder: Recorder) -> Charter | None:
    """Gives the charter in the log's header, which one from the settings may replace."""
    line, header = recorder._records(mend=False)[0]
    return runlog.parse_header(header, str(recorder.path), line).charter


def as_if_added(recorder: Recorder, step: LogLine) -> Run:
    """The run with one more step. Nothing is recorded."""
    run = current_run(recorder)
    try:
        return recorder._with(run, recorder._event(run, in_full(run, step, as_given)[0]))
    except AccordError as error:
        raise AccordError(error.cause, recorder.path) from None
