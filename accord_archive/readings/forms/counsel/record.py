"""Reads the chair's record: its title, its verdict table, its labelled parts and its dissent."""

import re
from collections.abc import Collection, Iterator, Sequence

from accord_archive.model.vendors import vendor_of
from accord_archive.readings.blocks import Blocks, Line, Span
from accord_archive.readings.facts import Fact, doubt, fact
from accord_archive.readings.forms.counsel.words import (
    entries_at,
    own_lines,
    parts_of,
    says_none,
    term,
    verdict_opening,
)
from accord_archive.readings.names import Names, id_of, mentions

CHAIR = "chair"
STATUS = re.compile(r"\b(?:converged|dissent|exhausted)\b", re.I)

_DEFAULT_REVIEWERS = ("openai", "anthropic")
_LABELS = {"counsel": "counsel", "second": "second-opinion", "openai": "one-vendor-review"}
_TITLE = re.compile(
    r"(counsel(?: record)?|second[ -]opinion|openai counsel[ -]style review) *+(?::|-++ )", re.I
)
_ENDING = re.compile(
    rf"[-,(:] {{0,9}}({STATUS.pattern})(?:[ ,(]++(?:after ++)?(\d{{1,2}}) ++round| ++after\b|[ .)]*+$)", re.I
)
_ROUND = re.compile(r"(?:round |r ?)?(\d{1,2})")
_PARTS = {
    "changes": re.compile(r"findings that changed the design", re.I),
    "rejections": re.compile(r"rejected findings(?: \S{1,4} justifications?)?", re.I),
    "dissent": re.compile(r"dissent\b", re.I),
    "final-proposal": re.compile(r"final proposal", re.I),
    "actions": re.compile(r"your actions", re.I),
}
_OVERRULED = re.compile(r"\boverruled?\b", re.I)
_OF_DISSENT = re.compile(r"dissent|object|overrul|rethink|\bseat", re.I)
_FEWEST_WORDS_OF_A_REASON = 3


def titles_in(document: Blocks) -> list[Line]:
    """Returns the title line of each record. One without a status counts only if no title has one."""
    lines = (e for e in own_lines(document.whole) if e.kind != "row" and not e.is_item and e.block is e)
    titles = [line for line in lines if _TITLE.match(line.content.text)]
    ended = [line for line in titles if _ENDING.search(line.content.text)]
    return ended or [line for line in titles if line.kind == "heading"][:1]


def _reviewers_of(columns: Sequence[str], reviewers: Collection[str]) -> list[str]:
    """Returns each column's reviewer. A file may be named for a model, and its column for the vendor."""
    found = []
    for name in columns:
        same = [
            reviewer
            for reviewer in reviewers
            if (vendor_of(reviewer) or reviewer) == (vendor_of(name) or name)
        ]
        found.append(same[0] if name not in reviewers and len(same) == 1 else name)
    left = [reviewer for reviewer in reviewers if reviewer not in found]
    if len(found) == len(reviewers) == len(_DEFAULT_REVIEWERS) and len(left) == 1:
        return [name if name in reviewers else left[0] for name in found]
    return found


