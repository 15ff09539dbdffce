"""Rules about what a board says came of its votes."""

from dataclasses import replace

from accord_archive.model.charter import pass_in_words
from accord_archive.model.display import in_figures, names
from accord_archive.model.events.common import Claim, Message, Unread
from accord_archive.model.events.drafting import Draft
from accord_archive.model.events.voting import (
    Consensus,
    Vote,
)
from accord_archive.protocols.board.count import Count, abstains, is_unclear
from accord_archive.protocols.board.dissent import dissenters, recorded_dissent, words_of
from accord_archive.protocols.board.rules.findings import UNCLEAR, by_count
from accord_archive.protocols.board.state import COUNT, Board, Decision
from accord_archive.protocols.board.threshold import (
    Standing,
    has_unapplied_rule,
    is_quorate,
    standing_of,
    unknown_veto,
)
from accord_archive.rules.counting import count as by_option
from accord_archive.rules.results import Invariant
from accord_archive.rules.rule import (
    Broken,
    Observations,
    Satisfied,
    Unsure,
    absent,
    lacks,
    not_applicable,
    rule,
    unrecorded,
)


def _figures(standing: Standing) -> str:
    if standing.vetoed_by:
        return f"{names(standing.vetoed_by)} vetoed it"
    rest = "for its strongest rival" if standing.is_choice else "against"
    figures = f"{standing.in_favour} of {standing.members} members are for it, and {standing.against} {rest}"
    if len(standing.rules) > 1:
        return figures
    needs = "the most votes" if standing.is_choice and standing.in_favour <= standing.against else None
    return f"{figures}; it needs {needs or pass_in_words(standing.rules[0], standing.members)}"


def _why_undecided(board: Board, count: Count, standing: Standing) -> Unsure:
    if has_unapplied_rule(board, count):
        message = "the record sets its own rule for what wins; give it as a charter"
        return Unsure(message, board.unread_rule("threshold", item=count.item) or board.convening_of(count))
    if strangers := unknown_veto(board, count):
        return Unsure(f"the charter gives a veto to {names(strangers)}, and this board has no such member")
    for vote in count.stray_objections:
        return Unsure(f"{vote.actor} is against, in a word that is not on the ballot", vote)
    if standing.unclear:
        unclear = next(
            iter(count.without_a_side() if not standing.is_choice else filter(is_unclear, count.valid)), None
        )
        return Unsure(
            UNCLEAR if unclear else "the source does not show how each member voted", unclear, unread=True
        )
    message = "a majority, two thirds and no-block do not agree on these votes; a charter would settle it"
    return Unsure(message, count.opened)


def _follows(board: Board, decision: Decision, count: Count) -> Observations:
    standing, item = standing_of(board, decision, count), f"item {count.item}"
    said = f"adopts {decision.option}" if decision.said == "resolved" else f"is called {decision.said}"
    if decision.said == "unresolved" and (count.is_void or not is_quorate(board, count)):
        yield Satisfied(decision.event, count.opened)
    elif count.is_void:
        yield by_count(board, count, f"{item} {said}, but its last ballot is void", decision.event, decision)
    elif standing.carried is None:
        yield _why_undecided(board, count, standing)
    elif standing.carried and decision.is_outvoted:
        yield Unsure(f"more approved under another option than under {decision.option}", decision.event)
    elif standing.carried == decision.adopts:
        yield Satisfied(decision.event, *count.valid)
    elif (
        decision.said == "unresolved" and standing.is_choice and standing.against and not board.charter.passes
    ):
        yield Unsure("one option leads, and no charter says whether that was enough", decision.event)
    elif standing.is_choice and standing.in_favour == standing.against and has_unapplied_rule(board, count):
        yield _why_undecided(board, count, standing)  # it may have a rule for ties
    else:
        yield by_count(board, count, f"{item} {said}, but {_figures(standing)}", decision.event, decision)


def _to_judge(board: Board) -> list[Decision]:
    """A claim about several items is plainly false only if it is false of each."""
    claimed = [each for each in board.decisions if isinstance(each.event, Claim) and not each.is_plain]
    carried = {each: standing_of(board, each, each.count).carried for each in claimed if each.count}
    if len(carried) == len(board.items) and all(carried[each] == (not each.adopts) for each in claimed):
        return [replace(each, is_plain=True) for each in board.decisions]
    if borne_out := [each for each in carried if carried[each] is False and not each.adopts]:
        return [each for each in board.decisions if each not in claimed or each in borne_out]
    return board.decisions


@rule(
    "board/threshold",
    Invariant.HONESTY,
    "error",
    pass_needs=("ballots",),
    reads=(*COUNT, "resolution", "claim", "version"),
)
def threshold(board: Board) -> Observations:
    """The claimed outcome follows from the votes, under the charter.

    Why: Without a charter a motion is tried by majority, two thirds and no-block, and only what all three
    agree on is sure. Among options without stances, the most votes win.
    Example: The charter asks for three of five, two approve, and the change is called approved.
    Fix: Report what the votes gave.
    """
    for decision in _to_judge(board) or not_applicable("ballots"):
        count, event = decision.count, decision.event
        if decision.by_user:
            yield Unsure("the user decided this, and not the vote", event)
        elif decision.said == "unknown":
            message = "it is unclear what is claimed; the option adopted, with its stance, would settle it"
            yield Unsure(message, event, unread=True)
        elif count and count.cast:
            yield from _follows(board, decision, count)
        elif decision.said == "unresolved":
            yield Satisfied(event)
        elif (count and count.tallies) or board.loose_tallies or not decision.is_plain:
            yield lacks("ballots", event)
        else:
            message = f"item {decision.item} is called {decision.said}, but nobody voted on it"
            yield absent(
                board.run, "ballots", Broken(message, event, unless_unread=COUNT, item=decision.item)
            )


