"""Reads which of the prescribed parts a counsel's proposal has."""

import re

from accord_archive.readings.blocks import Blocks
from accord_archive.readings.facts import Fact, fact

_OPENING_LINES = 6
_LEVEL = r"(?:idea|plan|spec|implementation)"
_PATH = r"[\w*~-]++(?:[./]++[\w*-]++)++/?"
_ALTITUDE = re.compile(rf"^[^\w\n]*+altitude\W++{_LEVEL}", re.I | re.M)
_DEFERRALS = re.compile(r"\bdeferr(?:ed|als) *+(?::|$)", re.I | re.M)
_PATHS_ALONE = re.compile(rf" *+{_PATH}(?:[, ]++{_PATH})++\W*+")
_TITLES = {
    "sources": re.compile(r"^(?:source paths|sources|verify against)\b"),
    "prior-findings": re.compile(r"\bprior findings\b|\bdispositions?\b"),
    "changes": re.compile(r"\bwhat changed\b"),
}
# A part is missing for certain only if the proposal has no trace of it.
_TRACES = {
    "altitude": re.compile(rf"altitude|: *+{_LEVEL}\b", re.I),
    "deferrals": re.compile(rf"defer|: *+{_LEVEL}\b[^\w\n]*+\w", re.I),
    "sources": re.compile(r"source|\w/|\w\.[a-z]", re.I),
    "prior-findings": re.compile(r"finding|disposition|accept|reject", re.I),
    "changes": re.compile(r"chang|revis|this draft", re.I),
}


def opens_with_altitude(document: Blocks) -> bool:
    opening = [line for line in document.whole.lines if line.kind != "code"][:_OPENING_LINES]
    return bool(opening and _ALTITUDE.search(document.folded, 0, opening[-1].span.end))


def _titles(document: Blocks) -> set[str]:
    """Returns the comparison key of each heading, label, table header and bold start of a line."""
    titles = set()
    for line in document.whole.lines:
        if line.kind == "heading" or line is line.header:
            titles.add(line.content.key)
        elif line.pair:
            titles.add(line.pair[0].key)
        elif bold := re.match(r"(\*\*|__)[^*_]++", line.span.raw):
            titles.add(line.span.at(bold).key)
    return titles


def proposal_facts(document: Blocks, number: int, earlier: Blocks | None = None) -> list[Fact]:
    """Returns one proposal's fact. A revision's appendix can be found missing only if `earlier` is given."""
    if not (lines := document.whole.lines):
        return []
    titles, text = _titles(document), document.folded
    has = {name: any(map(pattern.search, titles)) for name, pattern in _TITLES.items()}
    has["sources"] = has["sources"] or any(_PATHS_ALONE.fullmatch(line.content.text) for line in lines)
    has = {"altitude": opens_with_altitude(document), "deferrals": bool(_DEFERRALS.search(text))} | has
    is_unclear = any(
        _TRACES[name].search(text) for name in ("altitude", "deferrals", "sources") if not has[name]
    )
    if number > 1 and (lacking := [name for name in ("prior-findings", "changes") if not has[name]]):
        is_unclear = is_unclear or earlier is None or _may_have(lacking, document, earlier)
    parts = None if is_unclear else [name for name, is_there in has.items() if is_there]
    return [fact("proposal", lines[0].span, number=number, text=document.whole, parts=parts)]


def _may_have(parts: list[str], document: Blocks, earlier: Blocks) -> bool:
    """True if what this draft adds to the earlier one could be one of `parts` under another name."""
    old = {line.span.key for line in earlier.whole.lines}
    added = "\n".join(line.span.text for line in document.whole.lines if line.span.key not in old)
    new_titles = _titles(document) - _titles(earlier)
    is_unknown = (not any(pattern.search(title) for pattern in _TITLES.values()) for title in new_titles)
    return any(is_unknown) or any(_TRACES[name].search(added) for name in parts)
