"""Rules about who sat on a board, who answered, and the limits of its charter."""

from accord_archive.model.display import counted, names
from accord_archive.model.events import Event
from accord_archive.model.events.common import Message
from accord_archive.model.events.voting import (
    Ballot,
    Convening,
    Round,
    StatedCharter,
)
from accord_archive.model.vendors import vendor_of
from accord_archive.protocols.board.count import Count
from accord_archive.protocols.board.rules.findings import by_count, unread_rule
from accord_archive.protocols.board.state import COUNT, Board
from accord_archive.protocols.board.threshold import (
    is_quorate,
    missing_from,
)
from accord_archive.rules.results import Invariant
from accord_archive.rules.rule import (
    Broken,
    Observations,
    Satisfied,
    Unsure,
    lacks,
    not_applicable,
    rule,
    unrecorded,
)


@rule("board/members-named", Invariant.QUORUM, "warning", reads=("seats",))
def members_named(board: Board) -> Observations:
    """Two or more members are named, and they are the charter's.

    Why: A quorum and a threshold mean nothing until it is fixed who belongs.
    Example: The charter names five members, and the record seats four of them and a stranger.
    Fix: Convene the charter's members, and say who was absent.
    """
    run, chartered = board.run, board.charter.members
    if chartered and len(chartered) < 2:
        yield Broken("the charter names only one member", None)
    for convening in run.of(Convening):
        seats = list(dict.fromkeys(convening.seats))
        strangers = [seat for seat in seats if chartered and seat not in chartered]
        left_out = [member for member in chartered or () if member not in seats]
        faults = [f"seats {names(strangers)}, whom the charter does not name"] * bool(strangers)
        faults += [f"leaves out {names(left_out)}, whom the charter names"] * bool(left_out)
        faults += [f"names {counted(len(seats), 'member')}"] * (len(seats) < 2 and not chartered)
        yield from (Broken(f"the board {fault}", convening, unless_unread=("seats",)) for fault in faults)
        yield Satisfied(convening)
    if run.of(Convening):
        return
    for *_, last in board.by_item.values():
        if len(last.members) > 1:
            yield Satisfied(*([None] if chartered else []), last.opened, *last.cast)
            yield from unrecorded(run, "ballots")
        elif not chartered and not board.unseated(last) and any(d.count is last for d in board.deciding):
            yield by_count(
                board, last, f"only {names(last.members)} answered on item {last.item}", last.opened
            )
        elif not chartered:
            yield Unsure("the source does not name the members", last.opened, unread=True)


def _shortfall(board: Board, count: Count) -> str:
    needed, missing = board.quorum(count), missing_from(board, count)
    message = (
        f"item {count.item} was decided without an answer from {names(missing) if missing else 'anybody'}"
    )
    if needed is not None:
        message = (
            f"item {count.item} was decided on {counted(len(count.answered), 'answer')}, but needs {needed}"
        )
    made_up = any(vote.actor in missing for vote in count.made_up)
    return f"{message}; a vote that was entered on a member's behalf is no answer" if made_up else message


@rule("board/quorum", Invariant.QUORUM, "error", pass_needs=("ballots",), reads=(*COUNT, "resolution"))
def quorum(board: Board) -> Observations:
    """Each deciding ballot has answers from the quorum; without one, from every member not named as absent.

    Why: A failed call, or a vote that was entered on a member's behalf, is no answer.
    Example: Both calls time out, and the tool reports a unanimous consensus to abstain.
    Fix: Ask the missing members again, or report the item as unresolved.
    """
    for decision in board.deciding or not_applicable("ballots"):
        if (count := decision.count) is None:
            yield lacks("ballots", decision.event)
        elif (quorate := is_quorate(board, count)) is None:
            failure = next(iter(count.after_failure.values()))
            yield Unsure(
                "a vote follows a failed call, and nothing shows that it is the member's own", failure
            )
        elif not quorate:
            yield from [*unread_rule(board, "quorum")] or [
                by_count(board, count, _shortfall(board, count), count.opened, decision)
            ]
        elif unseated := board.unseated(count):
            yield Unsure(f"nothing says whether {names(unseated)} had a vote; name the members", count.opened)
        else:
            yield from unread_rule(board, "quorum") if len(count.answered) < len(count.members) else ()
            excused = (turn for actor, turn in board.absent(count).items() if actor not in count.answered)
            yield Satisfied(count.opened, *count.valid, *count.off_ballot, *excused)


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
            yield by_count(board, count, message, count.opened, decision)
        elif len(known) < fewest:
            yield Unsure("the log does not give each member's model or vendor", count.opened)
        else:
            yield Satisfied(*count.valid)
            yield from unrecorded(run, "vendors")


@rule("board/charter-kept", Invariant.CONDUCT, "error")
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
