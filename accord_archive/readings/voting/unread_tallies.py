"""No tally is left out of a reading, and a ballot has none only if no unread text could be it."""

import re
from collections import Counter
from collections.abc import Iterator

from accord_archive.model.events.voting import Convening, Resolution, StatedCharter, Tally, Vote
from accord_archive.protocols.council.events import Dossier
from accord_archive.readings.blocks import Span
from accord_archive.readings.examination import Examination
from accord_archive.readings.vocabulary import (
    DECIDED,
    QUORUM,
    TALLY,
    UNANIMOUS,
    VOTE,
    VOTES,
    is_english,
    stems,
)
from accord_archive.readings.voting.agenda import Agenda, Poll
from accord_archive.readings.voting.figures import Figure, Figures, nonzero, stated_by
from accord_archive.readings.voting.resolutions import adopted_in

_OUT_OF = re.compile(r"\s*(?:/|(?:out )?of(?: the)?)\s*\d")
_UNIT_FOLLOWS = re.compile(r" +(?!and\b|for\b|to\b|against\b|y\b|et\b|und\b)[a-z]{3}")
_TURNOUT = stems("vot respon answer repl present cast$ succe complet particip return report seats$")


class _Cited:
    """The tallies that a reading has. Text that repeats one is covered."""

    def __init__(self, examination: Examination, agenda: Agenda) -> None:
        self._polls: dict[str | None, list[Poll]] = {None: list(agenda.polls.values())}
        self._polls.update(agenda.by_item.items())
        self._tallies: dict[str | None, list[Tally]] = {item: [] for item in self._polls}
        for tally in examination.run.of(Tally):
            for item in (None, agenda.item_of(tally)):
                self._tallies[item].append(tally)
        totals = (sum(stated_by(tally)) for tally in self._tallies[None])
        self.largest = max([len(examination.run.header.actors), *totals]) + 2
        """No count of votes is much larger than the council."""

    def has_score(self, item: str | None, numbers: list[int]) -> bool:
        abstaining = {0, *(sum(vote.abstains for vote in poll.votes) for poll in self._polls[item])}
        stated = (nonzero([*stated_by(tally), n]) for tally in self._tallies[item] for n in abstaining)
        return nonzero(numbers) in stated

    def has_counts(self, item: str, counts: dict[str, int]) -> bool:
        known = [tally.counts for tally in self._tallies[item] if tally.counts]
        for poll in self._polls[item]:  # a bare score that fits the votes stands for their count
            if any(not nonzero(counts.values()) - nonzero(stated_by(tally)) for tally in poll.tallies):
                known.append(poll.counts)
        return any(all(each.get(option, 0) == n for option, n in counts.items()) for each in known)

    def has_led(self, item: str, option: str) -> bool:
        counts = (Counter(vote.option for vote in poll.votes) for poll in self._polls[item] if poll.votes)
        return not self._polls[item] or any(each[option] == max(each.values()) for each in counts)

    def has_share(self, item: str | None, number: int, *, of_an_option: bool) -> bool:
        turnouts = [len(poll.votes) for poll in self._polls[item] if poll.tallies and not of_an_option]
        return number in turnouts or any(number in stated_by(tally) for tally in self._tallies[item])


