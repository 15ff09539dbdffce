"""Rules about which votes were counted, and how."""

from collections import Counter
from dataclasses import replace

from accord_archive.model.events.voting import Tally, Vote
from accord_archive.protocols.ballots.count import Count
from accord_archive.protocols.ballots.findings import why_unclear
from accord_archive.protocols.ballots.tallies import (
    as_stated,
    cumulative_votes,
    is_tally_of,
    matching_votes,
    stated_total,
)
from accord_archive.protocols.board.rules.findings import (
    by_count,
    if_ballots_recorded,
    under_known_rules,
)
from accord_archive.protocols.board.state import COUNT, Board, BoardDecision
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
from accord_archive.text.display import in_figures


def _wrongly_counted(count: Count, tally: Tally) -> list[tuple[Vote, str]]:
    """Returns the uncountable votes that a tally includes: one, all or none. `count` is as of that tally."""
    if tally.counts is None and tally.ranks is None:  # it may still say whose votes it took in
        named = {actor for actors in (tally.voters or {}).values() for actor in actors}
        invalid = {vote.id for vote, _ in count.invalid if vote.actor in named}
        return [each for each in count.uncountable if each[0].id in invalid]
    if not count.uncountable or matching_votes(count, tally) is not None:
        return []
    groups = (*([each] for each in count.uncountable), count.uncountable)
    fitting = (g for g in groups if is_tally_of(count, tally, [*count.valid, *(vote for vote, _ in g)]))
    return next(fitting, [])


def _relied_on(decision: BoardDecision | None) -> list[tuple[Vote, str]]:
    """Returns the uncountable votes that the claimed outcome needs in order to carry."""
    if decision is None or (count := decision.count) is None or not decision.adopts:
        return []
    overtaken = set(map(id, count.overtaken))  # nothing but a tally shows that anybody was counted twice
    helping = [
        each for each in count.uncountable if decision.supports(each[0]) and id(each[0]) not in overtaken
    ]
    if not helping or count.depends_on_method or decision.standing(count).may_have_carried:
        return []
    return helping if decision.standing(count, *(vote for vote, _ in helping)).carried else []


def _is_moot(decision: BoardDecision | None) -> bool:
    """True if no tally is stated, and the valid votes give the decision by themselves."""
    count = decision.count if decision else None
    return bool(decision and count and not count.paper.tallies and count.outcome == decision.said)


@rule(
    "board/eligible-votes",
    Invariant.BALLOTS,
    "error",
    pass_needs=("ballots",),
    reads=(*COUNT, "resolution"),
    revision=2,
)
def eligible_votes(board: Board) -> Observations:
    """Only members are counted, each once, and only for an option on the ballot.

    Why: Otherwise whoever counts can add votes until the result is right.
    Example: The author's own approval is the third of the three that were needed.
    Fix: Count again without it.
    """
    if not any(count.cast for count in board.counts) and not board.deciding:
        not_applicable("ballots")
    if not board.charter.author_votes and not board.papers.versions:
        yield Unsure("the charter gives authors no vote, and no version says who the author is")
    for count in board.counts:
        decision = board.decision_on(count)
        tallies = [(count.at(tally), tally) for tally in count.paper.tallies if count.uncountable]
        counted_in = [each for then, tally in tallies for each in _wrongly_counted(then, tally)]
        for vote, what in counted_in or ([] if tallies else _relied_on(decision)):
            yield if_ballots_recorded(board, by_count(count, f"item {count.item} counts {what}", vote))
        shown = tallies and all(matching_votes(then, tally) is not None for then, tally in tallies)
        if (
            (tallies or decision)
            and not shown
            and (count.outsiders or count.invalid)
            and not _is_moot(decision)
        ):
            yield Unsure("no tally shows which of these votes were counted", count.opened, unread=True)
        elif count.uncountable and (unread := board.run.unread("tally", item=count.item)):
            yield Unsure(unread.hint, unread, unread=True)
        elif count.cast:
            yield Satisfied(*count.cast, *count.paper.tallies)
        elif decision and count.is_quorate:
            yield Satisfied(count.opened)
    unvoted = (d for d in board.deciding if not (d.count and (d.count.cast or d.count.is_quorate)))
    yield from (lacks("ballots", each.event) for each in unvoted)


