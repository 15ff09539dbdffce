"""The JSON report. Keys may be added in later releases; none is removed or changed."""

from typing import Any, Literal

from typing_extensions import TypedDict

from accord_archive.model.base import Basis, Severity
from accord_archive.model.header import Evidence
from accord_archive.rules.results import Invariant, Verdict
from accord_archive.rules.status import StatusName
from accord_archive.signatures.judging import Standing


class Place(TypedDict):
    path: str
    line: int | None
    pointer: str | None


class RelatedPlace(TypedDict):
    label: str
    location: Place


class Finding(TypedDict):
    message: str
    location: Place
    severity: Severity
    basis: Basis
    related: list[RelatedPlace]


class Missing(TypedDict):
    message: str
    location: Place | None


class Waived(TypedDict):
    reason: str
    until: str | None
    granted_by: str | None


class Result(TypedDict):
    rule: str
    verdict: Verdict
    severity: Severity
    invariant: Invariant
    findings: list[Finding]
    missing: list[Missing]
    evidence: list[Place]
    in_full: list[Evidence]
    waiver: Waived | None


class Item(TypedDict):
    item: str
    winner: str | None
    tally: dict[str, int]


class Remark(TypedDict):
    message: str
    location: Place


class Reading(TypedDict):
    by: str | None
    asides: list[Remark]
    interpreted: list[Remark]
    unread: list[Remark]


class HeldTo(TypedDict):
    name: str | None
    """The charter's name in the settings. Null if the charter is the run's own."""
    terms: dict[str, Any]


class SignedStep(TypedDict):
    actor: str
    step: str
    standing: Standing
    key: str | None
    covers: list[str]
    location: Place


class Run(TypedDict):
    id: str
    status: StatusName
    protocol: str
    title: str
    source: str
    date: str | None
    claimed: str
    recomputed: str
    label: str | None
    items: list[Item]
    invariants: dict[Invariant, Verdict]
    facts: dict[Basis, list[str]]
    basis_is_writers_word: bool
    reading: Reading | None
    charter: HeldTo | None
    signatures: list[SignedStep]
    results: list[Result]
    questions: list[Remark]
    notes: list[Remark]


class Error(TypedDict):
    path: str | None
    line: int | None
    message: str


class PolicyProblem(TypedDict):
    rule: str
    run: str | None
    severity: Severity
    message: str
    location: Place
    fails: bool


class ReviewCounts(TypedDict):
    as_merged: int
    """Pull requests that had a review of the commit that was merged."""
    only_earlier: int


class ReviewedInMonth(ReviewCounts):
    month: str
    merged: int
    reviewers: dict[str, ReviewCounts]


class Report(TypedDict):
    """What `accord-archive check --format json` prints."""

    format: Literal[1]
    passed: bool
    runs: list[Run]
    errors: list[Error]
    policy: list[PolicyProblem]
    notes: list[str]
    skipped: int
    skipped_files: list[str]
    pull_requests: list[ReviewedInMonth]