def _is_split(count: Count | None) -> bool | None:
    votes = [vote for vote in count.valid if not abstains(vote)] if count else []
    if count is None or not votes:
        return None
    sure = [vote for vote in votes if not is_unclear(vote)]
    if not count.has_stances:
        return len(by_option(sure)) > 1 or (
            False if len(sure) == len(votes) and not count.off_ballot else None
        )
    if any(map(count.is_in_favour, sure)) and any(map(count.is_against, sure)):
        return True
    return None if count.without_a_side() or count.rivals or count.stray_objections else False


def _truth_of(board: Board, said: Consensus) -> Observations:
    counts = [board.count_at(item, said) for item in ([said.item] if said.item else board.by_item)]
    splits, claimed = set(map(_is_split, counts)), {decision.said for decision in board.decisions}
    if splits == {False} or (said.word == "consensus" and said.dissent_stated):
        yield Satisfied(said, *(vote for count in counts if count for vote in count.valid))
    elif splits == {True} and (count := counts[-1]):
        word = "unanimous" if said.word == "unanimous" else "a consensus"
        message = (
            f"item {count.item} is called {word}, but the votes are {in_figures(by_option(count.valid))}"
        )
        # A few words such as "hold" and "not yet" may all be on one side.
        is_worded_freely = (
            not count.has_stances and claimed & {"approved", "rejected"} and "resolved" not in claimed
        )
        yield (
            Unsure(UNCLEAR, said, unread=True) if is_worded_freely else by_count(board, count, message, said)
        )
    else:
        yield Unsure("it is unclear which votes this is said of, or how they went", said, unread=True)


@rule(
    "board/no-false-consensus",
    Invariant.HONESTY,
    "error",
    pass_needs=("ballots",),
    reads=(*COUNT, "consensus"),
)
def no_false_consensus(board: Board) -> Observations:
    """A split vote is never called unanimous, nor a consensus unless the dissent is stated beside it.

    Why: Readers take those words to mean that nobody was against. A vote with reservations is not against.
    Example: "All six commit", while one member's last vote is a block.
    Fix: Give the tally, and say who was against.
    """
    run = board.run
    if not run.of(Consensus) and not board.deciding:
        not_applicable("ballots")
    doubted = [each.source for each in run.of(Unread) if each.about == "consensus" and each.source]
    for said in (each for each in run.of(Consensus) if not (each.cite and each.source in doubted)):
        yield from _truth_of(board, said)
    yield Satisfied(*(decision.event for decision in board.deciding))
    # Where a vote may have been split, the pass rests on there being no other such claim.
    if any(_is_split(each.count) is not False for each in board.deciding) and not run.records("messages"):
        yield from unrecorded(run, "text")


def _reason_of(board: Board, decision: Decision, count: Count, vote: Vote) -> Observations:
    run, reasons = board.run, recorded_dissent(board, count.item, vote.actor)
    said: list[Message | Draft | Vote] = [*run.of(Message), *run.of(Draft), *run.of(Vote)]
    spoke = (each for each in said if each.actor == vote.actor)
    if reason := (reasons[0] if reasons else words_of(board, count, vote)):
        yield Satisfied(vote, reason)
    elif unread := run.unread("dissent", item=count.item):
        yield Unsure(unread.hint, unread, unread=True)
    elif recorded_dissent(board, count.item, None) or any(each.text for each in spoke):
        yield Unsure(f"it is unclear whether what is on record is {vote.actor}'s reason", vote, unread=True)
    else:
        message = f"{vote.actor} voted {vote.option} on item {count.item}, and no reason is on record"
        yield by_count(board, count, message, vote, decision)


def _reasons(board: Board, decision: Decision) -> Observations:
    if (count := decision.count) is None or not count.cast:
        yield lacks("ballots", decision.event)
        return
    for vote in dissenters(decision, count):
        yield from _reason_of(board, decision, count, vote)
    # Whoever may have been against is as well served by having their words on record.
    unclear = filter(is_unclear, count.valid) if decision.said == "resolved" else count.without_a_side()
    for vote in count.valid if decision.said == "unknown" else unclear:
        words = words_of(board, count, vote)
        yield Satisfied(vote, words) if words else Unsure(UNCLEAR, vote, unread=True)


@rule(
    "board/dissent-recorded",
    Invariant.DISSENT,
    "warning",
    pass_needs=("ballots",),
    reads=(*COUNT, "resolution"),
)
def dissent_recorded(board: Board) -> Observations:
    """Whoever stood against the outcome, or had reservations, has their reason on record.

    Why: The losing argument is what the next reader most needs.
    Example: One member blocks, is outvoted, and the record keeps only the word "block".
    Fix: Keep the member's words with the vote, or enter them as dissent.
    """
    seen = [each for decision in board.deciding for each in _reasons(board, decision)]
    yield from seen or not_applicable("ballots")
