"""The members of a board or a council, as its minutes name them."""

import re
from collections.abc import Iterator, Sequence

from accord_archive.model.base import suggestion
from accord_archive.model.charter import Charter
from accord_archive.model.header import Actor
from accord_archive.readings.blocks import Span, key_of
from accord_archive.readings.facts import Fact, fact
from accord_archive.readings.minutes.statements import MinutedStatement, MistakeError, column_of
from accord_archive.readings.names import CLAUSE_END, Names, id_of, mentions

COLUMNS = ("member", "seat", "reviewer", "voter")
"""The titles that a table's column of members may have."""
_WITHOUT_A_VOTE = ("proposal only", "non voting", "adviser", "advisor")
_MOST_WORDS = 6
_FORM = "List only their names, as in `Members: Architect, Security, Operations`"
_AND = re.compile(r"\s*(?:,\s*(?:and\s)?|and\s|&)", re.I)
_ORNAMENT = re.compile(r"^[^\w(]+|[^\w)+#]+$")


def name_in(entry: Span) -> Span:
    """Returns the name that an entry starts with, without a remark such as "(chair)"."""
    return entry.partition(CLAUSE_END)[0]


class Members:
    def __init__(self, actors: list[Actor], charter: Charter | None) -> None:
        """Each newly named actor is appended to `actors`."""
        self._actors, self.names = actors, Names()
        self._chartered = {key_of(each): each for each in charter.named} if charter else {}
        self.voting: dict[str, Span] = {}
        self._advisers: dict[str, Span] = {}

    def id_for(self, written: Span, model: str | None = None) -> str:
        """Returns the id of whoever has this name, and adds them to the actors if they are new."""
        name = name_in(written)
        if known := self.names.get(written) or self.names.get(name):
            return known
        if name.is_blank or len(name.words) > _MOST_WORDS:
            raise MistakeError(written, f"this does not read as a member's name. {_FORM}", "seats")
        shown = _ORNAMENT.sub("", name.plain) or name.plain or name.key
        actor = Actor(id=self._chartered.get(name.key) or id_of(shown), name=shown, model=model)
        if actor.id not in self.names:
            self._actors.append(actor)
        self.names.add(shown, actor.id)
        return actor.id

    def _listed(self, statement: MinutedStatement) -> Iterator[tuple[Span, Span, str | None]]:
        """Yields each name, with the text that may give its role, and its model."""
        if (header := statement.table) is None:
            yield from ((each, each.after(name_in(each)), None) for each in statement.names())
            return
        member, role, model = (
            column_of(header, *COLUMNS, "name"),
            column_of(header, "role"),
            column_of(header, "model"),
        )
        for row in statement.body[1:]:
            yield row.cell(member or 0), row.cell(role), row.cell(model).plain[:200] or None

    def add(self, statement: MinutedStatement) -> None:
        found = list(self._listed(statement))
        if not found and statement.label != "advisers":
            raise MistakeError(statement.line.content, f"no member is named here. {_FORM}", "seats")
        if statement.label != "advisers":
            self.voting = {}
        for name, role, model in found:
            has_no_vote = any(mentions(role, word) for word in _WITHOUT_A_VOTE)
            group = self._advisers if has_no_vote or statement.label == "advisers" else self.voting
            group[self.id_for(name, model)] = name
        self.voting = {member: name for member, name in self.voting.items() if member not in self._advisers}

    def convening(self) -> Fact:
        names = [*self.voting.values(), *self._advisers.values()]
        return fact("convening", *names, seats=list(self.voting), advisers=list(self._advisers))

    def decider(self, name: Span) -> str:
        """Returns the id of whoever made a decision. That does not make them a member."""
        is_new = self.names.get(name) is None
        actor = self.id_for(name)
        if is_new and self._actors[-1].id == actor:
            self._actors[-1].role = "other"
        return actor

    def known(self, name: Span) -> str:
        """Returns the id of a member who has to be on the list of members, if there is one."""
        found = self.names.get(name_in(name))
        if found is None and self.voting:
            hint = suggestion(id_of(name.plain), self.voting)
            raise MistakeError(name, f"this name is not among the members{hint}", "quorum")
        return found or self.id_for(name)

    def without(self, voters: Sequence[Span]) -> list[str]:
        """Returns the members who are not among `voters`."""
        named = {self.names.get(name) or self.names.get(name_in(name)) for name in voters}
        return [member for member in self.voting if member not in named]

    def refuse_misspelling(self, name: Span, silent: Sequence[str]) -> None:
        """Raises MistakeError if a voter's name looks like a misspelling of a member who did not vote.

        Otherwise the typo would be reported as an outsider's vote and a member's silence.
        """
        own = self.id_for(name)
        if own in self.voting or own in self._advisers:
            return
        longer = (member for member in silent if mentions(name, member) or key_of(own) in key_of(member))
        if hint := next((f' (did you mean "{member}"?)' for member in longer), suggestion(own, silent)):
            raise MistakeError(name, f"this name is not among the members{hint}", "vote")

    def at_start_of(self, text: Span) -> tuple[list[str], Span]:
        """Returns the members that a text starts with, as in "Legal and Sales: …", and the rest of it."""
        found = list[str]()
        while named := self.names.starting(text):
            found.append(named[0])
            text = named[1]
            if not (joined := _AND.match(text.text)):
                break
            text = text.after(text.at(joined))
        return found, text
