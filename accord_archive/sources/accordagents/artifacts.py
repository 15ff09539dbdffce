"""Turns an artifact's rows into events: rosters, drafts, versions and signatures."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from accord_archive.model.base import Source
from accord_archive.model.events import Event
from accord_archive.model.events.common import Window
from accord_archive.model.events.drafting import Draft, DraftEdit, ManifestEntry, Signature, Version
from accord_archive.model.run import stable_id
from accord_archive.protocols.accord.events import Collection, Operation, Roster, Signers, Withdrawal
from accord_archive.sources.accordagents.dispositions import read_dispositions
from accord_archive.sources.accordagents.members import ChatMembers
from accord_archive.sources.accordagents.store import Artifact, required_time, row_source
from accord_archive.sources.database import Row
from accord_archive.sources.jsonfiles import dict_of, dig, embedded, text_of, texts_of
from accord_archive.sources.times import moment

_ROSTER_SIZE = re.compile(r"Drafts \d+/(\d{1,4})\s*$")
_SIGNING_NOTE = re.compile(r" v(\d{1,6}) \((?:\d+/(\d{1,4}) signed|fully approved)\)\s*$")


class ArtifactEvents:
    def __init__(self, artifact: Artifact, members: ChatMembers) -> None:
        self.artifact, self.members = artifact, members

    def _stamp(self, table: str, time: Any, **key: object) -> dict[str, Any]:
        source = row_source(self.artifact.path, f"artifact_{table}", **key)
        return {"at": required_time(time, source), "source": source}

    def _handles(self, value: Any) -> list[str]:
        return self.members.all_by_handle(texts_of(embedded(value)))

    def creation(self) -> Collection:
        artifact = self.artifact
        owner, name = self.members.by_handle(artifact.owner), text_of(artifact.row.get("name"))
        return Collection(
            id=stable_id("a", artifact.id),
            actor=owner,
            name=name,
            at=artifact.created,
            source=artifact.source,
        )

    def operations(self, roots: list[str]) -> Iterator[Event]:
        for row in self.artifact.operations:
            key = text_of(row.get("operation_id"))
            stamp = self._stamp(
                "operations",
                row.get("created_at"),
                operation_kind=row.get("operation_kind"),
                created_at=row.get("created_at"),
            )
            root = next((root for root in roots if root in key), roots[0])
            yield Operation(
                actor=self.members.by_handle(row.get("actor")), key=key, root=root[:200] or "?", **stamp
            )

    def _roster(self, authors: Any, policy: Any, **stamp: Any) -> Roster:
        readers = {
            self.members.by_handle(author): self._handles(
                [*texts_of(dig(p, "allowedReaders")), *texts_of(dig(p, "requiredReaders"))]
            )
            for author, p in dict_of(embedded(policy)).items()
        }
        return Roster(authors=self._handles(authors), readers=readers, **stamp)

    def rosters(self) -> Iterator[Event]:
        artifact, row = self.artifact, self.artifact.row
        if not artifact.is_collection:
            return
        stamp: dict[str, Any] = {"at": artifact.created, "source": artifact.source}
        updates = artifact.results("update_draft_roster")
        if updates:
            sizes = [
                int(size[1])
                for note in artifact.notes
                if (size := _ROSTER_SIZE.search(text_of(note.get("content"))))
            ]
            yield Roster(authors=None, size=next(iter(sizes), None), **stamp)
        else:
            yield self._roster(
                row.get("required_draft_authors_json"), row.get("audience_policy_json"), **stamp
            )
        for operation, state in updates:
            stamp = self._stamp(
                "operations",
                operation.get("created_at"),
                operation_kind="update_draft_roster",
                created_at=operation.get("created_at"),
            )
            yield self._roster(
                state.get("requiredDraftAuthors"), state.get("audiencePolicyByAuthor"), **stamp
            )

    def drafts(self, *, counted: bool = True) -> Iterator[Event]:
        """Yields the draft events.

        Unless `counted`, drafts are kept only so that their wording stays private.
        """
        saved = [
            state
            for kind in ("save_draft", "replace_draft", "submit_draft")
            for _, state in self.artifact.results(kind)
        ]
        known = {row.get("id") for row in self.artifact.drafts}
        for row in self.artifact.drafts:
            draft_id, states = (
                stable_id("d", str(row.get("id"))),
                [s for s in saved if s.get("id") == row.get("id")],
            )
            text = text_of(row.get("content"))
            frozen_text = next(
                (s["content"] for s in states if s.get("submittedAt") and isinstance(s.get("content"), str)),
                text,
            )
            readers = [
                *texts_of(embedded(row.get("readers_json"))),
                *(r for s in states for r in texts_of(s.get("readers"))),
            ]
            stamp = self._stamp("drafts", row.get("submitted_at") or row.get("created_at"), id=row.get("id"))
            replaced = row.get("supersedes_draft_id")
            yield Draft(
                id=draft_id,
                actor=self.members.by_handle(row.get("author")),
                text=frozen_text,
                readers=self._handles(readers),
                frozen=counted and bool(row.get("submitted_at")),
                replaces=stable_id("d", str(replaced)) if replaced and replaced in known else None,
                start=moment(row.get("created_at")),
                **stamp,
            )
            stamp["at"] = max(stamp["at"], moment(row.get("updated_at")) or stamp["at"])
            if text != frozen_text:
                yield DraftEdit(draft=draft_id, text=text, **stamp)
            if row.get("state") == "withdrawn":
                yield Withdrawal(draft=draft_id, **stamp)

    def _manifest(self) -> list[ManifestEntry] | None:
        if not self.artifact.is_collection:
            return None
        return [
            ManifestEntry(
                draft=stable_id("d", str(row.get("draft_id"))),
                digest=text_of(row.get("content_hash")) or None,
                considered=row.get("disposition") == "considered",
            )
            for row in self.artifact.manifest
            if row.get("version") == 1
        ]

    def versions(self, expected_signers: list[str]) -> Iterator[Event]:
        current = self._handles(self.artifact.row.get("required_signers_json"))
        original = self._signers_at_publication(current, expected_signers)
        for index, row in enumerate(self.artifact.versions):
            number, text = _number(row), text_of(row.get("content"))
            stamp = self._stamp(
                "versions", row.get("created_at"), artifact_id=self.artifact.id, version=number
            )
            yield Version(
                id=f"v{number}",
                actor=self.members.by_handle(row.get("author")),
                number=number,
                text=text,
                note=text_of(row.get("note")) or None,
                signers=None if index else original,
                manifest=None if index else self._manifest(),
                **stamp,
            )
            yield from read_dispositions(text, number, self.members.names, **stamp)
        for row in self.artifact.signatures:
            signer, number = self.members.by_handle(row.get("signer")), _number(row)
            stamp = self._stamp(
                "signatures",
                row.get("signed_at"),
                artifact_id=self.artifact.id,
                version=number,
                signer=signer,
            )
            yield Signature(actor=signer, version=number, **stamp)
        if self.artifact.versions and (original is None or set(original) != set(current)):
            yield self._change(original or expected_signers, current, self.artifact.source)

    def _signer_counts(self) -> Iterator[tuple[datetime, int]]:
        """Yields the time of each signing note, with the number of signers that were then required."""
        for note in self.artifact.notes:
            time, counts = moment(note.get("created_at")), _SIGNING_NOTE.search(text_of(note.get("content")))
            if time and counts and counts[2]:
                yield time, int(counts[2])

    def _signers_at_publication(self, current: list[str], expected: list[str]) -> list[str] | None:
        for _, state in self.artifact.results("publish_v1"):
            if isinstance(signers := dig(state, "summary", "approval", "requiredSigners"), list):
                return self._handles(signers)
        counts = {count for _, count in self._signer_counts()}
        unchanged = counts == {len(current)} or (not counts and set(current) == set(expected))
        return current if unchanged else None

    def _change(self, old: list[str], new: list[str], source: Source) -> Signers:
        """Returns a change of signers. The app does not log its time, so nearby events give a window."""
        counts = list(self._signer_counts()) if len(old) != len(new) else []
        signed = [
            (moment(row.get("signed_at")), self.members.by_handle(row.get("signer")))
            for row in self.artifact.signatures
        ]
        before = [moment(self.artifact.versions[0].get("created_at"))]
        before += [time for time, count in counts if count == len(old)] + [
            time for time, who in signed if who not in new
        ]
        earliest = max(filter(None, before))
        after = [moment(self.artifact.row.get("updated_at"))]
        after += [time for time, count in counts if count == len(new)] + [
            time for time, who in signed if who not in old
        ]
        latest = min((time for time in after if time and time >= earliest), default=None)
        return Signers(
            id="signers",
            signers=new,
            at=latest or earliest,
            window=Window(earliest=earliest, latest=latest),
            source=source,
        )


def _number(row: Row) -> int:
    version = row.get("version")
    return version if isinstance(version, int) and 0 <= version < 10**9 else 0
