"""The chair's record, which may sit inside another note."""

import re
from collections.abc import Iterator

from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.counsel.record import round_in, rounds_stated, verdicts_on
from accord_archive.readings.counsel.terms import LABELS, STATUSES, VERDICTS
from accord_archive.readings.names import Names
from accord_archive.readings.vocabulary import DISSENT, FAILED, INVALID, stems
from accord_archive.sources.documents.citing import Fact, fact
from accord_archive.sources.documents.counsel.seats import CHAIR, Bench, vendor_in
from accord_archive.sources.documents.sections import says_none, sections, titled_cells

PARTS = {
    "rejections": stems(
        "rejected rejections declined overruled_findings not_(?:accepted|adopted|taken) rechaz rejet "
        "abgelehnt rejeit verworfen respint 驳回 拒绝 却下"
    ),
    "changes": stems(
        "that_changed what_changed accepted adopted cambiaron aceptad modifié changé retenus geändert "
        "verändert mudaram alteraram 改变 采纳 変更 変えた"
    ),
    "dissent": re.compile(rf"{DISSENT.pattern}|divergên|abweichend", re.I),
    "final-proposal": stems(
        "final_(?:proposal|draft) propuesta_final proposition_finale proposta_final finaler endgültig "
        "最终 最終"
    ),
    "actions": stems(
        "your_(?:actions|next) (?:tus|sus)_acciones vos_actions (?:deine|ihre)_a suas_ações 你的 あなたの"
    ),
}
_TITLE = re.compile(
    r"\W*(?:counsel|second.opinion|\w{1,12} counsel.style review)(?: record)?\b[\s:(-]*", re.I
)
_CALLED_A_COUNSEL = re.compile(r"\W*counsel\W{0,3}:", re.I)
_ENDS_A_TITLE = re.compile(r"\W*$|\W{1,4}(?:after|in|with|\d)", re.I)
_STATUS_LABEL = re.compile(r"\W*(?:status|outcome|result)\W+", re.I)
_MISSING = re.compile(
    rf"{FAILED.pattern}|{INVALID.pattern}|not available|could ?n.t|could not|malformed|limit|quota|without"
    rf"|no disponible|indisponible|nicht verfügbar|不可用",
    re.I,
)


def _status_in(span: Span) -> tuple[Span, str] | None:
    """Elsewhere than at the end or in capitals, the word may be part of the subject."""
    found = STATUSES.stated(span)
    last = [each for each in reversed(found) if _ENDS_A_TITLE.match(span.after(each[0]).text)]
    return next((each for each in found if each[0].text.isupper()), next(iter(last), None))


def records_in(whole: Span) -> list[Line]:
    """The title of each. Failing the protocol's own, it is a heading with a status, or the first."""
    lines = [e for e in whole.lines if e.kind == "heading" or (e.kind == "text" and not e.level)]
    named = [e for e in lines if _TITLE.match(e.content.text) and not e.quoted and "<" not in e.span.text]
    headings = [line for line in lines if line.kind == "heading"]
    # A file's own title may repeat that of the record below it.
    titles = [e for e in named if e.kind == "heading" and _status_in(e.content) and e.below not in named]
    loud = (
        e
        for e in headings
        if any(p.text.isupper() for p, _ in STATUSES.find(e.span)) and len(e.content.words) > 2
    )
    others = [
        *(e for e in named if _status_in(e.content)),
        *loud,
        *(e for e in named if e in headings),
        *headings,
    ]
    return titles or others[:1]


