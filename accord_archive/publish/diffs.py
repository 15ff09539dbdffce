"""What changed between two texts, and between two records of a run."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from markupsafe import Markup

from accord_archive.publish.view import RunView

_CONTEXT = 1
# difflib can take quadratic time, so beyond these sizes pieces are shown as replaced whole.
_MOST_LINES, _MOST_WORDS = 3000, 600

_Opcode = tuple[str, int, int, int, int]


def _opcodes(old: list[str], new: list[str], most: int) -> list[_Opcode]:
    if max(len(old), len(new)) > most:
        return [("replace", 0, len(old), 0, len(new))]
    return list(SequenceMatcher(None, old, new).get_opcodes())


def _marked(old: str, new: str) -> Markup:
    return (Markup("<del>{}</del>").format(old) if old else Markup()) + (
        Markup("<ins>{}</ins>").format(new) if new else Markup()
    )


def _by_word(old: str, new: str) -> Markup:
    before, after = re.findall(r"\S+\s*|\s+", old), re.findall(r"\S+\s*|\s+", new)
    pieces = (
        "".join(before[a:b]) if how == "equal" else _marked("".join(before[a:b]), "".join(after[c:d]))
        for how, a, b, c, d in _opcodes(before, after, _MOST_WORDS)
    )
    return Markup().join(pieces)


def diff(old: str, new: str) -> Markup:
    before, after = old.split("\n"), new.split("\n")
    pieces: list[str] = []
    for how, a, b, c, d in _opcodes(before, after, _MOST_LINES):
        if how != "equal":
            pieces.append(_by_word("\n".join(before[a:b]), "\n".join(after[c:d])))
        elif b - a > 2 * _CONTEXT + 1:
            pieces += [*before[a : a + _CONTEXT], "⋯", *before[b - _CONTEXT : b]]
        else:
            pieces += before[a:b]
    return Markup('<div class="aa-diff">{}</div>').format(Markup("\n").join(pieces))


def _as_lines(view: RunView) -> Iterator[str]:
    yield view.title
    for event in view.run.events:
        yield " ".join(filter(None, ["•", event.__dict__.get("actor"), event.in_words()]))
        yield from filter(
            None, (view.words(event.__dict__.get(field)) for field in ("text", "concern", "reason"))
        )


def record_diff(old: RunView, new: RunView) -> Markup:
    return diff("\n".join(_as_lines(old)), "\n".join(_as_lines(new)))