class _Sentence:
    """Looks for the three forms of a tally: "A 3, B 2", "3-2" and "3/5"."""

    def __init__(
        self, examination: Examination, agenda: Agenda, cited: _Cited, span: Span, figures: Figures
    ) -> None:
        self._examination, self._agenda, self._cited = examination, agenda, cited
        self._span, self._figures, self._item = span, figures, agenda.item_at(span)
        self._text = f"{span.text} {span.line.header.span.text if span.line.header else ''}"
        self._counts_votes = bool(TALLY.search(self._text)) or any(map(self._is_of_votes, figures.numbers))
        self._tells_result = self._counts_votes or any(
            w.search(self._text) for w in (VOTE, DECIDED, UNANIMOUS)
        )
        self._items = list(
            dict.fromkeys(item for each in examination.options.find(span) for item in each.names)
        )

    def _is_of_votes(self, figure: Figure) -> bool:
        return bool(VOTES.match(self._span.after(figure.span).text.lstrip()))

    def _has_a_unit(self, figure: Figure) -> bool:
        after = self._span.after(figure.span)
        names_option = any(
            not after.before(each.span).words for each in self._examination.options.find(after)
        )
        return bool(_UNIT_FOLLOWS.match(after.text)) and not self._is_of_votes(figure) and not names_option

    def _counts(self, item: str) -> Iterator[dict[str, int]]:
        is_all_it_says = len(self._figures.numbers) == 1 and len(self._span.words) <= 2 + len(
            self._figures.tokens
        )
        for way in self._figures.pairings(item, close=True):
            counts = {
                option: figure.value
                for option, figure in way.items()
                if (figure.in_digits or self._counts_votes) and not self._has_a_unit(figure)
            }
            enough = len(counts) > 1 or (
                (self._counts_votes or is_all_it_says) and not self._figures.scores()
            )
            if counts and enough and sum(counts.values()) <= self._cited.largest:
                yield counts

    def _is_a_score(self, score: list[Figure]) -> bool:
        values = [figure.value for figure in score]
        if not len(self._agenda.seats) / 2 <= sum(values) <= self._cited.largest:
            return False
        falling = bool(self._items) and values[0] >= values[1]
        return self._counts_votes or ((self._tells_result or falling) and not self._has_a_unit(score[-1]))

    def unread(self) -> Iterator[str | None]:
        """The item of each unread tally, or None where that is unclear."""
        citing, numbers, cited = self._examination.citing, self._figures.numbers, self._cited
        if all(citing(figure.span, Tally, Convening, Dossier, StatedCharter) for figure in numbers):
            return
        items = [self._item] if self._item in self._items else self._items
        ways = [(item, counts) for item in items for counts in self._counts(item)]
        fullest = max((len(counts) for _, counts in ways), default=0)
        if ways and not any(
            len(counts) == fullest and cited.has_counts(item, counts) for item, counts in ways
        ):
            yield items[0] if len(items) == 1 else None
        winner = adopted_in(self._examination, self._span, self._item) if self._item else None
        upset = bool(self._item and winner and not cited.has_led(self._item, winner))
        for score in filter(self._is_a_score, self._figures.scores()):
            quoted = all(citing(figure.span, Tally) for figure in score)
            repeats = cited.has_score(self._item, [figure.value for figure in score]) and not upset
            if not quoted and not repeats:
                yield self._item
        for share in numbers if self._tells_result and not ways else ():
            if QUORUM.search(
                self._span.before(share.span).text + self._span.after(share.span).text.partition(",")[0]
            ):
                continue
            if _OUT_OF.match(self._span.after(share.span).text) and not cited.has_share(
                self._item, share.value, of_an_option=bool(winner or not _TURNOUT.search(self._text))
            ):
                yield self._item


def _could_be_tally(examination: Examination, poll: Poll, resolution: Resolution) -> Iterator[Span]:
    for place in (*poll.regions, *(span.line.section for span in examination.spans(resolution))):
        if not is_english(place.document.whole):
            yield place
        for line in place.lines:
            unread = line.kind == "row" or not examination.citing(line.span, Vote, Dossier)
            if unread and (Figures(examination, [line.content]).numbers or UNANIMOUS.search(line.span.text)):
                yield line.span


def examine(examination: Examination, agenda: Agenda, *, must_be_stated: bool = True) -> None:
    cited = _Cited(examination, agenda)
    for span in examination.sentences:
        if not examination.is_aside(span) and (figures := Figures(examination, [span])).numbers:
            for item in _Sentence(examination, agenda, cited, span, figures).unread():
                examination.overlooked("tally", span, "a tally", item)
    for resolution in examination.run.of(Resolution) if must_be_stated else ():
        poll = agenda.last_poll(agenda.item_of(resolution))
        if (
            poll
            and not poll.tallies
            and (place := next(_could_be_tally(examination, poll, resolution), None))
        ):
            examination.could_be("tally", place, f"tally of {poll.ballot.id}", poll.item)
