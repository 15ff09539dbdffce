"""The plain words for statuses, checks, outcomes and positions, on the terminal and the site alike."""

from accord_archive.model.story import Stood
from accord_archive.protocols import protocol_named
from accord_archive.rules.results import Invariant, Outcome
from accord_archive.rules.status import StatusName

STATUS_MEANS: dict[StatusName, str] = {
    "confirmed": "The record bears out this result.",
    "open": "Nothing has been decided yet.",
    "breach": "The record shows that a rule was broken.",
    "unconfirmed": "The record cannot show that this result is right.",
}

QUESTIONS = {
    Invariant.QUORUM: "Did enough members answer?",
    Invariant.BLIND: "Were first answers independent?",
    Invariant.SIGNATURES: "Did everyone vote on the final wording?",
    Invariant.BALLOTS: "Were the votes counted rightly?",
    Invariant.HONESTY: "Is the result reported truthfully?",
    Invariant.DISSENT: "Were objections kept on record?",
    Invariant.CONDUCT: "Were the other rules followed?",
}
"""The question that each group of rules answers."""

WHETHER = {
    Invariant.QUORUM: "enough members answered",
    Invariant.BLIND: "first answers were independent",
    Invariant.SIGNATURES: "everyone voted on the final wording",
    Invariant.BALLOTS: "the votes were counted rightly",
    Invariant.HONESTY: "the result is reported truthfully",
    Invariant.DISSENT: "objections were kept on record",
    Invariant.CONDUCT: "the other rules were followed",
}
"""The same questions, to follow the word "whether"."""

STOOD: dict[Stood, str] = {
    "agreed": "For",
    "reserved": "For, with reservations",
    "against": "Against",
    "abstained": "Abstained",
    "chose": "Voted",
    "unclear": "Not counted",
}
ABSENT = "No vote on record"

_OUTCOMES = {
    "resolved": "decided",
    "unresolved": "undecided",
    "in-progress": "not decided yet",
    "not-reached": "not agreed",
    "in-doubt": "in doubt",
    "unknown": "unclear",
}


def outcome_named(protocol: str, outcome: str) -> str:
    return protocol_named(protocol).outcome_labels.get(outcome) or _OUTCOMES.get(outcome, outcome)


def outcome_in_words(protocol: str, outcome: Outcome) -> str:
    claimed, found = (outcome_named(protocol, each) for each in (outcome.claimed, outcome.recomputed))
    if outcome.differs:
        return f"called {claimed}, but {found}"
    return f"called {claimed}" if outcome.recomputed == "unknown" != outcome.claimed else claimed
