"""Goes through the statements of declared minutes, and hands each to the code that knows its label."""

import re
from collections.abc import Callable, Sequence

from accord_archive.model.charter import Charter
from accord_archive.model.stances import is_stance_word
from accord_archive.protocols.council.events import DossierPart
from accord_archive.readings.blocks import Blocks, Line, Span
from accord_archive.readings.facts import Fact, Reading, doubt, fact
from accord_archive.readings.kinds import kind_of
from accord_archive.readings.minutes.dissent import DissentReader, is_under_dissent
from accord_archive.readings.minutes.members import Members
from accord_archive.readings.minutes.outline import Outline
from accord_archive.readings.minutes.passages import entry_at, whole_passage
from accord_archive.readings.minutes.statements import (
    SENTENCE_END,
    Label,
    MinutedStatement,
    MistakeError,
    Mistakes,
    in_order,
    statements_in,
)
from accord_archive.readings.minutes.voting import Voting
from accord_archive.readings.minutes.wordings import Wordings
from accord_archive.readings.names import CLAUSE_END, NAME_END

_DOSSIER_PARTS: dict[Label | None, DossierPart] = {
    "purpose": "purpose",
    "options": "live",
    "eliminated": "eliminated",
    "question": "questions",
    "fault lines": "fault-lines",
    "quorum": "quorum",
}
_QUORUM = re.compile(r"\W*(?:(all)\b(?! but)|(\d{1,4})\b(?![/.]\d| ?%))", re.I)
_SPEAKS_OF_UNANIMITY = re.compile(r"\b(?:unanim|consensus)", re.I)
_DECIDERS = {"vote": "vote", "chair": "facilitator", "facilitator": "facilitator", "user": "user"}


