"""Matches the names in a Decision Result to the options. A name that has no clear match is left unread."""

import re
from collections.abc import Iterator, Sequence

from accord_archive.model.base import shown
from accord_archive.model.events.common import Option
from accord_archive.readings.blocks import Line, Span, key_of
from accord_archive.readings.forms.decide.layout import fields_in, lines_in
from accord_archive.readings.forms.decide.result import GRADES, Assessed, ShownResult, names_in
from accord_archive.readings.names import Names

_AN_ID = re.compile(r"\w[\w.+-]*")


def _are_alike(one: str, other: str) -> bool:
    return one == other or (min(len(one), len(other)) > 2 and (one in other or other in one))


class TiedResult:
    """A result's winner and assessments, with their names resolved to option ids."""

    def __init__(self, result: ShownResult, options: Sequence[Option]) -> None:
        self.result, self.option_ids = result, {option.id for option in options}
        self.names = Names((option.id, option.id) for option in options)  # an id outranks a label
        for option in options:
            self.names.add_option(option.id, shown(option.label))
        by_id = [self.known(each.names[:1]) for each in result.assessed]
        by_label = [self.known(each.names[1:]) for each in result.assessed]
        # A label stands in for an unknown id only if no other entry is about that option.
        free = self.option_ids.difference(by_id)
        known = [
            own or (other if other in free else None) for own, other in zip(by_id, by_label, strict=True)
        ]
        self._skipped = self.option_ids.difference(known)
        self.assessments: list[tuple[str, Assessed]] = []
        self.unread: list[Assessed] = []
        for each, given in zip(result.assessed, known, strict=True):
            # While an option is missing, an unknown name may be another name for it.
            name = given or (None if self._skipped else self._new_id(each.names))
            if name and each.disposition and each.confidence:
                self.assessments.append((name, each))
                self.names.add_option(name, *(span.plain for span in each.names))
            else:
                self.unread.append(each)
        stated = names_in(result.winner_at) if result.winner_at else []
        known_winner = self.known(stated[:1] if result.says_no_winner else stated)
        self.has_no_winner = result.says_no_winner and not known_winner
        self.winner = None if self.has_no_winner else known_winner or self._new_winner(stated, options)

    @property
    def states_its_outcome(self) -> bool:
        """True if the outcome was read, and the winner was read, is stated as none, or is not needed."""
        needs_none = self.result.outcome != "decided" and "winner" not in self.result.fields
        return bool(self.result.outcome and (self.winner or self.has_no_winner or needs_none))

    def known(self, names: Sequence[Span]) -> str | None:
        """Returns the option that an id, or else the label after it, stands for."""
        return next(filter(None, map(self.names.get, names)), None)

    def _new_id(self, names: Sequence[Span]) -> str | None:
        return names[0].plain if names and (not self.option_ids or _AN_ID.fullmatch(names[0].plain)) else None

    def _new_winner(self, names: Sequence[Span], options: Sequence[Option]) -> str | None:
        """Returns a winner that is not among the options, unless it could be another name for one of them."""
        if (
            self.result.outcome != "decided"
            or self.unread
            or not (names and _AN_ID.fullmatch(names[0].plain))
        ):
            return None
        pairs = [(option.id, shown(option.label)) for option in options]
        pairs += [(each.names[0].plain, each.names[-1].plain) for _, each in self.assessments]
        if pairs and all(key_of(name) == key_of(label) for name, label in pairs):
            return None  # the options go by their labels alone, so this may be the id of one
        words = {word for key in self.names.keys(set(self.names)) for word in key.split()}
        return None if any(_are_alike(names[0].key, word) for word in words) else names[0].plain

    def unread_lines(self) -> Iterator[Line]:
        """Yields each line that could hold an assessment which was not read."""
        yield from (each.entry.line for each in self.unread)
        yield from self.result.other_lines if self._skipped else ()
        for line in lines_in(self.result.part):
            named = self._skipped and self.result.assessed and self.names.starting(line.content)
            is_stray = line not in self.result.entry_at and "disposition" in fields_in(line.span, GRADES)
            if is_stray or (named and named[0] in self._skipped):
                yield line
