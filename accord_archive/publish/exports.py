"""The site's files for programs: the index and the registry as data, a feed, and the tree in tiles."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from typing import Any
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, tostring

from accord_archive.archive import merkle
from accord_archive.archive.ledger import Ledger
from accord_archive.model.base import timestamp
from accord_archive.overview.decision import Objected
from accord_archive.publish import urls
from accord_archive.publish.summary import Summary
from accord_archive.settings import Publishing
from accord_archive.text import jsonio
from accord_archive.text.display import one_line, visible

TILE = 256
_IN_THE_FEED = 50
_DECISION_COLUMNS = (
    "id",
    "date",
    "title",
    "protocol",
    "outcome",
    "claimed",
    "recomputed",
    "soundness",
    "standing",
    "participants",
    "broken",
    "url",
    "answer",
    "against",
    "status",
    "dissenters",
)
_DISSENT_COLUMNS = ("run", "date", "title", *(field.name for field in fields(Objected)))
_REVISIT_COLUMNS = ("run", "title", "standing", "words", "due", "url", "reviewed_in")


def _as_text(value: Any) -> str:
    if isinstance(value, dict):  # one of an objection's further points
        return " ".join(filter(None, (value[key] for key in ("act", "words", "fate", "why"))))
    return "; ".join(map(_as_text, value)) if isinstance(value, list) else "" if value is None else str(value)


def _cell(value: Any) -> str:
    text = visible(_as_text(value))
    return (
        f"'{text}" if text.lstrip()[:1] in (*"=+-@＝＋－＠",) or text[:1] in ("\t", "\n") else text
    )  # the apostrophe keeps a spreadsheet from running it as a formula


def _csv_and_json(
    name: str, columns: Sequence[str], rows: Sequence[Mapping[str, Any]]
) -> Iterator[tuple[str, bytes]]:
    table = io.StringIO()
    csv.writer(table, quoting=csv.QUOTE_ALL).writerows(
        [columns, *([_cell(row[column]) for column in columns] for row in rows)]
    )
    yield f"{urls.DATA}{name}.csv", table.getvalue().encode()
    yield f"{urls.DATA}{name}.json", jsonio.dumps({"format": 1, name: rows}).encode()


def last_sealed(ledger: Ledger) -> str:
    moment = ledger.entries[ledger.size - 1].sealed_at
    return timestamp(moment) if moment else ""


def _feed(summaries: Sequence[Summary], ledger: Ledger, settings: Publishing, base: str) -> bytes:
    def add(parent: Element, **children: str) -> Element:
        for tag, text in children.items():
            SubElement(parent, tag).text = one_line(text)
        return parent

    name = f"urn:accord-archive:{quote(ledger.origin, safe='')}"
    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    add(feed, id=name, title=settings.title, updated=last_sealed(ledger))
    add(SubElement(feed, "author"), name=settings.title)
    SubElement(feed, "link", rel="self", href=one_line(base + "feed.xml"))
    for s in sorted(summaries, key=lambda s: (s.updated, s.entry), reverse=True)[:_IN_THE_FEED]:
        about = f"{s.status.capitalize()}, {s.standing}. {s.answer}".rstrip()
        entry = add(
            SubElement(feed, "entry"),
            id=f"{name}:{quote(s.id, safe='')}",
            title=s.title,
            updated=s.updated,
            summary=about,
        )
        SubElement(entry, "link", href=one_line(base + urls.decision(s.id)))
    document: bytes = tostring(feed, "utf-8", xml_declaration=True)
    return document


def _tree(ledger: Ledger) -> Iterator[tuple[str, bytes]]:
    """Yields the Merkle tree in tiles. One tile and the roots of all tiles let a browser compute the root."""
    tiles = [ledger.leaves[start : start + TILE] for start in range(0, ledger.size, TILE)]
    yield from ((f"{urls.DATA}tree/{number}.bin", b"".join(tile)) for number, tile in enumerate(tiles))
    yield f"{urls.DATA}tree/roots.bin", b"".join(map(merkle.tree_hash, tiles))
    yield (
        f"{urls.DATA}tree/keys.json",
        jsonio.dumps(
            sorted(entry.index for entry in (*(e for e, _ in ledger.keys), *ledger.revocations))
        ).encode(),
    )


def exports(
    summaries: Sequence[Summary],
    ledger: Ledger,
    settings: Publishing,
    base: str,
) -> Iterator[tuple[str, bytes]]:
    """Yields each data file's path and bytes. `base` is the front page's address, or empty if unknown."""
    decisions = [
        {
            "id": s.id,
            "date": s.date,
            "title": s.title,
            "protocol": s.protocol,
            "outcome": s.outcome,
            "claimed": s.claimed,
            "recomputed": s.recomputed,
            "soundness": s.soundness,
        }
        | {
            "standing": s.standing,
            "participants": [member.id for member in s.members],
            "broken": s.broken,
            "url": urls.decision(s.id),
            "answer": s.answer,
            "kind": s.kind,
            "result": s.result,
            "against": s.against,
            "status": s.status,
            "dissenters": s.dissenters,
            "overruled": s.overruled,
            "models": s.models,
            "items": [vars(each) for each in s.answers],
        }
        for s in summaries
    ]
    dissent = [
        {
            "run": s.id,
            "date": s.date,
            "title": s.title,
            **vars(entry),
            "more": [vars(each) for each in entry.more],
        }
        for s in summaries
        for entry in s.dissent
    ]
    yield from _csv_and_json("decisions", _DECISION_COLUMNS, decisions)
    yield from _csv_and_json("dissent", _DISSENT_COLUMNS, dissent)
    revisits = [
        {
            "run": s.id,
            "title": s.title,
            "standing": s.standing,
            **vars(each),
            "due": each.due and str(each.due),
        }
        for s in summaries
        for each in s.revisits
    ]
    yield from _csv_and_json("revisits", _REVISIT_COLUMNS, revisits)
    yield "feed.xml", _feed(summaries, ledger, settings, base)
    yield from _tree(ledger)
