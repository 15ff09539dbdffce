"""Rules about who sat on a board, who answered, and the limits of its charter."""

from accord_archive.model.events import Event
from accord_archive.model.events.common import Message
from accord_archive.model.events.voting import (
    Ballot,
    Convening,
    Round,
    StatedCharter,
)
from accord_archive.model.vendors import vendor_of
from accord_archive.protocols.ballots.count import Count
from accord_archive.protocols.ballots.findings import why_unclear
from accord_archive.protocols.board.rules.findings import (
    by_count,
    if_ballots_recorded,
    under_known_rules,
    unread_rule,
    why_unheard,
)
from accord_archive.protocols.board.state import COUNT, Board, BoardDecision
from accord_archive.rules.results import Invariant
from accord_archive.rules.rule import (
    Broken,
    Observations,
    Satisfied,
    Unsure,
    breaches_in,
    lacks,
    not_applicable,
    rule,
    unrecorded,
)
from accord_archive.text.display import counted, names


@rule("board/members-named", Invariant.QUORUM, "warning", reads=("seats",), revision=2)
@under_known_rules
def members_named(board: Board) -> Observations:
    """Two or more members are named, and they are the charter's.

    Why: A quorum and a threshold mean nothing until it is fixed who belongs.
    Example: The charter names five members, and the record seats four of them and a stranger.
    Fix: Convene the charter's members, and say who was absent.
    """
    run, chartered = board.run, board.charter.named_members
    if board.charter.members == "any":
        yield Satisfied(None)
        return
    if run.header.rules_unknown and not (chartered or run.of(Convening)):
        not_applicable()
    if chartered and len(chartered) < 2:
        yield Broken("the charter names only one member", None)
    for convening in run.of(Convening):
        convened = list(dict.fromkeys(convening.seats))
        strangers = [member for member in convened if chartered and member not in chartered]
        left_out = [member for member in chartered or () if member not in convened]
        faults = [f"seats {names(strangers)}, whom the charter does not name"] * bool(strangers)
        faults += [f"leaves out {names(left_out)}, whom the charter names"] * bool(left_out)
        faults += [f"names {counted(len(convened), 'member')}"] * (len(convened) < 2 and not chartered)
        yield from (Broken(f"the board {fault}", convening, unless_unread=("seats",)) for fault in faults)
        yield Satisfied(convening)
    if run.of(Convening):
        return
    for *_, last in board.by_item.values():
        if len(last.members) > 1:
            yield Satisfied(*([None] if chartered else []), last.opened, *last.cast)
            yield from unrecorded(run, "ballots")
        elif not chartered and not last.possible_members and board.decision_on(last):
            message = f"only {names(last.members)} answered on item {last.item}"
            yield if_ballots_recorded(board, by_count(last, message, last.opened))
        elif not chartered:
            yield Unsure("the source does not name the members", last.opened, unread=True)


def _shortfall(count: Count) -> str:
    """Returns the message for a ballot with too few answers: how many it needed, or else who is missing."""
    needed, missing = count.quorum, count.missing
    message = (
        f"item {count.item} was decided without an answer from {names(missing) if missing else 'anybody'}"
    )
    if needed is not None:
        message = (
            f"item {count.item} was decided on {counted(len(count.answered), 'answer')}, but needs {needed}"
        )
    made_up = any(vote.actor in missing for vote in count.made_up)
    return f"{message}; a vote that was entered on a member's behalf is no answer" if made_up else message


def _check_required_answers(board: Board, decision: BoardDecision, count: Count) -> Observations:
    """Checks that each named veto holder, and each actor who must be heard, answered before adoption."""
    adopted = f"item {count.item} was adopted without an answer"
    if silent := count.silent_veto_holders:
        message = f"{adopted} from {names(silent)}, who has a veto"
        is_doubted = count.in_doubt.issuperset(silent)
        yield why_unclear(count) if is_doubted else by_count(count, message, count.opened, decision)
    if unheard := count.surely_unheard:
        message = f"{adopted} on its wording from {names(unheard)}, who must be heard"
        yield by_count(count, message, count.opened, decision)
    elif count.unheard:
        yield why_unheard(count)
    elif board.charter.heard and (unread := board.run.unread("version")):
        yield Unsure(unread.hint, unread, unread=True)


