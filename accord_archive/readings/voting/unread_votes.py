"""No vote is left out of a reading, and a seat has none only if no unread text could be it."""

from collections import Counter
from collections.abc import Iterator

from accord_archive.model.events.common import Claim, Message
from accord_archive.model.events.voting import Resolution, Vote
from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.examination import Examination
from accord_archive.readings.names import Mention
from accord_archive.readings.vocabulary import CHANGED, EVERYONE, THE_REST, VOTE, claims
from accord_archive.readings.voting.agenda import Agenda, Poll
from accord_archive.readings.voting.casts import Cast, Casts
from accord_archive.readings.voting.votes import agrees


class _Sweep:
    def __init__(self, examination: Examination, agenda: Agenda, casts: Casts, taken: set[Cast]) -> None:
        self.examination, self.agenda, self.layout = examination, agenda, casts.layout
        self.spare = [cast for cast in casts.all if cast not in taken]
        voters = {(cast.value.line.group, cast.seat.id) for cast in casts.all if cast.choice != "other"}
        self._voters_in = Counter(group for group, _ in voters)

    def silent(self, poll: Poll) -> list[str]:
        """Those with no vote on the ballot, if one of theirs would matter."""
        voted = {vote.actor for vote in poll.votes}
        everyone = [actor.id for actor in self.examination.run.header.actors]
        return [
            actor
            for actor in (everyone if poll.is_overcounted else self.agenda.seats_on(poll))
            if actor not in voted
        ]

    def _is_shown_absent(self, actor: str, poll: Poll) -> bool:
        """By words among the votes that say it gave no answer, or at least name no choice."""
        examination = self.examination
        own = [cast.value for cast in self.spare if cast.seat.id == actor]
        for turn in (each for each in examination.run.of(Message) if each.actor == actor and each.failed):
            blocks = [span.line.whole_block for span in examination.spans(turn)]
            chooses = any(
                examination.options.find(block) or any(block.holds(value) for value in own)
                for block in blocks
            )
            if any(map(poll.holds, blocks)) and not (chooses and turn.id in examination.interpreted):
                return True
        return False

    def _unnamed_voters(self, poll: Poll) -> Iterator[Span]:
        """Minutes often name only those who voted against. A seat is missing only from a roll call."""
        if poll.ballot.kind == "rerun":
            return
        in_prose = not all(
            span.line.block.is_entry or span.line.header or span.line.kind != "text" for span in poll.cited
        )
        if 2 * len(poll.votes) <= len(self.agenda.seats) or (in_prose and poll.is_overcounted):
            yield poll.cited[0]
        for sentence in (each for region in poll.regions for each in region.sentences):
            of_all = (
                EVERYONE.search(sentence.text)
                and self.examination.citing(sentence, Vote)
                and not self.layout.seats_in(sentence)
            )
            if (of_all or THE_REST.search(sentence.text)) and VOTE.search(sentence.text):
                yield sentence

    def could_be_vote_of(self, actor: str, poll: Poll) -> Iterator[Span]:
        examination = self.examination
        own = [
            c.value
            for c in self.spare
            if c.seat.id == actor and (c.option(poll.item) or c.choice == "abstains")
        ]
        yield from filter(poll.holds, own)
        if self._is_shown_absent(actor, poll):
            return
        yield from self._unnamed_voters(poll) if actor in self.agenda.seats else ()
        # A rerun may be of one seat alone, and stand beside the others' earlier votes.
        partial = poll.ballot.kind == "rerun" and len(poll.regions) == 1
        for region in poll.regions:
            named = (seat.span for seat in self.layout.seats_in(region) if seat.id == actor)
            yield from (span for span in named if not (partial and examination.citing(span.line.span, Vote)))
            for sentence in region.sentences if actor in self.agenda.seats else ():
                if sentence.line.kind != "heading" and not examination.is_read(sentence.line.span):
                    yield from [sentence] if examination.options.ids([sentence], poll.item) else []
        if not partial:
            yield from (value for value in own if not self.agenda.is_before(value, poll))
            filed = (
                each for each in examination.documents.values() if actor in examination.seats.in_path(each)
            )
            yield from (each.whole for each in filed if not examination.citing(each.whole))

    def strangers(self, poll: Poll) -> Iterator[Line]:
        """Rows among the votes that are like theirs, but for somebody whom the reading does not know."""
        for group in dict.fromkeys(span.line.group for span in poll.cited if self.layout.label(span.line)):
            for row in (line for line in group.whole_group if line.is_entry):
                chooses = len(self.examination.options.ids([row.span], poll.item)) == 1
                known = self.layout.seats_in(row.span) or self.layout.leading_option(row.content)
                if chooses and not known and not self.examination.is_read(row.whole_block):
                    yield row

    def _repeats(self, cast: Cast, polls: list[Poll], read: bool) -> bool:
        votes = [(vote, poll) for poll in polls for vote in poll.votes if vote.actor == cast.seat.id]
        if cast.choice == "other":
            return any(poll.holds(cast.value) for _, poll in votes)
        # A count may put an invalid vote under some option. That is the tally's fault, and no new vote.
        invalid = any(not (vote.option or vote.abstains) for vote, _ in votes[-1:])
        return (invalid and read) or any(agrees(cast, vote, poll.item) for vote, poll in votes)

    def _is_withdrawn(self, cast: Cast, polls: list[Poll]) -> bool:
        """The seat's vote in the reading comes after this one, and says that it is a change."""
        own = (
            vote
            for poll in polls
            if poll.holds(cast.value)
            for vote in poll.votes
            if vote.actor == cast.seat.id
        )
        places = (self.examination.spans(vote)[-1] for vote in own)
        return any(
            cast.value.line.span.precedes(place.line.span) and claims(CHANGED, place.sentence)
            for place in places
        )

    def is_unread(self, cast: Cast, items: list[str]) -> bool:
        agenda, polls = self.agenda, [poll for item in items for poll in self.agenda.by_item[item]]
        read = any(self.examination.is_read(span.line.span) for span in (cast.value, cast.seat.span))
        if self._repeats(cast, polls, read):
            return False
        among_votes = cast.called_a_vote or any(poll.holds(cast.value) for poll in polls)
        if not read:
            return among_votes or self._voters_in[cast.value.line.group] > 1
        if self._is_withdrawn(cast, polls):
            return False
        # Neither an aside nor another event can dismiss a seat's later, differing vote.
        deciding = [*filter(None, map(agenda.last_poll, items))]
        later = bool(deciding) and not any(agenda.is_before(cast.value, poll) for poll in deciding)
        return later and among_votes and cast.seat.id in agenda.seats and cast.choice != "other"

    def unread_ballots(self) -> Iterator[Line]:
        """Sections that are titled as a vote and name several seats, in words too loose to be plain."""
        for line in self.examination.lines:
            if line.kind == "heading" and VOTE.search(line.span.text):
                section = line.section
                plain = any(section.holds(cast.value) for cast in self.spare)
                if (
                    not plain
                    and not self.examination.is_read(section)
                    and len(self.layout.companies(section)) > 1
                ):
                    yield line


