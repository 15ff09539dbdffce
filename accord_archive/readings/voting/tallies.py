"""Each tally in a reading is as its document states it, right or wrong."""

from collections import Counter

from accord_archive.model.events.voting import Resolution, Tally, Vote
from accord_archive.readings.blocks import Span
from accord_archive.readings.examination import Examination
from accord_archive.readings.voting.agenda import Agenda, Poll
from accord_archive.readings.voting.figures import Figures, nonzero, stated_by


def _whole_numbers(span: Span) -> Span:
    """A quotation may not cut 12 down to 2."""
    text, start, end = span.document.folded, span.start, span.end
    while start and text[start - 1 : start + 1].isdecimal():
        start -= 1
    while end < len(text) and text[end - 1 : end + 1].isdecimal():
        end += 1
    return span.between(start, end)


def _check_numbers(
    examination: Examination, agenda: Agenda, tally: Tally, figures: Figures, abstaining: int
) -> bool:
    """Whether the quotations have the tally's numbers, or at least no others."""
    place, stated = examination.spans(tally)[0], nonzero([*stated_by(tally), tally.abstentions])
    digits = nonzero(figure.value for figure in figures.numbers if figure.in_digits)
    shown, totals = nonzero(figures.values), {sum(stated_by(tally)), len(agenda.seats)}
    spare_digits = digits - stated - Counter([abstaining])
    spare_words = (
        (shown - stated).keys() - {abstaining} - (totals if shown.total() != stated.total() else set())
    )
    if stated - shown and (spare_digits or spare_words):
        given, written = (", ".join(map(str, each)) for each in (stated_by(tally), figures.values))
        examination.refuse_differing(tally, "the figures", given, place, written)
        return False
    if spare_digits.keys() - totals:
        examination.overlooked("tally", place, "one more figure of this tally", agenda.item_of(tally))
    examination.interpret(tally, unless=not stated - digits)
    return True


def _check_pairs(examination: Examination, agenda: Agenda, tally: Tally, figures: Figures) -> None:
    item = str(agenda.item_of(tally))
    counts = {option: n for option, n in (tally.counts or {}).items() if n and option in agenda.options[item]}
    ways = [{option: figure.value for option, figure in way.items()} for way in figures.pairings(item)]
    fullest = [way for way in ways if len(way) == max(map(len, ways))]
    if ways and len(fullest[0]) == len(figures.numbers):
        ways = fullest  # in "B 3, A 0", the 3 is not A's
    if not counts or any(counts.items() <= way.items() for way in ways):
        if (
            counts
            and len(fullest[0]) > 1
            and all(nonzero(way.values()) - nonzero(counts.values()) for way in fullest)
        ):
            examination.overlooked("tally", examination.spans(tally)[0], "one more option's count", item)
        return
    examination.interpret(tally)
    for way in ways:
        # Where every option has its digits beside it, nothing is left to interpret.
        plain = way.keys() >= counts.keys() and len(way) == len(figures.numbers)
        if len(way) > 1 and (plain or nonzero(way.values()) == nonzero(counts.values())):
            given, written = (", ".join(f"{o} {n}" for o, n in each.items()) for each in (counts, way))
            examination.refuse_differing(tally, "the counts", given, examination.spans(tally)[0], written)
            return


def _check_voters(examination: Examination, tally: Tally) -> None:
    cited = examination.spans(tally)
    for option, actors in (tally.voters or {}).items():
        near = [span.line.span for span in cited]
        for actor in sorted(set(actors) - examination.seats.ids(near)):
            examination.refuse_unnamed(tally, cited[0], actor)
        rows = [span for span in near if {each.id for each in examination.options.find(span)} == {option}]
        examination.interpret(tally, unless=set(actors) <= examination.seats.ids(rows))


def _check_place(examination: Examination, agenda: Agenda, tally: Tally, poll: Poll) -> None:
    """Another ballot's tally would disagree with this one's votes through no fault of the record."""
    place = examination.spans(tally)[-1]
    beside = examination.citing(place.line.whole_block, Vote, Resolution) if place.line.is_entry else []
    if beside and poll.item not in map(agenda.item_of, beside):
        examination.refuse(tally, f"{place} is about another item than {poll.item}")
    cast = [examination.spans(vote)[-1] for vote in poll.votes]
    midway = any(each.precedes(place) for each in cast) and any(
        place.line.span.precedes(each.line.span) for each in cast
    )
    if midway and not tally.voters and len(poll.tallies) > 1 and not poll.fits(tally):
        examination.doubt(
            "vote", place, "this tally stands amid the votes, and may be an interim one", poll.item
        )
    above = [
        other for other in agenda.by_item[poll.item] if other.holds(place) and agenda.is_after(place, other)
    ]
    if above and above[-1] is not poll and poll.cited_in(place.document):
        hint = f"this tally is given for {poll.ballot.id}, but follows the votes of {above[-1].ballot.id}"
        examination.doubt("vote", place, hint, poll.item)


def examine(examination: Examination, agenda: Agenda) -> None:
    polls = {tally.id: poll for poll in agenda.polls.values() for tally in poll.tallies}
    for tally in examination.run.of(Tally):
        poll, figures = (
            polls.get(tally.id),
            Figures(examination, [*map(_whole_numbers, examination.spans(tally))]),
        )
        abstaining = sum(vote.abstains for vote in poll.votes) if poll else 0
        if (tally.counts is None) == (tally.ranks is None):
            examination.refuse(tally, 'it needs either "counts" or "ranks"')
        elif _check_numbers(examination, agenda, tally, figures, abstaining):
            _check_pairs(examination, agenda, tally, figures)
            _check_voters(examination, tally)
            if poll:
                _check_place(examination, agenda, tally, poll)
