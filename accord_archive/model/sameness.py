"""Whether a run was read from the very words that a sealed one was."""

from collections import Counter

from accord_archive.model.base import Text, shown
from accord_archive.model.frontmatter import FRONT_MATTER
from accord_archive.model.homes import without_home
from accord_archive.model.likeness import (
    ENDINGS,
    IN_PROSE,
    PAPERS_AND_CALLS,
    SAID,
    file_of,
    squeezed,
    whole_texts,
)
from accord_archive.model.run import Run


def same_documents(sealed: Run, read: Run, *, or_more: bool = False) -> bool:
    """Whether they were read from the same words, as far as the sealed ones are public.

    Data files count only where both have them, since only a reading makes them part of a run.
    """
    old, new = whole_texts(sealed), whole_texts(read)
    # Format 1 kept a counsel's record without its front matter.
    in_part = {file_of(each) for each in sealed.events if each.type == "ruling" and not sealed.header.reading}
    hidden = {name for name, text in old if not isinstance(text, str)}
    both = {name for name, _ in old} & {name for name, _ in new}

    def words(documents: list[tuple[str, Text]]) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for name, text in documents:
            if name not in hidden and (name in both or not name.endswith((".json", ".yaml", ".yml", ".txt"))):
                body = FRONT_MATTER.sub("", shown(text), count=1) if name in in_part else shown(text)
                found.setdefault(name, set()).add(" ".join(without_home(body).split()))
        return {
            name: {t for t in own if not any(t != other and t in other for other in own)}
            for name, own in found.items()
        }

    then, now = (set().union(*words(documents).values()) for documents in (old, new))
    return bool(old) and (then <= now if or_more else then == now)


def _said_in(run: Run) -> list[tuple[str, Text | None]]:
    """What a host's log has word for word, whatever a reader makes of it."""
    said = (each for each in run.events if each.type in SAID and run.basis(each) == "observed")
    papers = (each for each in run.events if each.type in PAPERS_AND_CALLS)
    return [(e.type, e.__dict__.get("text") or e.__dict__.get("prompt")) for e in (*said, *papers)]


def same_log(sealed: Run, read: Run) -> bool:
    """Whether they were read from the same stretch of a host's log, as far as the sealed one is public."""
    old, new = _said_in(sealed), _said_in(read)
    if sealed.protocol not in IN_PROSE or sealed.header.tool != read.header.tool or not old:
        return False
    unmatched = Counter((kind, squeezed(shown(text))) for kind, text in new)
    unmatched.subtract((kind, squeezed(shown(text))) for kind, text in old if isinstance(text, str | None))
    endings = [
        squeezed(" ".join(shown(e.__dict__["text"]) for e in run.events if e.type in ENDINGS))
        for run in (sealed, read)
    ]
    return (
        len(old) == len(new) and not -unmatched and endings[0] in endings[1] and all(endings) == any(endings)
    )
