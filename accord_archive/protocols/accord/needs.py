"""What an accord still calls for."""

from collections.abc import Iterator

from accord_archive.model.events import Event
from accord_archive.model.events.common import Claim
from accord_archive.model.events.drafting import Signature, Version
from accord_archive.protocols.accord.events import Roster, Selection
from accord_archive.protocols.accord.state import Accord
from accord_archive.rules.results import Advice
from accord_archive.text.display import names


def needs(accord: Accord) -> Iterator[str]:
    run, claim = accord.run, accord.run.last(Claim)
    version = accord.version_at(None)
    if claim and claim.outcome in ("not-reached", "blocked"):
        return
    if version is None:
        if not run.of(Selection):
            yield "the user's choice of participants"
        if not run.of(Roster):
            yield "the roster of draft authors"
        missing = [member for member in accord.members() if not accord.current_drafts(member)]
        yield f"a frozen draft from {names(missing)}" if missing else "version 1"
    elif unsigned := [member for member in accord.members() if not accord.signatures(member, version.number)]:
        yield f"a signature on v{version.number} from {names(unsigned)}"
    elif claim is None or run.before(claim, version):
        yield "the claim that consensus is approved"


def early_warnings(accord: Accord, step: Event) -> Iterator[Advice]:
    signers = dict.fromkeys(each.actor for each in accord.run.of(Signature))
    if isinstance(step, Version) and signers:
        message = f"The approval of {names(signers)} does not count for v{step.number}. Ask again."
        yield Advice("accord/current-signatures", "warning", message)
