"""The words whose side is beyond doubt. A run log can give any other word its `stance`."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

Stance = Literal["for", "reserved", "against"]

_WORDS: dict[Stance, str] = {
    "for": "for, in favor, in favour, yes, aye, yea, approve, approved, approval, accept, accepted, agree, "
    "support, lgtm, ack, pass, passed, ship, ship it, ship as is, sign off, signed off, +1, ✅, 👍, "
    "ja, dafür, zustimmung, angenommen, sí, sim, a favor, aprobado, aprobar, oui, pour, да, за, "
    "同意, 赞成, 通过, 賛成, 承認",
    "reserved": "reserved, disagree and commit, approve with conditions, approved with conditions, "
    "accept with conditions, accepted with conditions, conditional approval, conditional approve, "
    "conditionally approve, conditionally approved, "
    "approve with reservations, approve with changes, ship with changes",
    "against": "against, no, nay, block, blocked, reject, rejected, deny, denied, veto, oppose, nack, fail, "
    "no go, request changes, changes requested, needs revision, needs changes, needs work, "
    "do not approve, revise, rethink, "
    "-1, ❌, 👎, nein, dagegen, ablehnung, abgelehnt, en contra, rechazado, rechazar, não, non, contre, "
    "нет, против, 反对, 否决, 反対, 却下",
}
STANCES = {word: stance for stance, words in _WORDS.items() for word in words.split(", ")}


_WITH_A_RIDER = re.compile(
    r"\W{0,6}(approved?|accept(?:ed)?|lgtm|conditional(?:ly)? approve|conditional approval"
    r"|reject(?:ed)?|revise|do not approve|request changes)"
    r"(?:[ -]{1,3}(?:with|and|but|as|before|pending)\b|\s{0,3}[,:;(/—–]| - )",
    re.I,
)
_RESERVATION = re.compile(
    r"\W{1,4}(?:but|pending|if|with(?![ -](?:no|comments?|nits?|suggestions?)\b))\b", re.I
)


_REFUSAL = re.compile(
    r"\W{0,6}(?:not|do[ -]not|don't)[ -](?:approved?|accept(?:ed)?|ship|merge|deploy|proceed|ready)\b", re.I
)


@lru_cache(maxsize=256)
def _plain(word: str) -> str:
    bare = unicodedata.normalize("NFKC", word).strip(" *_`\ufe0f")
    return (
        bare if bare in STANCES else " ".join(re.findall(r"[^\W_]+", bare.casefold().replace("&", " and ")))
    )


def is_stance_word(word: str) -> bool:
    return _plain(word) in STANCES


def stance_of(word: str) -> Stance | None:
    """Also of a verdict with a rider, such as "Approve with three fixes" or "Reject, and start again"."""
    if (stance := STANCES.get(_plain(word))) or not (verdict := _WITH_A_RIDER.match(word.replace("_", " "))):
        return stance or ("against" if _REFUSAL.match(word.replace("_", " ")) else None)
    stance = STANCES[_plain(verdict[1])]
    return "reserved" if stance == "for" and _RESERVATION.match(verdict.string, verdict.end(1)) else stance


def is_abstention(word: str) -> bool:
    return _plain(word) in ("abstain", "abstains", "abstained", "abstention", "abstentions")