class ChairsRecord:
    def __init__(self, title: Line, reviewers: Collection[str] = (), end: int | None = None) -> None:
        """`reviewers` are the ids known from reports. The record ends at offset `end`, or with its file."""
        self.title, whole = title.content, title.span.document.whole
        self._body = whole.between(title.span.end, whole.end if end is None else end).stripped
        self._ending = _ENDING.search(self.title.text)
        self.label = _LABELS[self.title.key.split()[0]]
        self.status = self._ending[1].lower() if self._ending else None
        self.rounds = int(self._ending[2]) if self._ending and self._ending[2] else None
        self.parts = parts_of(self._body, _PARTS) if self._body.words else {}
        self.names = Names((reviewer, reviewer) for reviewer in reviewers)
        self.cells: dict[tuple[int, str], str | None] = {}
        """The verdicts by round and reviewer. A verdict is None where the table says that there was none."""
        self._unread: list[Span] = []
        self._read_table(reviewers)
        for reviewer in _DEFAULT_REVIEWERS if len(list(self.names)) < len(_DEFAULT_REVIEWERS) else ():
            self.names.add(reviewer, _reviewers_of([reviewer], list(self.names))[0])
        self.prose = [line.span for line in self._body.lines if self._is_outside_the_form(line)]
        """The lines that belong to no part of the form, and so may say anything."""

    def _is_outside_the_form(self, line: Line) -> bool:
        titles = [part.title for part in self.parts.values()]
        if line.span.holds(self.title) or line in titles or line.header is self._header:
            return False
        is_in_a_part = any(part.body.line.group is line.group for part in self.parts.values())
        return line.kind == "heading" or not is_in_a_part

    @property
    def is_in_form(self) -> bool:
        """True if the record has a status, and either a verdict table or most of the labelled parts."""
        return bool(self.status) and (any(self.cells.values()) or len(self.parts) > len(_PARTS) // 2)

    @property
    def subject(self) -> str:
        named = _TITLE.match(self.title.text)
        end = self.title.at(self._ending).start if self._ending else self.title.end
        start = self.title.at(named).end if named else end
        return self.title.between(start, max(start, end)).plain.rstrip(" -–—")

    def _read_table(self, reviewers: Collection[str]) -> None:
        headers = (line for line in own_lines(self._body) if line is line.header)
        self._header = next((line for line in headers if line.cell(0).key == "round"), self.title.line)
        rows = self._header.whole_group[1:] if self._header.cells else []
        titles = {
            n: id_of(re.sub(r"\([^()]*+\)|\b(?:verdict|seat)\b", "", cell.text, flags=re.I))
            for n, cell in enumerate(self._header.cells)
            if mentions(cell, "verdict") or any(verdict_opening(row.cell(n)) for row in rows[:1])
        }
        titles = {n: name for n, name in titles.items() if name.strip()}
        columns = dict(zip(titles, _reviewers_of(list(titles.values()), reviewers), strict=True))
        if len(columns) > len(_DEFAULT_REVIEWERS):  # one column may be the chair's own verdict
            columns = {
                n: reviewer
                for n, reviewer in columns.items()
                if reviewer in (*reviewers, *_DEFAULT_REVIEWERS)
            }
        if not columns:
            self._header = self.title.line
        for n, reviewer in columns.items():
            self.names.add(reviewer, reviewer)
            self.names.add(titles[n], reviewer)
        # A row that is all blank stands for a round that was not held.
        for row in (row for row in rows if not all(says_none(row.cell(n)) for n in columns)):
            number = _ROUND.fullmatch(row.cell(0).key)
            for n, reviewer in columns.items():
                cell, verdict = row.cell(n), verdict_opening(row.cell(n))
                is_plain = verdict or says_none(cell) or cell.key.startswith("unavailable")
                if number and is_plain and (int(number[1]), reviewer) not in self.cells:
                    self.cells[int(number[1]), reviewer] = verdict and term(verdict)
                else:
                    self._unread.append(row.span)

    def _absent(self) -> list[str]:
        """Returns the named reviewers who missed a verdict, unless the record is labelled a full counsel."""
        last = max((number for number, _ in self.cells), default=0)
        silent = {reviewer for (_, reviewer), verdict in self.cells.items() if verdict is None}
        spoke = {reviewer for (number, reviewer), verdict in self.cells.items() if verdict and number == last}
        named = self.names.within(self._body) if self.label != "counsel" and self.cells else []
        return [reviewer for reviewer in named if reviewer in silent or reviewer not in spoke]

    def facts(self, reported: Collection[tuple[int, str]] = ()) -> list[Fact]:
        """Returns the ruling, dissent and doubts. `reported` has the round and reviewer of each report."""
        parts = ["table"] * bool(self.cells) + [name for name in self.parts if name != "dissent"]
        absent = self._absent()
        ruling = fact(
            "ruling",
            self.title,
            actor=CHAIR,
            label=self.label,
            status=self.status,
            rounds=self.rounds,
            table=[
                {"round": n, "seat": reviewer, "verdict": said} for (n, reviewer), said in self.cells.items()
            ],
            absent=absent,
            parts=parts if len(parts) == len(_PARTS) or not (self.prose or self._unread) else None,
            text=self.title.document.whole,
        )
        return [ruling, *self._dissent(), *self._doubts(absent, reported)]

    def _doubts(self, absent: list[str], reported: Collection[tuple[int, str]]) -> Iterator[Fact]:
        for row in self._unread[:1]:
            yield doubt(
                "record", row, 'this row could not be read; give each seat a verdict or "unavailable"'
            )
        may_name_one = self.prose or not self.cells or re.search("seat|unavailable", self._body.text, re.I)
        if self.label != "counsel" and not absent and may_name_one:
            yield doubt(
                "record", self.title, 'the missing seat could not be told; write "unavailable" for it'
            )
        # The chair may have found a report malformed in a way that only its wording shows.
        if any(
            (self._unread or reviewer in absent) and (n, reviewer) not in self.cells
            for n, reviewer in reported
        ):
            yield doubt("round", self.title, "the record's table does not show whether each report counted")

    def _dissent(self) -> Iterator[Fact]:
        hint = 'the dissent could not be read; under "Dissent", name the seat and why it was "overruled"'
        if (part := self.parts.get("dissent")) is None:
            lines = (line.span for line in self._body.lines if line.kind != "row" and not line.level)
            is_other_form = len(self.parts) < len(_PARTS) - 1 or any(map(self.names.within, self.prose))
            if is_other_form or any(_OF_DISSENT.search(each.text) for each in lines):
                yield doubt("dissent", self.title, hint)
            return
        body = part.body
        if says_none(body):
            if body.words and _OVERRULED.search(body.line.whole_block.text):
                yield doubt("dissent", body, hint)
            return
        starts = [line for line in body.lines if line.is_entry and line.level <= body.line.level]
        is_one_each = len(starts) > 1 and all(self.names.within(line.span) for line in starts)
        for entry in entries_at(starts, body.end) if is_one_each else [body]:
            reviewers, ruled = self.names.within(entry), _OVERRULED.search(entry.text)
            is_reasoned = ruled and len(entry.after(entry.at(ruled)).words) >= _FEWEST_WORDS_OF_A_REASON
            reason = None
            if ruled and is_reasoned:
                reason = entry.between(max(entry.start, entry.at(ruled).sentence.start), entry.end)
            text = entry.before(reason) if reason and entry.before(reason).words else entry
            if reviewers or ruled or self.status == "dissent":
                actor = reviewers[0] if len(reviewers) == 1 else None
                yield fact("dissent", text, actor=actor, text=text, reason=reason)
            if len(reviewers) != 1 or reason is None:
                yield doubt("dissent", entry, hint)


def records_in(document: Blocks) -> list[ChairsRecord]:
    titles = titles_in(document)
    spans = entries_at(titles, document.whole.end)
    return [ChairsRecord(title, end=span.end) for title, span in zip(titles, spans, strict=True)]


def record_facts(document: Blocks, reviewers: Collection[str]) -> list[Fact]:
    """Returns the ruling, dissent and doubts of the document's last record, if it has one."""
    return [each for title in titles_in(document)[-1:] for each in ChairsRecord(title, reviewers).facts()]
