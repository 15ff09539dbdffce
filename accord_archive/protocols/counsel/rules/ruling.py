"""Rules about the chair's ruling and its record."""

from typing import get_args

from accord_archive.model.base import shown
from accord_archive.model.events.common import Dissent
from accord_archive.protocols.counsel.events import Proposal, Review, Ruling, RulingPart
from accord_archive.protocols.counsel.rules.reviews import NO_PROPOSAL, NO_REPORTS
from accord_archive.protocols.counsel.state import MAX_ROUNDS, Counsel
from accord_archive.rules.results import Invariant
from accord_archive.rules.rule import (
    Broken,
    Observations,
    Satisfied,
    Unsure,
    absent,
    hidden,
    not_applicable,
    rule,
    unrecorded,
)
from accord_archive.rules.wording import phrases, words


def _ruling(counsel: Counsel) -> Ruling:
    return counsel.ruling or not_applicable("rounds", "text", "order")


def _last_verdicts(
    counsel: Counsel, ruling: Ruling
) -> tuple[int, dict[str, Review | None], dict[str, str | None]]:
    """Returns the last round, and its reports and verdicts by member.

    The ruling's table stands in for reports that are lost.
    """
    stated = max((cell.round for cell in ruling.table), default=0)
    last = max(counsel.rounds, default=0)
    if last >= stated or (last and counsel.run.records("rounds")):
        reviews = counsel.counted(last)
        return last, {r.actor: r for r in reviews}, {r.actor: r.verdict for r in reviews}
    verdicts: dict[str, str | None] = {
        c.seat: c.verdict for c in ruling.table if c.round == stated and c.verdict
    }
    return stated, dict.fromkeys(verdicts), verdicts


def _convergence(counsel: Counsel, ruling: Ruling, review: Review) -> Observations:
    see = {"the report": review}
    if review.verdict == "rethink" and not counsel.faults(review):
        yield Broken(
            f"convergence is claimed over {review.actor}'s RETHINK, which no later round reviewed",
            ruling,
            see,
        )
        return
    for blocker in (finding for finding in review.findings if finding.severity == "blocker"):
        if counsel.decided(blocker, "accepted"):
            yield Broken(
                f"convergence is claimed over the accepted blocker {blocker.id}, whose fix no round reviewed",
                ruling,
                see,
            )
        elif not counsel.decided(blocker, "rejected"):
            yield Unsure(f"it is unclear what became of the blocker {blocker.id}", review, unread=True)


@rule(
    "counsel/verdict-gate",
    Invariant.SIGNATURES,
    "error",
    reads=("findings", "record", "verdict"),
    unless_unread=("round",),
    revision=3,
)
def verdict_gate(counsel: Counsel) -> Observations:
    """The status follows from the seats' verdicts on the current proposal.

    Why: A verdict on one draft does not carry over to a rewrite of it.
    Example: The chair accepts a RETHINK, writes a new draft, and declares convergence without a review.
    Fix: Convene again on the new draft, or rule and record the dissent.
    """
    ruling = _ruling(counsel)
    last, reviews, verdicts = _last_verdicts(counsel, ruling)
    if ruling.status is None or not verdicts or None in verdicts.values():
        yield Unsure("the status, or a verdict of the last round, is not known", ruling, unread=True)
    elif ruling.status == "exhausted" and last < MAX_ROUNDS:
        yield Broken(
            f"the status is EXHAUSTED after only {last} of {MAX_ROUNDS} rounds",
            ruling,
            unless_unread=("record",),
        )
    elif ruling.status != "converged" and set(verdicts.values()) == {"ship-as-is"}:
        yield Broken(
            f"the status is {ruling.status.upper()}, but every seat said SHIP AS-IS",
            ruling,
            unless_unread=("record",),
        )
    yield Satisfied(ruling, *filter(None, reviews.values()))
    for member, review in reviews.items():
        if ruling.status == "converged" and review:
            yield from _convergence(counsel, ruling, review)
        elif ruling.status == "converged" and verdicts[member] == "rethink":
            yield Broken(
                f"the record claims convergence over its own RETHINK from {member}",
                ruling,
                unless_unread=("record",),
            )
        elif review is None:
            yield Unsure(NO_REPORTS)


@rule("counsel/chair-writes", Invariant.CONDUCT, "warning")
def chair_writes(counsel: Counsel) -> Observations:
    """Only the chair wrote the proposal, and the ruling is not a seat's review pasted in.

    Why: The seats advise. The decision, and the blame, are the chair's.
    Example: A seat edits the proposal to fix its own finding.
    Fix: Give the seats read access only, and rule in your own words.
    """
    run, ruling = counsel.run, counsel.ruling
    for proposal in run.of(Proposal):
        if proposal.actor in run.actors("participant"):
            yield Broken(f"the seat {proposal.actor} wrote to proposal v{proposal.number}", proposal)
        elif proposal.actor is None and run.records("authors"):
            yield Unsure("the log does not show who wrote this proposal", proposal)
    if not counsel.proposals:
        yield Unsure(NO_PROPOSAL)
    yield Satisfied(*run.of(Proposal))
    own = set(phrases(words(shown(ruling.text)))) if ruling else set()
    for review in run.of(Review) if ruling and ruling.text else ():
        if ruling and isinstance(ruling.text, str) and isinstance(review.text, str):
            if own and len(own.intersection(phrases(words(review.text)))) > 0.6 * len(own):
                yield Broken(f"the ruling is mostly {review.actor}'s report", ruling, {"the report": review})
        elif review.text is not None:
            yield hidden(ruling)
    yield from unrecorded(run, "authors")


