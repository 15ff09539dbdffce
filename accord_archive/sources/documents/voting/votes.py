"""Each ballot's votes as facts, with which of them are invalid."""

import re
from collections import Counter
from collections.abc import Iterator

from accord_archive.readings.blocks import Span
from accord_archive.readings.board.versions import versions_in
from accord_archive.readings.vocabulary import FAILED, INVALID, VOTE, stems
from accord_archive.sources.documents.citing import Fact, fact
from accord_archive.sources.documents.labels import trimmed
from accord_archive.sources.documents.voting.answers import Answer
from accord_archive.sources.documents.voting.ballots import Ballot
from accord_archive.sources.documents.voting.record import Proceedings
from accord_archive.sources.documents.voting.words import LOCKED

_LOCK = re.compile(r"\block|锁定", re.I)
_INVENTED = stems("invent write_?in not_on_the_ballot new_option")
_VOID = re.compile(r"\bvoid|annull|anulad|作废", re.I)
_NOT_ITS_OWN = re.compile(
    r"^\W*(?:call failed|no response|timed out)|\bon (?:its|his|her|their) behalf", re.I
)
_NO_REASON = re.compile(r"(?:no (?:reason|comment|rationale)s?|none)(?: given| provided| stated)?$", re.I)
_A_WORD = re.compile(r"[^\W\d_]{2}")
_FIELD_NAMES = re.compile(r"(?i)\s*(?:reason|rationale|why|motivo|begründung|理由)\W*")
_MERELY = stems("only$ exact")
_OF_ANSWERING = stems(
    "answer repl[yi] respon allow valid accept remain eligible permit ids?$ between$ live$ only\\W*\\Z"
)


def _locks(sentence: str) -> bool:
    """That only A and B are costed says nothing of what may be voted for."""
    is_about_voting = VOTE.search(sentence) or _OF_ANSWERING.search(sentence)
    return bool(LOCKED.search(sentence if is_about_voting else _MERELY.sub("", sentence)))


def _is_a_reason(place: Span, answer: Answer) -> bool:
    if not _A_WORD.search(place.text):
        return False
    if place.line.cells and answer.words and answer.words.holds(place):
        return len(place.words) > 1
    is_a_label = place.document.folded[place.start - 1 : place.start] == "(" and len(place.words) < 4
    return not is_a_label and (len(place.words) > 2 or (len(place.text) > 6 and not place.text.isascii()))


def _reason(answer: Answer) -> Span | None:
    """What the member says beside its choice."""
    choice, words = answer.choice.span, answer.words
    after = answer.value.after(choice)
    places = [after.between(after.start, min(after.end, choice.line.whole_block.end))]
    if words and words.holds(choice):
        others = (e for e in words.lines if e not in (choice.line, answer.name.line) and e.kind != "heading")
        places += [words.before(choice), *(line.content for line in others)]
    elif words:
        # What follows a first choice is then only the second.
        places.insert(0 if answer.choice.alternative else 1, words)
    for place in places:
        label = _FIELD_NAMES.match(place.text)
        reason = trimmed(place.after(place.at(label)) if label else place)
        if _is_a_reason(reason, answer) and not _NO_REASON.match(reason.text):
            return reason
    return None


def _failure(answer: Answer) -> Span | None:
    """Where it says that the member gave no answer: in the vote's place, or beside it."""
    if answer.choice.kind == "failed":
        return answer.choice.span
    is_empty = answer.choice.kind == "unclear" and not answer.value.words
    beside = answer.words if answer.name.line.is_entry else None
    return beside if beside and (FAILED if is_empty else _NOT_ITS_OWN).search(beside.text) else None


