"""Turns files into runs. A format is recognised by its content.

A source is a module with `recognises(file, head)` and `read(files, protocols)`.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from pydantic import ValidationError

from accord_archive.model.errors import AccordError, InternalError
from accord_archive.model.limits import Limits
from accord_archive.model.run import Run
from accord_archive.sources.files import Input, Note
from accord_archive.sources.jsonfiles import is_wrapped_json
from accord_archive.sources.walk import walk

# In the order in which they are tried. Each is imported only when those before it have declined.
SOURCES = ("runlog", "accordagents", "journal", "hosts", "documents")

UNKNOWN_FORMAT = (
    "not a format that this program reads: a run log, an AccordAgents database, an AgentCouncil journal, "
    "a Claude Code, Codex or OpenCode log, or the Markdown of a council, counsel or decide run"
)


@cache
def _source(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name}")


@dataclass(frozen=True)
class Job:
    """Files that are read together, apart from all others."""

    source: str
    files: Sequence[Input]

    def read(self, protocols: Sequence[str] = ()) -> Iterator[Run | Note | AccordError]:
        first = self.files[0]
        try:
            for found in _source(self.source).read(self.files, protocols):
                if isinstance(found, Run):
                    first.limits.enforce("events", len(found.events), found.source)
                yield found
        except AccordError as error:
            yield error
        except ValidationError as error:
            field = ".".join(map(str, error.errors()[0]["loc"][:1]))
            yield AccordError(f'its value for "{field}" is outside what a run log can hold', first.name)
        except MemoryError:
            yield AccordError("there is not enough memory to read it", first.name)
        except Exception as error:
            yield InternalError.of(error, first.name)


@dataclass
class Plan:
    jobs: list[Job] = field(default_factory=list)
    errors: list[AccordError] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    skipped: int = 0

    def skip(self, file: Input) -> None:
        if not file.named:
            self.skipped += 1
        elif is_wrapped_json(head := file.head()):
            self.errors.append(
                AccordError("JSON cannot follow a code fence or a comment; remove that line", file.name, 1)
            )
        else:
            self.errors.append(AccordError(UNKNOWN_FORMAT if head else "the file is empty", file.name))


def _recognised(file: Input) -> str | None:
    head = file.head()
    return next((name for name in SOURCES if _source(name).recognises(file, head)), None)


def plan(paths: Sequence[Path], limits: Limits, cleanup: ExitStack) -> Plan:
    """Sort the files under `paths` into jobs. `cleanup` must outlive them."""
    result = Plan()
    together: dict[str, list[Input]] = {"hosts": [], "documents": []}
    for found in walk(paths, limits, cleanup):
        if isinstance(found, Note):
            result.notes.append(found)
            continue
        try:
            if isinstance(found, AccordError):
                raise found
            source = _recognised(found)
        except AccordError as error:
            result.errors.append(error)
            continue
        if source is None:
            result.skip(found)
        elif source in together:
            together[source].append(found)
        else:
            result.jobs.append(Job(source, [found]))
    _plan_documents(result, together["documents"], together["hosts"])
    return result


def _plan_documents(result: Plan, documents: list[Input], logs: list[Input]) -> None:
    """A run's documents are read as one, and with any host log, which may be of the same run."""
    bundles: list[list[Input]] = _source("documents").bundles(documents, result.errors) if documents else []
    bundled = [file for bundle in bundles for file in bundle]
    accounted = {file.name for file in bundled} | {error.path for error in result.errors}
    for file in documents:
        if file.name not in accounted:
            result.skip(file)
    if logs:
        result.jobs.append(Job("hosts", [*logs, *bundled]))
    else:
        result.jobs += [Job("documents", bundle) for bundle in bundles]
