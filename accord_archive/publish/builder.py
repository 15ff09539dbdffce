"""Writes all the archive's pages into a site. What has not changed since the last build is kept."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from accord_archive.archive import layout
from accord_archive.archive.ledger import History, Ledger
from accord_archive.archive.record import Opened
from accord_archive.overview.links import Known, Relation, links_in, relations_of
from accord_archive.publish import recipe, search, urls
from accord_archive.publish.decision import Publisher, Sightings, entries_of, expired_waivers
from accord_archive.publish.erased import Erasures, erasures_in
from accord_archive.publish.exports import exports
from accord_archive.publish.frames import Frames
from accord_archive.publish.listings import listing_pages
from accord_archive.publish.output import Output, write_file
from accord_archive.publish.recipe import fingerprint, program
from accord_archive.publish.rendered import day_of, rendered, sightings_by_run, unpacked
from accord_archive.publish.summary import Summary
from accord_archive.publish.view import RunView
from accord_archive.settings import Publishing
from accord_archive.system.parallel import Progress, ordered_map
from accord_archive.system.spool import Spool
from accord_archive.text import jsonio

MEMORY = f"{urls.DATA}build.json"
"""The path of the build cache. It holds only what the site shows, so an erasure reaches it too."""
_MOST_INDEXERS = 2  # each may take a few hundred megabytes


@dataclass(frozen=True)
class _Built:
    key: str
    """A fingerprint of everything that the files depend on."""
    files: list[str]
    summary: Summary | None = None


@dataclass(frozen=True)
class _Memory:
    runs: dict[str, _Built]
    search: dict[str, _Built]
    links: dict[int, list[tuple[str, str]]]
    """What each record amends, reverses, answers or reviews."""


@dataclass(frozen=True)
class Site:
    archive: Path
    root: Path
    prefix: str
    """The path from the site's root to the archive's front page."""
    frames: Frames
    publisher: Publisher
    settings: Publishing


@cache
def _memory_adapter() -> TypeAdapter[_Memory]:
    return TypeAdapter(_Memory)


def _latest(site: Site, history: History) -> Opened:
    return Opened(layout.Folder(site.archive), history.latest, history)


class _Job(NamedTuple):
    history: History
    relations: list[Relation]
    sightings: Sightings
    is_kept: bool
    """True if the run's pages are up to date, and it is rendered only for the search index."""
    ready: bytes | None
    """The run's pickled pages, if they were rendered during verification."""


def _run_pages(
    site: Site, day: date, erasures: Erasures, job: _Job
) -> tuple[Summary, dict[str, str], dict[str, str]]:
    """Writes a run's pages. Returns its summary, the files' digests, and the HTML to index by address."""
    summary, pages, transcripts = (
        unpacked(job.ready)
        if job.ready
        else rendered(_latest(site, job.history), job.relations, site.publisher, day, job.sightings, erasures)
    )
    home, contents, searchable = urls.decision(summary.id), dict[str, bytes](), dict[str, str]()
    for url, title, body in pages:
        contents[f"{url}index.html"] = site.frames.fill(url, title, body)
        if url == home or (site.settings.search_transcripts and url in transcripts):
            searchable[url] = search.searchable(summary, title, body)
    contents[f"{home}entries.json"] = jsonio.dumps(entries_of(job.history)).encode()
    paths = () if job.is_kept else ((site.prefix + path, data) for path, data in contents.items())
    return summary, {path: write_file(site.root, path, data) for path, data in paths}, searchable


def _search_part(site: Site, name: str, first: bool, pages: dict[str, str]) -> dict[str, str]:
    files = (
        (f"{site.prefix}search/{name}/{path}", data)
        for path, data in search.indexed(pages, with_runtime=first)
    )
    return {path: write_file(site.root, path, data) for path, data in files}


