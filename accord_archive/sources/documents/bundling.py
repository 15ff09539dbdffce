"""Works out which documents belong to one run."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePath

from accord_archive.parallel import ordered_map
from accord_archive.sources.documents.archives import records_among
from accord_archive.sources.documents.counsel.kinds import CounselKind, counsel_kind
from accord_archive.sources.documents.page import Page

_PART_OF_A_RUN = re.compile(
    r"[\d\W_]{0,4}(?:reviews?|reports?|drafts?|proposals?|records?|archives?|dossiers?|ballots?|votes?|transcripts?"
    r"|resolutions?|addenda|outputs?|seats?|(?:seat[\W_])?notes|rounds?|(?:round|r)[\W_]?(?:\d{1,2}|[a-g])(?:[\W_].*)?"
    r"|v\d|openai|anthropic)",
    re.I,
)
_AFTER_A_PREFIX = re.compile(r"(?:proposal|review|counsel|record|second.opinion).*", re.I)
_SUBJECT = re.compile(r"^#+ (?:[\w -]{1,30}:)?(.*?)(?:\b(?:CONVERGED|DISSENT|EXHAUSTED)\b.*)?$", re.M)
_RESULT = re.compile(r"^[^\n>]{0,40}\bdecision results?\b[^\n.]{0,80}$", re.I | re.M)
_OUTCOME = re.compile(r"(?:[:：|]|outcome\n)\W{0,12}(?:decided|deferred|experiment)\b", re.I)
_OF_A_RESULT = re.compile(r"winner|decision summary|assessment|\braw\b|evaluator|[^\x00-\x7f]{2}", re.I)
_DISPOSITION = re.compile(r"\b(?:selected|viable|rejected|insufficient_information)\b", re.I)
_OF_THE_PROTOCOL = re.compile(
    r"\bviable\b|insufficient_information|\bdisposition\W{1,4}(?:selected|rejected)|\bwinner\W{0,3}:", re.I
)


def _has_a_result(page: Page) -> bool:
    """Two of its three signs make one: its title, an outcome, and dispositions."""
    if not (_RESULT.search(page.tidy) or _OUTCOME.search(page.tidy)):
        return False
    text = page.prose
    is_assessed = _OF_THE_PROTOCOL.search(text) and len(_DISPOSITION.findall(text)) > 1
    if _RESULT.search(text):
        return bool(is_assessed or (_OUTCOME.search(text) and _OF_A_RESULT.search(text)))
    return bool(is_assessed and _OUTCOME.search(text))


@dataclass
class Bundle:
    protocol: str | None
    """None for a council or a board."""
    home: PurePath
    paths: list[str] = field(default_factory=list)

    @property
    def source(self) -> str:
        return self.paths[0] if len(self.paths) == 1 else str(self.home)


@dataclass(frozen=True)
class _SortedPage:
    path: str
    home: PurePath
    counsel: CounselKind | None
    result: bool
    subject: frozenset[str]
    """The words of a counsel paper's title."""

    @classmethod
    def at(cls, page: Page) -> "_SortedPage":
        home = PurePath(page.path).parent
        while _PART_OF_A_RUN.fullmatch(home.name):
            home = home.parent
        kind = counsel_kind(page)
        title = _SUBJECT.search(page.tidy) if kind else None
        subject = frozenset(re.findall(r"[^\W\d]{4,}", title[1].lower()) if title else ())
        return cls(page.path, home, kind, _has_a_result(page), subject)


def _by_home(sorted_pages: Iterable[_SortedPage]) -> dict[PurePath, list[_SortedPage]]:
    homes: dict[PurePath, list[_SortedPage]] = {}
    for page in sorted_pages:
        homes.setdefault(page.home, []).append(page)
    return homes


def _joined(homes: dict[PurePath, list[_SortedPage]]) -> dict[PurePath, list[_SortedPage]]:
    """Sub-folders that hold reports, or each another kind of file, are one counsel, whatever their names."""
    families: dict[PurePath, list[PurePath]] = {}
    for home, sorted_pages in homes.items():
        if not {"proposal", "review"} <= {page.counsel for page in sorted_pages}:
            families.setdefault(home.parent, []).append(home)
    for parent, children in families.items():
        members = [*children, *([parent] if parent in homes and parent not in children else [])]
        kinds = [
            kind
            for home in members
            for kind in {page.counsel for page in homes.get(home, ())} - {"review", "verdict", "note"}
        ]
        if len(members) > 1 and 0 < len(kinds) == len(set(kinds)):
            homes[parent] = [page for home in members for page in homes.pop(home, ())]
    return homes


def _side_by_side(pages: list[_SortedPage]) -> list[list[_SortedPage]]:
    """Several counsels in one folder, each with a prefix to its files' names."""
    by_prefix: dict[str, list[_SortedPage]] = {}
    for page in pages:
        by_prefix.setdefault(_AFTER_A_PREFIX.sub("", PurePath(page.path).name), []).append(page)
    are_whole = all({"proposal", "review"} <= {page.counsel for page in own} for own in by_prefix.values())
    return list(by_prefix.values()) if are_whole else [pages]


def _one_counsel(home: PurePath, pages: list[_SortedPage]) -> Iterator[Bundle]:
    """A record on another subject than the proposal's is a run of its own."""
    records, kinds = [page for page in pages if page.counsel == "record"], {page.counsel for page in pages}
    has_papers = kinds & {"proposal", "review"} or (records and "draft" in kinds)
    if not has_papers or (len(records) > 1 and "review" not in kinds):
        yield from (Bundle("counsel", home, [record.path]) for record in records)
        return
    subject = {word for page in pages if page.counsel in ("proposal", "draft") for word in page.subject}
    own = max(records, key=lambda record: len(record.subject & subject), default=None)
    others = [record for record in records if own and record.subject != own.subject]
    yield Bundle("counsel", home, [page.path for page in pages if page not in others])
    yield from (Bundle("counsel", home, [record.path]) for record in others)


def _counsels(sorted_pages: list[_SortedPage]) -> list[Bundle]:
    homes = _joined(_by_home(page for page in sorted_pages if page.counsel))
    return [
        each
        for home, pages in homes.items()
        for own in _side_by_side(pages)
        for each in _one_counsel(home, own)
    ]


def bundled(given: Iterable[Page], named: Collection[str] = (), workers: int = 1) -> list[Bundle]:
    pages = list(given)
    sorted_pages = list(ordered_map(_SortedPage.at, pages, workers))
    found = _counsels(sorted_pages)
    found += [Bundle("decide", page.home, [page.path]) for page in sorted_pages if page.result]
    taken = {path for bundle in found for path in bundle.paths}
    rest = [page for page in sorted_pages if page.path not in taken]
    unsorted = [page for page in pages if page.path not in taken]
    councils = [Bundle(None, home, paths) for home, paths in records_among(unsorted, named, workers)]
    taken |= {path for bundle in councils for path in bundle.paths}
    folders = {
        bundle.home: bundle for bundle in found if bundle.protocol == "counsel" and len(bundle.paths) > 1
    }
    for page in rest:
        # A counsel's scratch folder is its own. One that was given by its parts may be anybody's.
        if page.path not in taken and page.home in folders and page.home.name:
            folders[page.home].paths.append(page.path)
    return sorted([*found, *councils], key=lambda bundle: bundle.paths[0])
