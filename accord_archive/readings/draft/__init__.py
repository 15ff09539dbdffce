"""Guesses the votes in Markdown that is not declared to follow the grammar of minutes.

A draft may raise questions, and a person may accept it as a reading. Until then it is never judged, sealed or
published: no reader of layouts can tell that "Should we block it? No, no, no" is an approval.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from accord_archive.model.events.common import Topic
from accord_archive.model.stances import stance_of
from accord_archive.readings.blocks import Blocks, Line, Span
from accord_archive.readings.draft.pairs import Group, ballots_in
from accord_archive.readings.facts import Fact, Reading, doubt, fact
from accord_archive.readings.kinds import kind_of
from accord_archive.readings.minutes.dissent import is_under_dissent
from accord_archive.readings.minutes.items import NO_ANSWER, MinutedItem
from accord_archive.readings.minutes.members import Members
from accord_archive.readings.minutes.statements import MistakeError, in_order, label_of
from accord_archive.readings.names import CLAUSE_END
from accord_archive.readings.tallies import BETWEEN_COUNTS, tally_in

BY = "this program, as a draft"
_AN_ENDING = re.compile(r"^(?:\d+ )*(?:decision|outcome|resolution|result)s?(?: \d.*)?$")
_ELIMINATED = re.compile(r"\beliminated(?: options)?(?:\s*[:=|]|\s{2,})([^.\n]{1,200})", re.I)
_UNANIMOUS = re.compile(r"(?<!not )(?<!near-)\b(?:unanimous|all \w+ approved)", re.I)


class _Draft:
    def __init__(self, reading: Reading) -> None:
        self._members = Members(reading.actors, None)
        self.items: list[MinutedItem] = []
        self._ballots: list[tuple[MinutedItem, Fact, list[Fact]]] = []
        self._endings: list[Fact] = []
        self._dissent: list[Fact] = []
        self._eliminated: list[Span] = []

    def _item_for(self, group: Group) -> MinutedItem:
        """Returns the latest undecided item that shares an option with this ballot, or else a new item."""
        for item in reversed(self.items):
            is_beside = item.ballot and item.ballot.own[0].line.group is group.title.line.group
            if not (item.is_concluded or is_beside) and any(
                item.names.get(pair.value) for pair in group.pairs
            ):
                return item
        number = str(len(self.items) + 1)
        self.items.append(MinutedItem(number, fact("item", group.pairs[0].value, item=number, options=[])))
        return self.items[-1]

    def take_ballot(self, group: Group) -> None:
        item, name = self._item_for(group), f"b{len(self._ballots) + 1}"
        place = group.pairs[0].name if group.title.is_blank else group.title
        ballot, votes = fact("ballot", place, id=name, item=item.id), []
        item.reopen(ballot)
        for member, value, reason in (pair for pair in group.pairs if pair.value.key not in NO_ANSWER):
            with suppress(MistakeError):
                fields = item.vote_in(value)
                actor = self._members.id_for(member)
                votes.append(fact("vote", member, value, ballot=name, actor=actor, text=reason, **fields))
        self._ballots += [(item, ballot, votes)] if votes else []

    def _take_tally(self, piece: Span, *, is_labelled: bool) -> None:
        for item, ballot, facts in reversed(self._ballots):
            found = tally_in(piece, item.names.get)
            if found and (len(found.get("counts", ())) > 1 or (is_labelled and len(self.items) == 1)):
                facts.append(fact("tally", piece, ballot=ballot.fields["id"], **found))
                return

    def _take_decision(self, value: Span) -> None:
        sentence = value.sentence.after(value.between(value.start, value.start))
        for item in (each for each in reversed(self.items) if each.ballot and not each.is_concluded):
            named = item.names.within(sentence) if not any(map(stance_of, item.names)) else []
            option = (item.names.starting(value) or [named[0] if len(named) == 1 else None])[0]
            if option := option or item.option_on_the_side_of(value.partition(CLAUSE_END)[0]):
                item.is_concluded = True
                self._endings.append(fact("resolution", value, item=item.id, option=option, text=value))
                return

    def take_line(self, line: Line) -> None:
        text, (label, value) = line.content, line.pair or (None, line.content)
        name, words = (line.cells[0], line.cells[-1]) if line.cells else (label, value)
        if (member := name and self._members.names.get(name)) and is_under_dissent(line) and words.key:
            self._dissent.append(fact("dissent", text, words, actor=member, text=words))
        self._eliminated += (text.at(found, 1) for found in _ELIMINATED.finditer(text.text))
        if line.kind != "row" and re.search(r"\d", text.text):
            for piece in text.split(BETWEEN_COUNTS):
                self._take_tally(piece, is_labelled=label_of(line) == "tally")
        titles = [label.key if label else "", line.heading.content.key if line.heading else ""]
        is_a_decision = label_of(line) == "decision" or any(map(_AN_ENDING.search, titles))
        is_a_decision |= kind_of(line.span.document.name) == "resolutions"
        if is_a_decision and line.kind == "text" and not value.is_blank:
            said = _UNANIMOUS.search(value.text)
            if said and len(self.items) == 1:
                self._endings.append(fact("consensus", value.at(said), item="1", word="unanimous"))
            self._take_decision(value.partition(_UNANIMOUS)[0] if said and said.start() else value)

    def facts(self, *, with_eliminations: bool) -> Iterator[Fact]:
        voted = {item.id for item, _, _ in self._ballots}
        yield from (item.fact for item in self.items if item.id in voted)
        for item, ballot, facts in self._ballots:
            eliminated = {o: span for span in self._eliminated for o in item.names.within(span)}
            for option, span in eliminated.items() if with_eliminations and ballot is item.ballot else ():
                yield fact("elimination", span, item=item.id, option=option)
            yield from (ballot, *facts)
        yield from (each for each in self._endings if each.fields["item"] in voted)
        yield from self._dissent
        # A draft finds little besides votes, so its gaps must not count against the record.
        for item, ballot, facts in (each for each in self._ballots if each[1] is each[0].ballot):
            missed: list[Topic] = ["dissent"]
            missed += ["tally"] if facts[-1].kind != "tally" else []
            missed += ["exclusion"] if with_eliminations and self._eliminated else []
            yield from (
                doubt(topic, ballot.own[0], "the draft may have missed it", item.id) for topic in missed
            )


def draft(documents: Sequence[Blocks], title: str, protocol: str | None = None) -> Reading:
    """Returns a draft reading of the documents.

    Without `protocol`, it guesses a council if more than two members choose among alternatives, and otherwise
    a board.
    """
    reading = Reading(protocol or "board", title, by=BY, is_draft=True)
    found, ordered = _Draft(reading), in_order(documents)
    groups = {document: ballots_in(document) for document in ordered}
    # A summary may precede a lone ballot. With several, each line is about the ballots above it.
    is_only_one = sum(map(len, groups.values())) == 1
    for document in ordered if any(groups.values()) else ():
        waiting = (
            [g for own in groups.values() for g in own] * (not found.items)
            if is_only_one
            else groups[document]
        )
        waiting.reverse()
        for line in (each for each in document.lines if each.kind != "blank"):
            while waiting and (is_only_one or waiting[-1].pairs[0].value.start <= line.span.end):
                found.take_ballot(waiting.pop())
            found.take_line(line)
    is_a_choice = not any(stance_of(option) for item in found.items for option in item.names)
    reading.protocol = protocol or ("council" if is_a_choice and len(reading.actors) > 2 else "board")
    reading.facts = list(found.facts(with_eliminations=reading.protocol == "council"))
    return reading
