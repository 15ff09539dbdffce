"""Rules about what a board says came of its votes."""

from dataclasses import replace

from accord_archive.model.charter import pass_in_words
from accord_archive.model.events import Event
from accord_archive.model.events.common import Claim, Unread
from accord_archive.model.events.voting import (
    Consensus,
    Resolution,
    Vote,
)
from accord_archive.protocols.ballots.count import Count
from accord_archive.protocols.ballots.findings import why_unclear
from accord_archive.protocols.ballots.notes import decider_of
from accord_archive.protocols.ballots.standing import Support
from accord_archive.protocols.ballots.unanimity import unanimity_in
from accord_archive.protocols.board.dissent import dissenters, words_of
from accord_archive.protocols.board.outcome import is_by_authority
from accord_archive.protocols.board.rules.findings import (
    by_count,
    if_ballots_recorded,
    under_known_rules,
    why_unheard,
)
from accord_archive.protocols.board.state import COUNT, Board, BoardDecision
from accord_archive.rules.results import Invariant
from accord_archive.rules.rule import (
    Broken,
    Observations,
    Satisfied,
    Unsure,
    absent,
    breaches_in,
    lacks,
    not_applicable,
    rule,
)
from accord_archive.text.display import in_figures, names


def _figures(count: Count, standing: Support) -> str:
    if standing.stopped:
        return names(standing.stopped)
    rest = "for its strongest rival" if standing.is_choice else "against"
    figures = (
        f"{standing.in_favour} of {len(count.members)} members are for it, and {standing.against} {rest}"
    )
    if len(standing.rules) > 1 or standing.carried:
        return figures + ", which carries it" * bool(standing.carried)
    needs = "the most votes" if standing.is_choice and standing.in_favour <= standing.against else None
    return f"{figures}; it needs {needs or pass_in_words(standing.rules[0], standing.base, count.charter.of)}"


def _why_undecided(board: Board, count: Count) -> Unsure:
    if count.has_unapplied_rule:
        message = "the record sets its own rule for what wins; give it as a charter"
        return Unsure(message, board.unread_rule("threshold", item=count.item) or count.paper.convening)
    if strangers := count.strangers_in_charter:
        return Unsure(f"the charter gives a say to {names(strangers)}, and this board has no such member")
    if (count.cast and not count.is_exact) or count.depends_on_method:
        return why_unclear(count)
    if count.unheard:
        return why_unheard(count)
    if early := next(filter(count.wording.predates, count.valid), None):
        return Unsure(f"{early.actor}'s vote is older than the version that it names", early)
    return Unsure("the result depends on the pass rule; set `pass` in the charter", count.opened)


def _check_against_votes(board: Board, decision: BoardDecision, count: Count) -> Observations:
    standing, item, event = decision.standing(count), f"item {count.item}", decision.event
    said = f"adopts {decision.option}" if decision.said == "resolved" else f"is called {decision.said}"
    is_void, is_tied = count.paper.ballot.void, standing.is_choice and standing.in_favour == standing.against
    if decision.said == "unresolved" and (is_void or count.is_quorate is False):
        yield Satisfied(event, count.opened)
    elif is_void:
        yield if_ballots_recorded(
            board, by_count(count, f"{item} {said}, but its last ballot is void", event, decision)
        )
    elif standing.carried is None or count.depends_on_method or (is_tied and count.has_unapplied_rule):
        yield _why_undecided(board, count)
    elif standing.carried and decision.is_outvoted:
        yield Unsure(f"more approved under another option than under {decision.option}", event)
    elif standing.carried == decision.adopts:
        yield why_unclear(count) if count.unknown_words else Satisfied(event, *count.valid)
    elif decision.adopts and standing.may_have_carried:
        yield _why_undecided(board, count)
    elif (
        decision.said == "unresolved" and standing.is_choice and standing.against and not board.charter.passes
    ):
        yield Unsure("one option leads, and no charter says whether that was enough", event)
    else:
        message = f"{item} {said}, but {_figures(count, standing)}"
        if isinstance(event, Resolution) and (decider := decider_of(event)):
            message += f"; the charter does not let {decider} decide"
        breach = by_count(count, message, event, decision)
        yield if_ballots_recorded(board, breach) if is_tied or board.papers.may_lack_votes else breach


