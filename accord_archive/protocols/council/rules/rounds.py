"""Rules about members, rounds and dossiers."""

from itertools import pairwise
from typing import get_args

from accord_archive.model.events.common import Message, Topic
from accord_archive.model.events.voting import Convening, Round, Stage
from accord_archive.protocols.ballots.findings import why_unclear
from accord_archive.protocols.council.events import Dossier, DossierPart
from accord_archive.protocols.council.state import Council
from accord_archive.rules.results import Invariant
from accord_archive.rules.rule import (
    Broken,
    Observations,
    Satisfied,
    Unsure,
    absent,
    hidden,
    lacks,
    not_applicable,
    rule,
    unrecorded,
)
from accord_archive.text.display import names

MIN_MEMBERS = 3
HIGH_STAKES_ROUNDS = 7
_ATTENDANCE: tuple[Topic, ...] = ("seats", "quorum", "vote")
NO_MEMBERS = "the source does not name the seats; a list under a heading such as Seats would settle it"


def _turns(council: Council, number: int) -> list[Message]:
    members = council.members or council.run.actors("participant")
    return [each for each in council.turns(number) if each.round == number and each.actor in members]


@rule("council/seats-named", Invariant.QUORUM, "error", reads=("seats",), revision=2)
def seats_named(council: Council) -> Observations:
    """At least three seats were named before the first round.

    Why: Quorum and tallies mean nothing until it is fixed who belongs to the council.
    Example: A "council" of two models.
    Fix: Name every seat at the start, and say which of them only propose.
    """
    run, convening = council.run, council.run.first(Convening)
    if convening is None:
        yield Unsure(NO_MEMBERS, unread=True)
    elif (number := len({*convening.seats, *convening.advisers})) < MIN_MEMBERS:
        yield Broken(
            f"only {number} of the {MIN_MEMBERS} seats that a council needs were named",
            convening,
            unless_unread=("seats",),
        )
    elif run.records("order") and council.rounds and run.before(council.rounds[0], convening):
        yield Broken(
            "the seats were named after the first round began", convening, {"the round": council.rounds[0]}
        )
    else:
        yield Satisfied(convening)


def _round_quorum(council: Council, event: Round) -> Observations:
    every_turn = council.turns(event.round)
    members = council.members_at([event, *every_turn][-1]) or []
    turns, needed = (
        [turn for turn in every_turn if turn.actor in members],
        council.quorum(event.round, members),
    )
    present = {turn.actor for turn in turns if not turn.failed}
    present |= council.voters_by_round.get(event.round, set())
    failed = {turn.actor: turn for turn in turns if turn.actor not in present}
    missing = [member for member in members if member not in present]
    if len(members) - len(missing) >= needed:
        yield Satisfied(event, *(turn for turn in turns if not turn.failed))
        return
    if len(members) - len(failed) < needed:
        first = next(iter(failed.values()))
        yield Broken(
            f"round {event.round} advanced without {names(failed)}, though it needed {needed} seats",
            first,
            {"the round": event},
            unless_unread=_ATTENDANCE,
        )
    elif event.present is not None and event.present < needed:
        yield Broken(
            f"round {event.round} advanced with {event.present} seats, though it needed {needed}",
            event,
            unless_unread=_ATTENDANCE,
        )
    else:
        yield absent(
            council.run,
            "rounds",
            Broken(
                f"round {event.round} advanced without {names(missing)}", event, unless_unread=_ATTENDANCE
            ),
        )


@rule(
    "council/quorum",
    Invariant.QUORUM,
    "error",
    pass_needs=("ballots",),
    reads=(*_ATTENDANCE, "round", "resolution"),
    revision=4,
)
def quorum(council: Council) -> Observations:
    """No round advanced without all its seats, or the quorum of its charter, dossier or convening.

    Why: A seat that missed a round votes on options that it had no part in testing.
    Example: One seat's session fails in round 2, and the facilitator goes on to round 3.
    Fix: Run the missing seat again before the next round.
    """
    advanced = council.rounds if council.voted else council.rounds[:-1]
    counted = [count for item, count in council.deciding.items() if item in council.voted]
    if not advanced and not council.voted:
        not_applicable("rounds", "ballots")
    if council.members is None or not (advanced or counted):
        yield Unsure(
            NO_MEMBERS if council.members is None else "the source shows neither rounds nor votes",
            unread=True,
        )
        return
    yield from (
        lacks("ballots", r)
        for item, r in council.voted.items()
        if item not in council.deciding and r.by == "vote"
    )
    for event in advanced:
        yield from _round_quorum(council, event)
    for count in counted:
        if count.is_quorate is None:
            yield why_unclear(count)
        elif not count.is_quorate:
            missing = names(count.silent)
            yield absent(
                council.run,
                "ballots",
                Broken(
                    f"item {count.item} was decided without a vote from {missing}",
                    count.opened,
                    unless_unread=_ATTENDANCE,
                    item=count.item,
                ),
            )
        else:
            yield Satisfied(count.opened, *count.cast)


def _rounds_needing_dossier(council: Council) -> list[Round]:
    """Returns the rounds that need a dossier: all after round 1, except for reruns and runoffs."""
    kinds = {(count.paper.round, count.paper.ballot.kind == "vote") for count in council.counts}
    repeating = {number for number, _ in kinds if (number, True) not in kinds}
    first = min((event.round for event in council.rounds), default=1)
    return [event for event in council.rounds if event.round > min(first, 1) and event.round not in repeating]


