"""Which version a decision adopts, and which one each approval was given on."""

from dataclasses import dataclass, field

from accord_archive.model.events.drafting import Version
from accord_archive.model.events.voting import Resolution, Vote
from accord_archive.protocols.board.state import Board, Decision


@dataclass
class Approvals:
    adopted: int | None
    """None if the record has no versions."""
    current: list[Vote] = field(default_factory=list)
    stale: list[tuple[Vote, int]] = field(default_factory=list)
    """Each with the version that it is on."""
    unplaced: list[Vote] = field(default_factory=list)


def _version_of(board: Board, vote: Vote) -> int | None:
    run, versions = board.run, board.run.of(Version)
    if vote.version is not None:
        return vote.version
    if run.records("order"):
        earlier = run.latest(versions, vote)
        return earlier.number if earlier and run.before(earlier, vote) else None
    return versions[0].number if len(versions) == 1 else None


def approvals(board: Board, decision: Decision) -> Approvals:
    run, event = board.run, decision.event
    votes = [vote for vote in decision.count.valid if decision.supports(vote)] if decision.count else []
    resolution = event if isinstance(event, Resolution) else board.resolutions.get(decision.item)
    stated = resolution.version if resolution else None
    published = run.latest(run.of(Version), event if run.records("order") else None)
    voted_on = (
        [vote.version for vote in decision.count.cast if vote.version is not None] if decision.count else []
    )
    latest = max([*voted_on, *([published.number] if published else [])], default=None)
    found = Approvals(latest if stated is None else stated)
    # A version does not say which item it is of, so with several the latest may be another's.
    is_sure = stated is not None or len(board.by_item) == 1 or found.adopted in voted_on
    for vote in votes if found.adopted is not None else ():
        number = _version_of(board, vote)
        if number == found.adopted and (
            not published or any(number == each.number for each in run.of(Version))
        ):
            found.current.append(vote)
        elif number is not None and number != found.adopted and is_sure:
            found.stale.append((vote, number))
        else:
            found.unplaced.append(vote)
    return found