class Parser:
    def __init__(self, reading: Reading, charter: Charter | None) -> None:
        self.reading, self.mistakes = reading, Mistakes()
        self._outline, self._members = Outline(reading.protocol), Members(reading.actors, charter)
        self._voting = voting = Voting(self._outline, self._members, self.mistakes)
        self._dissent = DissentReader(self._members, self._outline)
        self._wordings = Wordings(self._outline)
        self._convening: Fact | None = None
        self._takers: dict[Label | None, Callable[[MinutedStatement], None]] = {
            "members": self._take_members,
            "advisers": self._take_members,
            "quorum": self._take_quorum,
            "question": self._take_question,
            "motion": self._wordings.take_motion,
            "absent": voting.take_absences,
            "options": voting.take_options,
            "eliminated": voting.take_eliminations,
            "votes": voting.take_votes,
            "invalid": voting.take_invalid,
            "tally": voting.take_tally,
            "decision": self._take_decision,
            "decided by": self._take_decider,
            "dissent": self._take_dissent,
            "reply": self._take_dissent,
        }

    def _take_members(self, statement: MinutedStatement) -> None:
        self._members.add(statement)
        convening = self._members.convening()
        if self._convening is None or (statement.label == "members" and self._voting.ballots):
            self._convening = self._outline.add(convening)
        self._convening.fields |= convening.fields
        self._convening.cited = convening.cited

    def _take_quorum(self, statement: MinutedStatement) -> None:
        if not (found := _QUORUM.match(statement.value.text)):
            raise MistakeError(statement.value, "a quorum is a number or all, as in `Quorum: 4`", "quorum")
        if (holder := self._outline.dossier_around(statement.line) or self._convening) is None:
            raise MistakeError(statement.value, "name the members above their quorum", "quorum")
        holder.fields["quorum"] = "all" if found[1] else int(found[2])
        holder.cite(statement.value)

    def _take_question(self, statement: MinutedStatement) -> None:
        if not self._outline.items and not self._outline.dossier_around(statement.line):
            self.reading.question = self.reading.question or statement.value.plain or None

    def _take_decision(self, statement: MinutedStatement) -> None:
        outline, value = self._outline, statement.value
        item = outline.item(value, "resolution")
        earlier, item.is_concluded = item.decision, True
        item.decision = decision = item.decision_in(value)
        if earlier and earlier.option and earlier.option != decision.option:
            cause = f"this differs from the decision at {earlier.words}, and no vote came between them"
            raise MistakeError(value, cause, "resolution")
        if decision.tally:
            self._voting.add_tally(item, decision.tally)
        if decision.option:
            item.decided_at = outline.fresh_starts
            fields = {"item": item.id, "option": decision.option, "version": outline.version_of(item)}
            item.claims.append(outline.add(fact("resolution", value, text=value, **fields)))
        if said := decision.unanimity:
            word = "consensus" if "consensus" in said.key else "unanimous"
            # A consensus is honest where its dissent is stated with it.
            is_stated = word == "consensus" and bool(self._members.names.within(value.after(said)))
            item.claims.append(
                outline.add(fact("consensus", said, item=item.id, word=word, dissent_stated=is_stated))
            )
        elif decision.option and _SPEAKS_OF_UNANIMITY.search(value.text):
            hint = "unanimity is only spoken of in prose here; `approved unanimously` would state it"
            item.claims.append(outline.add(doubt("consensus", value, hint, item.id)))
            if len(item.votes) > 1:
                self.reading.questions.append((value, "The vote was split. Does this call it unanimous?"))

    def _take_decider(self, statement: MinutedStatement) -> None:
        item, who = self._outline.item(statement.value), statement.value.partition(CLAUSE_END)[0]
        if who.is_blank or not item.is_concluded:
            cause = "below the decision, write `Decided by:` and then vote, chair, user or a name"
            raise MistakeError(statement.value, cause, "resolution")
        by, reason = _DECIDERS.get(who.key.removeprefix("the ")), statement.value.partition(SENTENCE_END)[1]
        if by != "vote" and item.decision and item.decision.outcome == "unresolved":
            cause = "only a vote leaves an item `unresolved`; write `pending` for one that somebody put off"
            raise MistakeError(statement.value, cause, "resolution")
        for resolution in (each for each in item.claims if each.kind == "resolution"):
            resolution.fields |= (
                {"by": by} if by else {"by": "facilitator", "actor": self._members.decider(who)}
            )
            if by != "vote" and not reason.is_blank:
                resolution.quote("reason", reason)

    def _take_dissent(self, statement: MinutedStatement) -> None:
        for found in self._dissent.facts_in(statement, self._outline.item_around(statement.line)):
            self._outline.add(found)

    def _take_prose(self, line: Line) -> None:
        """Records what a member said in a round, and notes prose that looks like a vote."""
        outline, (name, words) = self._outline, line.content.partition(NAME_END)
        if words.is_blank or not (member := self._members.names.get(name)):
            return
        item = outline.current or next(iter(outline.items.values()), None)
        if (
            item
            and item.ballot
            and (item.names.leading(words) or is_stance_word(words.partition(CLAUSE_END)[0].key))
        ):
            item.stray_vote = item.stray_vote or words
        if outline.is_in_a_debate(line):
            members = self._members.names
            words = words.between(words.start, whole_passage(entry_at(line, members), members).end)
            outline.add(fact("message", name, words, actor=member, round=outline.round, text=words))

    def _take(self, statement: MinutedStatement) -> None:
        """Records a statement. Whatever is more than prose also ends the text of the version above it."""
        line, label, before = statement.line, statement.label, self._outline.progress()
        version = self._outline.take_heading(line) if line.kind == "heading" else None
        if label or version:
            self._wordings.end(statement)
        if version:
            self._wordings.start(line, version)
        self._state(statement)
        if not version and self._outline.progress() != before:
            self._wordings.end(statement)

    def _state(self, statement: MinutedStatement) -> None:
        line, label = statement.line, statement.label
        if label in _DOSSIER_PARTS and (dossier := self._outline.dossier_around(line)):
            dossier.fields["parts"].append(_DOSSIER_PARTS[label])
        if label:
            if label in self._takers and not statement.is_only_a_title:
                self._takers[label](statement)
        elif is_under_dissent(line):
            self._take_dissent(statement)
        elif statement.table:
            self._voting.take_table(statement)
        elif line.kind == "text":
            if line.is_item and line.group is line and self._outline.is_in_a_debate(line):
                self._voting.take_voted(line)
            self._take_prose(line)

    def _conclude(self, start: Span) -> None:
        outline = self._outline
        for item in outline.items.values() or [outline.open_item("1", start)]:
            if item.stray_vote:
                cause = "this looks like a vote; put it in a table with the columns `Member` and `Vote`"
                self.mistakes.append(MistakeError(item.stray_vote, cause, "vote"))
            if item.late_motion:
                cause = "this changes the motion below its last votes, so nobody voted on it"
                self.mistakes.append(MistakeError(item.late_motion, cause, "version"))
            if not item.is_concluded:
                which = f" for item {item.id}" * (len(outline.items) > 1) + " below these votes" * bool(
                    item.ballot
                )
                advice = "Add a line such as `Decision: approved` or `Decision: pending`"
                cause = f"no decision was found{which}. {advice}"
                self.mistakes.append(MistakeError((item.ballot or item.fact).own[0], cause, "resolution"))
        endings = {
            item.decision.outcome: item.decision.words for item in outline.items.values() if item.decision
        }
        if outcome := next((each for each in ("in-progress", "unresolved") if each in endings), None):
            outline.start_document("resolutions")
            outline.add(fact("claim", endings[outcome], outcome=outcome))

    def parse(self, documents: Sequence[Blocks]) -> None:
        ordered = in_order(documents)
        for document in (each for each in ordered if kind_of(each.name) == "resolutions"):
            self._outline.foresee_items(document)
        for document in ordered:
            self._outline.start_document(kind_of(document.name) if len(documents) > 1 else None)
            for statement in statements_in(document):
                with self.mistakes.noted():
                    self._take(statement)
            self._wordings.end(None)
        self._conclude((ordered or documents)[0].whole)
        self.reading.facts = self._outline.facts(by_round=len(ordered) > 1)
