"""Round dossiers, and the lists of options in them and elsewhere."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, get_args

from accord_archive.model.events.voting import Quorum
from accord_archive.protocols.council.events import Dossier, DossierPart
from accord_archive.sources.documents.council.agenda import Listing
from accord_archive.sources.documents.council.options import ID_SHAPE, listed_in, listed_on
from accord_archive.sources.documents.council.places import Mention, Place, item_in
from accord_archive.sources.markdown import Line, Part, parts, vocabulary
from accord_archive.sources.prose import NUMBER_WORDS

_PATTERNS: dict[DossierPart, str] = {
    "purpose": r".{0,30}\b(?:purpose|goal|objective|stage)\b|round$",
    "eliminated": r".{0,20}\b(?:eliminat(?:ed|ions)|dropped|ruled out|removed)\b|out$",
    "live": (
        r".{0,20}\b(?:live|candidates?|finalists|remaining options|still in)\b|(?:the |valid |locked "
        r"|ballot )?options\b|option ids"
    ),
    "questions": r".{0,20}\bquestions?\b(?! \d)|.{0,20}(?:each|every) seat (?:must|answers)|task$",
    "fault-lines": r".{0,30}\b(?:fault.?lines?|risks|tensions|disagreements)\b",
    "quorum": r".{0,20}\b(?:quorum|advanc\w+)\b",
}
PARTS = vocabulary(_PATTERNS)
_AT_LEAST = re.compile(
    rf"\b(\d{{1,2}}|{'|'.join(NUMBER_WORDS)})\b(?= ?(?:/|of\b|out of|voting|seats|or more|$))", re.I
)
_ONE_ID = re.compile(rf"\(?{ID_SHAPE}")


def quorum_in(text: str, seats: int) -> Quorum | None:
    if re.match(r"\W*(?:all|every)\b", text, re.I):
        return "all"
    if found := _AT_LEAST.search(text):
        return NUMBER_WORDS.get(found[1].lower()) or int(found[1])
    return seats // 2 + 1 if re.search("majority", text, re.I) else None


def _by_item(text: str, item: Mention) -> Iterator[tuple[Mention, str]]:
    """Splits "Name: A, B; Slogan: A, B" by item."""
    for piece in re.split(r"[;.] (?=[^:;.]{2,40}: )", text):
        label, colon, rest = piece.partition(": ")
        if colon and (
            item_in(label) or (not _ONE_ID.match(label) and len(label) < 40 and _ONE_ID.match(rest))
        ):
            yield (
                item_in(label) or Mention(title=label),
                rest.rpartition(": ")[2] if not _ONE_ID.match(rest) else rest,
            )
        else:
            yield item, piece


def _listings(part: Part[DossierPart], place: Place) -> Iterator[Listing]:
    item = item_in(part.line.labelled[0]) or place.item
    found = [(mention, listed_in(text)) for mention, text in _by_item(part.value, item)] if part.value else []
    for line, following in zip(part.body, [*part.body[1:], None], strict=False):
        if line.is_title or (
            line.item and following and following.depth > line.depth and not _ONE_ID.match(line.text)
        ):
            item = item_in(line.text) or Mention(title=line.text.rstrip(":"))
        elif (cell := line.cell(re.compile("^item", re.I))) and line.cells[0] == cell:
            found.append((item_in(cell) or Mention(title=cell), listed_in(" ".join(line.cells[1:3]))))
        elif line.kind == "text" and (pieces := list(_by_item(line.text, item)))[0][0] is not item:
            found += [(mention, listed_in(text)) for mention, text in pieces]
        elif line.kind == "row" or line.item or (line.kind == "text" and not found):
            found.append((item, listed_on(line)))
    return (
        Listing(options, part.key == "live", place.round, mention) for mention, options in found if options
    )


def listings_in(lines: Sequence[tuple[Line, Place]]) -> Iterator[Listing]:
    places = {id(line): place for line, place in lines}
    for part in parts([line for line, _ in lines], PARTS):
        place = places[id(part.line)]
        if (
            part.key in ("live", "eliminated")
            and place.seat is None
            and not (
                part.line.kind == "heading"
                and place.kind != "dossier"
                and re.search(r"\bround\b", part.line.text, re.I)
            )
        ):
            # What a transcript reports as eliminated in a round was still live during it.
            after = (
                place.round and part.key == "eliminated" and place.kind == "transcript" and not place.voting
            )
            yield from _listings(
                part,
                Place(
                    place.kind,
                    (place.round or 0) + 1
                    if after
                    else 99
                    if place.kind in ("resolutions", "overview") and part.key == "eliminated"
                    else place.round,
                    place.item,
                ),
            )
    for line, place in lines:
        label, value = line.labelled
        if (
            place.voting
            and line.kind == "text"
            and item_in(label)
            and len(options := listed_in(value)) > 1
            and all(map(_ONE_ID.fullmatch, options))
            and not re.search(r"\d ?(?:[,.·]|$)", "".join(options.values()))
        ):
            yield Listing(options, True, place.round, item_in(label))


def dossier_of(
    lines: Sequence[Line], text: str, number: int, seats: int, **fields: Any
) -> tuple[Dossier, str]:
    """The dossier, and its stated purpose."""
    found = parts(lines, PARTS)
    texts = {part.key: part.text for part in reversed(found)}
    if (
        lines
        and lines[0].is_title
        and re.search(r"[—–:-] \w+ \w", re.sub(r"(?i)dossier|round \w+", "", lines[0].text))
    ):
        texts.setdefault("purpose", lines[0].text)
    for line in lines:  # several parts may share a line
        texts |= {
            key: ""
            for label in re.findall(r"[.;] ([\w -]{3,30}):", line.text)
            for key, pattern in PARTS.items()
            if key not in texts and pattern.match(label)
        }
    inside = {id(line) for part in found for line in (part.line, *part.body)}
    strange = sum(bool(line.labelled[0]) and id(line) not in inside for line in lines[1:])
    missing = len(get_args(DossierPart)) - len(texts)
    # A label that is not understood may be the missing part in other words.
    present = (
        None
        if missing and (strange >= missing or not texts)
        else [key for key in get_args(DossierPart) if key in texts]
    )
    return Dossier(
        round=number, text=text, parts=present, quorum=quorum_in(texts.get("quorum", ""), seats), **fields
    ), texts.get("purpose", "")


def dossier_sections(lines: Sequence[tuple[Line, Place]]) -> Iterator[tuple[int | None, list[Line]]]:
    for (is_dossier, number), section in groupby(
        lines, key=lambda pair: (pair[1].kind == "dossier", pair[1].round)
    ):
        if is_dossier:
            yield number, [line for line, _ in section]