def _check_override(board: Board, decision: BoardDecision, resolution: Resolution) -> Observations:
    decider = decider_of(resolution)
    if decision.said == "unknown" and is_by_authority(board, decision):
        yield Unsure(f"it is unclear what {decider} decided; give the resolution an `option`", resolution)
    elif is_by_authority(board, decision) and decision.count and decision.count.has_required_answers:
        yield Satisfied(resolution, None)
    elif is_by_authority(board, decision):
        yield Unsure(f"{decider} may override a vote, but the record shows none that is complete", resolution)
    elif board.run.header.charter is None:
        yield Unsure(f"{decider} decided this, and no charter says who may", resolution)
    elif resolution.text is None:
        yield Broken(f"{decider} decided item {decision.item}, and gave no reason", resolution)
    else:
        yield Unsure(f"{decider} may decide with a reason, and the resolution gives no `reason`", resolution)


def _decisions_to_check(board: Board) -> list[BoardDecision]:
    """Returns the decisions to check. A claim about several items is false only if it is false of each."""
    claimed = [each for each in board.decisions if isinstance(each.event, Claim) and not each.is_plain]
    carried = {each: each.standing(each.count).carried for each in claimed if each.count}
    # A claim of failure can only be about the items that were not adopted.
    failed = {each.item for each in claimed if not each.adopts}
    spared = [each for each in board.decided.values() if failed and each.adopts and each.item not in failed]
    is_about_all = len(carried) + len(spared) == len(board.items)
    if is_about_all and all(carried[each] == (not each.adopts) for each in claimed):
        return [replace(each, is_plain=True) for each in board.decisions]
    if borne_out := [each for each in carried if carried[each] is False and not each.adopts]:
        return [each for each in board.decisions if each not in claimed or each in borne_out]
    return board.decisions


def _check_decision(board: Board, decision: BoardDecision) -> Observations:
    count, event = decision.count, decision.event
    if isinstance(event, Resolution) and not decision.is_by_vote:
        yield from _check_override(board, decision, event)
    elif decision.said == "unknown":
        words = count.unknown_words if count else []
        message = "it is unclear what is claimed; the option adopted, with its stance, would settle it"
        yield why_unclear(count) if count and words else Unsure(message, event, unread=True)
    elif count and (count.cast or count.may_need_no_vote):
        yield from _check_against_votes(board, decision, count)
    elif decision.said == "unresolved" and count:
        yield Satisfied(event)
    elif decision.said == "unresolved":
        yield Unsure(f"item {decision.item} is called unresolved, and no ballot on it is on record", event)
    elif decision.said == "rejected":
        yield Unsure(f"item {decision.item} is called rejected, and nobody had voted on it", event)
    elif (
        (count and count.paper.tallies and not count.paper.cast)
        or board.papers.loose_tallies
        or not decision.is_plain
    ):
        yield lacks("ballots", event)
    else:
        message = f"item {decision.item} is called {decision.said}, but nobody had voted on it"
        yield absent(board.run, "ballots", Broken(message, event, unless_unread=COUNT, item=decision.item))


@rule(
    "board/threshold",
    Invariant.HONESTY,
    "error",
    pass_needs=("ballots",),
    reads=(*COUNT, "resolution", "claim", "version"),
    revision=3,
)
@under_known_rules
def threshold(board: Board) -> Observations:
    """Each outcome that was claimed follows from the votes cast before it, under the charter.

    Why: Without a charter a motion is tried by majority, two thirds and no-block, and only what all three
    agree on is sure. Among options without stances, the most votes win.
    Example: The charter asks for three of five, two approve, and the change is called approved.
    Fix: Report what the votes gave.
    """
    for decision in board.superseded:
        yield from breaches_in(_check_decision(board, decision))
    for decision in _decisions_to_check(board) or not_applicable("ballots"):
        yield from _check_decision(board, decision)


def _is_split(count: Count | None) -> bool | None:
    return count.is_split if count else None


def _false_claim(count: Count, word: str, at: Event) -> Broken | Unsure:
    return by_count(
        count, f"item {count.item} is called {word}, but the votes are {in_figures(count.tally)}", at
    )


