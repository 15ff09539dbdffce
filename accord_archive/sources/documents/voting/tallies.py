"""The counts that a record states. One that differs from the votes is taken only if it is unmistakable."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from accord_archive.model.stances import stance_of
from accord_archive.readings.blocks import Span
from accord_archive.readings.board.sides import counted_in
from accord_archive.readings.board.words import side
from accord_archive.readings.vocabulary import (
    ABSTAINS,
    CONDITIONAL,
    DECIDED,
    QUORUM,
    TALLY,
    UNANIMOUS,
    VOTE,
    stems,
)
from accord_archive.readings.voting.figures import Figures, nonzero
from accord_archive.sources.documents.citing import Fact, fact
from accord_archive.sources.documents.numbering import round_number
from accord_archive.sources.documents.voting.ballots import Ballot
from accord_archive.sources.documents.voting.record import Proceedings
from accord_archive.sources.documents.voting.words import TRIAL

_OF_ANOTHER_TIME = stems(
    "first$ earlier$ previous initial before$ original so_far interim last_(?:year|time) was$ had$ "
    "confidence "
    "flip revers switch"
)
_A_RULE = stems("to_pass needs?$ requires?$ at_least threshold braucht mindestens necesita al_menos")
_OUT_OF = re.compile(r"\s*(?:/|(?:out )?of(?: the)?)\s*\w")

Stated = dict[str, Any]


def _units(record: Proceedings) -> Iterator[list[Span]]:
    """A sentence; or several lines in a row that each give one option its number."""
    run: list[Span] = []
    for sentence in record.sentences:
        line = sentence.line
        if line.header and record.ballot_in_row(sentence):
            yield from (
                [cell]
                for title, cell in zip(line.header.cells, line.cells, strict=False)
                if TALLY.search(title.text)
            )
            continue
        if line.header and line.is_entry:
            counts = [
                c
                for t, c in zip(line.header.cells, line.cells, strict=False)
                if c.text.strip().isdecimal() and (VOTE.search(t.text) or TALLY.search(t.text))
            ]
            own = (
                [line.cells[0], counts[0]] if len(counts) == 1 and record.options.find(line.cells[0]) else []
            )
        else:
            label = sentence.between(
                sentence.start, next((s.span.start for s in record.seats.find(sentence)), sentence.end)
            )
            figures = Figures(record, [label])
            is_entry = (
                len(figures.numbers) == 1
                and len({each.id for each in record.options.find(label) if not each.bare_number}) == 1
                and len(label.words) < 9
            )
            own = (
                [label]
                if is_entry
                and sentence.start
                == line.content.start + len(line.content.raw) - len(line.content.raw.lstrip())
                else []
            )
        goes_on = (
            run
            and line.heading is run[-1].line.heading
            and line.span.document is run[-1].document
            and (own or record.is_a_vote(sentence))
        )
        if run and (not goes_on or (own and record.options.ids(own, "1") & record.options.ids(run, "1"))):
            yield run
            run = []
        run += own
        if not own and not record.is_a_vote(sentence):
            yield [sentence]
    yield from [run] if run else []


def _ways(record: Proceedings, unit: list[Span], ballot: Ballot) -> Iterator[tuple[Stated, int]]:
    """Each way to take its figures, with how many of them that uses."""
    figures = Figures(record, unit)
    abstaining = [
        f.value
        for f in figures.numbers
        if (
            ABSTAINS.match(f.span.sentence.after(f.span).text.lstrip())
            and not re.match(r"\s*\w+[\s:=]*\d", f.span.sentence.after(f.span).text)
        )
        or ABSTAINS.search(f.span.sentence.before(f.span).last_word)
    ]
    extra = {"abstentions": abstaining[0]} if abstaining else {}
    for way in sorted(figures.pairings(ballot.item.id, close=len(unit) == 1), key=len, reverse=True):
        yield (
            {"counts": {option: figure.value for option, figure in way.items()}} | extra,
            len(way) + len(extra),
        )
    if ballot.item.is_motion and (
        sides := sum((Counter(counted_in(record, span)) for span in unit), Counter[str]())
    ):
        yield {"counts": dict(sides)} | extra, len(sides) + len(extra)
    for score in figures.scores()[-1:]:
        yield {"ranks": sorted((figure.value for figure in score), reverse=True)}, len(score)
    if len(figures.numbers) == 1 and _OUT_OF.match(unit[-1].after(figures.numbers[0].span).text):
        yield {"ranks": figures.values}, 1


def _fits(stated: Stated, counts: Counter[str], abstaining: int) -> bool:
    sides = Counter[str]()
    for option, votes in counts.items():
        sides[side(stance_of(option)) or option] += votes
    if "counts" in stated:
        return any(
            all(each[key] == n for key, n in stated["counts"].items()) for each in (counts, sides)
        ) and any(stated["counts"].values())
    ranks = nonzero(stated["ranks"])
    if len(stated["ranks"]) == 1:
        return stated["ranks"][0] in (max(counts.values(), default=0), max(sides.values(), default=0))
    return any(
        ranks == nonzero([*each.values(), *more]) for each in (counts, sides) for more in ([], [abstaining])
    )


def _is_unmistakable(record: Proceedings, unit: list[Span], ballot: Ballot, stated: Stated) -> bool:
    line, numbers = unit[0].line, list(stated["counts"].values() if "counts" in stated else stated["ranks"])
    text = " ".join(span.text for span in unit)
    titles = " ".join(title.text for title in [*record.titles(unit[0])][:2])
    figures, cast = Figures(record, unit), len(ballot.votes)
    is_bare = len(text.split()) <= 2 * len(figures.tokens) + 2
    is_called_so = (
        len(unit) > 1
        or is_bare
        or any(words.search(f"{text} {titles}") for words in (TALLY, VOTE, DECIDED, UNANIMOUS))
    )
    spare = Counter(figures.values) - Counter(numbers) - Counter([stated.get("abstentions", 0)])
    hedged = (
        CONDITIONAL.search(text)
        or _OF_ANOTHER_TIME.search(text)
        or TRIAL.search(text)
        or round_number(text, short=False) not in (None, ballot.round)
    )
    is_whole = len(numbers) > 1 or (TALLY.search(text) and "counts" in stated and numbers[0] >= cast)
    return bool(
        is_called_so
        and is_whole
        and not hedged
        and spare.keys() <= {cast, sum(numbers), 0}
        and abs(sum(numbers) - cast) <= 2
        and line.kind != "heading"
    )


def tallies(record: Proceedings, valid: dict[Ballot, Counter[str]]) -> Iterator[tuple[Ballot, Fact]]:
    """`valid` has each ballot's count without its invalid votes."""
    confirmed: set[Ballot] = set()
    for unit in _units(record):
        first = unit[0]
        if (
            not Figures(record, unit).numbers
            or QUORUM.match(first.text.strip())
            or _A_RULE.search(first.text)
            or (record.is_background(first) and not record.ballots_above(first))
            or (item := record.item_at(first)) is None
        ):
            continue
        if len(unit) == 1 and ";" in first.text and _OF_ANOTHER_TIME.search(first.text.partition(";")[0]):
            unit = [first.between(first.start + first.text.rindex(";") + 1, first.end)]
        above = [each for each in record.ballots_above(first) if each.item is item]
        named = [
            each
            for each in item.ballots
            if each.round and each.round == round_number(first.text, short=False)
        ]
        ballot = (named or above or item.ballots)[-1]
        if (
            not above
            and not record.is_resolution(first)
            and not any(words.search(first.text) for words in (TALLY, VOTE, DECIDED, UNANIMOUS))
        ):
            continue
        abstaining = sum(answer.choice.kind == "abstains" for answer in ballot.votes.values())
        ways = list(_ways(record, unit, ballot))
        fullest = max((used for _, used in ways), default=0)
        best = [(stated, used) for stated, used in ways if used == fullest]
        fitting = [
            stated
            for stated, _ in best
            if any(_fits(stated, each, abstaining) for each in (ballot.counts, valid[ballot]))
        ]
        of_another = any(
            _fits(stated, other.counts, 0)
            for stated, _ in best
            for other in item.ballots
            if other is not ballot and not above
        )
        is_placed = (
            bool(above)
            or record.is_resolution(first)
            or not first.precedes(ballot.place)
            or first.line.section.start < 400
        )
        # Once its own count is given, another that stands apart may be of a vote that is only told of.
        is_apart = first.line.heading is not ballot.place.line.heading and not record.is_resolution(first)
        if fitting and (fullest > 1 or _is_of_votes(unit)):
            confirmed.add(ballot)
            yield ballot, fact("tally", *unit, ballot=ballot.id, **fitting[0])
        elif (
            best
            and not fitting
            and not of_another
            and is_placed
            and not (is_apart and ballot in confirmed)
            and not record.is_dissent(first)
            and _is_unmistakable(record, unit, ballot, best[0][0])
        ):
            yield ballot, fact("tally", *unit, ballot=ballot.id, **best[0][0])


def _is_of_votes(unit: list[Span]) -> bool:
    return len(unit[0].words) < 6 or any(
        words.search(unit[0].text) for words in (TALLY, VOTE, DECIDED, UNANIMOUS)
    )
