"""Rules about which votes were counted, and how."""

from accord_archive.model.display import in_figures
from accord_archive.model.events.voting import (
    Tally,
    Vote,
)
from accord_archive.protocols.board.count import Count, abstains, is_unclear
from accord_archive.protocols.board.rules.findings import UNCLEAR, by_count
from accord_archive.protocols.board.state import COUNT, Board, Decision
from accord_archive.protocols.board.tallies import is_tally_of, lawful_reading, sums_up_to, without_stale
from accord_archive.protocols.board.threshold import (
    standing_of,
)
from accord_archive.protocols.board.versions import approvals
from accord_archive.rules.counting import as_stated, stated_total
from accord_archive.rules.counting import count as by_option
from accord_archive.rules.results import Invariant
from accord_archive.rules.rule import (
    Broken,
    Observations,
    Satisfied,
    Unsure,
    lacks,
    not_applicable,
    rule,
)


def _wrongly_counted(board: Board, count: Count, tally: Tally) -> list[tuple[Vote, str]]:
    """The uncountable votes that a tally has: one of them, or all."""
    if not count.uncountable or lawful_reading(board, count, tally) is not None:
        return []
    groups = (*([each] for each in count.uncountable), count.uncountable)
    fitting = (g for g in groups if is_tally_of(count, tally, [*count.valid, *(vote for vote, _ in g)]))
    return next(fitting, [])


def _relied_on(board: Board, count: Count) -> list[tuple[Vote, str]]:
    """The uncountable votes without which the claimed outcome fails, and with which it would not."""
    for decision in (each for each in board.deciding if each.count is count and each.adopts):
        helping = [each for each in count.uncountable if decision.supports(each[0])]
        if helping and standing_of(board, decision, count).carried is False:
            with_them = standing_of(board, decision, count, [vote for vote, _ in helping])
            return helping if with_them.carried else []
    return []


@rule(
    "board/eligible-votes", Invariant.BALLOTS, "error", pass_needs=("ballots",), reads=(*COUNT, "resolution")
)
def eligible_votes(board: Board) -> Observations:
    """Only members are counted, each once, and only for an option on the ballot.

    Why: Otherwise whoever counts can add votes until the result is right.
    Example: The author's own approval is the third of the three that were needed.
    Fix: Count again without it.
    """
    if not any(count.cast for count in board.counts) and not board.deciding:
        not_applicable("ballots")
    for count in board.counts:
        counted_in = [each for tally in count.tallies for each in _wrongly_counted(board, count, tally)]
        for vote, what in counted_in or ([] if count.tallies else _relied_on(board, count)):
            yield by_count(board, count, f"item {count.item} counts {what}", vote)
        shown = count.tallies and all(lawful_reading(board, count, t) is not None for t in count.tallies)
        decides = count.tallies or any(decision.count is count for decision in board.deciding)
        if decides and not shown and (count.outsiders or count.off_ballot):
            yield Unsure("no tally shows which of these votes were counted", count.opened, unread=True)
        elif count.uncountable and (unread := board.run.unread("tally", item=count.item)):
            yield Unsure(unread.hint, unread, unread=True)
        elif count.cast:
            yield Satisfied(*count.cast, *count.tallies)
    yield from (lacks("ballots", d.event) for d in board.deciding if not (d.count and d.count.cast))


def _mismatch(board: Board, count: Count, tally: Tally) -> Broken | Unsure:
    options = {vote.option for vote in count.valid}
    by_sides = tally.counts is None or not options.issuperset(tally.counts)
    if not count.cast:
        return lacks("ballots", tally)
    if any(map(is_unclear, count.valid)) or (by_sides and count.has_stances and count.without_a_side()):
        return Unsure(UNCLEAR, tally, unread=True)
    *_, every_round = sums_up_to(board, count)
    is_sum = len(count.cast) < stated_total(tally) == sum(not abstains(vote) for vote in every_round)
    votes = every_round if is_sum else count.valid
    figures = in_figures(by_option(votes)) + f", and {sum(map(abstains, votes))} abstaining" * any(
        v.abstains for v in votes
    )
    whose = "the votes of all its rounds" if is_sum else "the votes"
    return by_count(
        board, count, f"item {count.item} is stated as {as_stated(tally)}, but {whose} are {figures}", tally
    )


@rule("board/tally", Invariant.BALLOTS, "error", pass_needs=("ballots",), reads=(*COUNT, "tally"))
def tally(board: Board) -> Observations:
    """Each stated tally equals the recount of its ballot, or the sum of the rounds that it adds up.

    Why: The tally is what readers quote.
    Example: Three approve and two block, and the summary says four to one.
    Fix: State the count of the members' own votes.
    """
    if not board.run.of(Tally):
        not_applicable("ballots")
    yield from (lacks("ballots", each) for each in board.loose_tallies)
    for count in board.counts:
        for stated in count.tallies:
            if not (stated.counts or stated.ranks):
                yield Unsure("this tally gives no figures", stated)
            elif (votes := lawful_reading(board, count, stated)) is None:
                yield _mismatch(board, count, stated)
            else:
                yield Satisfied(stated, *votes)


def _were_counted(board: Board, decision: Decision, count: Count) -> bool | None:
    """Whether the approvals of other versions were needed, or are in a tally. None if nothing shows."""
    rest = without_stale(board, count)
    needed = board.quorum(count) or len(count.answered)
    is_quorate_without = len(count.answered) - (len(count.valid) - len(rest)) >= needed
    left_out = [is_tally_of(count, t, rest) and not is_tally_of(count, t, count.valid) for t in count.tallies]
    if standing_of(board, decision, count).carried is False or not all(left_out):
        return True
    return False if left_out else None if is_quorate_without else True


@rule(
    "board/current-version",
    Invariant.SIGNATURES,
    "error",
    pass_needs=("ballots",),
    reads=(*COUNT, "version", "resolution"),
)
def current_version(board: Board) -> Observations:
    """Every approval that is counted is on the version that was adopted.

    Why: A member who approved one text has not approved the next.
    Example: Two approve version 1, it is revised, and their approvals carry version 2.
    Fix: Ask again after each revision.
    """
    found = [(each, approvals(board, each)) for each in board.deciding if each.said != "rejected"]
    versioned = [(decision, given) for decision, given in found if given.adopted is not None]
    for decision, given in versioned or not_applicable("ballots"):
        if (count := decision.count) is None or not decision.adopts:
            yield Unsure("it is unclear what was adopted, or by which votes", decision.event, unread=True)
            continue
        were_counted = _were_counted(board, decision, count) if given.stale else False
        for vote, number in () if were_counted is False else given.stale:
            message = f"{vote.actor} approved v{number}, but item {count.item} adopts v{given.adopted}"
            unshown = Unsure(f"{message}, and no tally shows whether that approval was counted", vote)
            yield by_count(board, count, message, vote, decision) if were_counted else unshown
        yield from (
            Unsure(f"the log does not show which version {vote.actor} approved", vote, unread=True)
            for vote in given.unplaced
        )
        yield Satisfied(*given.current)
