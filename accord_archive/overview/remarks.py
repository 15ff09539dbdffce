"""Reads what a record says about itself: its date, whether it was withdrawn, and when to revisit it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import NamedTuple

from accord_archive.model.base import Text, shown
from accord_archive.model.events import Event
from accord_archive.model.events.common import Document, Item
from accord_archive.model.run import Run
from accord_archive.model.story import Story

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_DATES = [
    re.compile(pattern, re.I)
    for pattern in (
        r"(?<!\d)(?P<year>20\d\d)[-/年](?P<month>\d\d?)[-/月](?P<day>\d\d?)(?!\d)",
        rf"\b{_DAY}\.? (?:of )?{_MONTH},? (?P<year>20\d\d)\b",
        rf"\b{_MONTH} {_DAY},? (?P<year>20\d\d)\b",
    )
]
_TOOK_PLACE = re.compile(
    r"(?:^|[.;] )\W{0,8}(?:date|convened|held|met|finished|concluded|decided|closed|fecha|datum|日期|日付)"
    r"\W{1,8}(?:on )?(.{8,24})",
    re.I,
)
_STATUS = re.compile(r"[\s>*_|#-]{0,8}status[\s*_]{0,40}[:|][\s*_]{0,8}([^|]{3,300})", re.I)
_NO_LONGER = re.compile(
    r"(?:^|[,;:—–]| -|\band\b|\bbut\b)[\s*_\"']{0,6}(?:since |later |then |now )?"
    r"(?:superseded|rescinded|inverted|withdrawn|reversed|revoked|overturned|retracted|deprecated|obsolete)\b"
    r"(?! (?!(?:by|in|on|after)\b)\w)",
    re.I,
)
_REVISIT = (
    r"(?:(?:when|triggers?|conditions?|date) (?:conditions? )?(?:to|for) )?"
    r"(?:revisit(?:ing)?|reconsider(?:ation)?|re-?evaluat(?:e|ion)|next review"
    r"|review(?=[ _-](?:by|date|after)))"
    r"(?:[ _-](?:triggers?|conditions?|date|by|on|after|when|if|this))*"
)
_A_LABEL = re.compile(
    rf"(?:^|(?<=[.;!] ))[\s>*_|+-]{{0,8}}({_REVISIT})[\s*_]{{0,8}}[:|][\s*_]{{0,8}}(.*)", re.I
)
_A_HEADING = re.compile(rf"#+ (?:[\d.]+ )?{_REVISIT}\W*", re.I)
_A_SENTENCE = re.compile(r"(?:^[\s*+-]{0,8}|(?<=\. ))(Revisit (?:[^.]|\.(?! |$)){5,300})")
_AN_ENTRY = re.compile(r"\s*(?:[-*+]|\d+[.)])\s+(.+)")
_NONE = re.compile(r"\W*(?:(?:none|n/?a|never)\b[^.]{0,20}|no)\W*|\W*", re.I)
_IS_PAST = re.compile(r"\b(?:completed|done|reviewed|signed off)\W+(?:on )?\d", re.I)
_IS_RELATIVE = re.compile(r"\b(?:day|week|month|quarter|year)s? (?:after|before|from|of)\b", re.I)
_OPENING_LINES = 25
_OF_THE_WHOLE = {"overview", "resolutions", "other", "addendum", "transcript"}


class Revisit(NamedTuple):
    event: Event
    words: Text
    due: date | None
    item: str | None


def day_in(text: str) -> date | None:
    for found in filter(None, (pattern.search(text) for pattern in _DATES)):
        month = found["month"].lower()
        with suppress(ValueError):
            number = int(month) if month.isdecimal() else _MONTHS.index(month) + 1
            return date(int(found["year"]), number, int(found["day"]))
    return None


def _documents(run: Run) -> list[Document]:
    """Returns the documents that speak for the whole run, or none if the run is unchecked."""
    documents = () if run.is_unchecked else run.of(Document)
    return [each for each in documents if _OF_THE_WHOLE.intersection(each.kinds)]


def _opening(run: Run) -> Iterator[tuple[Document, str]]:
    documents = _documents(run)
    for document in documents if len(documents) == 1 else (d for d in documents if "overview" in d.kinds):
        yield from ((document, line) for line in shown(document.text).split("\n")[:_OPENING_LINES])


def date_of(run: Run) -> datetime | None:
    if run.date:
        return run.date
    stated = (day_in(found[1]) for _, line in _opening(run) if (found := _TOOK_PLACE.search(line[:500])))
    day = next(filter(None, stated), None)
    return datetime(day.year, day.month, day.day, tzinfo=UTC) if day else None


def withdrawal_of(run: Run) -> tuple[Document, str] | None:
    """Returns the record's status line and its document, if it says the decision no longer holds."""
    for document, line in _opening(run):
        if status := _STATUS.match(line):
            words = status[1].strip(" *_")
            return (document, words) if _NO_LONGER.search(re.sub(r"\([^()]*\)", "", words)) else None
    return None


def _triggers(text: str) -> Iterator[str]:
    is_listing = False
    for line in text.split("\n"):
        label, entry = _A_LABEL.search(line), _AN_ENTRY.match(line)
        if _A_HEADING.fullmatch(line) or (label and not label[2].strip(" |")):
            is_listing = True
        elif label and not (is_listing and entry and label.start()):
            yield label[2].strip(" |")
        elif is_listing and line.strip():
            is_listing = bool(entry)
            yield from [] if line.startswith(("#", "|", "**", "---")) else [entry[1] if entry else line]
        else:
            yield from _A_SENTENCE.findall(line)


def _is_a_trigger(words: str) -> bool:
    return not ((_NONE.fullmatch(words) and not day_in(words)) or _IS_PAST.search(words))


def _due(words: str) -> date | None:
    """Returns a trigger's due date. A date after words such as "a year after" is a start, so is ignored."""
    return day_in(_IS_RELATIVE.split(words)[0])


def _item_of(run: Run, event: Event, words: Text) -> str | None:
    """Returns the item that a trigger belongs to: its event's, or the one whose heading it is under."""
    if not isinstance(event, Document) or event.source is None:
        return event.__dict__.get("item")
    above = shown(event.text).partition(shown(words) or "\n")[0].split("\n")
    heading = max((n for n, line in enumerate(above, 1) if line.startswith("#")), default=0)
    own = (each for each in run.of(Item) if each.source and each.source.path == event.source.path)
    return next((each.item for each in own if each.source and each.source.line == heading), None)


def revisits_of(run: Run, story: Story) -> list[Revisit]:
    found = list(story.revisit_triggers)
    parts = [(part.event, part.text) for item in story.items for part in item.answer]
    for event, text in () if found else (*parts, *((d, d.text) for d in _documents(run))):
        if re.search(r"revisit|reconsider|evaluat|review", shown(text), re.I):
            found += [(event, each) for each in _triggers(shown(text)) if _is_a_trigger(each)]
    distinct = {str(words).strip(" .*"): (event, words) for event, words in reversed(found)}
    began = date_of(run)
    days = ((event, words, _due(shown(words))) for event, words in reversed(distinct.values()))
    # A date on or before the run's own cannot be a due date; the trigger only mentions it.
    return [
        Revisit(
            event,
            words,
            day if day and (not began or day > began.date()) else None,
            _item_of(run, event, words),
        )
        for event, words, day in days
    ]
