"""The words of an objection, whether a vote or the record's own list of dissent holds them."""

from accord_archive.model.base import Text, shown
from accord_archive.model.events.common import Dissent
from accord_archive.model.events.voting import Vote
from accord_archive.model.run import Run
from accord_archive.model.story import Disagreement, Status
from accord_archive.model.voices import said_in, without_reason

_FATES = {"accepted": "Accepted", "overruled": "Overruled", "withdrawn": "Withdrawn", "open": "Left open"}


def is_only_the_choice(vote: Vote) -> bool:
    """True if the vote's text is a quotation of its option, with no other word that could be a reason."""
    rest = shown(vote.text).removeprefix(vote.option or "")
    return bool(vote.cite) and rest != shown(vote.text) and not any(map(str.isalpha, rest))


def is_closed(dissent: Dissent) -> bool:
    return dissent.fate in ("accepted", "withdrawn")


def as_recorded(
    run: Run, dissent: Dissent, item: str | None, to: Text, fate: str | None = None, status: Status = "stands"
) -> Disagreement:
    """Returns a recorded dissent as a `Disagreement`.

    `fate` and `status` apply unless the record says what became of it.
    """
    own = said_in(run, dissent)
    return Disagreement(
        event=own or dissent,
        who=dissent.actor,
        item=item,
        to=to,
        words=dissent.text if own else without_reason(dissent.text, dissent.reason),
        is_own=own is not None,
        fate=_FATES.get(dissent.fate or "", fate),
        why=dissent.reason,
        status="settled" if is_closed(dissent) else status,
    )
