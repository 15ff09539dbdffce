"""Words that are plainly for or against. A run log can give any other word its `stance`."""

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
    "do not approve, revise, rethink, hold, decline, declined, "
    "-1, ❌, 👎, nein, dagegen, ablehnung, abgelehnt, en contra, rechazado, rechazar, não, non, contre, "
    "нет, против, 反对, 否决, 反対, 却下",
}
STANCES = {word: stance for stance, words in _WORDS.items() for word in words.split(", ")}


_ABSTENTIONS = ("abstain", "abstains", "abstained", "abstention", "abstentions", "recused")
_NO_ANSWERS = ("pending", "error", "timeout", "absent", "inconclusive")


@lru_cache(maxsize=256)
def _normalized(word: str) -> str:
    bare = unicodedata.normalize("NFKC", word).strip(" *_`\ufe0f")
    words = re.findall(r"[^\W_]+|\?", bare.casefold().replace("&", " and "))
    return bare if bare in STANCES else " ".join(words)


def is_stance_word(word: str) -> bool:
    return _normalized(word) in STANCES


def stance_of(word: str) -> Stance | None:
    """Returns the side that a word takes, if any. The whole value must match, so "Approved: no" has none."""
    return STANCES.get(_normalized(word))


def is_abstention(word: str) -> bool:
    return _normalized(word) in _ABSTENTIONS


def is_no_answer(word: str) -> bool:
    return not word.strip() or _normalized(word) in _NO_ANSWERS