class Builder:
    def __init__(self, site: Site, ledger: Ledger, output: Output, ready: Spool | None) -> None:
        """`ready` has runs that were rendered while they were verified."""
        self._site, self._ledger, self._output, self._ready = site, ledger, output, ready
        self._style = fingerprint(
            program(), site.prefix, site.frames, site.publisher, site.settings.search_transcripts
        )
        try:
            self._before = _memory_adapter().validate_json(output.earlier(site.prefix + MEMORY) or b"")
        except ValidationError:
            self._before = _Memory({}, {}, {})
        self._now = _Memory({}, {}, {})
        self._day, self._erasures = day_of(ledger), erasures_in(ledger)

    def _state(self, history: History) -> list[bytes]:
        return [self._ledger.leaves[entry.index] for entry in (*history.records, *history.notes)]

    def _links(self, history: History) -> list[tuple[str, str]]:
        index, earlier = history.latest.index, self._before.runs.get(history.latest.run)
        if earlier and earlier.key.startswith(fingerprint(self._state(history))):
            return self._before.links.get(index, [])
        header = layout.Folder(self._site.archive)(layout.log_path(index)).partition(b"\n")[0]
        return links_in(jsonio.loads(header))

    def _relations(self) -> dict[str, list[Relation]]:
        runs = self._ledger.runs
        links = {run: own for run, history in runs.items() if (own := self._links(history))}
        self._now.links.update({runs[run].latest.index: own for run, own in links.items()})

        def describe(run: str) -> Known:
            view = RunView(_latest(self._site, runs[run]), self._day, self._erasures)
            return view.overview.as_known(view.title)

        found = relations_of(links, runs, describe)
        return {run: found.get(run, []) for run in runs}

    def _parts(self) -> dict[str, list[str]]:
        parts: dict[str, list[str]] = {}
        for run, history in self._ledger.runs.items():
            number = history.records[0].index // search.part_size(self._site.settings.search_transcripts)
            parts.setdefault(f"part-{number}", []).append(run)
        return parts

    def _kept(self, earlier: _Built | None, key: str) -> _Built | None:
        return earlier if earlier and earlier.key == key and self._output.keep(earlier.files) else None

    def _prerendered(self, run: str, relations: list[Relation]) -> bytes | None:
        return self._ready[run] if self._ready and run in self._ready and not relations else None

    def _runs_and_search(
        self, relations: dict[str, list[Relation]], workers: int, progress: Progress
    ) -> None:
        runs, now, parts = self._ledger.runs, self._now, self._parts()
        sightings = sightings_by_run(self._ledger)
        keys = {
            run: fingerprint(self._state(history))
            + fingerprint(self._style, relations[run], sightings[run], expired_waivers(history, self._day))
            for run, history in runs.items()
        }
        now.runs.update(
            {run: kept for run in runs if (kept := self._kept(self._before.runs.get(run), keys[run]))}
        )
        part_keys = {name: fingerprint([keys[run] for run in members]) for name, members in parts.items()}
        now.search.update(
            {
                name: kept
                for name in parts
                if (kept := self._kept(self._before.search.get(name), part_keys[name]))
            }
        )
        todo = [
            (name, run)
            for name, members in parts.items()
            for run in members
            if run not in now.runs or name not in now.search
        ]
        unchanged = set(now.runs)
        jobs = (
            _Job(
                runs[run],
                relations[run],
                sightings[run],
                run in unchanged,
                self._prerendered(run, relations[run]),
            )
            for _, run in todo
        )
        done = progress(
            ordered_map(partial(_run_pages, self._site, self._day, self._erasures), jobs, workers),
            len(todo),
            "Publishing",
        )
        pages: dict[str, str] = {}
        indexing: dict[str, Future[dict[str, str]]] = {}
        with ThreadPoolExecutor(min(workers, _MOST_INDEXERS)) as pagefind:  # the workers go on meanwhile
            for (name, run), (summary, files, searchable) in zip(todo, done, strict=True):
                self._output.adopt(files)
                now.runs.setdefault(run, _Built(keys[run], list(files), summary))
                pages |= searchable
                if name in now.search:
                    pages = {}
                elif run == parts[name][-1]:
                    indexing[name], pages = (
                        pagefind.submit(_search_part, self._site, name, name == next(iter(parts)), pages),
                        {},
                    )
                    wait(list(indexing.values())[: -2 * _MOST_INDEXERS])  # limits the pages in memory
        for name, written in indexing.items():
            self._output.adopt(written.result())
            now.search[name] = _Built(part_keys[name], list(written.result()))

    def _assets(self) -> Iterator[tuple[str, bytes]]:
        return (
            (urls.ASSETS + path.name, path.read_bytes())
            for path in sorted((Path(__file__).parent / "assets").iterdir())
        )

    def build(self, workers: int, progress: Progress) -> Sequence[Summary]:
        site, now, relations = self._site, self._now, self._relations()
        self._runs_and_search(relations, workers, progress)
        summaries = sorted(
            (built.summary for built in now.runs.values() if built.summary),
            key=lambda s: (s.date, s.entry),
            reverse=True,
        )
        for url, title, body in listing_pages(
            summaries, self._ledger, site.publisher, site.settings, list(self._parts()), self._day
        ):
            self._output.write(f"{site.prefix}{url}index.html", site.frames.fill(url, title, body))
        base = f"{site.publisher.url}{site.prefix}" if site.publisher.url else ""
        memory = _memory_adapter().dump_json(
            replace(now, runs=dict(sorted(now.runs.items())), search=dict(sorted(now.search.items())))
        )
        for path, data in (
            *exports(summaries, self._ledger, site.settings, base),
            *self._assets(),
            (MEMORY, memory),
            (
                recipe.FILE,
                recipe.recipe_file(site.settings, site.publisher.url, is_standalone=not site.prefix),
            ),
        ):
            self._output.write(site.prefix + path, data)
        return summaries
