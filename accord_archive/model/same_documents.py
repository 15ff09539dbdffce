"""Tells whether a run was read from the very words that a sealed one was."""

import re
from collections import Counter
from collections.abc import Callable
from hashlib import sha256
from pathlib import PurePosixPath

from accord_archive.model.base import HiddenText, Text, shown
from accord_archive.model.events.common import Document, Event
from accord_archive.model.frontmatter import FRONT_MATTER
from accord_archive.model.run import Run
from accord_archive.text.comments import without_comments
from accord_archive.text.homes import without_home

Unhide = Callable[[HiddenText, str], bool]
"""A test of whether a withheld or erased text equals a given one. It needs the archive's secret."""

_SPEECH_TYPES = ("message", "launch", "inquiry", "synthesis")
_DOCUMENT_AND_CALL_TYPES = ("proposal", "review", "document", "backend", "tool", "read", "cut")
_PROSE_PROTOCOLS = ("council", "counsel", "decide")
_ENDINGS = ("ruling", "result")
_DECLARATION = re.compile(
    r"^(?:protocol|charter|id|amends|reverses|answers|reviews)[ \t]*:.*(?:\n[ \t]+.*)*\n?", re.M | re.I
)


def comparable(text: str) -> str:
    """Returns `text` without home folders and HTML comments, which only some releases sealed."""
    return without_comments(without_home(text))


def _normalized(text: str) -> str:
    return " ".join(re.findall(r"\w+|[✓✔✅]", comparable(text).casefold()))


def file_of(event: Event) -> str:
    return PurePosixPath(shown(event.source.path).replace("\\", "/")).name if event.source else ""


def whole_texts(run: Run) -> list[tuple[str, Text]]:
    """Returns the text of each of the run's documents, with its file's name."""
    events = run.of(Document) if run.header.reading else run.events
    return [
        (file_of(event), text)
        for event in events
        if event.is_document and (text := event.__dict__["text"]) is not None
    ]


def without_declaration(text: str) -> str:
    front = FRONT_MATTER.match(text)
    return _DECLARATION.sub("", front[1]) + text[front.end() :] if front else text


def document_digest(text: str) -> str:
    """Returns a digest of a document's words, without front matter that declares, names or links its run."""
    return sha256(" ".join(comparable(without_declaration(text)).split()).encode()).hexdigest()


def same_documents(
    sealed: Run, read: Run, *, or_more: bool = False, or_declared: bool = False, unhide: Unhide | None = None
) -> bool:
    """True if both runs were read from the same words. Without `unhide`, only public ones are compared.

    With `or_more`, documents may have been added, and with `or_declared`, lines that declare or name the run.
    Data files count only where both have them, since only a reading makes them part of a run.
    """
    old, new = whole_texts(sealed), whole_texts(read)
    if unhide:
        own = [*(text for _, text in new if isinstance(text, str)), *read.commented]
        old = [(n, t if isinstance(t, str) else next((e for e in own if unhide(t, e)), "\0")) for n, t in old]
    # Format 1 kept a counsel's record without its front matter.
    in_part = {file_of(each) for each in sealed.events if each.type == "ruling" and not sealed.header.reading}
    hidden = {name for name, text in old if not isinstance(text, str)}
    both = {name for name, _ in old} & {name for name, _ in new}

    def words(documents: list[tuple[str, Text]]) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for name, text in documents:
            if name not in hidden and (name in both or not name.endswith((".json", ".yaml", ".yml", ".txt"))):
                body = FRONT_MATTER.sub("", shown(text), count=1) if name in in_part else shown(text)
                body = without_declaration(body) if or_declared else body
                found.setdefault(name, set()).add(" ".join(comparable(body).split()))
        return {
            name: {t for t in own if not any(t != other and t in other for other in own)}
            for name, own in found.items()
        }

    then, now = (set().union(*words(documents).values()) for documents in (old, new))
    return bool(old) and (then <= now if or_more else then == now)


def _verbatim_texts(run: Run) -> list[tuple[str, Text | None]]:
    """Returns the type and text of each event that a host's log holds verbatim."""
    said = (each for each in run.events if each.type in _SPEECH_TYPES and run.basis(each) == "observed")
    papers = (each for each in run.events if each.type in _DOCUMENT_AND_CALL_TYPES)
    return [(e.type, e.__dict__.get("text") or e.__dict__.get("prompt")) for e in (*said, *papers)]


def same_log(sealed: Run, read: Run) -> bool:
    """True if both runs come from the same part of a host's log. Only public texts are compared."""
    old, new = _verbatim_texts(sealed), _verbatim_texts(read)
    if sealed.protocol not in _PROSE_PROTOCOLS or sealed.header.tool != read.header.tool or not old:
        return False
    unmatched = Counter((kind, _normalized(shown(text))) for kind, text in new)
    unmatched.subtract((kind, _normalized(shown(text))) for kind, text in old if isinstance(text, str | None))
    endings = [
        _normalized(" ".join(shown(e.__dict__["text"]) for e in run.events if e.type in _ENDINGS))
        for run in (sealed, read)
    ]
    return (
        len(old) == len(new) and not -unmatched and endings[0] in endings[1] and all(endings) == any(endings)
    )
