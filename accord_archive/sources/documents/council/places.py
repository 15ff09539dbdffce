"""Where a line stands: in which round, under which item, and on what kind of ballot."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from accord_archive.model.events.common import DocumentKind
from accord_archive.model.events.voting import BallotKind
from accord_archive.sources.documents.council.seating import Seating
from accord_archive.sources.documents.kinds import KIND_WORDS
from accord_archive.sources.documents.page import Page
from accord_archive.sources.markdown import Line
from accord_archive.sources.prose import NUMBER_WORDS

_ROUND = re.compile(
    rf"\b(?:round|ronda|runde|rodada|ronde|tour) ?(\d{{1,2}}|[a-j]"
    rf"|{'|'.join(NUMBER_WORDS)})(?:[a-z\d]?\b)(?!')",
    re.I,
)
_SHORT_ROUND = re.compile(r"\b(?:r|dossier )(?=\d\b)", re.I)
_ITEM = re.compile(
    r"(?:\b(item|question|q|motion|issue|topic)|^(resolution|decision|res|r))[ #-]{0,2}(\d{1,3}"
    r"|(?<= )[A-H])\b",
    re.I,
)
_ITEM_LABEL = re.compile(r"(?:agenda )?item|motion", re.I)
_VOTING = re.compile(r"\bvot(?:e|es|ing|aci\w+)\b|ballot|tally|abstimmung", re.I)
_NOT_BINDING = re.compile(r"straw|indicative|non.?binding|informal|preliminary|leanings?", re.I)
_RERUN, _RUNOFF = re.compile(r"\bre-?(?:run|vote|ballot)", re.I), re.compile(r"\brun-? ?off", re.I)
_GENERIC = re.compile(
    r"(?<![\w-])(?:locked-ballot|final|locked|ballots?|votes?|voting|re-?run|run-? ?off|tally|tallies"
    r"|results?|the|on|of|for|only|seats?|positions?|cast|record"
    r"|transcript|resolutions?|decisions?|council|first|second|initial|original|exact|ids?|per|by|and|item|present|options?|recorded|count)(?![\w-])|\([^()]*\)|\b\d{1,3}/\d+",
    re.I,
)
_SECTION_KINDS: tuple[DocumentKind, ...] = (
    "addendum",
    "retrospective",
    "special-participant",
    "seat-note",
    "dissent",
    "dossier",
    "resolutions",
    "transcript",
)


@dataclass(frozen=True)
class Mention:
    """An item, as some line refers to it."""

    number: str | None = None
    title: str = ""
    is_resolution: bool = False
    """Resolutions may be numbered otherwise than the items that they settle."""

    def __bool__(self) -> bool:
        return bool(self.number or self.title)


def round_in(text: str) -> int | None:
    found = _ROUND.search(text)
    if found is None:
        return None
    word = found[1].lower()
    return int(word) if word.isdecimal() else NUMBER_WORDS.get(word) or ord(word) - ord("a") + 1


def kind_in(text: str) -> BallotKind | None:
    return "runoff" if _RUNOFF.search(text) else "rerun" if _RERUN.search(text) else None


def subject_of(text: str) -> str:
    """What a heading says besides the words of procedure."""
    text = _ROUND.sub(" ", text[:200])
    own = [
        word.span()
        for word in re.finditer(r"[^\W\d]\w*", _GENERIC.sub(lambda match: " " * len(match[0]), text))
    ]
    return " ".join(text[own[0][0] : own[-1][1]].split()) if own else ""


def item_in(text: str) -> Mention:
    found = _ITEM.search(text[:200])
    if found is None:
        return Mention()
    title = re.split(r"[:?(—–] ?| - ", text[found.end() :].lstrip(" :,.—–-("), maxsplit=1)[0].strip(" )")
    return Mention(
        found[3].lstrip("0").upper() or "0", title[:200] if subject_of(title) else "", found[2] is not None
    )


@dataclass(frozen=True)
class Place:
    kind: DocumentKind
    round: int | None = None
    item: Mention = Mention()
    seat: str | None = None
    voting: bool = False
    ballot: BallotKind = "vote"
    locked: bool = False
    heading: Line | None = None
    """The nearest one that is not a seat's name."""
    subject: str = ""

    def under(self, title: str, seating: Seating, line: Line | None) -> "Place":
        seat = seating.called(title) or (
            seating.called(title.rpartition("— ")[2]) if self.kind == "seat-note" else None
        )
        if seat:
            return replace(self, seat=seat, ballot=kind_in(title) or self.ballot)
        kind = next((kind for kind in _SECTION_KINDS if KIND_WORDS[kind].search(title)), None)
        leads = line is not None and len(title.split()) < 9 and (line.parent is not None or line.level != 1)
        number = round_in(title)
        voting = bool(_VOTING.search(title) or kind_in(title))
        return replace(
            self,
            kind=kind
            if kind
            and leads
            and self.kind in ("other", "overview", "transcript", "resolutions")
            and not item_in(title)
            else self.kind,
            round=number or self.round,
            item=item_in(title) or self.item,
            voting=(voting or (self.voting and number is None)) and not _NOT_BINDING.search(title),
            ballot=kind_in(title) or self.ballot,
            locked=self.locked or bool(re.search(r"\blocked\b", title, re.I)),
            heading=line if line is None or line.kind == "heading" or voting else self.heading,
            subject=subject_of(title)
            if line and (self.voting or voting or self.kind == "resolutions") and subject_of(title)
            else self.subject,
        )


def _page_place(page: Page, kind: DocumentKind, seating: Seating) -> Place:
    folder = re.sub(r"[\W_]+", " ", page.steps[-2]) if len(page.steps) > 1 else ""
    number = (
        round_in(page.stem)
        or round_in(folder)
        or round_in(f"round {page.markdown.front_matter.get('round', '')}")
        or (round_in(_SHORT_ROUND.sub("round ", page.stem)) if kind in ("dossier", "transcript") else None)
    )
    seats = seating.names.find(page.stem)
    return Place(
        kind,
        number,
        seat=seats[0] if len(seats) == 1 else None,
        voting=kind == "ballot",
        ballot=kind_in(page.stem) or "vote" if kind == "ballot" else "vote",
    )


def placed(page: Page, kind: DocumentKind, seating: Seating) -> Iterator[tuple[Line, Place]]:
    """Each line with its place. Headings nest; a label that does a heading's work lasts until the next."""
    stack = [(0, _page_place(page, kind, seating))]
    for line in page.lines:
        label, value = line.labelled
        names_item = line.kind == "text" and bool(_ITEM_LABEL.fullmatch(label) and value) and not line.depth
        if line.kind == "heading":
            level = line.level
        elif (
            line.is_title or names_item or (line.item and not value and seating.called(line.text.rstrip(":")))
        ):
            level = (
                9
                if seating.called(line.text.rstrip(":"))
                else 7
                if names_item or item_in(line.text) or round_in(line.text)
                else 8
            )
        else:
            yield line, stack[-1][1]
            continue
        while stack[-1][0] >= level:
            stack.pop()
        if names_item:  # it holds for the rest of the section, with any headings in it
            stack[-1] = (
                stack[-1][0],
                replace(stack[-1][1], item=item_in(value) or Mention(title=value[:200])),
            )
        else:
            stack.append((level, stack[-1][1].under(line.text.rstrip(":"), seating, line)))
        yield line, stack[-1][1]
