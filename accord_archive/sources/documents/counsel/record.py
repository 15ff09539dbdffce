"""The chair's record, which may sit inside another note."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import cast

from accord_archive.model.base import actor_id
from accord_archive.model.events import Event
from accord_archive.model.events.common import Dissent
from accord_archive.protocols.counsel.events import Label, Ruling, RulingPart, Status, TableCell
from accord_archive.sources.documents.counsel.review import seat_in, verdict_in
from accord_archive.sources.documents.counsel.rulings import Fate, Ruled, ruled_entries
from accord_archive.sources.documents.page import Page
from accord_archive.sources.markdown import Line, Part, parts, says_none, vocabulary
from accord_archive.sources.prose import NUMBER_WORDS, Names, sentences

_TITLE = re.compile(
    r"(counsel|second.opinion|\w{1,12} counsel.style review)(?: record)?\b ?[:—–(-]* ?(.*)", re.I
)
_STATUS = re.compile(r"\b(?<!not )(converged|dissent|exhausted)\b", re.I)
_ENDING = re.compile(
    r"[ :—–(,-]{0,6}\b(?:converged|dissent|exhausted)\b(?=\W*$|\W{1,4}(?:after|in|with|\d))", re.I
)
_ROUNDS = re.compile(rf"\b(\d{{1,2}}|{'|'.join(NUMBER_WORDS)}) (?:round|rond|rund)", re.I)
_PARTS = vocabulary(
    {
        "changes": r"findings that changed|accepted findings|findings accepted",
        "rejections": r"rejected|findings rejected",
        "dissent": r"(?:standing|recorded|remaining) (?:dissent|objections?)\b|dissent\b",
        "final-proposal": r"final proposal",
        "actions": r"your actions",
        "status": r"status$|outcome$",
    }
)
_MISSING = re.compile(
    r"unavailable|not available|absent|\bdown\b|\bfail|missing|offline|unreachable|could not|couldn't"
    r"|did not|timed out"
    r"|invalid|malformed|limit|quota|\bno \w+ (?:seat|review)|without (?:the|an?) ",
    re.I,
)
_OVERRULED = re.compile(
    r"(?:\b(?:the )?chair(?:'s)?\b|\bi overrul|\boverruled?\b|\bwhy\b|\breason\b|\bruling\b|\brejected\b)",
    re.I,
)
_GOES_ON = re.compile(r"(?:the )?(?:objection|why|reason|ruling|overrul|chair|i overrul)", re.I)
_REASON_COLUMN = re.compile(r"why|reason|overrul|ruling|chair", re.I)
_BARE = re.compile(
    r"(?:the |chair |i |overrul\w* |rejected |ruled |it |this |was |objection |anyway )*", re.I
)


@dataclass
class RulingSection:
    page: Page
    lines: list[Line]
    subject: str
    label: Label
    found: dict[str, Part[str]] = field(init=False)

    def __post_init__(self) -> None:
        self.found = {part.key: part for part in reversed(parts(self.lines[1:], _PARTS))}

    def body(self, key: str) -> list[Line]:
        """The part's lines, with what follows its label as a line of its own."""
        part = self.found.get(key)
        rest = (
            [Line(part.line.number, "text", part.value, parent=part.line.parent)]
            if part and part.value
            else []
        )
        return [*rest, *part.body] if part else []

    def entries(self) -> Iterator[Ruled]:
        fates: dict[str, Fate] = {"changes": "accepted", "rejections": "rejected"}
        for key, fate in fates.items():
            yield from ruled_entries(self.page, self.body(key), fate)


def records_in(page: Page) -> list[RulingSection]:
    titled = [
        (line, _TITLE.match(line.text))
        for line in page.lines
        if line.kind in ("heading", "text") and not line.quoted and not line.depth
    ]
    candidates = [
        (line, title)
        for line, title in titled
        if title and "<" not in line.text and (line.kind == "heading" or _ENDING.search(title[2]))
    ]
    with_status = [(line, title) for line, title in candidates if _ENDING.search(title[2])]
    starts = with_status or candidates[:1]
    records = []
    for index, (line, title) in enumerate(starts):
        end = starts[index + 1][0].number if index + 1 < len(starts) else page.lines[-1].number + 1
        outer = (
            each.number
            for each in page.lines
            if each.number > line.number
            and 0 < each.level <= line.level
            and not any(p.match(each.text) for p in _PARTS.values())
            and not re.search("verdict|round", each.text, re.I)
        )
        lines = [each for each in page.lines if line.number <= each.number < min(end, next(outer, end))]
        word = title[1].lower()
        label: Label = (
            "counsel"
            if word == "counsel"
            else "second-opinion"
            if word.startswith("second")
            else "one-vendor-review"
        )
        records.append(
            RulingSection(page, lines, _ENDING.split(title[2])[0].strip(" :—–-") or page.stem, label)
        )
    return records


