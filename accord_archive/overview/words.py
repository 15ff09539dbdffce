"""The plain words for statuses, checks, outcomes and positions, on the terminal and the site alike."""

from accord_archive.model.story import Stood
from accord_archive.protocols import protocol_named
from accord_archive.rules.results import FAILURES, Invariant, Outcome
from accord_archive.rules.status import StatusName

STATUS_MEANS: dict[StatusName, str] = {
    "confirmed": "An automatic check found that this result matches what was said and done.",
    "open": "No final result has been reported yet.",
    "breach": "A rule was broken, so do not rely on this result.",
    "unconfirmed": "Too little was recorded to show that this result is right.",
}

MIXED = "partly adopted"

QUESTIONS = {
    Invariant.QUORUM: "Did enough members answer?",
    Invariant.BLIND: "Were first answers independent?",
    Invariant.SIGNATURES: "Did everyone vote on the final wording?",
    Invariant.BALLOTS: "Were the votes counted rightly?",
    Invariant.HONESTY: "Is the result reported truthfully?",
    Invariant.DISSENT: "Were objections kept on record?",
    Invariant.CONDUCT: "Did each step follow the rules?",
}
"""The question that each group of rules answers."""

_WITHOUT_A_VOTE = {
    ("decide", Invariant.QUORUM): "Did the model that was to choose answer?",
    ("decide", Invariant.BLIND): "Did the model answer before the organiser gave a view?",
    ("decide", Invariant.BALLOTS): "Were the given options weighed, and no others?",
    ("counsel", Invariant.QUORUM): "Did the reviewers named in the record take part?",
    ("counsel", Invariant.BALLOTS): "Were the reviews in the required form?",
    ("counsel", Invariant.SIGNATURES): "Does the result follow from the last reviews?",
}