def _check_same_dossier(council: Council, event: Round, dossiers: list[Dossier]) -> Observations:
    run, turns = council.run, _turns(council, event.round)
    given: dict[str, Dossier] = {}
    for member in dict.fromkeys(turn.actor for turn in turns):
        first = next(turn for turn in turns if turn.actor == member)
        own = [dossier for dossier in dossiers if dossier.to is None or member in dossier.to]
        in_time = [dossier for dossier in own if not (run.records("order") and run.before(first, dossier))]
        if in_time:
            given[member] = in_time[-1]
        elif own:
            yield Broken(
                f"{member} answered in round {event.round} before it had the dossier",
                first,
                {"the dossier": own[0]},
            )
        else:
            yield absent(
                run, "dossiers", Broken(f"{member} did not get the dossier for round {event.round}", first)
            )
    yield Satisfied(*(given.values() or [dossier for dossier in dossiers if dossier.to is None]))
    distinct = list({id(dossier): dossier for dossier in given.values()}.values())
    if len(distinct) > 1 and not all(isinstance(dossier.text, str) for dossier in distinct):
        yield hidden(distinct[0])
    elif len({" ".join(str(dossier.text).split()) for dossier in distinct}) > 1:
        yield Broken(
            f"the seats got different dossiers for round {event.round}",
            distinct[-1],
            {"another": distinct[0]},
        )


@rule("council/shared-dossier", Invariant.CONDUCT, "error", reads=("dossier", "round"), revision=3)
def shared_dossier(council: Council) -> Observations:
    """From the second round on, every seat had the same dossier before it answered.

    Why: Seats that work from different summaries are not answering the same question.
    Example: One seat's prompt leaves out that an option was eliminated.
    Fix: Write one dossier for each round, and give all seats that text.
    """
    run = council.run
    if not council.rounds and council.resolutions:
        yield Unsure("the source shows no rounds", unread=True)
    by_round: dict[int, list[Dossier]] = {}
    for dossier in run.of(Dossier):
        by_round.setdefault(dossier.round, []).append(dossier)
    owed = [
        event
        for event in _rounds_needing_dossier(council)
        if event is not council.rounds[-1]
        or council.resolutions
        or _turns(council, event.round)
        or event.round in by_round
    ]
    for event in owed or not_applicable("rounds", "text"):
        if dossiers := by_round.get(event.round):
            yield from _check_same_dossier(council, event, dossiers)
        else:
            yield absent(
                run,
                "dossiers",
                Broken(f"round {event.round} had no dossier", event, unless_unread=("dossier",)),
            )
    yield from unrecorded(run, "order")


@rule("council/dossier-complete", Invariant.CONDUCT, "warning", reads=("dossier",), revision=3)
def dossier_complete(council: Council) -> Observations:
    """Each dossier gives the purpose, live and eliminated options, questions, fault lines and quorum.

    Why: A seat that is not told what was eliminated will vote for it.
    Example: A dossier lists the live options and nothing else.
    Fix: Add the missing parts, even if only to say "none".
    """
    dossiers = [dossier for dossier in council.run.of(Dossier) if dossier.round > 1]
    if not dossiers and (_rounds_needing_dossier(council) or council.resolutions):
        yield from unrecorded(council.run, "dossiers")
    for dossier in dossiers or not_applicable("dossiers", "text"):
        if dossier.parts is None:
            yield Unsure("the log does not show which parts this dossier has", dossier)
        elif missing := [part for part in get_args(DossierPart) if part not in dossier.parts]:
            yield Broken(
                f"the dossier for round {dossier.round} lacks: {', '.join(missing)}",
                dossier,
                unless_unread=("dossier",),
            )
        else:
            yield Satisfied(dossier)


def _enough_rounds(council: Council) -> Observations:
    convening, held = council.convening, max((event.round for event in council.rounds), default=0)
    if convening is None:
        yield Unsure("the source does not say whether the stakes were high", unread=True)
    elif convening.high_stakes and not convening.converged_early and 0 < held < HIGH_STAKES_ROUNDS:
        message = f"a high-stakes council ended after {held} rounds, and does not say that it converged early"
        if council.voted:
            yield Broken(message, convening, unless_unread=("round",))
        else:
            yield from unrecorded(council.run, "ballots")


def _rounds_on_a_new_item(council: Council) -> set[int]:
    """Returns each round that follows one with a ballot, and whose next ballot is the first on its item."""
    held = sorted(
        ((count.paper.round or 0, count.item) for count in council.counts), key=lambda each: each[0]
    )
    first_voted_in = {item: number for number, item in reversed(held)}
    return {
        number + 1
        for (number, _), (later, item) in pairwise(held)
        if 0 < number < later == first_voted_in[item]
    }


@rule("council/stage-order", Invariant.CONDUCT, "warning", reads=("round", "limits"), revision=4)
def stage_order(council: Council) -> Observations:
    """The stages ran in order, and a high-stakes council had seven rounds or says that it converged early.

    Why: Criticism after the vote, or narrowing before any criticism, is for show.
    Example: The stress test follows the final vote.
    Fix: Go from proposals through critique, narrowing, stress test and locking to the vote.
    """
    if not council.rounds and not council.resolutions:
        not_applicable("rounds", "text")
    order, previous, on_a_new_item = get_args(Stage), None, _rounds_on_a_new_item(council)
    if (
        sum(event.stage is not None for event in council.rounds) < min(len(council.rounds), 2)
        or not council.rounds
    ):
        yield Unsure("the source does not name the rounds' stages", unread=True)
    for event in council.rounds:
        if event.stage == "expansion" or event.round in on_a_new_item:
            previous = None  # a new item starts from proposals again
        if event.stage and event.stage != "expansion":
            if previous and order.index(event.stage) < order.index(previous.stage):
                yield Broken(
                    f"round {event.round} ({event.stage}) follows a round of {previous.stage}",
                    event,
                    {"before it": previous},
                )
            previous = event
            yield Satisfied(event)
    yield from _enough_rounds(council)