def _check_consensus(board: Board, said: Consensus) -> Observations:
    counts = [board.count_at(item, said) for item in ([said.item] if said.item else board.by_item)]
    splits = set(map(_is_split, counts))
    if splits == {False} or (said.word == "consensus" and said.dissent_stated):
        yield Satisfied(said, *(vote for count in counts if count for vote in count.valid))
    elif splits == {True} and (count := counts[-1]):
        word = "unanimous" if said.word == "unanimous" else "a consensus"
        claimed = {decision.said for decision in board.decisions}
        # A few words such as "wait" and "not yet" may all be on one side.
        is_worded_freely = (
            not count.is_motion and claimed & {"approved", "rejected"} and "resolved" not in claimed
        )
        doubt = Unsure("the sides of these votes are unknown; give them in the charter", said, unread=True)
        yield doubt if is_worded_freely else _false_claim(count, word, said)
    else:
        yield Unsure("it is unclear which votes this is said of, or how they went", said, unread=True)


@rule(
    "board/no-false-consensus",
    Invariant.HONESTY,
    "error",
    pass_needs=("ballots",),
    reads=(*COUNT, "consensus"),
    revision=2,
)
def no_false_consensus(board: Board) -> Observations:
    """A split vote is never called unanimous, nor a consensus unless the dissent is stated beside it.

    Why: Readers take those words to mean that nobody was against. A vote with reservations is not against.
    Example: "All six commit", while one member's last vote is a block.
    Fix: Leave the word out or, after "consensus", name in the same statement who was against.
    """
    run = board.run
    if not run.of(Consensus) and not board.deciding:
        not_applicable("ballots")
    doubted = [each.source for each in run.of(Unread) if each.about == "consensus" and each.source]
    for said in (each for each in run.of(Consensus) if not (each.cite and each.source in doubted)):
        yield from _check_consensus(board, said)
    yield Satisfied(*(decision.event for decision in board.deciding))
    for decision in board.deciding:
        event = board.resolutions.get(decision.item)
        count = decision.count if event is decision.event else event and board.count_at(decision.item, event)
        if event and count and count.is_split:
            yield from unanimity_in(run, event, count, _false_claim(count, "unanimous", event))


def _reason_of(board: Board, decision: BoardDecision, count: Count, vote: Vote) -> Observations:
    run, reasons = board.run, board.papers.dissent_of(vote.actor, count.item)
    if reason := (reasons[0] if reasons else words_of(board, count, vote)):
        yield Satisfied(vote, reason)
    elif unread := run.unread("dissent", item=count.item):
        yield Unsure(unread.hint, unread, unread=True)
    elif board.papers.dissent_of(None, count.item) or vote.actor in board.speakers:
        yield Unsure(f"it is unclear whether what is on record is {vote.actor}'s reason", vote, unread=True)
    else:
        message = f"{vote.actor} voted {vote.choice} on item {count.item}, and no reason is on record"
        yield if_ballots_recorded(board, by_count(count, message, vote, decision))


def _reasons(board: Board, decision: BoardDecision) -> Observations:
    if (count := decision.count) is None or not (count.cast or count.is_quorate):
        yield lacks("ballots", decision.event)
        return
    for vote in dissenters(decision, count):
        yield from _reason_of(board, decision, count, vote)
    # A member whose vote is unclear may have dissented, so their words must be on record too.
    for vote in count.valid if decision.said == "unknown" else count.unclear:
        words = words_of(board, count, vote)
        yield Satisfied(vote, words) if words else why_unclear(count)


@rule(
    "board/dissent-recorded",
    Invariant.DISSENT,
    "warning",
    pass_needs=("ballots",),
    reads=(*COUNT, "resolution"),
    revision=2,
)
def dissent_recorded(board: Board) -> Observations:
    """Whoever stood against the outcome, or had reservations, has their reason on record.

    Why: The losing argument is what the next reader most needs.
    Example: One member blocks, is outvoted, and the record keeps only the word "block".
    Fix: Keep the member's words with the vote, or enter them as dissent.
    """
    seen = [each for decision in board.deciding for each in _reasons(board, decision)]
    yield from seen or not_applicable("ballots")
