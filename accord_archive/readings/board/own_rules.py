"""A board has no rule, and no other members, only if no unread text could give them."""

import re

from accord_archive.model.charter import Charter
from accord_archive.model.events.common import Dissent, Topic
from accord_archive.model.events.voting import Consensus, Convening, Resolution, StatedCharter, Tally, Vote
from accord_archive.model.frontmatter import FRONT_MATTER
from accord_archive.readings.blocks import Span
from accord_archive.readings.examination import Examination
from accord_archive.readings.vocabulary import (
    DECIDED,
    REQUIRES,
    SPECIAL_MAJORITY,
    UNANIMOUS,
    VOTE,
    claims,
    stems,
)
from accord_archive.readings.voting.agenda import Agenda
from accord_archive.readings.voting.charter import BLIND, MAJORITY, ROUNDS, VENDORS, VETO, clauses, numbers_in

_SETS = re.compile(
    REQUIRES.pattern
    + "|"
    + stems(
        "suffic enough at_least minimum rules?$ policy pass(?:es)?$ carries$ wins$ "
        "(?:adopted|approved|accepted|ships|merges)_(?:when|if|once) carry$ "
        "mindestens nötig regel necesit al_menos regla"
    ).pattern,
    re.I,
)
_APPROVALS = re.compile(
    VOTE.pattern
    + "|"
    + stems("approv accept yes$ ayes?$ sign_?off lgtm pass threshold majorit zustimm aprob favou?r").pattern,
    re.I,
)
_NO_BLOCK = stems("(?:any|no|one|single)_(?:\\w+_)?(?:block|objection|reject)")
_LIMITS = stems("max at_most limit no_more_than up_to cap(?:ped)?$ allow höchstens máximo")
_ROSTER = stems(
    "members?$ reviewers?$ panel roster board$ committee voters?$ approvers?$ "
    "seats?$ participants?$ mitglied miembro membre"
)
_AND = r" {0,4}(?:[,·&]|and\b|und\b) {0,4}"
_ANOTHER_NAME = re.compile(rf"(?<=[ :])[A-Z][\w-]{{0,30}}{_AND}@|@{_AND}(?:and )?[A-Z]")
"""Beside a member's name, which is blanked with @."""
_LISTED = re.compile(r"(?:^|[,·&])[ ]{0,4}(?!and\b)\w")


def rules_in(sentence: Span, charter: Charter) -> list[Topic]:
    """What a sentence may set a rule about, which the charter has none for."""
    text, parts = sentence.text, clauses(sentence)
    has_number = bool(numbers_in(sentence))
    how_many = has_number or any(words.search(text) for words in (MAJORITY, SPECIAL_MAJORITY, UNANIMOUS))
    sets_passing = (_SETS.search(text) and how_many and _APPROVALS.search(text)) or (
        _SETS.search(text) and _NO_BLOCK.search(text)
    )
    limits_rounds = any(ROUNDS.search(c.text) and _LIMITS.search(c.text) and numbers_in(c) for c in parts)
    found: dict[Topic, object] = {
        "threshold": (sets_passing and not charter.passes) or (claims(VETO, sentence) and not charter.veto),
        "limits": (limits_rounds and not charter.max_rounds)
        or (VENDORS.search(text) and has_number and _SETS.search(text) and not charter.vendors),
        "blindness": claims(BLIND, sentence) and not charter.blind,
    }
    return [topic for topic, seen in found.items() if seen]


def _find_roster(examination: Examination, sentence: Span) -> None:
    """A list of members that is longer than the names that the reading knows in it."""
    line = sentence.line
    title = line.lead_in if line.is_entry else None
    if title and _ROSTER.search((line.header or title).span.text) and line is line.whole_group[-1]:
        entries = [each for each in line.whole_group if each.is_entry]
        nameless = [each for each in entries if not examination.seats.find(each.span)]
        if 0 < len(nameless) < len(entries) - 1 and not examination.is_read(nameless[0].span):
            examination.overlooked("seats", nameless[0].span, "a member")
    named = examination.seats.find(sentence)
    known, voters = {each.id for each in named}, {vote.actor for vote in examination.run.of(Vote)}
    if len(known) < 2 or examination.is_read(sentence, Vote, Tally, Dissent):
        return
    rest = sentence.text
    for span in (each.span for each in named):
        start, end = span.start - sentence.start, span.end - sentence.start
        rest = rest[:start] + "@" * (end - start) + rest[end:]
    is_roster = _ROSTER.search(sentence.text) and not DECIDED.search(sentence.text)
    rest = re.sub(r"\([^()]*\)", "", rest)
    has_more = is_roster and _LISTED.search(rest.partition(":")[2])
    if (is_roster and known != voters) or has_more or _ANOTHER_NAME.search(rest):
        examination.overlooked("seats", sentence, "a list of the members")


def examine(examination: Examination, agenda: Agenda) -> None:
    charter = agenda.charter or Charter()
    for sentence in examination.sentences:
        front = FRONT_MATTER.match(sentence.document.text) if agenda.charter else None
        if examination.is_aside(sentence) or (front and sentence.start < front.end()):
            continue
        is_reason = examination.citing(sentence, Vote) and not examination.citing(
            sentence, StatedCharter, Convening
        )
        is_result = examination.citing(sentence, Tally, Resolution, Consensus) and not REQUIRES.search(
            sentence.text
        )
        for topic in () if is_reason or is_result else rules_in(sentence, charter):
            examination.overlooked(topic, sentence, "one of the board's own rules")
        if agenda.seats_vary:
            _find_roster(examination, sentence)