def _check_quorum(board: Board, decision: BoardDecision) -> Observations:
    if (count := decision.count) is None:
        yield lacks("ballots", decision.event)
        return
    if count.is_quorate is None and (failure := next(iter(count.paper.after_failure.values()), None)):
        yield Unsure("a vote follows a failed call, and nothing shows that it is the member's own", failure)
    elif count.is_quorate is None:
        yield why_unclear(count)
    elif decision.said == "rejected" and not (count.answered or count.quorum):
        yield Unsure(f"item {count.item} was turned down, and nobody had answered", count.opened)
    elif not count.is_quorate:
        breach = by_count(count, _shortfall(count), count.opened, decision)
        yield from [*unread_rule(board, "quorum")] or [if_ballots_recorded(board, breach)]
    elif count.possible_members:
        message = f"nothing says whether {names(count.possible_members)} had a vote; name the members"
        yield Unsure(message, count.opened)
    else:
        yield from unread_rule(board, "quorum") if count.silent else ()
        yield Satisfied(
            count.opened, *count.valid, *(vote for vote, _ in count.invalid), *count.absent.values()
        )
    yield from _check_required_answers(board, decision, count) if decision.adopts else ()


@rule(
    "board/quorum",
    Invariant.QUORUM,
    "error",
    pass_needs=("ballots",),
    reads=(*COUNT, "resolution"),
    revision=2,
)
@under_known_rules
def quorum(board: Board) -> Observations:
    """Each decision had the charter's quorum, and an answer from whoever has a veto or must be heard.

    Why: A failed call, or a vote that was entered on a member's behalf, is no answer. Unless the charter
    says otherwise, the quorum is every member who is not on record as absent. With no charter, one is enough.
    Example: Both calls time out, and the tool reports a unanimous consensus to abstain.
    Fix: Ask the missing members again, or report the item as unresolved.
    """
    for decision in board.superseded:
        yield from breaches_in(_check_quorum(board, decision))
    early = [each for each in board.decisions if each.adopts and each is not board.decided[each.item]]
    for decision in [*board.deciding, *early] or not_applicable("ballots"):
        yield from _check_quorum(board, decision)


def _rounds(board: Board, most: int) -> Observations:
    run = board.run
    numbered: list[Round | Ballot | Message] = [*run.of(Round), *run.of(Ballot), *run.of(Message)]
    rounds = {event.round: event for event in reversed(numbered) if event.round is not None}
    # A round 0 is a briefing. Where rounds have no numbers, each vote on an item is one.
    held: dict[int, Event] = {number: event for number, event in rounds.items() if number}
    for counts in () if held else board.by_item.values():
        votes = [c.opened for c in counts if not isinstance(c.opened, Ballot) or c.opened.kind == "vote"]
        held = dict(enumerate(votes, 1)) | held
    if max(held, default=0) > most:
        message = f"the board held {max(held)} rounds, but its charter allows {most}"
        yield Broken(
            message, held[max(held)], {"the charter": None if board.is_imposed else run.last(StatedCharter)}
        )
    elif unread := run.unread("round", "vote"):
        yield Unsure(unread.hint, unread, unread=True)
    elif repeated := next((counts[most] for counts in board.by_item.values() if len(counts) > most), None):
        yield Unsure(f"item {repeated.item} had more ballots than the charter allows rounds", repeated.opened)
    elif held:
        yield Satisfied(*held.values())
        yield from () if run.records("ballots") else unrecorded(run, "rounds")


def _vendors(board: Board, fewest: int) -> Observations:
    run = board.run
    vendors = {a.id: vendor_of(a.model) or (a.vendor and a.vendor.casefold()) for a in run.header.actors}
    for decision in board.deciding:
        if (count := decision.count) is None:
            yield lacks("ballots", decision.event)
            continue
        own = [vendors.get(actor) for actor in count.answered]
        known = sorted(set(filter(None, own)))
        if len(known) + own.count(None) < fewest:
            message = f"item {count.item} has answers from fewer than the {fewest} vendors that it needs"
            yield if_ballots_recorded(board, by_count(count, message, count.opened, decision))
        elif len(known) < fewest:
            yield Unsure("the log does not give each member's model or vendor", count.opened)
        else:
            yield Satisfied(*count.valid)
            yield from unrecorded(run, "vendors")


@rule("board/charter-kept", Invariant.CONDUCT, "error", revision=2)
def charter_kept(board: Board) -> Observations:
    """The charter's limits on rounds and vendors were kept.

    Why: A board that votes until it passes, or asks one vendor five times, has only the look of a review.
    Example: The charter allows three rounds, and the approval comes in the fourth.
    Fix: Report the item as unresolved, or convene members from another vendor.
    """
    charter = board.charter
    if doubts := list(unread_rule(board, "limits")):
        yield from doubts
        return
    if not (charter.max_rounds or charter.vendors):
        not_applicable()
    if not (charter.max_rounds or board.deciding):
        not_applicable("ballots")
    yield from _rounds(board, charter.max_rounds) if charter.max_rounds else ()
    yield from _vendors(board, charter.vendors) if charter.vendors else ()
