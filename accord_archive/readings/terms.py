"""A protocol's fixed terms, such as its verdicts, and whether a citation shows the one given."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from accord_archive.model.events import Event
from accord_archive.readings.blocks import Span
from accord_archive.readings.examination import Examination
from accord_archive.readings.vocabulary import stems

_CANCELLED = re.compile(
    r"(?:\b(?:not?|never|cannot|nor|without)|n't)(?: +\w+){0,3}[ \"']+$"
    r"|\b(?:was|were|previously|formerly|from|instead of|rather than)[ :\"']+$",
    re.I,
)
_BECAME = re.compile(r"\w*\s*(?:\([^()]*\)\s*)?(?:→|-+>|=>)\s*")


class Terms:
    def __init__(self, name: str, spellings: dict[str, str]) -> None:
        """`spellings` gives each term's stems."""
        self.name = name
        self._patterns = {term: stems(listed) for term, listed in spellings.items()}

    def find(self, span: Span) -> list[tuple[Span, str]]:
        found = (
            (span.at(match), term)
            for term, pattern in self._patterns.items()
            for match in pattern.finditer(span.text)
        )
        return sorted(found, key=lambda each: each[0].start)

    def stated(self, span: Span) -> list[tuple[Span, str]]:
        """But for those that are denied, or told of as what it was before."""
        found = self.find(span)
        replaced = {a for (a, _), (b, _) in pairwise(found) if _BECAME.fullmatch(a.gap_to(b))}
        return [
            e for e in found if e[0] not in replaced and not _CANCELLED.search(span.before(e[0]).text[-60:])
        ]

    def within(self, spans: Iterable[Span]) -> list[str]:
        return [term for span in spans for _, term in self.find(span)]

    def leading(self, span: Span) -> str | None:
        """The term that a line or a cell starts with, but for a number or a short label."""
        for place, term in self.stated(span)[:1]:
            if re.fullmatch(
                r"\W*(?:[^\W\d]{0,2}-?\d+\W+)?(?:[\w ]{1,20}:\W*)?", span.text[: place.start - span.start]
            ):
                return term
        return None

    def check(self, examination: Examination, event: Event, given: str, cited: Sequence[Span]) -> None:
        """The quotations have the term, or at least no other."""
        shown = self.within(cited) or self.within(span.line.span for span in cited)
        if shown and given not in shown:
            place = next(span for span in cited if self.find(span.line.span))
            examination.refuse_differing(event, f"the {self.name}", given, place, shown[0])
        examination.interpret(event, unless=shown)
