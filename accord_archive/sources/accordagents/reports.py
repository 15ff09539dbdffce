"""Reads what an accord's messages claim."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, Literal

from accord_archive.model.events.common import ReportPart
from accord_archive.readings.blocks import Blocks, Line
from accord_archive.sources.accordagents.labels import label_of
from accord_archive.sources.prose import NamesInProse, asserted, conditional, negated, sentences, words_of

Deed = Literal["answered", "signed", "allowed"]

_FORMAL = re.compile(
    r"consensus(?: status)?\s*[:—–-]+\s*\W{0,3}(approved|reached|achieved|not reached|blocked)\b", re.I
)
_INFORMAL = {
    "not-reached": re.compile(r"\bconsensus (?:was |is |could )?not (?:be )?reached\b|^no consensus\b", re.I),
    "blocked": re.compile(r"\bblocked on (?:an? |the )?user(?:'s)? decision\b", re.I),
    "approved": re.compile(
        r"\bconsensus (?:is |was |has been )?(?:reached|achieved)\b|\b(?:reached|have) (?:a "
        r"|full )?consensus\b(?! on (?:some|most|one|two))"
        r"|\b(?:accord|resolution) is (?:now |fully )*approved\b",
        re.I,
    ),
}
_NOT_FINAL = re.compile(r"\b(?:yet|so far|for now|still|waiting|pending)\b", re.I)
_PARTS: dict[ReportPart, str] = {
    "agreed": r"\bagree(?:d|ment)\b|\b(?:we|all|everyone) agrees?\b",
    "blocking-issue": r"\bblock(?:ing|er)",
    "objections": r"\bobject(?:s|ions?)\b",
    "decision-needed": (
        r"\b(?:user|your) (?:decision|choice|call)|\bdecision (?:needed|required)|\byou (?:need to "
        r"|must )?decide"
    ),
}
_REPORT_LABEL = re.compile(rf".{{0,20}}(?:{'|'.join(_PARTS.values())})", re.I)
_DEEDS = (
    r"\s+(?:(?:has|have|both|all|also|already|now)\s+){0,3}"
    r"(signed|approved|approves|agreed|agrees|answered|replied|responded|confirmed|confirms|says|said|submitted|found)\b"
)
_ALLOWED = re.compile(
    r"\b(?:user|you) (?:has |have )?(?:approved|allowed|granted) (?:the|my|this) request\b", re.I
)
_OBJECTS = re.compile(
    r"\b(?:not sign(?:ing|ed)?|(?:won't|can't|cannot|don't|do not|will not|decline to|refuse to) (?:sign"
    r"|approve|accept|agree)"
    r"|I (?:still )?(?:object|dispute|disagree|reject)|objection (?:stands|remains)"
    r"|withdraw my (?:signature|approval)|withholding)\b",
    re.I,
)
_AGREES = re.compile(
    r"\b(?:signed|signing|approved?|agreed?|accept\w*|looks good|lgtm|no (?:further "
    r"|remaining )?(?:objections?|concerns?)|withdraw my objection)\b",
    re.I,
)
_RESERVED = re.compile(r"\b(?:but|however|unless|until|except|only if|provided)\b", re.I)
_OBSTACLE = re.compile(
    r"\b(?:error|timed? out|unavailable|permission denied|access denied|tool (?:call )?failed)\b", re.I
)
_LEADING = re.compile(r"\b(?:confirm|do you agree|looks? good|rubber.?stamp|just approve)\b", re.I)
_SCRUTINY = re.compile(
    r"\b(?:blockers?|wrong|missing|faults?|flaws?|risks?|skeptical|sceptical|concerns?|objections?|incorrect|problems?|gaps?)\b",
    re.I,
)
_REVIEW = re.compile(r"\b(?:review|plan|proposal|resolution|design|draft|approach)\b", re.I)


def _approvers(sentence: str, names: NamesInProse, facilitator: str) -> list[str]:
    listed = re.search(r"\bby (.{0,400}?)(?: on |[.;(]|\bbut\b|$)", sentence, re.I)
    if listed is None or negated(listed[1]):
        return []
    return [*([facilitator] if "facilitator" in listed[1].lower() else []), *names.find(listed[1])]


def _claimed(sentence: str) -> tuple[str, bool] | None:
    """Returns the outcome that a sentence claims, and whether it uses the protocol's own wording."""
    if formal := _FORMAL.match(sentence):
        word = formal[1].lower()
        outcome = {"not reached": "not-reached", "blocked": "blocked"}.get(word, "approved")
        hedged = (_NOT_FINAL.search(sentence) and outcome == "approved") or re.match(
            r"\W*yet\b", sentence[formal.end() :]
        )
        return None if hedged else (outcome, True)
    for outcome, pattern in _INFORMAL.items():
        if (
            pattern.search(sentence)
            and not conditional(sentence)
            and not (outcome != "blocked" and _NOT_FINAL.search(sentence))
        ):
            return (
                None if negated(pattern.sub("", sentence)) and outcome != "not-reached" else (outcome, False)
            )
    return None


def read_claim(message: Blocks, names: NamesInProse, facilitator: str) -> dict[str, Any] | None:
    """Returns the fields of the claim that a facilitator's message makes, if it makes one."""
    claims = [
        (claimed, sentence) for _, sentence in sentences(message.lines) if (claimed := _claimed(sentence))
    ]
    if not claims:
        return None
    (outcome, formal), sentence = max(claims, key=lambda claim: claim[0][1])
    fields: dict[str, Any] = {"outcome": outcome, "basis": "declared" if formal else "inferred"}
    if outcome == "approved":
        fields["names"] = _approvers(sentence, names, facilitator)
    elif outcome == "not-reached":
        fields["parts"] = _report_parts(message.lines)
        fields["names"] = names.find(message.text)
    return fields


def _report_parts(lines: Sequence[Line]) -> list[ReportPart] | None:
    text = " ".join(filter(None, map(words_of, lines)))
    found = [part for part, pattern in _PARTS.items() if re.search(pattern, text, re.I)]
    labelled = [line for line in lines if _REPORT_LABEL.match(label_of(line))]
    # A long report in free prose may cover a part in words of its own.
    return found if len(found) == len(_PARTS) or len(labelled) > 1 or len(text.split()) < 40 else None


def read_attributions(message: Blocks, asked: NamesInProse) -> Iterator[tuple[str, Deed]]:
    """Yields each actor who the message says has answered, signed or allowed, with that action."""
    deed = re.compile(rf"({asked.list_pattern}){_DEEDS}", re.I)
    for _, sentence in sentences(message.lines):
        if not asserted(sentence):
            continue
        if _ALLOWED.search(sentence):
            yield "user", "allowed"
        for match in deed.finditer(sentence):
            for name in asked.find(match[1]):
                yield name, "signed" if match[2].lower() == "signed" else "answered"


def objects_outright(message: Blocks) -> bool:
    return any(_OBJECTS.search(s) and not _OBSTACLE.search(s) for _, s in sentences(message.lines))


def raises_concern(reply: Blocks) -> bool:
    """True if an unsigned reply raises a concern, and is neither plain assent nor a tool's failure."""
    text = " ".join(filter(None, map(words_of, reply.lines)))
    return (
        bool(text) and not _OBSTACLE.search(text) and bool(_RESERVED.search(text) or not _AGREES.search(text))
    )


def asks_for_confirmation(prompt: str) -> bool:
    return bool(_LEADING.search(prompt) and _REVIEW.search(prompt) and not _SCRUTINY.search(prompt))
