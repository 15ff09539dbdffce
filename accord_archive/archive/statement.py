"""What an entry signs: an in-toto Statement v1 in RFC 8785 form."""

from collections.abc import Mapping
from datetime import date
from hashlib import sha256
from typing import Annotated, Final, Literal

import rfc8785
from pydantic import ConfigDict, Field, StringConstraints, ValidationError

from accord_archive.archive.checkpoint import ORIGIN
from accord_archive.archive.errors import TamperError
from accord_archive.model.base import Count, Id, Model, Time, describe
from accord_archive.model.errors import NewerFormatError
from accord_archive.model.header import ProtocolName
from accord_archive.model.policy import Reason
from accord_archive.text import jsonio

STATEMENT_TYPE: Final = "https://in-toto.io/Statement/v1"
ENTRY_TYPE: Final = "urn:accord-archive:entry:1"
SITE_TYPE: Final = "urn:accord-archive:site:1"

Digest = Annotated[str, StringConstraints(pattern="^[0-9a-f]{64}$")]
Origin = Annotated[str, StringConstraints(pattern=f"^{ORIGIN}$")]


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()


class Entry(Model):
    """The fields that every entry has. `Store.append` fills in all but `kind`."""

    kind: str
    origin: Origin = "unsealed"
    index: Count = 0
    previous: Digest | None = None
    """The digest of the entry file before this one."""
    sealed_at: Time | None = None
    """The time of sealing, by the sealer's own clock."""


class Predecessor(Model):
    """The archive that this one takes the place of, because its key was lost."""

    origin: Origin
    size: Count
    root: Digest
    key: Annotated[str, StringConstraints(pattern="^sha256:[0-9a-f]{64}$")]
    """The fingerprint of its last key."""
    hides_texts: bool
    """True if it, or an archive before it, erased something or withholds a text on request."""

    @property
    def in_words(self) -> str:
        return (
            f"This archive says that it succeeds {self.origin}, of size {self.size} and root {self.root}, "
            f"whose key {self.key} was lost. That is the new key's claim, which the old key did not sign."
        )


class KeyChange(Entry):
    """The archive's first key, or its next. A rotation is signed by the old key and the new."""

    kind: Literal["genesis", "rotation"]
    key: Annotated[str, StringConstraints(pattern="^[A-Za-z0-9+/]{43}=$")]
    """The 32 bytes of the public key, in base64."""
    secret: str
    """The secret behind the salts, encrypted under the private key."""
    predecessor: Predecessor | None = None
    """The archive that this one succeeds. Only a genesis may name one."""


class Revocation(Entry):
    kind: Literal["revocation"] = "revocation"
    key: str
    """A retired key's fingerprint."""
    from_index: Count
    reason: Reason


class Record(Entry):
    """A run and its report."""

    kind: Literal["record"] = "record"
    run: Id
    protocol: ProtocolName
    texts: Digest
    """The digest of the texts file as it was sealed. After an erasure, each line is checked instead."""
    supersedes: Count | None = None
    recheck: bool = False
    """True if only the report differs from the record that this one supersedes."""


class SealedText(Model):
    id: Id
    sha256: Digest


class Phrase(Model):
    """A keyed digest of an erased phrase, by which only the key's holder can recognise it later."""

    length: Count
    mac: Digest
    whole_words: bool = False
    """False if the phrase is erased inside longer words too."""


class Erasure(Entry):
    kind: Literal["erasure"] = "erasure"
    run: Id
    texts: list[SealedText]
    phrases: list[Phrase] = []
    reason: Reason


class Embargo(Entry):
    """Bars phrases from later seals, when no public text had to be erased for them."""

    kind: Literal["embargo"] = "embargo"
    phrases: list[Phrase]
    reason: Reason


class Disclosure(Entry):
    """Publishes texts that were withheld, in this entry's own texts file."""

    kind: Literal["disclosure"] = "disclosure"
    run: Id
    texts: list[SealedText]


class SealedWaiver(Entry):
    kind: Literal["waiver"] = "waiver"
    run: Id
    rule: Id
    reason: Reason
    until: date | None = None
    granted_by: Id | None = None


class Withdrawal(Entry):
    """Ends a waiver that is no longer in the publisher's settings."""

    kind: Literal["withdrawal"] = "withdrawal"
    run: Id
    rule: Id


class SealedEdit(Entry):
    """The stated reason why a concluded run's source was changed or deleted."""

    kind: Literal["edit"] = "edit"
    run: Id
    reason: Reason
    record: Count
    """The index of the run's latest record before the change."""


Predicate = (
    KeyChange | Revocation | Record | Erasure | Embargo | Disclosure | SealedWaiver | Withdrawal | SealedEdit
)


class Digests(Model):
    sha256: Digest


class Subject(Model):
    name: str
    """A path within the archive or the site."""
    digest: Digests


class _Statement(Model):
    model_config = ConfigDict(serialize_by_alias=True)

    type: Literal["https://in-toto.io/Statement/v1"] = Field(alias="_type")
    subject: Annotated[list[Subject], Field(min_length=1)]

    @property
    def files(self) -> dict[str, str]:
        return {subject.name: subject.digest.sha256 for subject in self.subject}


class _EntryFields(Model):
    predicate_type: Literal["urn:accord-archive:entry:1"] = Field(alias="predicateType")
    predicate: Annotated[Predicate, Field(discriminator="kind")]


class Statement(_EntryFields, _Statement):
    """The payload of an entry's envelope."""


class _PredicateOnly(_EntryFields):
    model_config = ConfigDict(extra="ignore")


class SiteOf(Model):
    origin: Origin
    size: Count
    root: Digest


class SiteStatement(_Statement):
    """The payload of a site's list of files."""

    predicate_type: Literal["urn:accord-archive:site:1"] = Field(alias="predicateType")
    predicate: SiteOf


def payload(predicate: Entry | SiteOf, files: Mapping[str, str]) -> bytes:
    """Returns the canonical statement to sign. `files` maps each subject's path to its digest."""
    # Earlier releases refuse `predecessor` even as null, so it is written only when it is set.
    unused = None if getattr(predicate, "predecessor", None) else {"predecessor"}
    return rfc8785.dumps(
        {
            "_type": STATEMENT_TYPE,
            "subject": [{"name": name, "digest": {"sha256": value}} for name, value in files.items()],
            "predicateType": SITE_TYPE if isinstance(predicate, SiteOf) else ENTRY_TYPE,
            "predicate": predicate.model_dump(mode="json", exclude=unused),
        }
    )


def predicate_of(data: bytes) -> Predicate:
    """Returns the predicate of a statement that was checked before. Raises ValueError."""
    return _PredicateOnly.model_validate_json(data).predicate


def refuse_newer_format(data: bytes, key: str, known: str, path: str) -> None:
    """Raises NewerFormatError if the JSON's `key` names another version of the `known` format."""
    try:
        stated = jsonio.loads(data)[key]
    except (ValueError, KeyError, TypeError):
        return
    if stated != known and str(stated).startswith(known.rstrip("0123456789")):
        raise NewerFormatError.of(stated, path)


def parse_statement(data: bytes, path: str) -> Statement:
    try:
        return Statement.model_validate_json(data)
    except ValidationError as error:
        refuse_newer_format(data, "predicateType", ENTRY_TYPE, path)
        raise TamperError(
            f"not a statement that this release knows: {describe(error, Statement)}", path
        ) from None