WHETHER = {
    Invariant.QUORUM: "enough members answered",
    Invariant.BLIND: "first answers were independent",
    Invariant.SIGNATURES: "everyone voted on the final wording",
    Invariant.BALLOTS: "the votes were counted rightly",
    Invariant.HONESTY: "the result is reported truthfully",
    Invariant.DISSENT: "objections were kept on record",
    Invariant.CONDUCT: "each step followed the rules",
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
EARLIER = "Voted only on an earlier version"

KINDS_OF_RUN = {
    "board": "A vote",
    "council": "A debate and a vote",
    "accord": "All must approve",
    "counsel": "A plan, and its review by AI",
    "decide": "A choice by one AI model",
    "request": "A question and its answer",
}

_SEEN = "Members' first answers were not kept from each other."
_MISCOUNTED = "The stated count of the votes is wrong or missing."
_NOT_ALL = "The vote is called unanimous or a consensus, but it was split."
_NOT_BY_THE_VOTES = "A result was reported that does not follow from the votes and the group's rules."
_TOO_FEW = "It went ahead without all the answers that were required."
BROKEN = {
    "accord/blind-drafts": _SEEN,
    "accord/current-signatures": "It is reported as approved, but not everyone approved the final wording.",
    "accord/draft-roster": "The list of those who had to write a first answer was not the right one.",
    "accord/facilitator-first": "The chair did not fix their own first answer before the others were asked.",
    "accord/frozen-drafts": "A member's first answer did not stay as it was handed in.",
    "accord/no-draft-leak": "Words from a private first answer appeared in the shared chat.",
    "accord/no-open-objection": "It is reported as approved, but a member still objects.",
    "accord/one-artifact": "There is more than one text of the decision.",
    "accord/quorum": _TOO_FEW,
    "accord/required-signers": "The list of those who had to approve was not the right one.",
    "accord/signers-preserved": "The list of those who must approve was changed against the rules.",
    "accord/source-manifest": "The joint text does not rightly list every member's first answer.",
    "board/blind-first": _SEEN,
    "board/charter-kept": "The group's own limits on rounds or on makers of models were not kept.",
    "board/current-version": "It counts an approval that was not given to the final version.",
    "board/eligible-votes": "A vote was entered that the rules do not allow.",
    "board/no-false-consensus": _NOT_ALL,
    "board/quorum": _TOO_FEW,
    "board/tally": _MISCOUNTED,
    "board/threshold": _NOT_BY_THE_VOTES,
    "council/eligible-voters": "A vote was entered that the rules do not allow.",
    "council/explicit-tally": _MISCOUNTED,
    "council/invalid-rerun": "A vote with an invalid answer in it was not properly held again.",
    "council/no-false-consensus": _NOT_ALL,
    "council/quorum": _TOO_FEW,
    "council/resolution-follows-vote": _NOT_BY_THE_VOTES,
    "council/runoff": "A tie was not settled by a second vote among the tied options.",
    "council/seats-named": "The debate did not begin with at least three named members.",
    "council/shared-dossier": "Not every member had the same briefing before answering.",
    "council/valid-ballots": "An invalid vote was counted.",
    "counsel/blind-seats": "The two reviewers did not work apart, from the same instructions.",
    "counsel/dispositions": "A reviewer's point was neither accepted nor rejected with a reason.",
    "counsel/dissent-recorded": "The chair's record leaves out an objection, or the reply to it.",
    "counsel/material-revision": (
        "The plan went back for review unchanged, or without listing the review's comments and what changed."
    ),
    "counsel/max-rounds": "There were more than the three rounds of review that are allowed.",
    "counsel/record-matches": "The chair's record does not match the reviewers' own reports.",
    "counsel/report-shape": "A review was counted although it was not in the required form.",
    "counsel/two-seats": "A review is missing, and the record does not properly say so.",
    "counsel/two-vendors": "The two reviewers were not models from two different makers.",
    "counsel/verdict-gate": "The reported result does not follow from what the reviewers said.",
    "counsel/wait-for-both": "The chair went on before both reviews were in.",
    "decide/closed-options": "The result names an option that was not on the list.",
    "decide/evaluator-answered": "A result is reported with no answer from the model that was to choose.",
    "decide/every-option-assessed": "Not every option was properly assessed.",
    "decide/faithful-report": "What is reported is not what the model answered.",
    "decide/options": "The options were not properly set out.",
    "decide/outcome-consistent": "The result contradicts itself, or lacks a part that it needs.",
    "log/commitments-kept": "First answers were not all fixed in advance and then kept to.",
    "log/consistent": "The record contradicts itself.",
    "log/no-secrets": "The record contains a password or a similar secret.",
    "log/signed-by-actor": "A member's signature is missing or is not valid.",
    "log/sources-agree": "A document contradicts the log of what happened.",
    "request/approval-first": "The request went ahead without the user's permission.",
    "request/valid-target": "The request was not addressed to another participant in the chat.",
}
"""What an error under each rule means, with no term of ours. Each must be true of all that its rule finds."""

_OUTCOMES = {
    "resolved": "decided",
    "unresolved": "undecided",
    "in-progress": "not decided yet",
    "not-reached": "not agreed",
    "in-doubt": "in doubt",
    "unknown": "unclear",
}


def question_of(protocol: str, invariant: Invariant) -> str:
    return _WITHOUT_A_VOTE.get((protocol, invariant), QUESTIONS[invariant])


def outcome_named(protocol: str, outcome: str) -> str:
    return protocol_named(protocol).outcome_labels.get(outcome) or _OUTCOMES.get(outcome, outcome)


def outcome_in_words(protocol: str, outcome: Outcome) -> str:
    claimed, found = (
        "an item " * (len(outcome.items) > 1 and each in FAILURES) + outcome_named(protocol, each)
        for each in (outcome.claimed, outcome.recomputed)
    )
    label = f" ({outcome.label.replace('-', ' ')})" if outcome.label and outcome.label != protocol else ""
    if outcome.differs:
        return f"called {claimed}, but {found}{label}"
    return (
        f"called {claimed}{label}" if outcome.recomputed == "unknown" != outcome.claimed else claimed + label
    )
