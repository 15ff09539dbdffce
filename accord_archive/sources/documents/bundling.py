"""Works out which documents belong to one run. It only glances at each, since there may be very many."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from pathlib import PurePath

from accord_archive.model.events.common import DocumentKind
from accord_archive.model.header import Protocol
from accord_archive.sources.documents.kinds import (
    CORE,
    CounselKind,
    council_kind,
    counsel_kind,
    has_decision_result,
    is_whole_council,
    names_seats,
    speaks_of_council,
)
from accord_archive.sources.documents.page import Page

_PART_OF_A_RUN = re.compile(
    r"[\d\W_]{0,4}(?:reviews?|reports?|drafts?|proposals?|records?|archives?|dossiers?|ballots?|votes?|transcripts?"
    r"|resolutions?|addenda|outputs?|seats?|(?:seat[\W_])?notes|rounds?|(?:round|r)[\W_]?(?:\d{1,2}|[a-g])(?:[\W_].*)?"
    r"|v\d|openai|anthropic)",
    re.I,
)


@dataclass
class Bundle:
    protocol: Protocol
    home: PurePath
    paths: list[str] = field(default_factory=list)

    @property
    def source(self) -> str:
        return self.paths[0] if len(self.paths) == 1 else str(self.home)


@dataclass(frozen=True)
class _Glance:
    path: str
    home: PurePath
    counsel: CounselKind | None
    kind: DocumentKind
    result: bool
    whole: bool
    seats: bool
    council: bool

    @classmethod
    def at(cls, page: Page) -> "_Glance":
        home = PurePath(page.path).parent
        while _PART_OF_A_RUN.fullmatch(home.name):
            home = home.parent
        counsel, kind = counsel_kind(page), council_kind(page)
        council = counsel is None and speaks_of_council(page)
        whole = council and kind in ("overview", "other") and is_whole_council(page)
        seats = council and kind == "overview" and names_seats(page)
        return cls(page.path, home, counsel, kind, has_decision_result(page), whole, seats, council)


def _nearest(glance: _Glance, homes: Collection[PurePath]) -> PurePath | None:
    return next((home for home in (glance.home, *glance.home.parents) if home in homes), None)


def _by_home(glances: Iterable[_Glance]) -> dict[PurePath, list[_Glance]]:
    homes: dict[PurePath, list[_Glance]] = {}
    for glance in glances:
        homes.setdefault(glance.home, []).append(glance)
    return homes


def _joined(homes: dict[PurePath, list[_Glance]]) -> dict[PurePath, list[_Glance]]:
    """Sub-folders that each hold other kinds of a counsel's files are one counsel, whatever their names."""
    families: dict[PurePath, list[PurePath]] = {}
    for home, glances in homes.items():
        if not {"proposal", "review"} <= {glance.counsel for glance in glances}:
            families.setdefault(home.parent, []).append(home)
    for parent, children in families.items():
        members = [*children, *([parent] if parent in homes and parent not in children else [])]
        kinds = [kind for home in members for kind in {glance.counsel for glance in homes.get(home, ())}]
        if len(members) > 1 and len(kinds) == len(set(kinds)):
            homes[parent] = [glance for home in members for glance in homes.pop(home, ())]
    return homes


def _counsels(glances: list[_Glance]) -> list[Bundle]:
    found = []
    for home, papers in _joined(_by_home(glance for glance in glances if glance.counsel)).items():
        records = [glance for glance in papers if glance.counsel == "record"]
        kinds = {glance.counsel for glance in papers}
        if (not kinds & {"proposal", "review"} and not (records and "draft" in kinds)) or (
            len(records) > 1 and "review" not in kinds
        ):
            found += [Bundle("counsel", home, [record.path]) for record in records]
        else:
            found.append(Bundle("counsel", home, [glance.path for glance in papers]))
    return found


def _councils(glances: list[_Glance], named: Collection[str]) -> list[Bundle]:
    homes = {glance.home for glance in glances if glance.seats}
    for home, pages in _by_home(g for g in glances if _nearest(g, homes) is None).items():
        core = {page.kind for page in pages} & CORE
        if len(core) > 1 and any(page.council for page in pages):
            homes.add(home)
    with_core = {_nearest(glance, homes) for glance in glances if glance.kind in CORE}
    folders: dict[PurePath, Bundle] = {}
    lone = []
    for glance in glances:
        near = _nearest(glance, homes)
        understood = glance.kind != "other"
        if near is not None and (near in with_core or (understood and near == glance.home)):
            folders.setdefault(near, Bundle("council", near)).paths.append(glance.path)
        elif glance.whole or (glance.council and glance.path in named):
            lone.append(Bundle("council", glance.home, [glance.path]))
    return [*folders.values(), *lone]


def bundled(pages: Iterable[Page], named: Collection[str] = ()) -> list[Bundle]:
    glances = [_Glance.at(page) for page in pages]
    found = _counsels(glances)
    found += [Bundle("decide", glance.home, [glance.path]) for glance in glances if glance.result]
    taken = {path for bundle in found for path in bundle.paths}
    rest = [glance for glance in glances if glance.path not in taken]
    councils = _councils(rest, named)
    taken |= {path for bundle in councils for path in bundle.paths}
    folders = {
        bundle.home: bundle for bundle in found if bundle.protocol == "counsel" and len(bundle.paths) > 1
    }
    for glance in rest:
        # A counsel's scratch folder is its own. One that was given by its parts may be anybody's.
        if glance.path not in taken and glance.home in folders and glance.home.name:
            folders[glance.home].paths.append(glance.path)
    return sorted([*found, *councils], key=lambda bundle: bundle.paths[0])
