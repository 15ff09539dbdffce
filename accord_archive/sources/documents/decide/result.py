"""A "Decision Result", as the user was shown it."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from accord_archive.model.events.common import Option
from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.decide.assessments import DISPOSITIONS
from accord_archive.readings.decide.outcome import OUTCOMES
from accord_archive.readings.vocabulary import stems
from accord_archive.sources.documents.citing import Fact, fact, quoted
from accord_archive.sources.documents.decide.assessments import Assessed, assessments_in
from accord_archive.sources.documents.decide.options import OptionIds, plain
from accord_archive.sources.documents.labels import trimmed
from accord_archive.sources.documents.sections import (
    entries,
    opening,
    says_none,
    sections,
    title_of,
    titled_cells,
)

_TITLE = re.compile(r"\bdecision results?\b", re.I)
_OUTCOME = stems("outcome")
_WINNER = stems(
    "winner selected_option ganador gagnant retenue gewinner sieger vencedor vincitor 胜出 获胜 勝者 採用"
)
_PARTS = {
    "assessments": stems("assessment évaluation evaluaci bewertung avaliaç valutazion 评估 評価"),
    "summary": stems("summary rationale synthèse résumé resumen zusammenfassung resumo 摘要 总结 概要 要約"),
    "triggers": stems("revisit réexamen revisi[oó]n neubewertung 重新 再検討"),
    "next_action": stems("next prochaine próxim siguiente nächste 下一步 次の"),
    "defer_reason": stems("defer reason$"),
    "experiment_plan": stems("experiment expérience 实验 実験"),
    "raw": stems("raw$"),
}
_OWED = {"deferred": "defer_reason", "experiment": "experiment_plan"}
_NEXT_FIELD = re.compile(r"[·|;]|(?<=\s)(?=winner\W{0,3}:)", re.I)
_FIELD = re.compile(r"([^:=]{1,30})[:=]")
_OPENING_FIELDS = 8


def _fields_on(line: Line) -> Iterator[tuple[Span, Span]]:
    if line.cells:
        if line.header and line.number == line.header.number + 2 and line.span.end >= line.header.group_end:
            yield from titled_cells(line)
        yield from pairwise(line.cells[:2])
    elif line.kind == "heading" and len(line.content.words) == 1 and line.below:
        yield line.content, line.below.content
    elif line.kind != "code":
        content = line.content
        edges = [content.start, *(content.at(m).end for m in _NEXT_FIELD.finditer(content.text)), content.end]
        for piece in (content.between(*each) for each in pairwise(edges)):
            if found := _FIELD.match(piece.text):
                yield piece.at(found, 1), piece.after(piece.at(found))


def _fields(part: Span) -> Iterator[tuple[Span, Span]]:
    """Each label with its value. One line may have several."""
    return (field for line in part.lines for field in _fields_on(line))


def _states_an_outcome(value: Span) -> bool:
    return bool(OUTCOMES.leading(value) and not value.before(OUTCOMES.find(value)[0][0]).words)


def results_in(whole: Span) -> list[Line]:
    """Where each result starts: at its title, or for want of one at the line that gives its outcome."""
    titles = ((line, title_of(line)) for line in whole.lines if not line.quoted and not line.is_entry)
    titled = [line for line, title in titles if title and _TITLE.search(title[0].text)]
    stated = [label.line for label, value in _fields(whole) if _states_an_outcome(value)]
    # A file's own title may repeat the words of the result below it.
    edges = pairwise([*(line.number for line in titled), len(whole.document.lines) + 1])
    own = [
        line for line, (a, b) in zip(titled, edges, strict=False) if any(a <= e.number < b for e in stated)
    ]
    return own or titled[-1:] or [line for line in stated[:1] if not line.quoted]


class ShownResult:
    def __init__(self, part: Span) -> None:
        """`part` starts at the result's first line."""
        self.part = part
        fields = list(islice(_fields(part), _OPENING_FIELDS))
        stated = [n for n, (_, value) in enumerate(fields) if _states_an_outcome(value)]
        place = min(stated, key=lambda n: not _OUTCOME.search(fields[n][0].text), default=None)
        self.outcome = None if place is None else OUTCOMES.find(fields[place][1])[0]
        self._winner = next((value for label, value in fields if _WINNER.search(label.text)), None)
        read = [part.line.span, *filter(None, [self._winner, self.outcome[0] if self.outcome else None])]
        rest = part.between(max(each.end for each in read), part.end)
        self._bodies = {each.name: each.body for each in reversed(sections(rest, _PARTS))}
        self.assessed = self._assessed(rest)

    def _assessed(self, rest: Span) -> list[Assessed]:
        if "assessments" in self._bodies:
            return assessments_in(self._bodies["assessments"])
        graded = (e for e in rest.lines if (e.is_entry or e.kind == "heading") and DISPOSITIONS.find(e.span))
        first = next(graded, None)
        section = first and first.heading and first.heading.section
        end = min(section.end, rest.end) if section else rest.end
        return assessments_in(rest.between(first.group.span.start, end)) if first else []

    @property
    def names(self) -> list[str]:
        """The ids and labels by which it speaks of options."""
        return [piece for each in self.assessed for piece in re.split(r" ?: ", plain(each.name))]

    @property
    def shows_raw_reply(self) -> bool:
        lines = self.part.lines
        return "raw" in self._bodies or any(
            e.kind == "code" or e.quoted or '"outcome"' in e.span.text for e in lines
        )

    def _texts(self) -> Fact:
        told = {
            name: words
            for name, body in self._bodies.items()
            if (words := opening(body)) and not says_none(words)
        }
        owed = _OWED.get(self.outcome[1]) if self.outcome else None
        # The protocol's template has no place for a reason or a plan, so the summary stands in for them.
        standing_in = [told.get(owed or ""), told.get("summary")]
        standing_in += [told.get("next_action")] if owed == "experiment_plan" else []
        standing_in += [self.outcome[0]] if self.outcome and self.shows_raw_reply else []
        texts = {name: told.get(name) for name in ("summary", "next_action")}
        texts |= {owed: next(filter(None, standing_in), None)} if owed else {}
        triggers = map(opening, entries(self._bodies["triggers"])) if "triggers" in self._bodies else ()
        return {name: quoted(words) for name, words in texts.items() if words} | {
            "triggers": [quoted(each) for each in triggers if each and not says_none(each)]
        }

    def _chosen(self, ids: OptionIds) -> str | None:
        """Words that name no option are taken for an invented one only where they could be its id."""
        if not self._winner or says_none(self._winner):
            return None
        name = ids.of(plain(trimmed(self._winner)))
        known = {*ids.given, *(ids.of(plain(e.name)) for e in self.assessed)}
        is_decided = self.outcome is not None and self.outcome[1] == "decided"
        return name if name in known or (is_decided and len(name.split()) < 3) else None

    def as_fact(self, options: Sequence[Option]) -> Fact:
        ids = OptionIds(options)
        chosen = self._chosen(ids)
        winner = trimmed(self._winner) if self._winner and chosen else None
        decision = {
            "outcome": self.outcome and self.outcome[1],
            "winner": chosen,
            "assessments": [each.as_fact(ids) for each in self.assessed],
        }
        cited = filter(None, (self.part.line.content, self.outcome and self.outcome[0], winner))
        return fact(
            "result", *cited, decision=decision | self._texts(), raw_shown=self.shows_raw_reply or None
        )