@rule(
    "counsel/record-matches",
    Invariant.HONESTY,
    "error",
    reads=("record", "verdict"),
    unless_unread=("round",),
    revision=2,
)
def record_matches(counsel: Counsel) -> Observations:
    """The record's number of rounds and its verdict table agree with the reports.

    Why: The record is all that most people read.
    Example: A report ends in RETHINK, and the table says SHIP WITH CHANGES.
    Fix: Copy each verdict from its report's last line.
    """
    run, ruling = counsel.run, _ruling(counsel)
    if not counsel.rounds or not ruling.table:
        yield Unsure("the record has no verdict table" if counsel.rounds else NO_REPORTS, ruling)
    held = max(counsel.rounds, default=0)
    if held and ruling.rounds not in (None, held):
        wrong = Broken(f"the record gives {ruling.rounds} rounds, but the reports show {held}", ruling)
        yield wrong if (ruling.rounds or 0) < held else absent(run, "rounds", wrong)
    for cell in ruling.table if held else ():
        review = next((r for r in counsel.counted(cell.round) if r.actor == cell.seat), None)
        said = f"the record gives {cell.seat}'s verdict in round {cell.round} as {cell.verdict or 'none'}"
        if review is None and cell.verdict:
            strangers = set(counsel.attempts.get(cell.round, ())) - {c.seat for c in ruling.table}
            missing = Broken(f"{said}, but there is no such report", ruling)
            yield (
                Unsure("the table's columns could not be matched with the seats", ruling)
                if strangers
                else absent(run, "rounds", missing)
            )
        elif review and review.verdict is None:
            yield Unsure(f"{review.actor}'s verdict could not be read", review)
        elif review and review.verdict != cell.verdict:
            yield Broken(f"{said}, but the report says {review.verdict}", ruling, {"the report": review})
        elif review:
            yield Satisfied(ruling, review)
    if (
        ruling.table
        and (left_out := set(counsel.rounds) - {cell.round for cell in ruling.table})
        and not run.unread("record")
    ):
        yield Broken(f"the verdict table leaves out round {min(left_out)}", ruling)


@rule("counsel/record-shape", Invariant.CONDUCT, "note", reads=("document", "record"), revision=2)
def record_shape(counsel: Counsel) -> Observations:
    """The record has the verdict table, the accepted and rejected findings and the final proposal, and
    ends with "Your actions".

    Why: Records of one shape can be compared, and the reader learns what to do next.
    Example: The record stops after the table.
    Fix: Use the protocol's template.
    """
    ruling = _ruling(counsel)
    if ruling.parts is None:
        yield Unsure("the log does not show which parts the record has", ruling)
    elif missing := [part for part in get_args(RulingPart) if part not in ruling.parts]:
        yield Broken(f"the record lacks: {', '.join(missing)}", ruling, unless_unread=("document",))
    else:
        yield Satisfied(ruling)


@rule(
    "counsel/dissent-recorded",
    Invariant.DISSENT,
    "error",
    reads=("dissent", "record", "verdict"),
    unless_unread=("round",),
    revision=2,
)
def dissent_recorded(counsel: Counsel) -> Observations:
    """An objection that still stands at the end is in the record, with the chair's reason.

    Why: The chair may overrule a seat, but not make it disappear.
    Example: The last round has a RETHINK, and the record says "Dissent: none".
    Fix: Give the seat, its objection, and why you overruled it.
    """
    ruling, recorded = _ruling(counsel), counsel.run.of(Dissent)
    _, reviews, verdicts = _last_verdicts(counsel, ruling)

    def taken_up(review: Review | None) -> bool:
        return bool(
            review and review.findings and all(counsel.decided(f, "accepted") for f in review.findings)
        )

    standing = [
        member
        for member, verdict in verdicts.items()
        if verdict == "rethink" and not taken_up(reviews[member])
    ]
    if not verdicts or None in verdicts.values():
        yield Unsure("a verdict of the last round is not known", ruling, unread=True)
    if not (standing or recorded or ruling.status == "dissent"):
        not_applicable()
    yield Satisfied(ruling, *recorded)
    for member in standing:
        if not any(dissent.actor in (None, member) for dissent in recorded):
            yield Broken(
                f"{member}'s RETHINK stands, but the record gives no dissent from it",
                ruling,
                {"the report": reviews[member]},
                unless_unread=("dispositions", "dissent"),
            )
    if ruling.status == "dissent" and not recorded and not standing:
        yield Broken("the status is DISSENT, but the record gives none", ruling, unless_unread=("dissent",))
    for dissent in recorded:
        if not dissent.reason and dissent.fate not in ("accepted", "withdrawn"):
            unexplained = Broken("the record does not say why this objection was overruled", dissent)
            yield (
                Unsure("the chair's reason could not be told from the objection", dissent)
                if counsel.run.unread("dissent")
                else unexplained
            )
