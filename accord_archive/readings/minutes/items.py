"""One item of the minutes, with its options, and what a vote, a tally or a decision on it says."""

import re
from collections import Counter
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, NamedTuple

from accord_archive.model.stances import Stance, is_abstention, is_stance_word, stance_of
from accord_archive.readings.blocks import Span
from accord_archive.readings.facts import Fact
from accord_archive.readings.minutes.statements import SENTENCE_END, MistakeError
from accord_archive.readings.names import CLAUSE_END, NAME_END, Names
from accord_archive.readings.tallies import tally_in
from accord_archive.text.display import names

_MOST_WORDS = 5
_ID_AND_LABEL = re.compile(r"\W*(?:option +)?([A-Z]{1,2}\d{0,2}|\d{1,2})(?:[.)] +| +(?=\()|(?<=\d) +)(?=\S)")
_PUNCTUATION = re.compile(r"[.,;:?](?:\s+\S)|\s-+\s|→|\?")
_UNANIMITY = re.compile(r"[\s,(]{0,9}\b(?:(unanimous(?:ly)?)|by consensus)\b\)?", re.I)
_BARE_COUNT = re.compile(r"[\s,(]{1,9}(\d{1,4}(?:-\d{1,4})+)\)?(?=[.,;]?(?:\s|$))")
_ORNAMENT = re.compile(r"^(?:[^\w+-]|[+-](?!\d))+|[^\w)+#]+$")
_ATTACHING = re.compile(r"\s*+(?:\([^()]*\)?)?[\s,]*+(?:adopted\s*)?", re.I)
_NOT_COUNTED = ("absent", "invalid")
NO_ANSWER = ("", "-", "pending", "absent")


def _as_id(span: Span) -> str:
    """Returns a value as it is written, without emphasis, emoji or a full stop."""
    return (_ORNAMENT.sub("", span.plain) or span.raw.strip("*_` "))[:200]


class MinutedDecision(NamedTuple):
    """What a decision line says."""

    words: Span
    outcome: str
    """One of "resolved", "unresolved" and "in-progress"."""
    option: str | None = None
    unanimity: Span | None = None
    tally: Span | None = None