def _seat(heading: str, names: Names) -> str | None:
    name = re.sub(r"\b(?:verdicts?|seat)\b|\(.*", "", heading, flags=re.I).strip().replace(" ", "-")
    return (
        names.get(name)
        or (None if re.search(r"\d|-[ab]$", name, re.I) and "gpt" not in name.lower() else seat_in(heading))
        or (actor_id(name) if name and "verdict" in heading.lower() else None)
    )


def _cells(line: Line, names: Names) -> Iterator[tuple[int, str, str]]:
    """Round, seat and verdict, whether rounds are the rows, the columns, or the items of a list."""
    label, value = line.labelled
    number = re.fullmatch(r"(?:r|round |v)?(\d{1,2})\b.{0,20}", label, re.I)
    if line.kind != "row":
        for piece in re.split(r"[;,·|]", value) if number and label[:1].isalpha() else ():
            if (seat := names.leading(piece.strip())) and number:
                yield int(number[1]), seat, names.without(piece).strip(" :—–=-")
        return
    for heading, cell in zip(line.columns[1:], line.cells[1:], strict=False):
        if number and not re.search("change|note", heading, re.I) and (seat := _seat(heading, names)):
            yield int(number[1]), seat, cell
        elif (
            not number
            and (column := re.match(r"(?:r|round )(\d)", heading, re.I))
            and (seat := _seat(label, names))
        ):
            yield int(column[1]), seat, cell


def _objections(record: RulingSection) -> list[tuple[Line, str]]:
    """One objection may be spread over several lines, each with a label such as Seat, Objection or Why."""
    found: list[tuple[Line, str]] = []
    for entry in ruled_entries(record.page, record.body("dissent"), None):
        if found and _GOES_ON.match(entry.text):
            found[-1] = (found[-1][0], f"{found[-1][1].rstrip('.')}. {entry.text}")
        elif not says_none(entry.text.partition(". ")[0]):
            found.append((entry.line, entry.text))
    return found


def _dissents(record: RulingSection, names: Names) -> Iterator[Event]:
    for line, text in _objections(record):
        split = next((found for found in _OVERRULED.finditer(text) if found.start() > 20), None)
        reason = line.cell(_REASON_COLUMN) or (text[split.start() :] if split else None)
        bare = bool(reason and _BARE.fullmatch(re.sub(r"\W+", " ", reason).strip() + " "))
        objection = text[: split.start()].strip(" ;—–-") if split and not line.cells else text
        seats = names.find(objection)
        actor = seats[0] if len(seats) == 1 else None
        yield Dissent(actor=actor, text=objection, reason=None if bare else reason, **record.page.stamp(line))
        if not reason and (re.search(r"[.;] |[—→]", text) or len(record.body("dissent")) > 1):
            hint = 'the chair\'s reason could not be found; "The chair overruled because" would settle it'
            yield record.page.unread("dissent", hint, line)


def record_events(record: RulingSection, names: Names, chair: str) -> Iterator[Event]:
    page, title = record.page, record.lines[0]
    stated = (
        title.text[ending.start() :]
        if (ending := _ENDING.search(title.text))
        else record.found["status"].text
        if "status" in record.found
        else ""
    )
    status, rounds = _STATUS.search(stated), _ROUNDS.search(stated)
    table = []
    for line in record.lines:
        for number, seat, cell in _cells(line, names):
            verdict = (
                verdict_in(re.split(r"→|->", cell)[-1].strip())
                or verdict_in(cell)
                or verdict_in(re.sub(r"^\W+", "", cell))
            )
            if verdict or says_none(cell) or _MISSING.search(cell):
                table.append(TableCell(round=number, seat=seat, verdict=verdict))
            else:
                yield page.unread("record", "a cell of the verdict table is none of the three verdicts", line)
    absent = [
        seat
        for _, sentence in sentences(record.lines, quoted=True)
        if _MISSING.search(sentence)
        for seat in names.find(sentence)
    ]
    absent += [cell.seat for cell in table if cell.verdict is None]
    present: list[RulingPart] = [
        cast(RulingPart, key) for key in reversed(record.found) if key not in ("dissent", "status")
    ]
    yield Ruling(
        actor=chair,
        label=record.label,
        status=cast(Status, status[1].lower()) if status else None,
        rounds=NUMBER_WORDS.get(rounds[1].lower()) or int(rounds[1]) if rounds else None,
        table=table,
        absent=list(dict.fromkeys(absent)) if record.label != "counsel" else [],
        parts=["table", *present] if table else present,
        text=page.markdown.source(record.lines),
        **page.stamp(title),
    )
    yield from _dissents(record, names)
