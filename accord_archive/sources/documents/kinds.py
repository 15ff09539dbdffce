"""What kind of document a page is, by its name, its folder and its title."""

import re
from functools import lru_cache

from accord_archive.model.events.common import DocumentKind
from accord_archive.readings.blocks import Blocks
from accord_archive.readings.vocabulary import DISSENT, DOSSIER, stems
from accord_archive.sources.documents.numbering import round_number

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


@lru_cache(maxsize=64)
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
