"""A ballot decides only if nothing after its votes hints at another ballot, a changed vote or a recount."""

from collections.abc import Iterator

from accord_archive.model.events.common import Dissent
from accord_archive.model.events.voting import Ballot, Vote
from accord_archive.readings.blocks import Span
from accord_archive.readings.examination import Examination
from accord_archive.readings.vocabulary import CHANGED, TALLY, VOTED_AGAIN, claims
from accord_archive.readings.voting.agenda import Agenda, Poll
from accord_archive.readings.voting.casts import Casts
from accord_archive.readings.voting.figures import Figures, nonzero


def _later_ballots(examination: Examination, agenda: Agenda, poll: Poll, hints: list[Span]) -> Iterator[Span]:
    """Where the reading has several ballots, prose may speak of those, and only a heading counts."""
    for sentence in hints:
        item = agenda.item_at(sentence)
        repeated = any(len(polls) > 1 for own, polls in agenda.by_item.items() if item in (None, own))
        titled = sentence.line.kind == "heading" and not examination.citing(sentence.line.section, Vote)
        known = repeated or poll.ballot.kind in ("rerun", "runoff")
        beside = bool(poll.cited_in(sentence.document))
        if (
            item in (None, poll.item)
            and agenda.is_after(sentence, poll)
            and (not known or (titled and beside))
        ):
            yield sentence


def _changed_votes(examination: Examination, casts: Casts, poll: Poll) -> Iterator[tuple[Span, str]]:
    votes = {vote.actor: vote for vote in poll.votes}
    for sentence in (each for region in poll.regions for each in region.sentences):
        if not claims(CHANGED, sentence) or examination.citing(sentence, Vote, Dissent):
            continue
        owner = casts.layout.label(sentence.line) or casts.speakers.get(sentence.line)
        named = examination.seats.ids([sentence]) or {seat.id for seat in [owner] if seat}
        for vote in (votes[actor] for actor in sorted(named & votes.keys())):
            follows = all(span.precedes(sentence) for span in examination.spans(vote))
            if follows and examination.options.ids([sentence], poll.item) - {vote.option}:
                yield sentence, vote.actor


def _corrections(examination: Examination, poll: Poll) -> Iterator[Span]:
    """The record's own correction of a tally that is wrong."""
    counted = nonzero(poll.counts.values())
    wrong = [examination.spans(each)[-1] for each in poll.tallies if not poll.fits(each)]
    for sentence in (
        each for place in wrong for each in place.line.section.sentences if place.precedes(each)
    ):
        corrects = claims(CHANGED, sentence) and TALLY.search(sentence.text)
        if corrects and nonzero(Figures(examination, [sentence]).values) == counted:
            yield sentence


def examine(examination: Examination, agenda: Agenda, casts: Casts) -> None:
    hints = [
        each
        for each in examination.sentences
        if claims(VOTED_AGAIN, each) and not examination.is_read(each, Ballot)
    ]
    for poll in filter(None, map(agenda.last_poll, agenda.by_item)):
        for place in _later_ballots(examination, agenda, poll, hints):
            examination.overlooked("vote", place, "a later ballot", poll.item)
        for place, actor in _changed_votes(examination, casts, poll):
            examination.overlooked("vote", place, f"a change of {actor}'s vote", poll.item)
        for place in _corrections(examination, poll):
            examination.doubt("vote", place, "this seems to correct a tally that stands above it", poll.item)
