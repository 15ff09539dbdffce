"""Expands what a facilitator may leave out: the ballot of a vote, and the rest of a corrected step."""

from collections.abc import Callable

from accord_archive import runlog
from accord_archive.model.base import LogLine, actor_id
from accord_archive.model.errors import AccordError
from accord_archive.model.run import Run
from accord_archive.model.slips import can_be_corrected
from accord_archive.protocols import protocol_of
from accord_archive.recorder.fields import ON_A_BALLOT
from accord_archive.recorder.log import Log

WholeRun = Callable[[], Run]
"""Returns the run so far. It is a function because that is slow, and few steps need it."""
ReadText = Callable[[WholeRun, LogLine], list[LogLine]]
"""Fills in a step's fields from its text. Returns any other steps in that text, and then the step."""

_FROM_TEXT = ("parts", "quorum", "findings", "flaws", "plan_verdict", "table", "decision", "misshapen")


def _on_its_ballot(log: Log, whole: WholeRun, step: LogLine) -> LogLine:
    item, own = step.get("item"), {key: value for key, value in step.items() if key != "item"}
    ballots = None if item is None else log.ballots.get(str(item))
    if item is not None and not ballots:
        raise AccordError(f"no ballot is open on item {item}; record one with that item first")
    if ballots and own.get("ballot", ballots[-1]) not in ballots:
        raise AccordError(f"{own['ballot']} is no ballot on item {item}")
    if step["type"] == "vote":
        return {"ballot": ballots[-1], **own} if ballots else own
    run = whole()
    protocol, actor = protocol_of(run), actor_id(str(own.get("actor", "")))
    among = [own["ballot"]] if "ballot" in own else ballots
    if protocol.ballot_of_exclusion is None or "actor" not in own:
        return own
    if ballot := protocol.ballot_of_exclusion(protocol.state(run), actor, among):
        return own | {"ballot": ballot}
    raise AccordError(f"{actor} has no vote there to exclude; record the vote first, valid or not")


def _corrected(log: Log, whole: WholeRun, step: LogLine, read_text: ReadText | None) -> list[LogLine]:
    changes, correction = step.get("set"), {key: value for key, value in step.items() if key != "set"}
    if (old := log.current_event(str(step.get("of")))) is None:
        raise AccordError(f"no step that stands has the id {step.get('of')}")
    if not can_be_corrected(old):
        why = "is signed, so only its actor can replace it" if vars(old).get("signed") else f"is a {old.type}"
        raise AccordError(f"{old.id} cannot be corrected: it {why}")
    if changes is None:
        return [correction]
    if not isinstance(changes, dict) or not changes.keys().isdisjoint(("type", "id", "at", "signed")):
        raise AccordError('"set" is an object of fields, which cannot change a step\'s type, id or time')
    was = runlog.event_record(old)
    kept = {key: value for key, value in was.items() if key not in _FROM_TEXT or "text" not in changes}
    new = {key: value for key, value in (kept | changes).items() if value is not None}
    if old.type in ON_A_BALLOT and "item" in changes:
        new = _on_its_ballot(log, whole, {key: value for key, value in new.items() if key != "ballot"})
    new = read_text(whole, new)[-1] if read_text and "text" in changes else new
    if new == was:
        raise AccordError(f"this would leave {old.id} as it is")
    return [correction, new]


def expand_step(log: Log, whole: WholeRun, step: LogLine, read_text: ReadText | None) -> list[LogLine]:
    if step.get("type") == "correction":
        return _corrected(log, whole, step, read_text)
    if step.get("type") in ON_A_BALLOT:
        return [_on_its_ballot(log, whole, step)]
    return read_text(whole, step) if read_text else [step]
