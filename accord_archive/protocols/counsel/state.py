"""A counsel, round by round."""

from collections import defaultdict

from accord_archive.model.events.common import Disposition, Dissent
from accord_archive.model.run import Run
from accord_archive.model.vendors import vendor_of
from accord_archive.protocols.counsel.events import Flaw, Launch, Proposal, Remark, Review, Ruling
from accord_archive.rules.results import Outcome

MAX_ROUNDS = 3
MAX_FINDINGS = 7
MEMBERS_NEEDED = 2

_FLAWS: dict[Flaw, str] = {
    "plan-verdict-not-first": "does not open with the plan verdict",
    "severity-below-altitude": "gives a severity to a note below altitude",
    "no-verdict": "has no final verdict",
    "several-verdicts": "ends with more than one verdict",
}


class Counsel:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.ruling = run.last(Ruling)
        self.has_altitude = "altitude" not in run.header.predates
        self.proposals = {proposal.number: proposal for proposal in run.of(Proposal)}
        self.attempts: dict[int, dict[str, list[Review]]] = {}
        for review in sorted(run.of(Review), key=lambda review: review.round):
            self.attempts.setdefault(review.round, {}).setdefault(review.actor, []).append(review)
        self.rounds = list(self.attempts)
        self._raised_in: dict[str, list[Review]] = defaultdict(list)
        for review in run.of(Review):
            for finding in review.findings:
                self._raised_in[finding.id].append(review)
        self._dispositions: dict[str | None, list[Disposition]] = defaultdict(list)
        for disposition in run.of(Disposition):
            self._dispositions[disposition.finding].append(disposition)
        ruling = self.ruling
        self.stated_rounds = (
            max([ruling.rounds or 0, *(cell.round for cell in ruling.table)]) if ruling else 0
        )

    def faults(self, review: Review) -> list[str]:
        """Returns what makes a report malformed, under this run's version of the protocol."""
        known = _FLAWS if self.has_altitude else ("no-verdict", "several-verdicts")
        faults = [_FLAWS[flaw] for flaw in review.flaws or () if flaw in known]
        if self.has_altitude and len(review.findings) > MAX_FINDINGS:
            faults.append(f"has {len(review.findings)} findings, more than {MAX_FINDINGS}")
        if any(finding.severity is None for finding in review.findings):
            faults.append("has a finding without a severity")
        return faults

    def counted(self, number: int) -> list[Review]:
        """Returns each member's last report of a round, unless the chair set it aside."""
        reviews = [attempts[-1] for attempts in self.attempts.get(number, {}).values()]
        return [review for review in reviews if not (self.faults(review) and self._set_aside(review))]

    def _set_aside(self, review: Review) -> bool:
        if self.ruling is None:
            return review.round + 1 not in self.proposals
        cells = [c.verdict for c in self.ruling.table if (c.round, c.seat) == (review.round, review.actor)]
        return cells == [None] or (not cells and review.actor in self.ruling.absent)

    def moved_on(self, number: int) -> bool:
        return self.ruling is not None or number + 1 in self.proposals or number < max(self.rounds, default=0)

    def decision(self, finding: Remark) -> Disposition | None:
        """Returns the last disposition of a finding.

        If two members use one finding id, `raised_by` tells them apart.
        """
        reviews, own = self._raised_in[finding.id], self._dispositions[finding.id]
        if len({review.actor for review in reviews}) > 1:
            review = next(each for each in reviews if any(f is finding for f in each.findings))
            own = [d for d in own if d.raised_by in (None, review.actor)]
        return own[-1] if own else None

    def decided(self, finding: Remark, how: str) -> bool:
        disposition = self.decision(finding)
        return disposition is not None and disposition.decision == how

    def launches(self, number: int) -> dict[str, Launch]:
        """Returns each member's first launch of a round that did not fail."""
        found: dict[str, Launch] = {}
        for launch in self.run.of(Launch):
            if launch.round == number and not launch.failed:
                found.setdefault(launch.actor, launch)
        return found

    def vendors(self, number: int) -> dict[str, str | None]:
        """Returns the vendor of each member who reported, going only by what the runtime observed."""
        run = self.run
        seen = [
            e for e in run.of(Launch) if e.round == number and not e.failed and run.basis(e) == "observed"
        ]
        models = {launch.actor: launch.model for launch in seen} if run.records("vendors") else {}
        return {review.actor: vendor_of(models.get(review.actor)) for review in self.counted(number)}


def label_of(counsel: Counsel) -> str | None:
    """Returns what the run may call itself, going by who reviewed it or else by its own record."""
    finished = [number for number in counsel.rounds if counsel.moved_on(number)]
    if not finished or not counsel.run.records("rounds"):
        return counsel.ruling.label if counsel.ruling else None
    by_round = [list(counsel.vendors(number).values()) for number in finished]
    if any(len(vendors) < MEMBERS_NEEDED for vendors in by_round):
        return "second-opinion"
    if alone := next((vendors[0] for vendors in by_round if vendors[0] and len(set(vendors)) == 1), None):
        return "one-vendor-review" if alone == "openai" else "second-opinion"
    return counsel.ruling.label if counsel.ruling else "counsel"


def _status(counsel: Counsel, claimed: str) -> str:
    last = max(counsel.rounds, default=0)
    reviews = counsel.counted(last)
    verdicts = {review.verdict for review in reviews}
    if counsel.ruling is None:
        done = (
            len(reviews) >= MEMBERS_NEEDED
            and verdicts == {"ship-as-is"}
            and last + 1 not in counsel.proposals
        )
        return "converged" if done else "in-progress"
    if not reviews or None in verdicts or last > MAX_ROUNDS:
        return "unknown"
    if verdicts == {"ship-as-is"}:
        return "converged"
    findings = [finding for review in reviews for finding in review.findings]
    has_a_blocker = any(finding.severity == "blocker" for finding in findings)
    if counsel.run.unread("findings") or (has_a_blocker and counsel.run.unread("dispositions")):
        return "unknown"  # whether a blocker stands is what decides between the rest
    rejected = any(counsel.decided(finding, "rejected") for finding in findings)
    overruled = rejected or bool(counsel.run.of(Dissent))
    blocked = "rethink" in verdicts or any(
        f.severity == "blocker" and counsel.decided(f, "accepted") for f in findings
    )
    if last == MAX_ROUNDS and (blocked or claimed != "converged"):
        return "dissent" if claimed == "dissent" and overruled else "exhausted"
    if blocked:
        return (
            "dissent"
            if overruled
            and not any(f.severity == "blocker" and counsel.decided(f, "accepted") for f in findings)
            else "in-progress"
        )
    return "dissent" if overruled and claimed != "converged" else "converged"


def outcome(counsel: Counsel) -> Outcome:
    claimed = (counsel.ruling.status or "unknown") if counsel.ruling else "in-progress"
    if counsel.run.unread("round") or (counsel.ruling is None and counsel.run.unread("record")):
        return Outcome(claimed if counsel.ruling else "unknown", "unknown", label_of(counsel), revision=3)
    return Outcome(claimed, _status(counsel, claimed), label_of(counsel), revision=3)
