"""One item of the minutes, with its options, and what a vote, a tally or a decision on it says."""

import re
from collections import Counter
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from accord_archive.model.display import names
from accord_archive.model.stances import is_abstention, is_stance_word, stance_of
from accord_archive.readings.blocks import Span
from accord_archive.readings.facts import Fact, first_line_of
from accord_archive.readings.minutes.statements import MistakeError
from accord_archive.readings.names import CLAUSE_END, NAME_END, Names
from accord_archive.readings.tallies import tally_in

_MOST_WORDS = 5
_ID_AND_LABEL = re.compile(r"\W*(?:option +)?([A-Z]{1,2}\d{0,2}|\d{1,2})(?:[.)] +| +(?=\()|(?<=\d) +)(?=\S)")
_PUNCTUATION = re.compile(r"[.,;:?](?:\s+\S)|\s-+\s|→|\?")
_UNANIMITY = re.compile(r"[\s,(]*\b(?:(unanimous(?:ly)?)|by consensus)\b\)?", re.I)
_BARE_COUNT = re.compile(r"[\s,(]+(\d{1,4}(?:-\d{1,4})+)\)?(?=[.,;]?(?:\s|$))")
_ORNAMENT = re.compile(r"^(?:[^\w+-]|[+-](?!\d))+|[^\w)+#]+$")
_ENDS_A_SENTENCE = re.compile(r"\.(?=\s|$)|$")
NO_ANSWER = ("", "-", "pending", "absent")


def _as_id(span: Span) -> str:
    """Gives a value as it is written, without emphasis, emoji or a full stop."""
    return (_ORNAMENT.sub("", span.plain) or span.raw.strip("*_` "))[:200]


@dataclass
class Item:
    id: str
    fact: Fact
    names: Names = field(default_factory=Names)
    listed: list[str] = field(default_factory=list)
    """The ids of the options that the minutes list, as opposed to those that were only voted for."""
    eliminated: set[str] = field(default_factory=set)
    locked: list[str] | None = None
    """The options that are listed for the rerun or runoff to come."""
    ballot: Fact | None = None
    """Its latest ballot."""
    votes: Counter[str] = field(default_factory=Counter)
    """The votes on that ballot, by option."""
    resolution: Fact | None = None
    ending: tuple[str, Span] | None = None
    """How its last decision line leaves it: "resolved", "unresolved" or "in-progress"."""

    def _add(self, option: str, span: Span, label: str | None = None) -> str:
        self.names.add_option(option, *filter(None, [label]))
        self.fact.fields["options"].append({"id": option, "label": label})
        self.fact.cited.append((None, first_line_of(span)))
        return option

    def list_option(self, entry: Span, label: Span | None = None) -> str:
        """Takes an entry such as "A: Weekly", "L1 MIT" or "Postgres". A dossier may repeat one."""
        name, rest = (entry, label) if label else entry.partition(NAME_END)
        if rest.is_blank and (short := _ID_AND_LABEL.match(entry.text)):
            name, rest = entry.at(short, 1), entry.after(entry.at(short))
        name = name.partition(CLAUSE_END)[0]
        if name.is_blank or len(name.words) > _MOST_WORDS:
            raise MistakeError(
                entry, "give each option a short id, as in `- A: Release every week`", "options"
            )
        text = rest.partition(_ENDS_A_SENTENCE)[0].plain
        text = text[1:-1] if text.startswith("(") and text.endswith(")") else text
        option = self.names.get(name) or self._add(
            re.sub(r"(?i)^option ", "", _as_id(name)), name, text[:200] or None
        )
        self.listed += [option] * (option not in self.listed)
        return option

    def vote_in(self, value: Span) -> dict[str, Any]:
        """Gives the fields of a vote. One for an option that is not listed is kept, for the rules to judge."""
        if is_abstention(value.key):
            return {"abstains": True}
        if value.key == "insufficient context":
            return {"fault": "no-context"}
        if option := self.names.get(value):
            return {"option": option}
        near = [each for each in self.names.within(value) if each in self.listed]
        near = near or get_close_matches(
            value.key, [e for e in self.names.keys(self.listed) if len(e) > 3], 1, 0.8
        )
        if near or len(value.words) > _MOST_WORDS or _PUNCTUATION.search(value.text):
            one = (
                names(self.listed).replace(" and ", " or ")
                if self.listed
                else "a word such as approve or block"
            )
            raise MistakeError(value, f"a vote is only {one}, or abstain. Give its reason apart", "vote")
        word = _as_id(value)
        return {"option": self._add(word.lower() if stance_of(word) else word, value)}

    def tally_in(self, value: Span) -> dict[str, Any]:
        def option_named(name: Span) -> str | None:
            is_plain = is_abstention(name.key) or (is_stance_word(name.key) and not self.listed)
            return self.names.get(name) or (name.key if is_plain else None)

        found = tally_in(value.partition(_ENDS_A_SENTENCE)[0], option_named)
        if found is None:
            example = ", ".join(f"{option} {n}" for n, option in zip((2, 1), self.names, strict=False))
            cause = f"a tally is each option with its count, as in `Tally: {example or 'approve 2, block 1'}`"
            raise MistakeError(value, cause, "tally")
        return found

    def option_on_the_side_of(self, word: Span) -> str | None:
        """A motion is "approved" by votes such as "approve" or "yes", whichever the members used."""
        if not is_stance_word(word.key) or (self.listed and not any(map(stance_of, self.listed))):
            return None
        is_against = stance_of(word.key) == "against"
        used = (
            o for o, _ in self.votes.most_common() if stance_of(o) == ("against" if is_against else "for")
        )
        return next(used, None) or self._add(word.key, word)

    def decision_in(self, value: Span) -> tuple[str, str | None, Span | None, Span | None]:
        """Gives how the item ends, the option that is adopted, and any claim of unanimity or bare count."""
        sentence = value.partition(_ENDS_A_SENTENCE)[0]
        said = _UNANIMITY.search(sentence.text)
        count = _BARE_COUNT.search(sentence.text)
        stated = sentence
        for found in filter(None, (said, count)):
            place = sentence.at(found)
            is_first = sentence.before(place).is_blank
            stated = (
                stated.after(place)
                if is_first
                else stated.between(stated.start, min(stated.end, place.start))
            )
        word, rest = stated.partition(CLAUSE_END)
        if word.key in ("pending", "unresolved"):
            return ("in-progress" if word.key == "pending" else "unresolved"), None, None, None
        option, rest = self.names.leading(stated) or (self.option_on_the_side_of(word), rest)
        if option is None:
            one = ", ".join(self.listed or self.names) if not any(map(stance_of, self.names)) else ""
            cause = f"a decision starts with {one or 'approved, rejected'}, unresolved or pending, and then a full stop"
            raise MistakeError(value, cause, "resolution")
        # In "approved, though not unanimously", the words are prose.
        is_attached = rest.is_blank
        return (
            "resolved",
            option,
            sentence.at(said) if said and is_attached else None,
            sentence.at(count, 1) if count and is_attached else None,
        )
