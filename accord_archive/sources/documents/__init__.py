"""The Markdown that councils, boards, counsels and decide runs leave behind."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath

from accord_archive import runlog
from accord_archive.model.display import reading_hint
from accord_archive.model.errors import AccordError
from accord_archive.model.run import Run
from accord_archive.protocols import protocol_of
from accord_archive.sources.documents.bundling import Bundle, bundled
from accord_archive.sources.documents.page import Page, charter_of, declared
from accord_archive.sources.files import Input
from accord_archive.sources.jsonfiles import is_wrapped_json

SUFFIXES = (".md", ".markdown", ".mdown", ".mkd")


def recognises(file: Input, head: bytes) -> bool:
    """Whether it is Markdown at all. Only its neighbours can tell whether it is part of a run."""
    if file.filename.lower().endswith(SUFFIXES):
        return True
    return (
        file.named
        and b"\0" not in head
        and not head.lstrip().startswith((b"{", b"["))
        and not is_wrapped_json(head)
    )


def pages_to_sort(files: Sequence[Input], errors: list[AccordError]) -> Iterator[Page]:
    for file in files:
        try:
            # A stray file in another encoding is no error until it proves to be part of a run.
            yield Page(file.name, file.read("document_bytes").decode(errors="replace"))
        except AccordError as error:
            errors.append(error)


class Group(list[Input]):
    """Files that belong together, and the runs that they were found to hold."""

    bundles: list[Bundle]


def bundles(files: Sequence[Input], errors: list[AccordError], workers: int = 1) -> list[Group]:
    by_name, groups = {file.name: file for file in files}, dict[tuple[str, ...], Group]()
    for bundle in bundled(pages_to_sort(files, errors), {file.name for file in files if file.named}, workers):
        if (paths := tuple(bundle.paths)) not in groups:
            groups[paths] = Group(map(by_name.__getitem__, paths))
            groups[paths].bundles = []
        groups[paths].bundles.append(bundle)
    return list(groups.values())


def pages_by_run(
    pages: Sequence[Page], named: set[str], known: list[Bundle] | None = None
) -> list[tuple[Bundle, list[Page]]]:
    """`known` spares sorting them again."""
    by_path = {page.path: page for page in pages}
    return [(bundle, [by_path[path] for path in bundle.paths]) for bundle in known or bundled(pages, named)]


def filed(run: Run, pages: Sequence[Page]) -> Run:
    """Marks a run as read from these pages."""
    run.from_documents = True
    if protocol_of(run).charter_terms and (charter := charter_of(pages)):
        run.header.charter = charter
    runlog.refuse_impossible_charter(run)
    run.id_is_derived = all(declared([page]).get("id") != run.id for page in pages)
    return run


def runs_in(bundle: Bundle, pages: Sequence[Page]) -> Iterator[Run]:
    from accord_archive.sources.documents import reader

    for own in (
        [[each] for each in reader.stretches(pages[0], bundle.protocol)] if len(pages) == 1 else [pages]
    ):
        names = {PurePath(page.path).relative_to(bundle.home).as_posix(): page for page in own}
        yield filed(reader.read_record(names, bundle.source, bundle.protocol), own)


def read(files: Sequence[Input], protocols: Sequence[str]) -> Iterator[Run]:
    named = {file.name for file in files if file.named}
    pages, known = [Page.of(file) for file in files], files.bundles if isinstance(files, Group) else None
    runs = [run for found in pages_by_run(pages, named, known) for run in runs_in(*found)]
    if not runs and named:
        cause = (
            "it speaks of a council, counsel or decision, but no seats, votes, verdicts or outcome could "
            f"be read; {reading_hint(min(named))}"
        )
        raise AccordError(cause, min(named))
    yield from runs
