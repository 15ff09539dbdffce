"""What kind of document a page is, by its name, its folder and its title."""

import re
from typing import Literal

from accord_archive.model.events.common import DocumentKind
from accord_archive.readings.blocks import Blocks
from accord_archive.readings.vocabulary import DISSENT, DOSSIER, stems
from accord_archive.sources.documents.numbering import round_number
from accord_archive.sources.documents.page import Page

CounselKind = Literal["proposal", "draft", "review", "record"]
"""A draft is named like a proposal, but has nothing else of a counsel about it."""

CORE: frozenset[DocumentKind] = frozenset({"dossier", "ballot", "resolutions", "transcript"})

# The first that matches wins, so "Addendum to resolution 1" is an addendum.
KIND_WORDS: dict[DocumentKind, re.Pattern[str]] = {
    "addendum": re.compile(r"\baddend", re.I),
    "retrospective": re.compile(r"\bretro|post-? ?mortem|process (?:correction|note)", re.I),
    "special-participant": re.compile(r"special[ -]participant|non-? ?seat", re.I),
    "seat-note": re.compile(r"\bseat[ -](?:authored )?notes?\b", re.I),
    "dissent": re.compile(r"\bdis+en[st]|minority report", re.I),
    "dossier": re.compile(r"\bdossier|round (?:\w{1,2} )?(?:packet|brief)", re.I),
    "resolutions": re.compile(r"\br[eé]solu[tcç]|^\W*(?:\d+ )?(?:final )?(?:decisions|outcomes)\b", re.I),
    "transcript": re.compile(r"\btrans[ck]ri|\bminutes\b|\bproceedings\b", re.I),
    "ballot": re.compile(r"\bballot|\brun-? ?off|\bre-? ?run\b|\bvot(?:es?|ing)\b|\btall(?:y|ies)\b", re.I),
    "overview": re.compile(
        r"\boverview\b|^\W*(?:\d+ )?(?:readme|index|charter|council|summary|seats)$", re.I
    ),
}

_FENCED = re.compile(r"^ {0,3}(```|~~~).*?(?:^ {0,3}\1|\Z)", re.M | re.S)
_FRONT_MATTER = re.compile(r"\A\s{0,20}---\n.{0,20000}?\n---", re.S)
_ROUND_NAME = re.compile(r"(?:\d+ )?round ?(?:\d+|[a-g])\b", re.I)
_PROPOSAL_NAME = re.compile(r"\b(?:proposal|draft) ?(?:v|r|round ?)?\d", re.I)
_REVIEW_NAME = re.compile(r"\breview \w.{0,80} (?:r|round ?)\d", re.I)
_ALTITUDE = re.compile(r"^\W{0,8}altitude\b[^\n]{0,12}\b(?:idea|plan|spec|implementation)", re.I | re.M)
_PLAN_VERDICT = re.compile(r"^[\W\d]{0,10}plan verdict\W{0,6}$", re.I | re.M)
_VERDICT = re.compile(
    r"^\W{0,8}(?:(?:final )?verdict\W{1,8})?(?:ship as.is|ship with changes|rethink)\b", re.I | re.M
)
_RECORD = re.compile(
    r"^[^\w\n>]{0,12}(?:counsel|second.opinion|\w{1,12} counsel.style review)\b[^\n<]{0,300}"
    r"\b(?:converged|dissent|exhausted)\b",
    re.I | re.M,
)
_RECORD_TITLE = re.compile(
    r"^#{1,6} [^\w\n]{0,6}(?:counsel|second.opinion|\w{1,12} counsel.style review)\b", re.I | re.M
)
_VERDICT_TABLE = re.compile(r"\|[^\n|]{0,20}(?:ship as.is|ship with changes|rethink)", re.I)
_RESULT = re.compile(r"^[^\w\n>]{0,12}decision result\b", re.I | re.M)
_OUTCOME = re.compile(r"^\W{0,8}outcome\W{1,12}(?:decided|deferred|experiment)", re.I | re.M)
_SEATS = re.compile(
    r"^[^\n]{0,40}\b(?:seats?|roster|participants|council (?:size|composition|members))\b|\bvoting seats\b",
    re.I | re.M,
)
_SEAT = re.compile(
    r"\bseats?\b|\bquorum\b|\bdossier|\bfacilitator|council (?:members|size|composition)", re.I
)
_COUNCIL = re.compile(r"\bcouncil|\bballot|\bquorum|\btally\b|\bvoting\b|\bdossier", re.I)
_VOTES = re.compile(
    r"^[^\n]{0,60}\b(?:tally|votes?|ballot)\b[^\w\n]{0,4}(?:[:|]|$)|\| {0,40}\**tally", re.I | re.M
)
_DECIDES = re.compile(r"\b(?:decision|resolution|adopted)\b", re.I)


def _prose(page: Page) -> str:
    return _FENCED.sub("", page.tidy) if "```" in page.tidy or "~~~" in page.tidy else page.tidy


