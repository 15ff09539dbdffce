"""Which pages are the parts of one council, and which are each a record of their own.

Pages belong together if they are of different kinds and name the same seats, whatever their folder's name.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from itertools import takewhile
from pathlib import PurePath

from accord_archive.model.events.common import DocumentKind
from accord_archive.parallel import ordered_map
from accord_archive.sources.documents.page import Page
from accord_archive.sources.documents.survey import Survey

_PARTS: frozenset[DocumentKind | None] = frozenset(
    {"dossier", "ballot", "resolutions", "transcript", "dissent"}
)
_DEEPEST = 3
_FEW = 8


def _is_an_archive(
    anchor: Survey | None, kinds: dict[Survey, DocumentKind | None], about: list[Survey]
) -> bool:
    """`about` are the pages that name the anchor's seats."""
    voting = [page for page in kinds if page.has_ballots]
    parts = _PARTS & {
        kind for page, kind in kinds.items() if kind in ("transcript", "ballot") or not page.has_ballots
    }
    has_parts = bool(parts & {"dossier", "resolutions"}) and len(parts) > 1
    if anchor is None:
        return has_parts and (bool(voting) or {"dossier", "transcript"} <= parts)
    if anchor.has_ballots:
        return (bool(parts) and not voting and anchor.kind == "overview") or (has_parts and bool(about))
    has_one_vote = len(voting) == 1 and voting[0] in about and not voting[0].seats and len(kinds) <= _FEW
    return bool(about) and (has_parts or (has_one_vote and (anchor.kind == "overview" or len(about) > 1)))


def _archive(home: PurePath, anchor: Survey | None, pages: Sequence[Survey]) -> list[Survey]:
    """The pages that make one council with `anchor`, the page that names its seats."""
    seats = anchor.seats if anchor else []
    kinds = {page: page.kind_under(home) for page in pages if page is not anchor and not page.is_whole}
    about = [page for page in kinds if 2 * page.names(seats) >= max(len(seats), 3)]
    own = [page for page, kind in kinds.items() if kind or page in about]
    # In a folder that is mostly the council's, the odd page is too.
    members = [*filter(None, [anchor]), *(kinds if len(kinds) <= 2 * len(own) else own)]
    return members if _is_an_archive(anchor, kinds, about) else []


def _nearest(page: Survey, anchors: Sequence[Survey]) -> Survey:
    def closeness(anchor: Survey) -> tuple[bool, bool, float]:
        pairs = zip(anchor.path.name, page.path.name, strict=False)
        shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        return page is anchor, shared > 3, page.names(anchor.seats) / len(anchor.seats)

    return max(anchors, key=closeness)


def _anchors(home: PurePath, pages: Sequence[Survey]) -> list[Survey]:
    """One for each set of seats, an overview if there is one."""
    beside = [page for page in pages if page.path.parent == home and page.seats]
    by_seats: dict[frozenset[str], Survey] = {}
    for page in (
        *(p for p in beside if p.kind == "overview"),
        *(p for p in beside if not p.kind and not p.has_ballots),
    ):
        by_seats.setdefault(frozenset(page.seats), page)
    return list(by_seats.values()) if len(by_seats) <= _FEW else []


def _archives(pages: list[Survey]) -> Iterator[tuple[PurePath, list[Survey]]]:
    by_home: dict[PurePath, list[Survey]] = {}
    for page in pages:
        for home in page.path.parents[:_DEEPEST]:
            by_home.setdefault(home, []).append(page)
    taken: set[Survey] = set()
    homes = sorted(dict.fromkeys(page.path.parent for page in pages), key=lambda home: -len(home.parts))
    for home in homes:
        own = [page for page in by_home[home] if page not in taken]
        for anchor in (anchors := _anchors(home, own)):
            if found := _archive(home, anchor, [page for page in own if _nearest(page, anchors) is anchor]):
                taken.update(found)
                yield home, found
    for home in homes:
        own = [page for page in by_home[home] if page not in taken]
        if any(page.path.parent == home for page in own) and (found := _archive(home, None, own)):
            taken.update(found)
            yield home, found


def _surveyed(named: Collection[str], page: Page) -> Survey:
    return Survey.of(page, named=page.path in named)


def records_among(
    pages: Sequence[Page], named: Collection[str], workers: int
) -> list[tuple[PurePath, list[str]]]:
    """Each record's folder, and the paths of its pages."""
    surveys = list(ordered_map(partial(_surveyed, named), pages, workers))
    order = {survey: n for n, survey in enumerate(surveys)}
    found = [(home, sorted(own, key=order.__getitem__)) for home, own in _archives(surveys)]
    taken = {page for _, own in found for page in own}
    found += [(page.path.parent, [page]) for page in surveys if page.is_a_record and page not in taken]
    return [(home, [page.name for page in own]) for home, own in found]
