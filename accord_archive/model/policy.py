"""What a team says about its runs, beside the runs themselves."""

from datetime import date
from typing import Annotated

from pydantic import Field, StringConstraints

from accord_archive.model.base import Id, Model

LONGEST_REASON = 2000

Reason = Annotated[str, StringConstraints(pattern=r"\S", max_length=LONGEST_REASON)]


class Waiver(Model):
    """Lets one rule's breach in one run through the gate. It stays a breach."""

    run: Id
    rule: Id
    reason: Reason
    until: Annotated[date, Field(strict=False)] | None = None
    """The last day on which it applies."""
    granted_by: Id | None = Field(default=None, alias="granted-by")
    """Who granted it. This is the publisher's word, and is public for good."""

    @property
    def in_words(self) -> str:
        return self.reason + (f" (granted by {self.granted_by})" if self.granted_by else "")

    def expired(self, today: date) -> bool:
        return self.until is not None and self.until < today


class Edit(Model):
    """Why the source of a concluded run was edited or deleted."""

    run: Id
    reason: Reason