def _title(page: Page) -> str:
    first = _FRONT_MATTER.sub("", page.tidy[:30000]).lstrip().partition("\n")[0]
    return first[:200] if first.startswith(("#", "**")) or len(first) < 60 else ""


def _kind(words: str) -> DocumentKind | None:
    return next((kind for kind, pattern in KIND_WORDS.items() if pattern.search(words)), None)


def _folder_kind(page: Page) -> DocumentKind | None:
    folder = re.sub(r"[\W_]+", " ", page.steps[-2]).lower() if len(page.steps) > 1 else ""
    kind = "seat-note" if folder in ("notes", "seats") else _kind(folder) if len(folder) < 12 else None
    return None if kind == "overview" else kind


def council_kind(page: Page) -> DocumentKind:
    title = _title(page).strip("#* ")
    by_name, by_title, by_folder = _kind(page.stem), _kind(title), _folder_kind(page)
    if by_name == "overview" and by_folder is None:
        return "overview"
    if (_ROUND_NAME.match(page.stem) or _ROUND_NAME.match(title)) and {by_name, by_title, by_folder} <= {
        None,
        "ballot",
    }:
        return "ballot" if "ballot" in (by_name, by_folder) else "transcript"
    plainly_a_part = by_name not in (None, "ballot") or by_title or by_folder not in (None, "seat-note")
    if not plainly_a_part and is_whole_council(page) and _DECIDES.search(page.tidy) and names_seats(page):
        return "other"
    return (
        by_name
        or by_title
        or by_folder
        or ("overview" if names_seats(page) and not is_whole_council(page) else "other")
    )


def counsel_kind(page: Page) -> CounselKind | None:
    text = _prose(page)
    if _REVIEW_NAME.search(page.stem) or (_PLAN_VERDICT.search(text) and _VERDICT.search(text)):
        return (
            "review"
            if _VERDICT.search(text) or _PLAN_VERDICT.search(text) or "findings" in text.lower()
            else None
        )
    if _RECORD.search(text) or (_RECORD_TITLE.search(text) and _VERDICT_TABLE.search(text)):
        return "record"
    if _ALTITUDE.search(text[:1000]):
        return "proposal"
    return "draft" if _PROPOSAL_NAME.search(page.stem) else None


def has_decision_result(page: Page) -> bool:
    return bool(_RESULT.search(page.tidy) and _RESULT.search(text := _prose(page)) and _OUTCOME.search(text))


def speaks_of_council(page: Page) -> bool:
    return bool(_SEAT.search(page.tidy) and _COUNCIL.search(page.tidy))


def names_seats(page: Page) -> bool:
    return speaks_of_council(page) and bool(_SEATS.search(_prose(page)))


def is_whole_council(page: Page) -> bool:
    return bool(_VOTES.search(_prose(page)))


_KINDS: dict[DocumentKind, re.Pattern[str]] = {
    "addendum": stems("addend adenda nachtrag 附录 補遺"),
    "retrospective": stems("retro post_?mortem process_(?:correction|note) lessons rückblick 复盘 回顾"),
    "special-participant": stems("special_participant non_?seat"),
    "seat-note": stems("seat_(?:authored_)?notes?$"),
    "dissent": re.compile(DISSENT.pattern, re.I),
    "dossier": re.compile(f"{DOSSIER.pattern}|\\bpacks\\b", re.I),
    "resolutions": stems(
        "r[eé]solu[tcçz] decisions?$ décisions?$ decisi[oó]n outcomes?$ verdict$ beschl[uü]s решени 决议 "
        "決議 결의"
    ),
    "transcript": stems(
        "trans[ck]ri minutes$ proceedings$ discussion responses$ acta$ protokoll procès verbale$ протокол "
        "记录 議事録 회의록"
    ),
    "ballot": stems("ballot run_?off re_?run$ vot(?:es?|ing)$ tall(?:y|ies)$ votaci abstimmung 表决 投票"),
    "overview": stems(
        "overview readme index$ charter$ about$ summary$ resumen leeme übersicht обзор 总览 概要 概览 개요"
    ),
}


def kind_in(words: str) -> DocumentKind | None:
    """The first that matches wins, so "Addendum to resolution 1" is an addendum."""
    return next((kind for kind, pattern in _KINDS.items() if pattern.search(words)), None)


def kind_of(document: Blocks) -> DocumentKind | None:
    """By its name, its title, or a folder within the run."""
    *folders, name = (re.sub(r"[\W_]+", " ", step) for step in document.name.rpartition(".")[0].split("/"))
    title = next((line.content.text for line in document.whole.lines[:30] if line.kind == "heading"), "")
    folder = folders[-1] if folders else ""
    if kind := kind_in(name) or kind_in(title[:40]) or kind_in(folder):
        return kind
    if folder in ("notes", "seats"):
        return "seat-note"
    return "transcript" if round_number(f"{name} {title}") else None
