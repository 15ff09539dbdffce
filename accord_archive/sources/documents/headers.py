"""What a run's header takes from its documents: its title, id, date and question."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from accord_archive.model.run import stable_id
from accord_archive.readings.blocks import Blocks
from accord_archive.sources.documents.citing import Fact
from accord_archive.sources.documents.counsel.kinds import counsel_kind
from accord_archive.sources.documents.counsel.proposal import proposal_number
from accord_archive.sources.documents.kinds import kind_of
from accord_archive.sources.documents.labels import labelled
from accord_archive.sources.documents.page import Page, date_of, declared
from accord_archive.sources.documents.voting.ballots import round_at

Documents = Mapping[Page, Blocks]

_QUESTION = re.compile(r"\W*(?:the )?question\W*", re.I)
_NO_SUBJECT = re.compile(r"(?:decision|proposal)?$|altitude|plan verdict", re.I)


def _main_pages(documents: Documents) -> list[Page]:
    """Those that speak for a whole council or board."""
    kinds = {page: kind_of(document) for page, document in documents.items()}
    return [page for kind in ("overview", None) for page in documents if kinds[page] == kind]


def _first_proposal(pages: Sequence[Page]) -> Page | None:
    proposals = (page for page in reversed(pages) if counsel_kind(page) in ("proposal", "draft"))
    return min(proposals, key=proposal_number, default=None)


def counsel_title(pages: Sequence[Page]) -> str:
    """For one whose record names no subject."""
    first = _first_proposal(pages)
    if first and not _NO_SUBJECT.match(first.markdown.title):
        return first.markdown.title
    return next((step for page in pages for step in page.steps[-2:-1]), "Counsel").replace("-", " ")


def title_of(documents: Documents, protocol: str | None) -> str:
    if protocol in ("counsel", "decide"):
        return counsel_title([*documents]) if protocol == "counsel" else "Decision Result"
    first = next(iter(_main_pages(documents) or documents))
    return first.markdown.front_matter.get("title") or first.markdown.title or first.stem


def _question(document: Blocks) -> str | None:
    """What stands after that label, or under that heading."""
    for line in document.whole.lines:
        label, rest = labelled(line) or (line.content, line.below.whole_block if line.below else line.content)
        if _QUESTION.fullmatch(label.text) and round_at(line) is None:
            return " ".join(rest.raw.split()) or None
    return None


def _of_a_vote(documents: Documents, header: Fact) -> dict[str, Any]:
    main, pages = _main_pages(documents), [*documents]
    first = next(iter(main or pages))
    day, seats = date_of([first, *pages]), sorted(actor["id"] for actor in header["actors"])
    # A tool gives each of its reviews the same title and members.
    own_name = [first.stem] if header["protocol"] == "board" else []
    closing = (page for page in pages if kind_of(documents[page]) == "resolutions" or len(pages) == 1)
    return {
        "id": stable_id(header["protocol"], header["title"].casefold(), *seats, str(day), *own_name),
        "date": day,
        "question": _question(documents[first]) if kind_of(documents[first]) == "overview" else None,
    } | declared([*main, *closing])


def of_a_counsel(pages: Sequence[Page], title: str) -> dict[str, Any]:
    ordered = sorted(pages, key=lambda page: counsel_kind(page) != "record")
    first, day = _first_proposal(pages), date_of(ordered)
    identity = " ".join(first.text.split()) if first else f"{title} {day}"
    return {"id": stable_id("counsel", identity), "date": day} | declared(filter(counsel_kind, ordered))


def _of_a_result(pages: Sequence[Page], reading: Sequence[Fact]) -> dict[str, Any]:
    item = next((each for each in reading if each.get("type") == "item"), {})
    day, options = date_of(pages), [option["id"] for option in item.get("options", ())]
    identity = [reading[0]["title"], *options] if options else [" ".join(pages[0].text.split())]
    return {
        "id": stable_id("decide", *identity, str(day)),
        "date": day,
        "question": item.get("title"),
    } | declared(pages)


def fields_of(documents: Documents, reading: Sequence[Fact]) -> dict[str, Any]:
    """Those that a reading has no say in."""
    header = reading[0]
    if header["protocol"] == "counsel":
        return of_a_counsel([*documents], header["title"])
    if header["protocol"] == "decide":
        return _of_a_result([*documents], reading)
    return _of_a_vote(documents, header)
