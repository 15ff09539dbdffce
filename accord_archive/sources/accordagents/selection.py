"""Reads which members the user chose for an accord. An ambiguous message gives `UNCLEAR`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from accord_archive.model.base import Basis
from accord_archive.sources.prose import NamesInProse, conditional, negated, plain

_LAUNCHER = re.compile(r"^Selected accord (?:members|participants): ([^\n]*)$", re.M)
_GROUP = re.compile(
    r"\b(?:participants?|members?|agents?|reviewers?|signers?|everyone|everybody|roster|panel"
    r"|the others|both|same (?:group|people))\b",
    re.I,
)
_DROP = r"\b(?:without|drop(?:ping)?|remov(?:e|ing)|exclud(?:e|ing)|skip(?:ping)?|leave out|except)"
_ADD = r"\b(?:add(?:ing)?|bring in|invit(?:e|ing)|also (?:ask|include))"
_CHANGE = re.compile(
    rf"{_DROP}\b|{_ADD}\b|\b(?:replac\w+|instead|swap|only|just|off|out|join\w*|includ\w+|go ahead"
    r"|proceed|continue)\b",
    re.I,
)
_ASSENT = re.compile(
    r"\W*(?:yes|yep|ok|okay|sure|fine|approved?|agreed?|go ahead|do (?:it|that|so)|proceed|continue"
    r"|sounds good)\b",
    re.I,
)
_FILLER = re.compile(r"\b(?:and|plus|with|use|ask|just|only|please|recommended)\b|\W", re.I)


class Chosen(NamedTuple):
    members: list[str] | None
    basis: Basis = "inferred"


UNCLEAR = Chosen(None)


class SelectionReader:
    def __init__(self, names: NamesInProse, facilitator: str, asked: Sequence[str]) -> None:
        """`asked` are the members that the facilitator's first request went to."""
        self._names, self._facilitator, self._asked = names, facilitator, asked

    def _others(self, text: str) -> list[str]:
        return [name for name in self._names.find(text) if name != self._facilitator]

    def _after(self, words: str, text: str) -> list[str]:
        return [
            name
            for found in re.findall(rf"{words}\s+({self._names.list_pattern})(?!')", text, re.I)
            for name in self._others(found)
        ]

    def opening(self, text: str) -> Chosen | None:
        """Returns the members that a message selects, when none have been selected yet."""
        if launcher := _LAUNCHER.findall(text):
            listed = [name.strip(" .") for name in launcher[-1].split(",")]
            return Chosen([self._names.get(name) or name for name in listed if name], "observed")
        text = plain(text)
        named = self._others(text)
        if not named:
            return UNCLEAR if _GROUP.search(text) else None
        if not _FILLER.sub("", self._names.without(text)):
            return Chosen(named, "declared")
        listed = self._after(
            r"(?:\b(?:with|ask|involve|include|between|among|participants|members)|/accord):?", text
        )
        if (
            set(listed) == set(named)
            and not re.search(rf"{_DROP}\b|\bnot\b.{{0,12}}{self._names.pattern}", text, re.I)
            and not _GROUP.search(re.sub(r"(?i)(participants|members):", "", text))
        ):
            return Chosen(named, "declared")
        return Chosen(named) if set(named) == set(self._asked) else UNCLEAR

    def change(self, text: str, current: Sequence[str], question: str) -> Chosen | None:
        """Returns the selection after the user's reply to `question`, or None if it is unchanged."""
        text = plain(text)
        if not self._others(text):
            offered = (
                _ASSENT.match(text)
                and self._others(question)
                and re.search(rf"{_DROP}\b|{_ADD}\b|\breplac", question, re.I)
            )
            if offered:
                return self._edit(question, current) or UNCLEAR
            return (
                UNCLEAR if _GROUP.search(text) and _CHANGE.search(text) and not text.endswith("?") else None
            )
        if not _CHANGE.search(text):
            return None
        firm = (
            not text.endswith("?")
            and not conditional(text)
            and not negated(re.sub(r"(?i)\bwithout\b", "", text))
        )
        return (self._edit(text, current) if firm else None) or UNCLEAR

    def _edit(self, text: str, current: Sequence[str]) -> Chosen | None:
        dropped, added = self._after(_DROP, text), self._after(_ADD, text)
        if swap := re.search(
            rf"\breplace ({self._names.pattern}) (?:with|by) ({self._names.pattern})", text, re.I
        ):
            dropped, added = dropped + self._others(swap[1]), added + self._others(swap[2])
        if not dropped and not added:
            return None
        return Chosen([name for name in dict.fromkeys([*current, *added]) if name not in dropped], "declared")