class Voting:
    """One ballot, beside what else the record says of it."""

    def __init__(self, record: Proceedings, ballot: Ballot, fallen: set[str]) -> None:
        self._record, self.ballot = record, ballot
        heading = ballot.call.line.heading
        section = heading.section if heading else ballot.place.document.whole
        self._before = [
            each
            for each in section.between(
                max(section.start, ballot.place.start - 600), ballot.place.start
            ).sentences
            if each.precedes(ballot.place) and not record.is_a_vote(each)
        ]
        self.locked, self._locked_at = self._locked()
        self.faults = {member: fault for member in ballot.votes if (fault := self._fault(member))}
        for invented in (ballot.chosen.get(m) for m, fault in self.faults.items() if fault == "invented"):
            if invented and sum(each.counts[invented] for each in ballot.item.ballots) == 1:
                ballot.item.options.pop(invented, None)
        unlisted = {m for m, option in ballot.chosen.items() if self.locked and option not in self.locked}
        self.invalid = {
            *self.faults,
            *unlisted,
            *(
                m
                for m, option in ballot.chosen.items()
                if option in fallen and option not in (self.locked or ())
            ),
        }

    def _locked(self) -> tuple[list[str] | None, list[Span]]:
        record, ballot, item = self._record, self.ballot, self.ballot.item.id
        for sentence in reversed(self._before):
            named = sorted(record.options.ids([sentence], item))
            if _locks(sentence.text) and len(named) > 1 and not INVALID.search(sentence.text):
                return named, [sentence]
        live = record.live_options.get(ballot.round or 0, [])
        headings = dict.fromkeys(line.content for each in live for line in each.label.line.headings)
        titles = (*ballot.call.context, *headings)
        if ballot.kind != "vote" or not any(_LOCK.search(title.text) for title in titles):
            return None, []
        places = [
            entry.choice.span
            for each in live
            for entry in each.entries
            if record.listed.item_of(entry) is ballot.item
        ]
        named = sorted(record.options.ids(places, item))
        return (named, places) if len(named) > 1 else (None, [])

    def _fault(self, member: str) -> str | None:
        choice, chosen = self.ballot.votes[member].choice, self.ballot.chosen.get(member)
        if choice.kind == "no-context":
            return "no-context"
        if choice.kind not in ("id", "name", "unclear") or (chosen and self.ballot.counts[chosen] > 1):
            return None
        named = (
            each for each in self._record.seats.find(choice.span) if each.span.start == choice.span.start
        )
        if (
            choice.kind == "name"
            and any(each.id == member for each in named)
            and not self.ballot.item.is_motion
        ):
            return "brand" if not chosen or self._notes(member) else None
        # Odd words are an invented option only where the record says so of this very vote.
        is_noted = any(
            choice.span.text.strip() in note.text or self.ballot in self._record.ballots_above(note)
            for note in self._notes(member)
        )
        is_unknown = not chosen or (self._record.listed.named and chosen not in self._record.listed.named)
        is_unknown = is_unknown or any(_INVENTED.search(note.text) for note in self._notes(member))
        return "invented" if is_noted and is_unknown and not (chosen and self.locked) else None

    def _notes(self, member: str) -> list[Span]:
        """Where the record itself calls a member's vote invalid."""
        record, found = self._record, []
        for sentence in record.notes_of_invalidity:
            is_near = (
                self.ballot in record.ballots_above(sentence)
                or sentence.document is not self.ballot.place.document
                or not record.ballots_above(sentence)
            )
            lead_in = sentence.line.below if sentence.text.rstrip().endswith(":") else None
            places = [sentence, *(line.content for line in (lead_in.whole_group if lead_in else ()))]
            found += [place for place in places if is_near and member in record.seats.ids([place])]
        return found

    @property
    def valid_counts(self) -> Counter[str]:
        advisers = {seat.id for seat in self._record.minutes.roster if not seat.votes}
        return Counter(
            option for member, option in self.ballot.chosen.items() if member not in self.invalid | advisers
        )

    def _own_reason(self, answer: Answer) -> Span | None:
        """Neither another member's vote, nor what follows a string of votes."""
        reason, line = _reason(answer), answer.name.line
        others = [each.name.line for each in self.ballot.votes.values() if each is not answer]
        is_in_a_string = line.kind == "text" and others.count(line) > 1
        return (
            None
            if is_in_a_string or (reason and reason.line is not line and reason.line in others)
            else reason
        )

    def _vote(self, member: str, answer: Answer, is_board: bool) -> Fact:
        choice, ballot = answer.choice, self.ballot
        tick = [answer.name.line.span] if choice.span.line.header is choice.span.line else []
        versions = set(
            versions_in(
                [answer.name.line.span, choice.span.line.span]
                if answer.name.line.header is not answer.name.line
                else [answer.value]
            )
        )
        return fact(
            "vote",
            answer.name,
            choice.span if choice.span.raw.strip() else answer.value.line.span,
            *tick,
            ballot=ballot.id,
            actor=member,
            option=None if member in self.faults else ballot.chosen.get(member),
            alternative=choice.alternative or None,
            abstains=choice.kind == "abstains" or None,
            fault=self.faults.get(member),
            reason=self._own_reason(answer),
            version=versions.pop()
            if is_board and len(versions) == 1 and self._record.is_versioned(ballot)
            else None,
        )

    def facts(self, *, is_board: bool) -> Iterator[Fact]:
        ballot = self.ballot
        titles = [span for span in ballot.call.context[:2] if span.words] or [ballot.call.line.span]
        void = (
            any(_VOID.search(span.text) for span in titles if span.line.kind == "heading")
            and ballot is not ballot.item.ballots[-1]
        )
        yield fact(
            "ballot",
            *titles,
            *self._locked_at,
            id=ballot.id,
            item=ballot.item.id,
            round=ballot.round,
            kind=ballot.kind,
            options=self.locked,
            void=void or None,
        )
        for member, answer in ballot.votes.items():
            if failure := _failure(answer):
                yield fact("message", answer.name, failure, actor=member, round=ballot.round, failed=True)
            elif answer.choice.alternative and (
                is_board or answer.choice.alternative not in ballot.item.options
            ):
                continue
            elif member in ballot.chosen or answer.choice.kind == "abstains" or member in self.faults:
                yield self._vote(member, answer, is_board)
        for member in () if is_board else sorted(self.invalid):
            yield from (
                fact("exclusion", note, ballot=ballot.id, actor=member) for note in self._notes(member)[:1]
            )
