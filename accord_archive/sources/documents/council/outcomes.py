"""What a council says that it resolved, and how it describes the vote."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from accord_archive.model.base import Basis
from accord_archive.model.events import Event
from accord_archive.model.events.voting import Consensus, Resolution
from accord_archive.sources.documents.council.agenda import Agenda, Topic
from accord_archive.sources.documents.council.counts import Lines, options_of, topic_at
from accord_archive.sources.documents.council.options import Options
from accord_archive.sources.documents.council.places import Mention, Place, item_in
from accord_archive.sources.documents.council.polls import Poll
from accord_archive.sources.documents.council.seating import Seating
from accord_archive.sources.documents.page import Page
from accord_archive.sources.markdown import Line, says_none
from accord_archive.sources.prose import asserted, negated, sentences

_RULING = re.compile(
    r"(?:final |council )?(?:decision|resolution|resolved|adopted|winner|winning option|chosen"
    r"|selected)(?: option)?$",
    re.I,
)
_SOFT_RULING = re.compile(r"outcome$|result$|status$", re.I)
_OPEN = re.compile(
    r"\b(?:unresolved|not resolved|undecided|no (?:decision|resolution|winner|result)\b"
    r"|remains? (?:open|tied)|left open|nothing (?:was |is )?(?:adopted|resolved)"
    r"|not (?:adopted|decided)|deadlock|could not (?:decide|resolve|agree))",
    re.I,
)
_PENDING = re.compile(r"\W*(?:pending|tbd|to be (?:decided|written)|none yet|not yet|in progress)", re.I)
_BY_USER = re.compile(
    r"\b(?:by (?:the )?(?:user|human|sponsor)|(?:user|human|sponsor)(?:'s)? (?:override|decision"
    r"|decided|chose|closed))",
    re.I,
)
_BY_FACILITATOR = re.compile(
    r"\b(?:by the (?:facilitator|chair)|(?:facilitator|chair)(?:'s)? (?:tie.?break|casting vote|call"
    r"|pick|choice|decision|decided|chose|picked|broke))",
    re.I,
)
_AGREEMENT = re.compile(r"\b(unanim\w+|(?<!high-)consensus(?!-))\b", re.I)
_OF_THE_VOTE = re.compile(
    r"\b(?:adopt|approv|resol|carri|pass|decid|decision|chos|select|vot|result|reach|agree|endors|tally|outcome|w[oi]n)",
    re.I,
)
_OF_SOMETHING_ELSE = re.compile(
    r"eliminat|reject|drop|earlier|\bround\b|(?:agreed?|consensus|unanimous(?:ly)?) that\b|\bfirst\b"
    r"|\bearly\b|previous",
    re.I,
)
_DISSENTING = re.compile(r"dissent|minority|object|against|oppos|disagree", re.I)


@dataclass
class Settled:
    """The lines in which one item is resolved."""

    page: Page
    place: Place
    lines: list[Line] = field(default_factory=list)
    mention: Mention = field(default_factory=Mention)


def _in_resolutions(page: Page, lines: Lines) -> Iterator[Settled]:
    current: Settled | None = None
    for line, place in lines:
        own = item_in(line.labelled[0] or line.text[:14]) if line.kind != "heading" else Mention()
        if place.kind != "resolutions" or line.kind == "code":
            current = None
        elif line.kind == "row" and _ruling_cell(line):
            yield Settled(
                page,
                place,
                [line],
                own or item_in(f"resolution {line.cells[0]}") or Mention(title=line.cells[0]),
            )
        elif line.kind == "heading":
            if not (current and current.mention and line.level > (current.lines[0].level or 7)):
                current = Settled(
                    page, place, [], place.item or Mention(title=place.subject if line.parent else "")
                )
                yield current
            current.lines.append(line)
        elif (
            (own and not (current and current.mention.number))
            or (own.number and current and current.lines[0].kind != "heading")
            or current is None
        ):
            current = Settled(page, place, [line], own)
            yield current
        else:
            current.lines.append(line)


def _ruling_cell(line: Line) -> str | None:
    cells = [
        cell
        for name, cell in zip(line.columns[1:], line.cells[1:], strict=False)
        if _RULING.match(name) or _SOFT_RULING.match(name)
    ]
    return cells[0] if cells else None


def _elsewhere(page: Page, lines: Lines) -> Iterator[Settled]:
    """In a one-file council, a labelled line or a column gives the decision."""
    for line, place in lines:
        if place.kind not in ("other", "overview", "transcript", "ballot") or place.seat:
            continue
        if line.kind == "row" and any(_RULING.match(name) for name in line.columns[1:]):
            yield Settled(page, place, [line], item_in(line.cells[0]) or Mention(title=line.cells[0]))
        elif line.kind != "row" and _RULING.match(line.labelled[0]) and (line.labelled[1] or line.is_title):
            section = (
                [each for each, at in lines if at.item == place.item and at.kind == place.kind]
                if place.item
                else [line]
            )
            below = page.markdown.section(line)[:20] if line.is_title else []
            near = [
                each
                for each in section
                if each is not line
                and each.kind == "text"
                and (
                    _BY_USER.search(each.text[:60])
                    or re.match("(?:vote |final )?(?:tally|result)", each.text, re.I)
                )
            ]
            yield Settled(page, place, [line, *below, *near], place.item)


def _is_a_title(label: str) -> bool:
    return 0 < len(label.split()) < 4 and not re.search(r"\d", label)


def _statement(settled: Settled) -> tuple[Line, str, bool] | None:
    """The line that says what was resolved, its words, and whether a label marks it so."""
    for pattern in (_RULING, _SOFT_RULING):
        for line in settled.lines:
            label, value = line.labelled
            if line.kind == "row" and (cell := _ruling_cell(line)):
                return line, cell, True
            if pattern.match(label) and value and line.kind != "heading":
                return line, value, pattern is _RULING
    return next(
        (
            (line, line.labelled[1] if _is_a_title(line.labelled[0]) else line.text, False)
            for line in settled.lines
            if line.kind == "text" and not line.is_title
        ),
        None,
    )


def _adopted(settled: Settled, text: str, labelled: bool, options: Options) -> str | None:
    if option := options.leading(text)[0]:
        return option if labelled or not negated(text.partition(". ")[0]) else None
    first = re.split(
        r"(?<=\.) |[,;]? (?:by \d+|over|against|rather than|instead of|not|final tally|tally)\b|, (?=\w+ \d)",
        text,
        flags=re.I,
    )[0]
    named = (
        options.mentioned(first) if not re.search(r"hybrid|combin|blend|neither", first, re.I) else [""] * 2
    )
    named = named or (options.mentioned(settled.lines[0].text) if settled.lines[0].kind == "heading" else [])
    return named[0] if len(named) == 1 and not negated(first) else None


def agreement_in(
    page: Page, lines: Sequence[Line], item: str | None, seating: Seating
) -> Iterator[Consensus]:
    stated = any(
        _DISSENTING.search(s) and not negated(s) and not says_none(s.partition(":")[2] or s)
        for _, s in sentences(lines, quoted=True)
    )
    for line, sentence in sentences(lines):
        word = _AGREEMENT.search(sentence)
        short = len(sentence.split()) < 8
        if (
            word
            and asserted(sentence)
            and (short or _OF_THE_VOTE.search(sentence))
            and not _OF_SOMETHING_ELSE.search(sentence)
            and not seating.called(line.labelled[0] or "?")
        ):
            kind: Literal["consensus", "unanimous"] = (
                "consensus" if word[1].lower() == "consensus" else "unanimous"
            )
            yield Consensus(
                word=kind,
                item=item,
                dissent_stated=stated,
                basis=None if short else "inferred",
                **page.stamp(line),
            )


class Outcomes:
    """Collects the resolutions of all pages. One in the resolutions document outranks any other."""

    def __init__(self, seating: Seating, agenda: Agenda, polls: Sequence[Poll]) -> None:
        self._seating, self._agenda, self._polls = seating, agenda, polls
        self.resolutions: dict[str, Resolution] = {}
        self.open: dict[str, tuple[Page, Line]] = {}
        self.remarks: list[Event] = []

    def read(self, pages: Sequence[tuple[Page, Lines]]) -> None:
        for finder in (_in_resolutions, _elsewhere):
            sections = [each for page, lines in pages for each in finder(page, lines)]
            named = [each for each in sections if each.mention]
            for settled in named or sections:
                if statement := _statement(settled):
                    self._take(settled, *statement)

    def _topic(self, settled: Settled, line: Line, text: str, labelled: bool) -> Topic | None:
        agenda = self._agenda
        said = options_of(agenda, None, self._polls).mentioned(
            " ".join([text, *(each.text for each in settled.lines)])
        )
        topic = agenda.find(settled.mention, said) or (
            None
            if settled.mention
            else topic_at(line, settled.place, agenda, self._polls, settled.page, text)
        )
        if (
            topic is None
            and len(agenda.topics) == 1
            and not self.resolutions
            and settled.mention.number in (None, "1")
            and (labelled or said or _OPEN.search(text))
        ):
            return agenda.topics[0]
        if topic is None and (settled.mention.number or labelled or not agenda.topics):
            return agenda.add(settled.mention)
        return topic

    def _take(self, settled: Settled, line: Line, text: str, labelled: bool) -> None:
        page = settled.page
        topic = None if _PENDING.match(text) else self._topic(settled, line, text, labelled)
        if topic is None or topic.id in self.resolutions or topic.id in self.open:
            return
        topic.title = topic.title or settled.mention.title
        options = options_of(self._agenda, topic, self._polls)
        option = _adopted(settled, text, labelled, options) or (
            None if labelled else options.leading(line.text)[0]
        )
        heading = settled.lines[0].text if settled.lines[0].kind == "heading" else ""
        if (
            _OPEN.search(f"{heading} {text.partition('. ')[0]}")
            or (labelled and says_none(text) and len(text) < 12)
        ) and not (labelled and options.leading(text)[0]):
            self.open[topic.id] = (page, line)
            return
        said = [sentence for _, sentence in sentences(settled.lines) if not negated(sentence)]
        by: Literal["user", "facilitator", "vote"] = (
            "user"
            if any(map(_BY_USER.search, said))
            else "facilitator"
            if any(map(_BY_FACILITATOR.search, said))
            else "vote"
        )
        body = [each for each in settled.lines if each.kind != "heading" or each is not settled.lines[0]]
        whole = (
            page.markdown.source(body) if settled.place.kind == "resolutions" and line.kind != "row" else text
        )
        basis: Basis | None = None if labelled or option is None or options.leading(text)[0] else "inferred"
        self.resolutions[topic.id] = Resolution(
            item=topic.id, option=option, by=by, text=whole, basis=basis, **page.stamp(line)
        )
        self.remarks += agreement_in(page, settled.lines, topic.id, self._seating)
