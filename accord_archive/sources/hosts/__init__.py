"""The logs of the programs in which agents run: Claude Code, Codex and OpenCode."""

from collections.abc import Iterator, Sequence
from types import ModuleType

from accord_archive.model.errors import AccordError
from accord_archive.model.run import Run, stable_id
from accord_archive.sources.database import MAGIC
from accord_archive.sources.files import Input, Note
from accord_archive.sources.hosts import claude, codex, opencode

_HOSTS = (claude, codex, opencode)


def _host(file: Input, head: bytes) -> ModuleType | None:
    is_json = head.lstrip().startswith((b"{", b"[", b"Exporting", MAGIC))
    if not is_json and not file.filename.endswith(".jsonl"):
        return None
    if head.startswith(MAGIC):
        return opencode if opencode.recognises(file, head) else None
    found = next((host for host in _HOSTS if host.recognises(file, head)), None)
    if found is None and file.filename.endswith(".jsonl") and head.count(b"\n") < 3:
        longer = file.head(file.limits.line_bytes + len(head))  # a first line may be very long, or broken
        found = next((host for host in _HOSTS if host.recognises(file, longer)), None)
    return found


def recognises(file: Input, head: bytes) -> bool:
    return _host(file, head) is not None


def read(files: Sequence[Input], protocols: Sequence[str]) -> Iterator[Run | Note | AccordError]:
    from accord_archive.sources.hosts.council import council_runs
    from accord_archive.sources.hosts.counsel import counsel_runs
    from accord_archive.sources.hosts.decide import decide_runs
    from accord_archive.sources.hosts.folders import Folders

    hosts = {file.name: None if file.within else _host(file, file.head()) for file in files}
    folders = Folders([file for file in files if hosts[file.name] is None])
    runs: dict[str, Run] = {}
    for host in _HOSTS:
        for session in host.sessions([file for file in files if hosts[file.name] is host]):
            if isinstance(session, AccordError):
                yield session
                continue
            try:
                found = [
                    *decide_runs(session),
                    *counsel_runs(session, folders),
                    *council_runs(session, folders),
                ]
            except AccordError as error:
                yield error  # one damaged session does not hide the others
                continue
            for run in found:
                if run.id in runs and _are_unrelated(run, runs[run.id]):
                    own_id = stable_id(run.protocol, f"{run.id} {run.date}")
                    run.header = run.header.model_copy(update={"id": own_id})
                # A fork repeats a run under the same id. The copy that got furthest is kept.
                if run.id not in runs or _progress(run) > _progress(runs[run.id]):
                    runs[run.id] = run
    yield from folders.errors
    yield from folders.notes
    yield from sorted(runs.values(), key=lambda run: run.date.timestamp() if run.date else 0)
    yield from folders.rest()


def _progress(run: Run) -> int:
    return sum(event.type != "cut" for event in run.events)


def _are_unrelated(first: Run, second: Run) -> bool:
    """A run's id comes from its first call's, and some providers number their calls anew in each session."""
    texts = [
        {text for e in run.events if isinstance(text := vars(e).get("text"), str)} for run in (first, second)
    ]
    return first.date != second.date and 2 * len(texts[0] & texts[1]) < min(map(len, texts))