def _find_ballots_of(examination: Examination, agenda: Agenda, resolution: Resolution) -> None:
    """A resolution is never accused of having had no ballot, unless the record says who chose instead."""
    item, cited = str(agenda.item_of(resolution)), examination.spans(resolution)
    spoken_of = any(claims(VOTE, line.span) for span in cited for line in span.line.section.lines)
    if not agenda.by_item[item] and (resolution.by == "vote" or (resolution.by != "user" and spoken_of)):
        hint = f"the reading has no seat's vote on item {item}, and the record may not give them"
        examination.doubt("vote", cited[0], hint, item)


def examine(examination: Examination, agenda: Agenda, casts: Casts, taken: set[Cast]) -> None:
    sweep = _Sweep(examination, agenda, casts, taken)
    for poll in agenda.polls.values():
        if not poll.votes:
            examination.could_be("vote", examination.spans(poll.ballot)[0], "vote on this ballot", poll.item)
        for actor in sweep.silent(poll) if poll.votes else ():
            if place := next(sweep.could_be_vote_of(actor, poll), None):
                examination.could_be("vote", place, f"vote from {actor} on {poll.ballot.id}", poll.item)
        for row in sweep.strangers(poll):
            examination.overlooked("vote", row.span, "a vote", poll.item)
    for cast in sweep.spare:
        items = list(cast.choice.names if isinstance(cast.choice, Mention) else agenda.options)
        items = [str(here)] if (here := agenda.item_at(cast.value)) in items else items
        if sweep.is_unread(cast, items):
            examination.overlooked("vote", cast.value, "a vote", items[0] if len(items) == 1 else None)
    for heading in sweep.unread_ballots():
        examination.overlooked("vote", heading.span, "a ballot")
    for resolution in examination.run.of(Resolution):
        _find_ballots_of(examination, agenda, resolution)
    claim = examination.run.last(Claim)
    if agenda.polls or (claim and claim.outcome != "resolved" and not examination.run.of(Resolution)):
        examination.in_full.append("ballots")
