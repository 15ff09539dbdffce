"""The dissent that a council keeps: in its registry or, in a lone file, under each item."""

import re
from collections.abc import Iterator, Sequence

from accord_archive.model.events.common import Dissent
from accord_archive.sources.documents.council.agenda import Agenda
from accord_archive.sources.documents.council.counts import Lines
from accord_archive.sources.documents.council.minutes import Minutes
from accord_archive.sources.documents.council.outcomes import Outcomes
from accord_archive.sources.documents.council.places import Mention, item_in
from accord_archive.sources.documents.council.seating import SEAT_COLUMN, Seating
from accord_archive.sources.documents.page import Page
from accord_archive.sources.markdown import says_none
from accord_archive.sources.prose import negated, sentences

_TELLS_OF_DISSENT = re.compile(
    r"dissent|\bminority\b|\bobject(?:ed|s|ion)|\bdisagree[ds]\b|\bopposed\b", re.I
)
_DISSENT_LABEL = re.compile(r"(?:\w+ )?(?:dissents?|minority)\b", re.I)
_OBJECTION_COLUMN = re.compile(r"objection|reason|dissent|position|why|concern|statement", re.I)
_ITEM_COLUMN = re.compile(r"item|resolution|question|motion|^q$", re.I)


def _objectors(text: str, seating: Seating) -> list[str]:
    """The seats that its sentences open with; failing that, all that it names."""
    openings = [re.match(seating.names.list_pattern, sentence, re.I) for sentence in re.split(r"[.;] ", text)]
    return seating.names.find(" ".join(found[0] for found in openings if found)) or seating.names.find(text)


def _entered(page: Page, lines: Lines, seating: Seating, agenda: Agenda) -> Iterator[Dissent]:
    under_label = False
    for line, place in lines:
        label, value = line.labelled
        labelled = bool(_DISSENT_LABEL.match(label)) and line.kind != "heading" and place.kind != "dossier"
        under_label = (labelled and not value) or (under_label and line.depth > 0)
        text = line.cell(_OBJECTION_COLUMN) or (
            value if labelled or seating.called(label or "?") else line.text
        )
        if (
            line.is_title
            or line.kind == "code"
            or not (labelled or under_label or place.kind == "dissent")
            or says_none(text.partition(". ")[0])
        ):
            continue
        named = (
            seating.names.find(line.cell(SEAT_COLUMN) or label)
            or [*filter(None, [place.seat])]
            or _objectors(value if labelled else line.text, seating)
        )
        cell = line.cell(_ITEM_COLUMN) or "".join(re.findall(r"\(([^()]{1,80})\)", label))
        topic = agenda.find(item_in(cell) or Mention(title=cell)) if cell else None
        topic = topic or (agenda.find(place.item) if place.item else None)
        unnamed: list[None] = [None] if labelled or line.item or line.kind == "row" else []
        for seat in named or unnamed:
            yield Dissent(actor=seat, item=topic.id if topic else None, text=text, **page.stamp(line))


def _in_prose(
    page: Page, lines: Lines, seating: Seating, agenda: Agenda, known: Sequence[Dissent]
) -> Iterator[Dissent]:
    """Sentences that tell of a named seat's dissent on a known item."""
    taken = {(dissent.actor, dissent.item) for dissent in known}
    for line, place in lines:
        for _, sentence in (
            sentences([line]) if line.kind == "text" and _TELLS_OF_DISSENT.search(line.text) else ()
        ):
            told = _TELLS_OF_DISSENT.search(sentence)
            topic = agenda.find(item_in(sentence) or place.item) or (
                agenda.topics[0] if len(agenda.topics) == 1 else None
            )
            for seat in (
                seating.names.find(sentence) if told and topic and not negated(sentence[: told.end()]) else ()
            ):
                if topic and (seat, topic.id) not in taken:
                    taken.add((seat, topic.id))
                    yield Dissent(
                        actor=seat, item=topic.id, text=sentence, basis="inferred", **page.stamp(line)
                    )


def _in_votes(minutes: Minutes, outcomes: Outcomes, known: Sequence[Dissent]) -> Iterator[Dissent]:
    """A minority vote that comes with its reason."""
    for item, poll in {poll.topic.id: poll for poll in minutes.polls if poll.topic}.items():
        adopted = outcomes.resolutions[item].option if item in outcomes.resolutions else None
        heard = {dissent.actor for dissent in known if dissent.item in (None, item)}
        for cast in poll.casts if adopted else ():
            own_row = cast.line.cells if cast.line and len(cast.line.cells) < 5 else []
            reason = max([cast.text, *own_row], key=len)
            if (
                cast.choice.option not in (None, adopted)
                and cast.seat not in heard
                and len(reason.split()) > 4
            ):
                yield Dissent(actor=cast.seat, item=item, text=reason, **cast.stamp)


def dissents(minutes: Minutes, outcomes: Outcomes) -> list[Dissent]:
    seating, agenda = minutes.seating, minutes.agenda
    found = [each for page, lines in minutes.placed for each in _entered(page, lines, seating, agenda)]
    if len(minutes.pages) == 1:
        found += list(_in_prose(*minutes.placed[0], seating, agenda, found))
        found += list(_in_votes(minutes, outcomes, found))
    return found
