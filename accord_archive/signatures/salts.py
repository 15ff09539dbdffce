"""Finds the salts to hide along with a text, since a salt would confirm a guess at the text."""

from collections.abc import Collection

from accord_archive.model.run import Run
from accord_archive.model.texts import texts
from accord_archive.signatures.binding import bindings


def covered_by_salts(run: Run) -> dict[str, set[str]]:
    """Returns the ids of the texts that each salt covers, keyed by the salt's own text id."""
    if not run.signed_steps:
        return {}
    ids = {(id(slot.holder), slot.key): slot.id for slot in texts(run)}
    return {
        ids[id(vars(step.signed)), "salt"]: {
            ids[id(vars(each.holder)), each.field] for each in binding.wording
        }
        for step, binding in bindings(run)
        if step.signed and step.signed.salt is not None
    }


def salts_over(run: Run, hidden: Collection[str]) -> list[str]:
    return [salt for salt, covered in covered_by_salts(run).items() if not covered.isdisjoint(hidden)]
