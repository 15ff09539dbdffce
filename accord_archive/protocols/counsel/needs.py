"""What a counsel still calls for."""

from collections.abc import Iterator

from accord_archive.model.events import Event
from accord_archive.protocols.counsel.events import Review
from accord_archive.protocols.counsel.state import MAX_ROUNDS, Counsel
from accord_archive.rules.results import Advice
from accord_archive.text.display import names


def needs(counsel: Counsel) -> Iterator[str]:
    run = counsel.run
    number = max(counsel.proposals, default=0)
    reviews = counsel.counted(number)
    if counsel.ruling:
        return
    if not number:
        yield "proposal v1"
    elif waiting := [
        member for member in run.actors("participant") if member not in {review.actor for review in reviews}
    ]:
        yield f"a valid report on proposal v{number} from {names(waiting)}"
    elif open_ones := [
        finding.id for review in reviews for finding in review.findings if not counsel.decision(finding)
    ]:
        yield f"a disposition of {names(open_ones)}"
    else:
        accepted = [
            finding
            for review in reviews
            for finding in review.findings
            if counsel.decided(finding, "accepted")
        ]
        blocked = any(f.severity == "blocker" for f in accepted) or (
            accepted and any(review.verdict == "rethink" for review in reviews)
        )
        yield (
            f"proposal v{number + 1}, and another round" if blocked and number < MAX_ROUNDS else "the ruling"
        )


def early_warnings(counsel: Counsel, step: Event) -> Iterator[Advice]:
    if isinstance(step, Review) and (faults := counsel.faults(step)):
        message = f"This report is malformed: it {faults[0]}. Send it back to its seat once."
        yield Advice("counsel/report-shape", "error", message)
