"""Which of a counsel's papers a page is, at a glance."""

import re
from typing import Literal

from accord_archive.sources.documents.page import Page

CounselKind = Literal["proposal", "draft", "review", "verdict", "note", "record"]
"""A draft is only named like a proposal, and a verdict only ends like a report."""

_VERDICT = r"(?:ship.as.is|ship.with.changes|rethink)"
_LABEL = r"(?:counsel|second.opinion|\w{1,12} counsel.style review)\b"
_STATUS = r"\b(?:converged|dissent|exhausted)\b"
_PROPOSAL_NAME = re.compile(r"\b(?:prop\w{3,8}|draft|vorschlag|entwurf) ?(?:v|r|round ?)?0?\d", re.I)
_REVIEW_NAME = re.compile(r"\breview \w.{0,80} (?:r|round ?)\d", re.I)
_OF_THE_CHAIR = re.compile(r"\b(?:synthesis|chair|notes|prompts?|dispositions?|template)\b", re.I)
_A_PART = re.compile(r"findings|rejected|final proposal|your actions|\|", re.I)
_ALTITUDE = re.compile(
    r"^\W{0,8}altitud\w?\b[^\n]{0,12}\n{0,2}\W{0,8}\b(?:ide[ae]|plan|spec|implementa)", re.I | re.M
)
_PLAN_VERDICT = re.compile(r"^[\W\d]{0,10}plan.verdict\b", re.I | re.M)
_A_SECTION = re.compile(r"\bfindings\b|(?-i:\b(?:BLOCKER|MAJOR|MINOR)\b)", re.I)
_CLOSING = re.compile(r"^[^\n|]{0,40}?\b(?:ship.as.is|ship.with.changes|(?-i:RETHINK))\b", re.I | re.M)
_RECORD = re.compile(rf"^[^\w\n>|]{{0,12}}{_LABEL}[^\n<|]{{0,300}}{_STATUS}", re.I | re.M)
_RECORD_TITLE = re.compile(
    rf"^#{{1,6}} [^\w\n]{{0,6}}{_LABEL}|(?-i:\b(?:CONVERGED|EXHAUSTED|DISSENT)\b)", re.I | re.M
)
_VERDICTS = re.compile(rf"\|[^\n|]{{0,20}}{_VERDICT}|\b(?:round |r)\d[^\n]{{0,40}}{_VERDICT}", re.I)
_ANY_SIGN = re.compile(
    r"ship.as.is|ship.with.changes|rethink|altitud|plan.verdict|counsel|second.opinion|findings", re.I
)


def counsel_kind(page: Page) -> CounselKind | None:
    text = page.prose if _ANY_SIGN.search(page.tidy) else ""
    closes, has_plan_verdict = _CLOSING.search(text), _PLAN_VERDICT.search(text)
    if _REVIEW_NAME.search(page.stem):
        return "review" if closes or has_plan_verdict or _A_SECTION.search(text) else None
    if (_RECORD.search(text) and (_A_PART.search(text) or _VERDICTS.search(text))) or (
        _RECORD_TITLE.search(text) and _VERDICTS.search(text) and not has_plan_verdict
    ):
        return "record"
    if _ALTITUDE.search(page.tidy[:1000]) and not has_plan_verdict:
        return "proposal"
    if _PROPOSAL_NAME.search(page.stem) and not has_plan_verdict:
        return "draft"
    if _OF_THE_CHAIR.search(page.stem):
        return "note" if closes else None
    is_closed = closes and _CLOSING.search(text[-600:]) and "##" in text and not _VERDICTS.search(text)
    if has_plan_verdict and (closes or _A_SECTION.search(text)):
        return "review"
    return "verdict" if is_closed else None
