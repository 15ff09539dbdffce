"""The rule that members first answer alone."""

from collections.abc import Sequence

from accord_archive.model.events import Event
from accord_archive.model.events.asking import Arrival, Prompt
from accord_archive.model.events.common import Message, Read
from accord_archive.model.events.drafting import Draft
from accord_archive.model.events.voting import (
    Convening,
    Round,
    Vote,
)
from accord_archive.model.run import Run
from accord_archive.protocols.board.rules.findings import unread_rule
from accord_archive.protocols.board.state import Board
from accord_archive.rules.results import Invariant
from accord_archive.rules.rule import (
    Broken,
    Observations,
    Satisfied,
    Unsure,
    not_applicable,
    rule,
    unrecorded,
)
from accord_archive.signatures.commitments import committed_at
from accord_archive.text.display import names

Answer = Draft | Message | Vote


def _answers(board: Board) -> list[tuple[Answer, str | None]]:
    """Returns the answers in order, each vote with its item. A message outside any round is no answer."""
    said: list[Answer] = [*board.run.of(Draft)]
    said += [turn for turn, number in board.papers.turns if number and not turn.failed]
    found: list[tuple[Answer, str | None]] = [(each, None) for each in said]
    found += [(vote, count.item) for count in board.counts for vote in count.cast if not vote.made_up]
    return sorted(found, key=lambda each: board.run.position(each[0]))


def _had_answered(board: Board, look: Read | Message, own: list[Answer]) -> bool | None:
    """True if the member had given their own answer before `look`, and None if that is unclear.

    Their first words may not be an answer yet, and their draft may be about another item.
    """
    run, first = board.run, own[0]
    if look is first or (early := run.before(look, first)):
        return False
    vote = next((each for each in own if isinstance(each, Vote)), None)
    if early is None or vote is None or run.before(vote, look):
        return None if early is None else True
    rounds = run.of(Round)
    is_later_round = run.latest(rounds, look) is not run.latest(rounds, first)
    return True if (is_later_round or isinstance(first, Draft)) and len(board.by_item) == 1 else None


def _check_reads(board: Board, members: set[str], answers: list[tuple[Answer, str | None]]) -> Observations:
    run, items = board.run, {answer.id: item for answer, item in answers}
    fixed = committed_at(run)
    seen: list[tuple[Read | Message, str | None]] = [(read, read.of) for read in run.of(Read)]
    for look, target in (*seen, *((turn, turn.reply_to) for turn in run.of(Message))):
        other, item = run.get(target, Event), items.get(target or "")
        if (
            not isinstance(other, Answer)
            or other.actor == look.actor
            or not {other.actor, look.actor} <= members
        ):
            continue
        own = [a for a, on in answers if a.actor == look.actor and (item is None or on in (None, item))]
        if not (own := [answer for answer in own if not isinstance(answer, Draft) or answer.frozen]):
            continue
        answered = _had_answered(board, look, own) if run.records("order") or run.header.reading else None
        if answered or (own[0].id in fixed and run.before(fixed[own[0].id], look)):
            yield Satisfied(own[0], look)
        elif answered is None or other.id not in items:
            yield Unsure(f"it is unclear whether {look.actor} saw an answer before giving its own", look)
        else:
            message = f"{look.actor} saw {other.actor}'s answer before giving a first one"
            yield Broken(message, look, {"the answer": other}, inferred=not run.records("order"))


def _blind_arrivals(run: Run, firsts: Sequence[Answer]) -> list[Arrival]:
    """Returns each first answer's arrival, if the recorder saw all of them come before any was logged."""
    shown = min(map(run.position, firsts), default=0)
    early = {e.actor: e for e in run.of(Arrival) if e.basis == "observed" and run.position(e) < shown}
    arrivals = [early[each.actor] for each in firsts if each.actor in early and each.basis == "observed"]
    return arrivals if len(arrivals) == len(firsts) and run.records("order") else []


@rule("board/blind-first", Invariant.BLIND, "error", revision=2)
def blind_first(board: Board) -> Observations:
    """Where the charter asks for it, no member saw another's first answer before giving their own.

    Why: A member who has read another's verdict tends to echo it.
    Example: One reviewer opens another's draft, and then votes.
    Fix: Ask all members at once, and keep the answers out of reach until all are in.
    """
    run = board.run
    if doubts := list(unread_rule(board, "blindness")):
        yield from doubts
        return
    if not board.charter.blind:
        not_applicable()
    named = board.charter.named_members or [member for each in run.of(Convening) for member in each.seats]
    members, answers = set(named or run.actors("participant")), _answers(board)
    yield from _check_reads(board, members, answers)
    firsts = {answer.actor: answer for answer, _ in reversed(answers) if answer.actor in members}
    yield Satisfied(*firsts.values())
    if firsts and committed_at(run, by_own_key=True).keys() >= {each.id for each in firsts.values()}:
        return  # each was fixed before any was shown
    if arrivals := _blind_arrivals(run, list(firsts.values())):
        yield Satisfied(*arrivals, *(run.get(each.of, Prompt) for each in arrivals))
        return
    for draft in (each for each in firsts.values() if isinstance(each, Draft)):
        if peers := [reader for reader in draft.readers if reader in members and reader != draft.actor]:
            yield Unsure(f"{names(peers)} could read {draft.actor}'s draft before answering", draft)
    # Drafts that no peer could read prove blindness as well as a log of reads does.
    sealed_off = run.records("readers") and all(isinstance(each, Draft) for each in firsts.values())
    yield from unrecorded(run, "order") if sealed_off else unrecorded(run, "order", "reads")