@dataclass
class MinutedItem:
    id: str
    fact: Fact
    first: "MinutedItem | None" = None
    """The minutes' first item. It holds the options when a dossier has one list for all items."""
    names: Names = field(default_factory=Names)
    listed: list[str] = field(default_factory=list)
    """The ids of the options that the minutes list, as opposed to those that were only voted for."""
    eliminated: set[str] = field(default_factory=set)
    locked: list[str] | None = None
    """The options that are listed for the rerun or runoff to come."""
    ballot: Fact | None = None
    """The item's latest ballot."""
    votes: Counter[str] = field(default_factory=Counter)
    """The number of votes for each option on the latest ballot."""
    choices: dict[str, str | None] = field(default_factory=dict)
    """Each member's latest option, on any ballot."""
    decision: MinutedDecision | None = None
    """The decision that follows the latest ballot."""
    is_concluded: bool = False
    """True if a decision line follows the latest ballot, whether or not it parses."""
    decided_at: int | None = None
    """The value of `Outline.fresh_starts` when the item was decided."""
    claims: list[Fact] = field(default_factory=list)
    """The facts that the decision gave."""
    motion: Span | None = None
    late_motion: Span | None = None
    """A changed motion below the latest ballot, which nobody has voted on."""
    early_tally: Span | None = None
    stray_vote: Span | None = None
    """Prose below the latest ballot that looks like a vote."""

    @property
    def ballot_id(self) -> str | None:
        return self.ballot.fields["id"] if self.ballot else None

    def agrees(self, member: str) -> bool:
        """True if the member's latest vote is plainly for what was decided."""
        choice = self.choices.get(member)
        return bool(
            choice and self.decision and choice == self.decision.option and stance_of(choice) != "reserved"
        )

    def reopen(self, ballot: Fact) -> list[Fact]:
        """Starts another ballot, and returns the claims about the previous one, which it supersedes."""
        overtaken, self.claims = self.claims, []
        self.ballot, self.votes, self.is_concluded = ballot, Counter(), False
        self.decision = self.locked = self.early_tally = self.stray_vote = self.late_motion = None
        return overtaken

    def _add(self, option: str, span: Span, label: str | None = None, **more: bool) -> str:
        self.names.add_option(option, *filter(None, [label]))
        self.fact.fields["options"].append({"id": option, "label": label, **more})
        self.fact.cite(span)
        return option

    def _option_named(self, name: Span) -> str | None:
        if (own := self.names.get(name)) or self.listed or self.first is None:
            return own
        option = self.first.names.get(name)
        if option is None or option not in self.first.listed:
            return None
        return option if option in self.names else self._add(option, name)

    def list_option(self, entry: Span, label: Span | None = None) -> str:
        """Adds the option in an entry such as "A: Weekly" or "Postgres", if it is new, and returns its id."""
        name, rest = (entry, label) if label else entry.partition(NAME_END)
        if rest.is_blank and (short := _ID_AND_LABEL.match(entry.text)):
            name, rest = entry.at(short, 1), entry.after(entry.at(short))
        name = name.partition(CLAUSE_END)[0]
        if name.is_blank or len(name.words) > _MOST_WORDS:
            raise MistakeError(
                entry, "give each option a short id, as in `- A: Release every week`", "options"
            )
        text = rest.partition(SENTENCE_END)[0].plain
        text = text[1:-1] if text.startswith("(") and text.endswith(")") else text
        option = self.names.get(name) or self._add(
            re.sub(r"(?i)^option ", "", _as_id(name)), name, text[:200] or None
        )
        self.listed += [option] * (option not in self.listed)
        return option

    def vote_in(self, value: Span) -> dict[str, Any]:
        """Returns the fields of a vote. A vote for an unlisted option is kept for the rules to judge."""
        if is_abstention(value.key):
            return {"abstains": True}
        if value.key == "insufficient context":
            return {"fault": "no-context"}
        option = self._option_named(value) or self._unlisted(value)
        self.votes[option] += 1
        return {"option": option}

    def _unlisted(self, value: Span) -> str:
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
        return self._add(word.lower(), value) if stance_of(word) else self._add(word, value, declared=False)

    def tally_in(self, value: Span) -> dict[str, Any]:
        def option_named(name: Span) -> str | None:
            if is_abstention(name.key) or name.key in _NOT_COUNTED:
                return name.key
            if (option := self._option_named(name)) or self.listed or not is_stance_word(name.key):
                return option
            return self._voted_with(stance_of(name.key)) or name.key

        found = tally_in(value.partition(SENTENCE_END)[0], option_named)
        if found is None:
            example = ", ".join(f"{option} {n}" for n, option in zip((2, 1), self.names, strict=False))
            cause = f"a tally is each option with its count, as in `Tally: {example or 'approve 2, block 1'}`"
            raise MistakeError(value, cause, "tally")
        for name in _NOT_COUNTED:
            found.get("counts", {}).pop(name, None)
        return found

    def _voted_with(self, stance: Stance | None) -> str | None:
        return next((option for option, _ in self.votes.most_common() if stance_of(option) == stance), None)

    def option_on_the_side_of(self, word: Span) -> str | None:
        """Returns the option that a word such as "approved" means: the members' own word for that side."""
        if not is_stance_word(word.key) or (self.listed and not any(map(stance_of, self.listed))):
            return None
        voted = self._voted_with("against" if stance_of(word.key) == "against" else "for")
        return voted or self._add(word.key, word)

    def decision_in(self, value: Span) -> MinutedDecision:
        sentence = value.partition(SENTENCE_END)[0]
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
            return MinutedDecision(value, "in-progress" if word.key == "pending" else "unresolved")
        named = self.names.leading(stated)
        option, rest = named or (self._option_named(word) or self.option_on_the_side_of(word), rest)
        if option is None:
            one = ", ".join(self.listed or self.names) if not any(map(stance_of, self.names)) else ""
            start = f"{one or 'approved, rejected'}, unresolved or pending"
            cause = f"a decision starts with {start}, and then a full stop"
            raise MistakeError(value, cause, "resolution")
        # In "approved, though not unanimously", the words are prose.
        is_attached = _ATTACHING.fullmatch(rest.text)
        unanimity = sentence.at(said) if said and is_attached else None
        return MinutedDecision(
            value, "resolved", option, unanimity, sentence.at(count, 1) if count and is_attached else None
        )