class Record:
    def __init__(self, title: Line, end: int) -> None:
        self.title, self.part = title.content, title.span.between(title.span.start, end)
        self.sections = sections(self.part.after(title.span), PARTS)

    @property
    def subject(self) -> str:
        named, status = _TITLE.match(self.title.text), _status_in(self.title)
        start = self.title.at(named).end if named else self.title.start
        subject = self.title.between(start, max(start, status[0].start if status else self.title.end))
        return " ".join(re.sub(r"[*`]", "", subject.raw).split()).strip(" :—–-(,")

    @property
    def label(self) -> str | None:
        """None if its title is in other words."""
        lesser = [] if _CALLED_A_COUNSEL.match(self.title.text) else LABELS.find(self.title)
        if lesser and len(self.title.before(lesser[0][0]).words) < 2:
            return lesser[0][1]
        return "counsel" if _TITLE.match(self.title.text) else next((term for _, term in lesser), None)

    def seat_columns(self, bench: Bench) -> dict[Span, str]:
        """The titles, of columns or of rows, that stand for seats in its verdict table."""
        found: dict[Span, str | None] = {}
        for line in (each for each in self.part.lines if each.cells and each is not each.header):
            first = line.cells[0]
            if not any(VERDICTS.leading(cell) for row in line.whole_group for cell in row.cells):
                continue
            for n, (title, _) in enumerate(titled_cells(line)[1:], 1):
                if round_in(title) and not round_in(first):
                    title = first
                elif not round_in(first) or re.search("change|note|^\\W*verdict\\W*$", title.text, re.I):
                    continue
                column = (row.cells[n] for row in line.whole_group if len(row.cells) > n)
                is_a_seats = (
                    vendor_in(title.text)
                    or "verdict" in title.text.lower()
                    or any(map(VERDICTS.leading, column))
                )
                if is_a_seats and title not in found:
                    found[title] = bench.seat_for(title)
        return {title: seat for title, seat in found.items() if seat}

    def _table(self, columns: dict[Span, str], seats: Names) -> Iterator[tuple[int, str, str | None]]:
        for line in self.part.lines:
            titled = titled_cells(line)[1:] if line is not line.header else []
            own = [
                (t, cell, seat)
                for t, cell in titled
                if (seat := columns.get(t) or columns.get(line.cells[0]))
            ]
            for title, cell, seat in own:
                number = round_in(line.cells[0] if title in columns else title)
                verdicts = {term for _, term in VERDICTS.stated(cell)}
                if (
                    number
                    and len(verdicts) == 1
                    and (VERDICTS.leading(cell) or not INVALID.search(cell.text))
                ):
                    yield number, seat, verdicts.pop()
                elif number and not verdicts and (says_none(cell) or _MISSING.search(cell.text)):
                    yield number, seat, None
            listed = () if own else verdicts_on(seats, line)
            yield from ((e.round, min(e.seats), e.verdict) for e in listed if e.round and len(e.seats) == 1)

    def _ending(self) -> tuple[tuple[Span, str] | None, tuple[Span, int] | None]:
        """Its status and its number of rounds: in its title, or under a label near it."""
        lines = [line.content for line in self.part.lines[1:8] if line.kind != "heading"]
        labelled = [
            e
            for e in lines
            if _STATUS_LABEL.match(e.text) or any(p.text.isupper() for p, _ in STATUSES.find(e))
        ]
        status = next(filter(None, map(_status_in, (self.title, *labelled))), None)
        places = [status[0].line.span.after(status[0])] if status else []
        for place in (*places, *(each for each in lines if each.text.lower().lstrip().startswith("rounds"))):
            if found := rounds_stated(place):
                return status, found[0]
        return status, None

    def _absent(self, seats: Names, table: dict[tuple[int, str], str | None]) -> list[str]:
        clauses = (
            line.span.at(clause)
            for line in self.part.lines
            for clause in re.finditer(r"(?:(?!\b(?:so|only)\b)[^;|])+", line.span.text)
        )
        told = [min(named) for e in clauses if _MISSING.search(e.text) and len(named := seats.ids([e])) == 1]
        return list(
            dict.fromkeys([*(seat for (_, seat), verdict in table.items() if verdict is None), *told])
        )

    def ruling(self, columns: dict[Span, str], seats: Names) -> Fact:
        table = {(number, seat): verdict for number, seat, verdict in self._table(columns, seats)}
        # A template's row may be left standing for a round that was never held.
        held = {number for (number, _), verdict in table.items() if verdict}
        table = {cell: verdict for cell, verdict in table.items() if cell[0] <= max(held, default=1)}
        (status, rounds), absent = self._ending(), self._absent(seats, table)
        # A title in other words is not taken to overclaim.
        label = self.label or ("second-opinion" if absent and None in table.values() else "counsel")
        parts = ["table"] * bool(table) + [each.name for each in self.sections if each.name != "dissent"]
        return fact(
            "ruling",
            self.title,
            *(each[0] for each in (status, rounds) if each),
            actor=CHAIR,
            label=label,
            rounds=rounds and rounds[1],
            table=[
                {"round": number, "seat": seat, "verdict": verdict}
                for (number, seat), verdict in table.items()
            ],
            absent=absent if label != "counsel" else [],
            parts=list(dict.fromkeys(parts)),
        ) | {"status": status and status[1]}