def _mismatch(board: Board, count: Count, tally: Tally) -> Broken | Unsure:
    if not count.paper.cast:
        return lacks("ballots", tally)
    by_sides = tally.counts is None or not {*count.tally} >= {*map(count.question.option_named, tally.counts)}
    unknown = {vote.actor for vote in count.unknown_words}
    if count.in_doubt - unknown or len(count.unclear) > len(unknown) or (by_sides and unknown):
        return why_unclear(count)
    *_, every_round = cumulative_votes(count)
    is_sum = len(count.cast) < stated_total(tally) == sum(not count.abstains(vote) for vote in every_round)
    votes = every_round if is_sum else count.valid
    figures = in_figures(Counter(filter(None, map(count.choice_of, votes))))
    figures += f", and {abstaining} abstaining" if (abstaining := sum(map(count.abstains, votes))) else ""
    whose = "the votes of all its rounds" if is_sum else "the votes"
    whose += " before it" * (len(count.cast) < len(count.paper.cast))
    return by_count(
        count, f"item {count.item} is stated as {as_stated(tally)}, but {whose} are {figures}", tally
    )


@rule("board/tally", Invariant.BALLOTS, "error", pass_needs=("ballots",), reads=(*COUNT, "tally"), revision=2)
def tally(board: Board) -> Observations:
    """Each stated tally equals the recount of its ballot, or the sum of the rounds that it adds up.

    Why: The tally is what readers quote.
    Example: Three approve and two block, and the summary says four to one.
    Fix: State the count of the members' own votes.
    """
    if not board.run.of(Tally):
        not_applicable("ballots")
    yield from (lacks("ballots", each) for each in board.papers.loose_tallies)
    for count in board.counts:
        for stated in count.paper.tallies:
            then = count.at(stated)
            if not (stated.counts or stated.ranks):
                yield Unsure("this tally gives no figures", stated)
            elif (votes := matching_votes(then, stated)) is None:
                yield _mismatch(board, then, stated)
            else:
                yield Satisfied(stated, *votes)


def _were_counted(decision: BoardDecision, count: Count) -> bool | None:
    """True if approvals of other wordings were needed or are in a tally, and None if nothing shows it."""
    rest = count.without_stale
    tallies = [each for each in count.paper.tallies if count.papers.precedes(each, decision.event)]
    # A tally from before the wording changed counted them rightly.
    latest = [each for each in tallies if count.at(each).wording.adopted == count.wording.adopted]
    left_out = [is_tally_of(count, t, rest) and not is_tally_of(count, t, count.valid) for t in latest]
    # A veto applies with or without the stale approvals, so only `pass` and `required` can tell.
    is_required = any(v.actor in count.charter.required and v not in rest for v in count.valid)
    standing = replace(decision.standing(count), stopped=(), may_be_stopped=False)
    if is_required or not standing.may_have_carried or not all(left_out):
        return True
    # Where a charter is all that is known of the rules, nothing else can have counted them.
    return False if left_out or (standing.carried and count.papers.run.header.rules_unknown) else None


@rule(
    "board/current-version",
    Invariant.SIGNATURES,
    "error",
    pass_needs=("ballots",),
    reads=(*COUNT, "version", "resolution"),
    revision=2,
)
@under_known_rules
def current_version(board: Board) -> Observations:
    """Every approval that is counted is on the version that was adopted.

    Why: A member who approved one text has not approved the next.
    Example: Two approve version 1, it is revised, and their approvals carry version 2.
    Fix: Ask again after each revision.
    """
    found = [(each, each.count) for each in board.deciding if each.said != "rejected"]
    versioned = [
        (decision, count)
        for decision, count in found
        if (count.wording.adopted is not None or count.wording.rewording if count else board.papers.versions)
    ]
    for decision, count in versioned or not_applicable("ballots"):
        if count is None or not decision.adopts:
            yield Unsure("it is unclear what was adopted, or by which votes", decision.event, unread=True)
            continue
        wording, approvals = count.wording, list(filter(decision.supports, count.valid))
        stale = list(filter(wording.is_stale, approvals))
        were_counted = _were_counted(decision, count) if stale else False
        for vote in () if were_counted is False else stale:
            adopted = "a changed one" if wording.is_on_an_earlier_motion(vote) else f"v{wording.adopted}"
            message = (
                f"{vote.actor} approved {wording.named_by(vote)}, but item {count.item} adopts {adopted}"
            )
            unshown = Unsure(f"{message}, and no tally shows whether that approval was counted", vote)
            yield (
                if_ballots_recorded(board, by_count(count, message, vote, decision))
                if were_counted
                else unshown
            )
        for vote in (
            each for each in approvals if not wording.is_current(each) and not wording.is_stale(each)
        ):
            yield Unsure(f"the log does not show which version {vote.actor} approved", vote, unread=True)
        yield Satisfied(*filter(wording.is_current, approvals))
        if not approvals and board.run.header.rules_unknown:
            yield Satisfied(count.opened)
