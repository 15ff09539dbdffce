"""Prepares a step for its actor's signature: as a plain step, a commitment, or a reveal."""

import secrets
from collections.abc import Collection
from datetime import UTC, datetime
from typing import Any

from accord_archive.model.base import LogLine, Model, timestamp
from accord_archive.model.errors import AccordError
from accord_archive.model.events.voting import Convening
from accord_archive.model.run import Run
from accord_archive.recorder.writer import Writer
from accord_archive.signatures.binding import Binding, Terms, bindings, canonical, digest_of
from accord_archive.signatures.commitments import BlindRound, blind_rounds
from accord_archive.signatures.judging import judge
from accord_archive.text.display import names

_NOT_YET_SIGNED = {"statement": "", "signature": "AAAA"}


class PendingReveal(Model):
    """The step and salt that an author keeps private between a commitment and its reveal."""

    step: dict[str, Any]
    salt: str


def _last_binding(run: Run) -> Binding:
    return list(bindings(run))[-1][1]


def _digest(run: Run, salt: str) -> str:
    if digest := digest_of(*_last_binding(run), salt):
        return digest
    raise AccordError(
        "this copy withholds a text that the signature would cover; ask for it whole", run.source
    )


def _statement(writer: Writer, run: Run, **additions: Any) -> str:
    terms = Terms.of(run.header, writer.own_charter()).model_dump()
    now = timestamp(datetime.now(UTC))
    return canonical({**_last_binding(run).facts, "at": now, "terms": terms, **additions}).decode()


def _on_its_ballot(run: Run, step: LogLine) -> LogLine:
    """Returns the step tied to the current ballot, since its item may have a newer one at hand-in."""
    return step | ({"ballot": vars(run.events[-1])["ballot"]} if "item" in step else {})


def to_sign(writer: Writer, step: LogLine) -> LogLine:
    """Returns the step with the statement to sign. Only the signature is still missing."""
    run, salt = writer.run(step), secrets.token_hex(32)
    return _on_its_ballot(run, step) | {
        "signed": {"statement": _statement(writer, run, digest=_digest(run, salt)), "salt": salt}
    }


def commitment_to_sign(writer: Writer, step: LogLine) -> tuple[LogLine, PendingReveal]:
    run, salt = writer.run(step), secrets.token_hex(32)
    digest, step = _digest(run, salt), _on_its_ballot(run, step)
    commitment = {"type": "commitment", "to": step["type"]}
    commitment |= {key: step[key] for key in ("actor", "ballot", "version") if key in step}
    statement = _statement(writer, writer.run(commitment | {"signed": _NOT_YET_SIGNED}), digest=digest)
    return commitment | {"signed": {"statement": statement}}, PendingReveal(step=step, salt=salt)


def _members(run: Run) -> list[str]:
    charter, convening = run.header.charter, run.last(Convening)
    return (charter and charter.named_members) or (
        convening.seats if convening else run.actors("participant")
    )


def reveal_to_sign(writer: Writer, kept: PendingReveal, without: Collection[str]) -> LogLine:
    """Returns the kept step with a statement to sign, which covers all the round's commitments.

    The first reveal is refused until every member who is not in `without` has committed.
    """
    run = writer.run(kept.step)
    *earlier, own = judge(run)
    blind, digest = blind_rounds(earlier).get(own.place, BlindRound()), _digest(run, kept.salt)
    commitment = blind.commitment_of(own.step.actor)
    if commitment is None and any(each.step.actor == own.step.actor for each in blind.late):
        cause = f"nothing was revealed: {own.step.actor} committed after another's reveal; open a new ballot"
        raise AccordError(cause, run.source)
    if commitment is None or commitment.digest != digest:
        raise AccordError(
            f"nothing was revealed: {own.name} differs from what they committed to on this ballot or round. "
            "Either the kept file or the log has changed since, or the commitment was never recorded",
            run.source,
        )
    awaited = [actor for actor in _members(run) if actor not in without and not blind.commitment_of(actor)]
    if awaited and not blind.first_reveal:
        raise AccordError(
            f"nothing was revealed: {names(awaited)} would see it before committing. "
            f"Wait, or give --without {','.join(awaited)}",
            run.source,
        )
    statement = _statement(writer, run, digest=digest, commitments=blind.digests)
    return kept.step | {"signed": {"statement": statement, "salt": kept.salt}}
