"""Appends to a run log while the run goes on."""

import os
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import Any

from accord_archive import runlog
from accord_archive.locking import locked
from accord_archive.model import jsonio
from accord_archive.model.base import shown, suggestion, timestamp
from accord_archive.model.errors import AccordError
from accord_archive.model.events import Event
from accord_archive.model.events.drafting import Draft, Version
from accord_archive.model.header import FORMAT
from accord_archive.model.references import actors_in, references_in
from accord_archive.model.run import Run
from accord_archive.protocols import NAMES, protocol_named, protocol_of
from accord_archive.recorder.advice import advice_on
from accord_archive.rules.results import Advice
from accord_archive.signatures.judging import RULE, judge
from accord_archive.signatures.signers import Keyring

_TORN = {"type": "cut", "sign": "torn-line", "basis": "observed"}


@dataclass(frozen=True)
class Recorded:
    id: str
    advice: list[Advice]
    """What is wrong with the step. It was recorded all the same."""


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
        self._keyring = Keyring()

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
            "tool": "accord-archive record",
        }
        run = Run(runlog.parse_header(fields, str(path), None), [], str(path))
        run.header.charter_from = None
        run.header.actor_keys, run.header.require_signatures = None, False
        runlog.refuse_impossible_charter(run)
        line = runlog.to_bytes(runlog.to_records(run))
        try:
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            with Path(path).open("xb") as file:
                file.write(line)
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
        stated = run.header.format
        self._keyring.impose(run)
        run.header.format = stated
        return run

    def _with(self, run: Run, event: Event) -> Run:
        after = Run(run.header.model_copy(), [*run.events, event], run.source)
        self._keyring.impose(after)
        return after

    def _event(self, run: Run, record: dict[str, Any]) -> Event:
        """A slip of the pen is refused, since a log cannot be corrected. A breach is not a slip."""
        path = str(self.path)
        if "basis" in record:
            raise AccordError('"basis" cannot be given: what is recorded is declared', path)
        event = runlog.parse_event(
            {"id": f"e{len(run.events) + 1}", "at": timestamp(datetime.now(UTC)), **record}, path, None
        )
        runlog.hold_to_format(runlog.event_record(event), run.header.format, path, None)
        if event.cite is not None:
            raise AccordError('"cite" cannot be given: only a reading cites documents', path)
        known = [actor.id for actor in run.header.actors]
        if stranger := next((actor for actor in actors_in(event) if actor not in (*known, "user")), None):
            raise AccordError(
                f"{stranger} is not one of this run's actors{suggestion(stranger, known)}", path
            )
        cited = [*references_in(event), *(entry.draft for entry in getattr(event, "manifest", None) or ())]
        if lost := next((name for name in cited if not run.get(name, Event)), None):
            raise AccordError(f"no event has the id {lost}", path)
        if run.get(event.id, Event):
            raise AccordError(f"an event with the id {event.id} is recorded already", path)
        for entry in event.manifest or () if isinstance(event, Version) else ():
            if entry.digest is None and (draft := run.get(entry.draft, Draft)):
                entry.digest = sha256(shown(draft.text).encode()).hexdigest()
        return event

    def add(self, type: str, /, **fields: Any) -> Recorded:
        """Append one event, with the fields that the run log's schema gives its type."""
        try:
            with locked(self.path):
                before = self._run(mend=True)
                event = self._event(before, {**fields, "type": type})
                after = self._with(before, event)
                doubts = _doubts_of_signature(after)
                runlog.refuse_impossible_charter(after)
                _append(self.path, runlog.to_bytes([runlog.event_record(event)]))
        except OSError as error:
            raise AccordError.from_os(error, self.path) from None
        return Recorded(event.id, [*doubts, *advice_on(before, after)])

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


def recorder_with(path: Path, keyring: Keyring) -> Recorder:
    recorder = Recorder(path)
    recorder._keyring = keyring
    return recorder


def as_if_added(recorder: Recorder, step: Mapping[str, Any]) -> Run:
    """The run with one more step. Nothing is recorded."""
    run = current_run(recorder)
    return recorder._with(run, recorder._event(run, dict(step)))
