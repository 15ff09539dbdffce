"""The counts that a stretch of text states, in digits or in words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from accord_archive.model.events.voting import Tally
from accord_archive.readings.blocks import Span
from accord_archive.readings.names import Mention, Naming
from accord_archive.readings.vocabulary import NUMBER_WORDS, any_of

_SPACED = any_of([word for word in NUMBER_WORDS if word < "\u3040"])
_UNSPACED = "".join(word for word in NUMBER_WORDS if word >= "\u3040")
_ANY = rf"(?:\d{{1,3}}|{_SPACED})"
_NUMBER = re.compile(
    rf"(?<![A-Za-z\d_])\d{{1,3}}(?![A-Za-z\d_])|(?<!\w)(?:{_SPACED})(?![\w-])"
    rf"|[{_UNSPACED}](?=[票比对対名人席])|(?<=[比对対])[{_UNSPACED}]",
    re.I,
)
_NO_COUNT = re.compile(
    r"\d+(?:[.,]\d+)+|\d{4}[\d/-]*|\d\d?:\d\d|[$€£#§]\s?\d+|\d+\s?%|(?<=[A-Za-z][-.])\d+"
    rf"|(?:(?<=\d) ?/|(?<! )/|\bof(?: the)? |\bde )\s*{_ANY}\b"
    rf"|\b(?:rounds?|ronda|runde|items?|questions?|resolutions?|ballot|section|step|phase|tier)\s+{_ANY}\b"
    r"|\d[\d\s-]{0,6}(?:ms|seconds?|minutes?|hours?|days?|weeks?|months?|years?|times|lines|sprints?)\b",
    re.I,
)
_VERSUS = re.compile(
    r"\s*(?:(?:vot\w+|stimmen|voix|票)\s*)?(?:[-:]|to|against|contr[ae]|gegen|zu|против|比|对|対|대)\s*", re.I
)
_MOST_WORDS_BETWEEN = 3


def stated_by(tally: Tally) -> list[int]:
    return list(tally.counts.values() if tally.counts is not None else tally.ranks or ())


def nonzero(numbers: Iterable[int | None]) -> Counter[int]:
    return Counter(filter(None, numbers))


class Figure(NamedTuple):
    span: Span
    value: int

    @property
    def in_digits(self) -> bool:
        return self.span.text.isdecimal()


@lru_cache(maxsize=1024)
def _numerals(span: Span) -> list[re.Match[str]]:
    return list(_NUMBER.finditer(span.document.folded, max(span.start, span.line.content.start), span.end))


@lru_cache(maxsize=1024)
def _no_counts(sentence: Span) -> list[Span]:
    return [*map(sentence.at, _NO_COUNT.finditer(sentence.text))]


def _numbers_in(names: Naming, span: Span) -> Iterator[Figure]:
    """But for those in names, dates, prices and the like."""
    if not (found := _numerals(span)):
        return
    whole = span.sentence
    named = (*names.options.find(whole), *names.seats.find(whole))
    others = [*(each.span for each in named if not each.bare_number), *_no_counts(whole)]
    if (
        (line := span.line).header
        and line.cells
        and line.header.cells[0].text.strip().lower() in ("#", "no.")
    ):
        others.append(line.cells[0])
    for match in found:
        place, word = span.between(*match.span()), match[0].lower()
        if not any(map(place.overlaps, others)) and (word.isdecimal() or word in NUMBER_WORDS):
            yield Figure(place, int(word) if word.isdecimal() else NUMBER_WORDS[word])


def _are_close(first: Span, second: Span) -> bool:
    gap = re.sub(r"\([^()]*\)", "", first.gap_to(second))
    return len(re.findall(r"\w+", gap)) <= _MOST_WORDS_BETWEEN and ";" not in gap


class Figures:
    """The numbers and the options in some text, in order."""

    def __init__(self, names: Naming, spans: Sequence[Span]) -> None:
        found: dict[Span, Figure | Mention] = {}
        for span in spans:
            options = (each for each in names.options.find(span) if not each.bare_number)
            own: list[Figure | Mention] = [*options, *_numbers_in(names, span)]
            found |= {each.span: each for each in sorted(own, key=lambda each: each.span.start)}
        self.tokens = list(found.values())
        self.numbers = [each for each in self.tokens if isinstance(each, Figure)]
        self.values = [each.value for each in self.numbers]

    def pairings(self, item: str, *, close: bool = False) -> Iterator[dict[str, Figure]]:
        """Each way to give the options their numbers: from after them, before them, or all at the end."""
        own = (each for each in self.tokens if isinstance(each, Figure) or item in each.names)
        # An id with its label is one mention.
        runs = [
            list(run) for _, run in groupby(own, lambda t: t.within(item) if isinstance(t, Mention) else t)
        ]
        after: dict[str, Figure] = {}
        before: dict[str, Figure] = {}
        for first, second in ((a[-1], b[0]) for a, b in pairwise(runs)):
            if close and not _are_close(first.span, second.span):
                continue
            if isinstance(first, Mention) and isinstance(second, Figure):
                after.setdefault(first.names[item].id, second)
            elif isinstance(first, Figure) and isinstance(second, Mention):
                before.setdefault(second.names[item].id, first)
        yield from filter(None, (after, before))
        leading = [run[0].names[item].id for run in runs[: len(self.numbers)] if isinstance(run[0], Mention)]
        if 1 < len(leading) == len(self.numbers) == len(runs) / 2:
            yield dict(zip(leading, self.numbers, strict=True))

    def scores(self) -> list[list[Figure]]:
        """Bare counts, such as 4-2-1 or "three votes to two"."""
        runs: list[list[Figure]] = []
        for number in self.numbers:
            gap = runs[-1][-1].span.gap_to(number.span) if runs else ""
            # After a word, a colon only ends a clause: "not a big one: three rounds".
            if _VERSUS.fullmatch(gap) and (":" not in gap or number.span.text.isdecimal()):
                runs[-1].append(number)
            else:
                runs.append([number])
        return [run for run in runs if len(run) > 1]
