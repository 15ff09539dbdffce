"""Seals a request's runs, for the command line and the library alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from accord_archive.archive import layout
from accord_archive.archive.keys import SigningKey
from accord_archive.archive.ledger import Ledger
from accord_archive.archive.salts import Secret
from accord_archive.archive.statement import Withdrawal
from accord_archive.model.errors import AccordError
from accord_archive.overview.words import outcome_in_words
from accord_archive.pipeline.checking import policy_of
from accord_archive.pipeline.finding.keyrings import witnesses_of
from accord_archive.pipeline.finding.runs import ReadRequest, matches
from accord_archive.pipeline.sealing.batch import Batch
from accord_archive.pipeline.sealing.opening import default_origin, opened
from accord_archive.pipeline.sealing.planner import (
    Action,
    Planner,
    Ready,
    SealStep,
    apply,
    new_waivers,
    seal_edits,
    seal_waivers,
    withdraw_waivers,
)
from accord_archive.pipeline.sealing.successor import leave_out_doubtful_runs
from accord_archive.privacy import Wishes
from accord_archive.rules.rule import NOT_CHECKED
from accord_archive.system.parallel import ordered_map
from accord_archive.text.display import counted

if TYPE_CHECKING:
    from accord_archive.pipeline.verifying.witnesses import Asked


class Done(NamedTuple):
    """What became of one run."""

    run: str
    action: Action
    private: int
    """How many of its texts were withheld."""
    summary: str

    @classmethod
    def of(cls, step: Ready) -> "Done":
        report = step.report
        parts = [outcome_in_words(report.results[0].rule.partition("/")[0], report.outcome)]
        if any(gap.message == NOT_CHECKED for result in report.results for gap in result.gaps):
            parts = ["not checked"]
        parts += [counted(len(report.breaches), "rule") + " broken"] if report.breaches else []
        parts += [f"{counted(step.private, 'text')} withheld"] if step.private else []
        summary = counted(step.public, "text") if step.action == "disclosed" else "; ".join(parts)
        return cls(step.run, step.action, step.private, summary)


def lookalike_warnings(step: SealStep | Ready) -> Iterator[str]:
    for name in step.lookalikes:
        yield (
            f"{step.run}/{name} has an erased phrase inside a longer word; "
            "if that gives it away, erase this text with accord-archive redact"
        )


@dataclass
class SealOutcome:
    entries: int = 0
    """The number of entries that the archive now has."""
    steps: list[Done] = field(default_factory=list)
    withdrawn: list[Withdrawal] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    passed: bool = True
    """False if a run has a breach that `fail_on` counts."""
    witnesses: "Asked | None" = None


@dataclass(frozen=True)
class Sealing:
    """What to seal, and how."""

    request: ReadRequest
    archive: Path | None
    key: Path | None
    publish_drafts: bool
    withhold: Sequence[str]
    origin: str | None = None
    recheck: bool = False
    fail_on: str = "never"
    allow_empty: bool = False
    policy: Path | None = None

    @property
    def root(self) -> Path:
        return self.archive or self.request.project.path(self.request.project.settings.archive)

    @property
    def rechecks_all(self) -> bool:
        return self.recheck and not self.request.paths

    def batch(self, key: SigningKey | None) -> Batch:
        """Reads every run. What went wrong is in the batch, and `seal` refuses such a batch."""
        request, settings = replace(self.request, archive=self.root, key=key), self.request.project.settings
        batch = Batch(
            None if self.rechecks_all and not settings.sources else request,
            Wishes(self.publish_drafts or settings.publish_drafts, self.withhold),
            request.selection.runs if self.rechecks_all else (),
        )
        if not batch.errors:
            may_be_empty = self.allow_empty or self.rechecks_all or settings.edits
            batch.is_wrongly_empty = not (batch.sources or may_be_empty)
            leave_out_doubtful_runs(batch, request, self.root)
        return batch

    def planner(self, files: layout.Files, ledger: Ledger, secret: Secret, batch: Batch) -> Planner:
        wanted, paths = self.request.selection.runs, set(self.request.paths)
        named = {run for run in (ledger.runs if wanted else ()) if any(matches(run, each) for each in wanted)}
        named.update(run for run, source in batch.sources.items() if Path(source) in paths)
        settings = self.request.project.settings
        planner = Planner(files, ledger, secret, settings.edits, named)
        planner.refuse_secret_statements(new_waivers(ledger, settings.waivers, batch.sources))
        return planner

    def steps(self, planner: Planner, batch: Batch, ledger: Ledger) -> Iterator[SealStep]:
        planner.look_ahead(batch)
        for run in self.request.progress(batch, len(batch.sources), "Sealing"):
            yield planner.step(run, recheck=self.recheck)
        yield from self._rechecks(planner, batch, ledger)

    def ready_steps(self, planner: Planner, batch: Batch, ledger: Ledger) -> Iterator[Ready]:
        planner.look_ahead(batch)
        work = ordered_map(partial(planner.ready, recheck=self.recheck), batch.packed(), self.request.workers)
        yield from self.request.progress(work, len(batch.sources), "Sealing")
        yield from map(Ready.of, self._rechecks(planner, batch, ledger))

    def _rechecks(self, planner: Planner, batch: Batch, ledger: Ledger) -> Iterator[SealStep]:
        if self.rechecks_all:
            rest = [
                run
                for run, history in ledger.runs.items()
                if run not in batch.sources
                and self.request.selection.admits(run, history.latest.protocol, None)
            ]
            yield from planner.rechecks(rest)
            for error in self.request.selection.unknown([*ledger.runs, *batch.sources]):
                raise error

    def _append(self, batch: Batch, key: SigningKey) -> SealOutcome:
        project, sealed = self.request.project, SealOutcome()
        policy, origin = policy_of(project.changed(fail_on=self.fail_on)), self.origin or default_origin(key)
        with opened(project, self.root, key, create_as=origin, unverified=batch.unverified) as store:
            if self.origin not in (None, store.ledger.origin):
                cause = f"this archive is {store.ledger.origin}, and an origin cannot be changed"
                raise AccordError(cause, self.root)
            planner = self.planner(store.files, store.ledger, store.secret, batch)
            seal_edits(store, planner.new_edits)
            for step in self.ready_steps(planner, batch, store.ledger):
                apply(store, step)
                sealed.steps.append(Done.of(step))
                sealed.warnings += lookalike_warnings(step)
                sealed.passed &= not any(
                    policy.fails(result.gravest) and not policy.waiver(step.run, result.rule)
                    for result in policy.apply(step.report).having("violated")
                )
            seal_waivers(store, project.settings.waivers)
            # Only an archive's own settings can say that a waiver is gone.
            if project.file and self.root.resolve() == project.path(project.settings.archive).resolve():
                sealed.withdrawn = withdraw_waivers(store, project.settings.waivers)
        sealed.entries = store.ledger.size
        return sealed

    def seal(self, batch: Batch, key: SigningKey) -> SealOutcome:
        """Seals the batch, and then asks the witnesses. A witness that refuses does not undo the seal."""
        for error in (*batch.errors, *[self.request.found_nothing] * batch.is_wrongly_empty):
            raise error
        project = self.request.project
        witnesses = witnesses_of(project, self.policy)  # first, so that a bad policy seals nothing
        sealed = self._append(batch, key)
        if witnesses:
            from accord_archive.pipeline.verifying.witnesses import ask_witnesses

            sealed.witnesses = ask_witnesses(self.root, witnesses, project.limits.witness_seconds)
        return sealed
