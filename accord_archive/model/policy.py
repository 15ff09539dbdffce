"""Waivers and explained edits, which a team keeps apart from the runs that they concern."""

from datetime import date
from typing import Annotated

from pydantic import Field, StringConstraints

from accord_archive.model.base import Id, Model

LONGEST_REASON = 2000

Reason = Annotated[str, StringConstraints(pattern=r"\S", max_length=LONGEST_REASON)]


class Waiver(Model):
    """Permission for one rule's breach in one run to pass the gate. It stays a breach."""

    run: Id
    rule: Id
    reason: Reason
    until: Annotated[date, Field(strict=False)] | None = None
    """The last day on which it applies."""
    granted_by: Id | None = Field(default=None, alias="granted-by")
    """Who granted the waiver, according to the publisher. It can never be withheld or erased."""

    @property
    def in_words(self) -> str:
        return self.reason + (f" (granted by {self.granted_by})" if self.granted_by else "")

    def expired(self, today: date) -> bool:
        return self.until is not None and self.until < today


class Edit(Model):
    """Why the source of a concluded run was edited or deleted."""

    run: Id
    reason: Reason
