"""Rules about the two members: who they were, and that they worked apart."""

from itertools import combinations

from accord_archive.model.events import Event
from accord_archive.model.events.common import Disposition, Read
from accord_archive.protocols.counsel.events import Launch, Proposal, Review, Ruling
from accord_archive.protocols.counsel.state import MEMBERS_NEEDED, Counsel
from accord_archive.protocols.counsel.wording import shared_part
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


def _rounds(counsel: Counsel) -> list[int]:
    """Returns the rounds that have a report, or that the ruling's table names."""
    stated = {cell.round for cell in counsel.ruling.table} if counsel.ruling else set()
    if not counsel.rounds and not counsel.ruling:
        not_applicable("rounds", "text")
    return sorted({*counsel.rounds, *stated}) or [1]


@rule("counsel/two-seats", Invariant.QUORUM, "error", reads=("record",), unless_unread=("round",), revision=2)
def two_seats(counsel: Counsel) -> Observations:
    """A run that is called a counsel had two valid reports in every round. A lesser one names the missing
    seat.

    Why: The name promises two independent reviews.
    Example: One engine is down, and the record is still titled "Counsel".
    Fix: Title it "Second opinion", and say which seat was unavailable.
    """
    ruling = counsel.ruling
    if ruling and ruling.label != "counsel":
        if not ruling.absent:
            yield Broken(
                "the record takes a lesser label, but does not name the missing seat",
                ruling,
                unless_unread=("record",),
            )
        yield Satisfied(ruling)
        return
    for number in _rounds(counsel):
        valid = [
            r
            for r in counsel.counted(number)
            if not counsel.faults(r) or len(counsel.attempts[number][r.actor]) < 2
        ]
        if len(valid) >= MEMBERS_NEEDED:
            unknown = next((r for r in valid if r.verdict is None and r.flaws is None), None)
            yield (
                Unsure("nothing shows that this report has a verdict", unknown, unread=True)
                if unknown
                else Satisfied(*valid)
            )
            continue
        if ruling is None:
            yield Unsure(f"round {number} has one report, and the run has no label yet")
        elif gaps := [cell.seat for cell in ruling.table if cell.round == number and cell.verdict is None]:
            yield Broken(
                f"the record is titled Counsel, but shows no verdict from {names(gaps)} in round {number}",
                ruling,
            )
        else:
            short = Broken(
                f"the record is titled Counsel, but round {number} has {len(valid)} of two valid reports",
                ruling,
            )
            yield absent(counsel.run, "rounds", short)


@rule("counsel/two-vendors", Invariant.QUORUM, "error", revision=2)
def two_vendors(counsel: Counsel) -> Observations:
    """The model ids that the runtime recorded for the two seats are from two vendors.

    Why: Two models of one vendor share their blind spots. A seat's word about itself, a file's name
    or a facilitator's declaration proves nothing.
    Example: Both seats are sub-agents on Claude models, and one writes review-openai-r1.md.
    Fix: Launch one seat on another vendor's model, or take the lesser label.
    """
    if counsel.ruling and counsel.ruling.label != "counsel":
        not_applicable()
    for number in _rounds(counsel):
        vendors = counsel.vendors(number)
        known = set(filter(None, vendors.values()))
        if len(known) >= MEMBERS_NEEDED:
            yield Satisfied(*counsel.launches(number).values())
            continue
        launch = next(reversed(counsel.launches(number).values()), None)
        if len(vendors) >= MEMBERS_NEEDED and all(vendors.values()) and counsel.ruling:
            message = f"in round {number}, {names(vendors)} both ran on models from {known.pop()}"
            yield Broken(message, launch, {"called a counsel": counsel.ruling})
        elif counsel.run.records("vendors"):
            yield Unsure(f"the log does not show models of two known vendors in round {number}", launch)
        else:
            yield lacks("vendors")


def _same_prompt(number: int, first: Launch, second: Launch) -> Observations:
    if first.prompt is None or second.prompt is None:
        yield Unsure(
            "the host did not keep a seat's prompt in readable form",
            first if first.prompt is None else second,
        )
    elif not isinstance(first.prompt, str) or not isinstance(second.prompt, str):
        yield hidden(first)
    elif shared_part(first.prompt, [first.actor, second.actor]) != shared_part(
        second.prompt, [first.actor, second.actor]
    ):
        yield Broken(
            f"{first.actor} and {second.actor} got different prompts in round {number}",
            second,
            {"the other": first},
        )
    else:
        yield Satisfied(first, second)


@rule("counsel/blind-seats", Invariant.BLIND, "error", revision=2)
def blind_seats(counsel: Counsel) -> Observations:
    """Both seats got the same prompt, and neither saw the other's report of that round.

    Why: A reviewer who has read another review echoes it.
    Example: One seat lists the scratch folder, and reads the other's report before writing its own.
    Fix: Launch both at once with one prompt, and keep reports out of reach until both are in.
    """
    run = counsel.run
    if (
        counsel.ruling
        and counsel.ruling.label == "second-opinion"
        and all(len(a) < MEMBERS_NEEDED for a in counsel.attempts.values())
    ):
        not_applicable()
    for number in _rounds(counsel):
        launches = counsel.launches(number)
        if len(launches) < len(counsel.attempts.get(number, ())) and run.records("prompts"):
            yield Unsure(f"the log does not show how each seat was started in round {number}")
        for first, second in combinations(launches.values(), 2):
            yield from _same_prompt(number, first, second)
    for read in run.of(Read):
        other = run.get(read.of, Review)
        own = counsel.attempts[other.round].get(read.actor) if other and other.actor != read.actor else None
        if not other or not own:
            continue
        if (early := run.before(read, own[-1])) is None:
            yield Unsure(f"the log leaves open whether {read.actor} had reported before this read", read)
        elif early:
            message = (
                f"{read.actor} read {other.actor}'s report of round {other.round} before finishing its own"
            )
            yield Broken(message, read, {"the report": other})
        else:
            yield Satisfied(own[-1], read)
    yield from unrecorded(run, "prompts", "reads")


@rule("counsel/wait-for-both", Invariant.BLIND, "error", needs=("order",), revision=2)
def wait_for_both(counsel: Counsel) -> Observations:
    """The chair began no synthesis or revision until both reports were in.

    Why: Ruling on the early report anchors the round on one vendor.
    Example: The next draft is written while the second seat is still running.
    Fix: Do nothing with either report until you have both.
    """
    run = counsel.run
    if not any(map(counsel.moved_on, _rounds(counsel))) and not run.of(Disposition):
        not_applicable()
    for number in _rounds(counsel):
        steps: list[Event] = [p for p in run.of(Proposal) if p.number == number + 1]
        steps += [d for d in run.of(Disposition) if d.round == number]
        steps += run.of(Ruling)[-1:]
        first = min(steps, key=run.position, default=None)
        if first is None:
            continue
        if silent := counsel.launches(number).keys() - counsel.attempts.get(number, {}).keys():
            yield Unsure(f"the log does not show when {names(sorted(silent))} ended in round {number}", first)
        for review in counsel.counted(number):
            order = run.before(review, first)
            if order is None:
                yield Unsure("the log leaves the order of a report and the synthesis open", first)
            elif order:
                yield Satisfied(review, first)
            else:
                early = [step for step in steps if run.basis(step) != "inferred" and run.before(step, review)]
                yield Broken(
                    f"the chair went on before {review.actor}'s report of round {number} was in",
                    min(early, key=run.position, default=first),
                    {"the report": review},
                )
