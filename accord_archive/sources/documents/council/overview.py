"""What a council's overview says: its seats, its stakes, its promises and its status."""

import re
from collections.abc import Iterator
from typing import Literal

from accord_archive.model.events import Event
from accord_archive.model.events.common import Claim, DocumentKind
from accord_archive.model.events.voting import Convening
from accord_archive.sources.documents.council.dossiers import PARTS, quorum_in
from accord_archive.sources.documents.council.minutes import Minutes
from accord_archive.sources.documents.council.outcomes import Outcomes, agreement_in
from accord_archive.sources.documents.council.seating import FACILITATOR
from accord_archive.sources.documents.kinds import KIND_WORDS
from accord_archive.sources.documents.page import Page
from accord_archive.sources.markdown import Part, parts, vocabulary
from accord_archive.sources.prose import asserted, sentences

_OVERVIEW = vocabulary(
    {
        "status": r"(?:council )?status$",
        "outputs": r"(?:required|promised|expected)? ?(?:outputs|deliverables)",
        "question": r"(?:the )?(?:question|topic|mandate)$",
    }
)
_HIGH_STAKES = re.compile(r"high.stakes|public identity|governance (?:is|was) at stake", re.I)
_EARLY = re.compile(r"(?<!not )(?<!never )converge|high.consensus|instead of (?:7|seven)", re.I)
_RUNNING = re.compile(r"\W*(?:in.progress|ongoing|running|open\b|pending|draft|awaiting|collecting)", re.I)
_UNRESOLVED = re.compile(
    r"(?<!no )(?<!nothing )\b(?:unresolved|not resolved|no decision|deadlock"
    r"|without (?:a )?(?:decision|resolution))",
    re.I,
)


def _part(page: Page, key: str) -> Part[str] | None:
    return next((part for part in parts(page.lines, _OVERVIEW) if part.key == key), None)


def _said(page: Page) -> list[str]:
    return [sentence for _, sentence in sentences(page.lines, quoted=True)]


def _promised(page: Page) -> list[DocumentKind]:
    """An output that depends on something, such as "if dissent remains", is no promise."""
    outputs = _part(page, "outputs")
    firm = (
        " , ".join(filter(asserted, re.split(r"[,;\n]", outputs.text.replace("_", " ")))) if outputs else ""
    )
    return [
        kind for kind, words in KIND_WORDS.items() if kind not in ("ballot", "dossier") and words.search(firm)
    ]


def convening(minutes: Minutes) -> Iterator[Event]:
    seating = minutes.seating
    if seating.named_at is None:
        return
    page, line = seating.named_at
    if len(seating.seats) < 3 and any(cast.stranger for poll in minutes.polls for cast in poll.casts):
        hint = "the list of seats could not be read in full; one seat to a line would settle it"
        yield page.unread("seats", hint, line)
        return
    quorums = [part.text for part in parts(page.lines, PARTS) if part.key == "quorum"]
    yield Convening(
        seats=[seat.id for seat in seating.seats.values() if seat.votes],
        advisers=[seat.id for seat in seating.seats.values() if not seat.votes],
        high_stakes=any(_HIGH_STAKES.search(sentence) and asserted(sentence) for sentence in _said(page)),
        converged_early=any(_EARLY.search(sentence) for each in minutes.pages for sentence in _said(each)),
        quorum=quorum_in(quorums[0], len(seating.seats))
        if quorums and minutes.kinds[page] == "overview"
        else None,
        outputs=_promised(page),
        **page.stamp(line),
    )


def question(minutes: Minutes) -> str | None:
    page = minutes.first("overview")
    asked = _part(page, "question") if page else None
    return (asked.text or None) if asked else None


def _open_outcome(status: str) -> Literal["in-progress", "unresolved"] | None:
    if _RUNNING.match(status):
        return "in-progress"
    return "unresolved" if _UNRESOLVED.search(status) else None


def claim(minutes: Minutes, outcomes: Outcomes) -> Iterator[Event]:
    """A resolution is itself the claim that the council resolved something, so only other claims are made
    here."""
    page, topics = minutes.first("overview", "other"), minutes.agenda.topics
    part = _part(page, "status") if page else None
    status = part.text if part else page.markdown.front_matter.get("status", "") if page else ""
    if page and part and len(topics) == 1:
        yield from agreement_in(page, [part.line, *part.body], topics[0].id, minutes.seating)
    ended = minutes.first("resolutions") or (page if status else None)
    if page and (outcome := _open_outcome(status)):
        yield Claim(actor=FACILITATOR, outcome=outcome, **page.stamp(part.line if part else None))
    elif outcomes.open:
        where, line = next(iter(outcomes.open.values()))
        yield Claim(actor=FACILITATOR, outcome="unresolved", **where.stamp(line))
    elif ended and not outcomes.resolutions:
        hint = "no resolution could be read; a line such as `Adopted: A` under each item would settle it"
        yield ended.unread("resolution", hint)
