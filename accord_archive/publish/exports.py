"""The site's files for programs: the index and the registry as data, a feed, and the tree in tiles."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import quote
from xml.sax.saxutils import escape, quoteattr

from accord_archive.archive import merkle
from accord_archive.archive.ledger import Ledger
from accord_archive.model import jsonio
from accord_archive.model.base import timestamp
from accord_archive.model.display import one_line, visible
from accord_archive.publish import urls
from accord_archive.publish.summary import Summary
from accord_archive.settings import Publishing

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
)
_DISSENT_COLUMNS = ("run", "date", "title", "who", "to", "words", "fate", "why", "stands", "url")


def _cell(value: Any) -> str:
    text = visible("; ".join(value) if isinstance(value, list) else "" if value is None else str(value))
    return (
        f"'{text}" if text.lstrip()[:1] in (*"=+-@＝＋－＠",) or text[:1] in ("\t", "\n") else text
    )  # or a spreadsheet would run it


def _both(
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
    name, title = f"urn:accord-archive:{quote(ledger.origin, safe='')}", escape(one_line(settings.title))
    entries = "".join(
        f"<entry><id>{name}:{quote(s.id, safe='')}</id><title>{escape(one_line(s.title))}</title>"
        f"<link href={quoteattr(base + urls.decision(s.id))}/>"
        f"<updated>{s.sealed_at}</updated><summary>{s.protocol}: claims "
        f"{escape(one_line(s.claimed))}, recomputed {escape(one_line(s.recomputed))}; "
        f"{s.soundness}</summary></entry>\n"
        for s in sorted(summaries, key=lambda summary: -summary.entry)[:_IN_THE_FEED]
    )
    return (
        f'<?xml version="1.0" encoding="utf-8"?>\n<feed xmlns="http://www.w3.org/2005/Atom"><id>{name}</id><title>{title}</title><author><name>{title}</name></author>'
        f'<updated>{last_sealed(ledger)}</updated><link rel="self" '
        f"href={quoteattr(base + 'feed.xml')}/>\n{entries}</feed>\n"
    ).encode()


def _tree(ledger: Ledger) -> Iterator[tuple[str, bytes]]:
    """With one tile of leaves and the roots of all tiles, a browser can work out the root."""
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
    standings: Mapping[str, str],
    ledger: Ledger,
    settings: Publishing,
    base: str,
) -> Iterator[tuple[str, bytes]]:
    """`base` is the front page's address, or empty if it is not known."""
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
            "standing": standings[s.id],
            "participants": [member.id for member in s.members],
            "broken": s.broken,
            "url": urls.decision(s.id),
        }
        for s in summaries
    ]
    dissent = [
        {"run": s.id, "date": s.date, "title": s.title, **vars(entry)}
        for s in summaries
        for entry in s.dissent
    ]
    yield from _both("decisions", _DECISION_COLUMNS, decisions)
    yield from _both("dissent", _DISSENT_COLUMNS, dissent)
    yield "feed.xml", _feed(summaries, ledger, settings, base)
    yield from _tree(ledger)
