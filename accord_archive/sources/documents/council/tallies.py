"""Counts as a facilitator states them: "B = 7 of 8 · A = 1", "3 for B", or just "4-2-1"."""

import re
from dataclasses import dataclass

from accord_archive.sources.documents.council.options import ID_SHAPE, Options
from accord_archive.sources.markdown import Line

TALLY_LABEL = re.compile(
    r"(?:(?:final|vote|valid|corrected|official|first|initial|re-?run|run-?off|ballot|item \w+"
    r"|q\d)[ ,]+){0,3}(?:tally|tallies|count|totals?|results?|votes?|outcome)\b",
    re.I,
)
COUNT_COLUMN = re.compile(r"^(?:final |vote |valid )?(?:tally|count|totals?|votes?)\b", re.I)

_NOISE = re.compile(
    r"\((?!\d{1,2}(?: votes?)?\))[^()]{0,300}\)|\b(?:out of|of) \d+\b|(?<=\d) ?/ ?\d+\b"
    r"|\b\d{1,3}(?:\.\d{1,3})? ?%|\b(?:item|round|question|resolution|ballot) \w{1,2}\b"
    r"|\d{4}-\d\d-\d\d|\b(?:all )?\d+ (?:valid |voting )?(?:votes?|ballots?|seats?) (?:cast|counted"
    r"|valid|in all|present)",
    re.I,
)
_SET_ASIDE = r"abst\w+|invalid|excluded|void|absent|spoil\w+"
_BARE = re.compile(r"(?<![\w.-])\d{1,2}(?:(?: ?[-–—:] ?| (?:votes? )?to )\d{1,2})+(?![\w-]|\.\d)")
_NUMBER = re.compile(r"(?<![\w.])(?<!\w-)\d{1,2}(?!\w|\.\d)")
_COUNTING = re.compile(r"\d|\b(?:one|two|three|four|five|six|seven|eight|nine|none|all|unanim\w+)\b", re.I)


@dataclass(frozen=True)
class Figures:
    counts: dict[str, int] | None = None
    ranks: list[int] | None = None


def _pairs(text: str, options: Options) -> dict[str, int] | None:
    spans = [(match.start(), match.end(), key) for key, match in options.matches(text)]
    spans += [(match.start(), match.end(), "") for match in re.finditer(_SET_ASIDE, text, re.I)]
    masked = list(text)
    for start, end, _ in spans:
        masked[start:end] = " " * (end - start)
    numbers = [(match.start(), match.end(), int(match[0])) for match in _NUMBER.finditer("".join(masked))]
    tokens: list[str | int] = []
    found: list[tuple[int, int, str | int]] = [*spans, *numbers]
    for _, _, token in sorted(found, key=lambda span: span[0]):
        if isinstance(token, int) or tokens[-1:] != [token]:  # an id may be followed by its own label
            tokens.append(token)
    if tokens[-2:] and tokens[-1] == "" and isinstance(tokens[0], str) and len(tokens) > 2:
        tokens = tokens[:-2] if isinstance(tokens[-3], int) else tokens[:-1]  # "A 3, B 1, 1 abstention"
    while len(tokens) > 1 and isinstance(tokens[0], str) and isinstance(tokens[1], str):
        tokens.pop(0)
    while (
        len(tokens) > 2
        and isinstance(tokens[-1], str)
        and (isinstance(tokens[0], str) or isinstance(tokens[-2], str))
    ):
        tokens.pop()
    first, second = tokens[::2], tokens[1::2]
    names, figures = (first, second) if tokens and isinstance(tokens[0], str) else (second, first)
    if not figures or len(names) != len(figures) or len(set(names)) < len(names):
        return None
    pairs = [
        (name, figure)
        for name, figure in zip(names, figures, strict=True)
        if isinstance(name, str) and isinstance(figure, int)
    ]
    return {name: figure for name, figure in pairs if name} or None if len(pairs) == len(names) else None


def figures_in(text: str, options: Options) -> Figures | None:
    """None if no count can be read with confidence."""
    text = text[:600]
    known = options.plus(
        key
        for key in re.findall(rf"(?<![\w-])({ID_SHAPE})(?= ?[=:] ?\d| \d)", text)
        if not options.leading(key)[0]
    )
    cleaned = " ".join(_NOISE.sub(" ", text).split())
    bare = list(_BARE.finditer(known.pattern.sub(" x ", cleaned)))
    if bare:
        return Figures(ranks=[int(n) for n in re.findall(r"\d+", bare[0][0])]) if len(bare) == 1 else None
    if counts := _pairs(cleaned, known):
        return Figures(counts)
    inner = next(
        (aside for aside in re.findall(r"\(([^()]{3,200})\)", text) if re.search(r"\d", aside)), None
    )
    return figures_in(inner, options) if inner else None


def may_be_a_count(text: str, options: Options) -> bool:
    return bool(_COUNTING.search(options.pattern.sub(" ", text)))


def row_count(line: Line, options: Options) -> tuple[str, int] | None:
    """An option's count from a table with a row for each option."""
    option, cell = options.leading(line.cells[0])[0], line.cell(COUNT_COLUMN)
    number = re.match(r"\d{1,3}\b(?![-–])", cell or "")
    return (option, int(number[0])) if option and number else None
