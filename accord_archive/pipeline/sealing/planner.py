"""Decides what sealing a run adds to an archive, and adds it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from accord_archive import runlog
from accord_archive.archive import layout
from accord_archive.archive.ledger import Ledger
from accord_archive.archive.record import (
    Opened,
    mark_erased,
    mark_withheld,
    read_log,
    report_file,
    seal_texts,
)
from accord_archive.archive.revised import merge_reports
from accord_archive.archive.salts import Secret
from accord_archive.archive.statement import (
    Disclosure,
    Record,
    SealedEdit,
    SealedText,
    SealedWaiver,
    Withdrawal,
    digest,
)
from accord_archive.archive.store import Store
from accord_archive.archive.texts import Salted, texts_file
from accord_archive.model.base import LogLine, WhyHidden
from accord_archive.model.errors import AccordError
from accord_archive.model.events.common import Document, Unread
from accord_archive.model.header import ProtocolName
from accord_archive.model.policy import Edit, Waiver
from accord_archive.model.run import Run
from accord_archive.model.same_documents import same_documents, same_log
from accord_archive.model.texts import event_slots
from accord_archive.overview.links import links_in
from accord_archive.pipeline.finding.run_ids import hidden_text_matcher
from accord_archive.pipeline.finding.same_events import is_later, same_run, with_settings_of
from accord_archive.pipeline.sealing.batch import Batch, Shareable, unpacked
from accord_archive.pipeline.sealing.guessed import is_guessed, without_facts
from accord_archive.privacy import Privacy
from accord_archive.protocols import audit
from accord_archive.readings.schema import REVISION
from accord_archive.rules.results import Report
from accord_archive.signatures.salts import covered_by_salts

Action = Literal["new", "changed", "rechecked", "disclosed", "unchanged", "older", "guessed"]


@dataclass
class SealStep:
    """What sealing does with one run."""

    run: str
    action: Action
    report: Report
    log: list[LogLine] = field(default_factory=list)
    public: list[Salted] = field(default_factory=list)
    """The texts that this step makes public."""
    private: dict[str, WhyHidden] = field(default_factory=dict)
    lookalikes: list[str] = field(default_factory=list)
    """The ids of the public texts that have an erased phrase inside a longer word."""


@dataclass
class Ready:
    """A step with its files serialised, so that workers do all but the appending."""

    run: str
    action: Action
    report: Report
    public: int
    """The number of texts that the step makes public."""
    private: int
    """The number of texts that it withholds."""
    texts: bytes
    disclosed: list[SealedText]
    record: tuple[ProtocolName, bytes, bytes] | None
    """The protocol, run log and report, if the step adds a record."""
    lookalikes: list[str]

    @classmethod
    def of(cls, step: SealStep) -> "Ready":
        disclosed = step.public if step.action == "disclosed" else ()
        return cls(
            step.run,
            step.action,
            step.report,
            len(step.public),
            len(step.private),
            texts_file(step.public),
            [SealedText(id=text.id, sha256=text.digest) for text in disclosed],
            (step.log[0]["protocol"], runlog.to_bytes(step.log), report_file(step.report))
            if step.log
            else None,
            step.lookalikes,
        )


def _verdicts(report: Report) -> object:
    return (
        report.outcome.claimed,
        report.outcome.recomputed,
        {r.rule: (r.verdict, r.gravest) for r in report.results if r.verdict != "not-applicable"},
    )


class Planner:
    """Decides what to seal for each run. It writes nothing, so a dry run uses it too."""

    def __init__(
        self,
        files: layout.Files,
        ledger: Ledger,
        secret: Secret,
        edits: Sequence[Edit] = (),
        named: Collection[str] = (),
    ) -> None:
        """`named` has the runs that the user named. A recheck may replace only those with unchecked runs."""
        self._named = named
        self._files, self._ledger, self._secret = files, ledger, secret
        self._privacy = Privacy((files, ledger, secret))
        self.new_edits = [
            e
            for e in edits
            if e.run in ledger.runs and all(e.reason != old.reason for old in ledger.runs[e.run].edits)
        ]

    def refuse_secret_statements(self, waivers: Iterable[Waiver]) -> None:
        """Raises if a new waiver or edit holds an erased phrase or a credential."""
        stated = [
            (f"the waiver of {w.rule} for {w.run}", f"{w.reason}\n{w.granted_by or ''}") for w in waivers
        ]
        for what, words in (*stated, *((f"the edit of {e.run}", e.reason) for e in self.new_edits)):
            if self._privacy.is_secret(words):
                raise AccordError(f"{what} holds an erased phrase or a credential; reword it in the settings")

    def _step_for_sealed(
        self,
        run: Shareable,
        latest: Opened,
        texts: dict[str, Salted],
        read: Run,
        recheck: bool,
        only_named: bool,
    ) -> SealStep:
        """Returns the step for a run that is sealed already: a recheck, a disclosure or no change."""
        withheld = {name: text["withheld"] for name, text in latest.sealed.items() if "withheld" in text}
        erased = latest.history.erased
        if exposed := [
            name
            for name in sorted(run.requested)
            if latest.sealed.get(name, {}).get("sha256") in latest.texts
        ]:
            raise AccordError(
                f"{run.id}/{exposed[0]} is public already; remove it with accord-archive redact"
            )
        freed = [
            text
            for name, text in texts.items()
            if withheld.get(name) in ("draft", "requested", "home")
            and name not in run.private
            and (name in run.disclosed or not only_named)
            and text.digest == latest.sealed[name]["sha256"]
            and text.digest not in latest.texts
            and text.digest not in erased
        ]
        kept_out = self._privacy.kept_out(read, run.disclosed) if freed else {}
        freed = [text for text in freed if text.id not in kept_out]
        public = {
            text.id
            for text in (*freed, *latest.texts.values())
            if text.digest == latest.sealed.get(text.id, {}).get("sha256")
        }
        freed += [
            texts[salt]
            for salt, covered in covered_by_salts(read).items()
            if withheld.get(salt) == "salt"
            and salt in texts
            and salt not in public
            and covered <= public
            and texts[salt].digest not in erased
        ]
        if recheck and _verdicts(report := merge_reports(latest.report, run.report)) != _verdicts(
            latest.report
        ):
            return _rechecked(latest, report)
        return SealStep(run.id, "disclosed" if freed else "unchanged", latest.report, public=freed)

    def step(self, run: Shareable, *, recheck: bool = False, only_named: bool = False) -> SealStep:
        """Returns what sealing the run would do. With `only_named`, only texts asked for are disclosed."""
        step = self._step(run, recheck, only_named)
        if step.action != "rechecked":
            step.lookalikes = self._privacy.lookalikes({t.id: t.text for t in step.public})
        return step

    def _step(self, run: Shareable, recheck: bool, only_named: bool) -> SealStep:
        history = self._ledger.runs.get(run.id)
        if history is None:
            private = self._privacy.withheld(run)
            return self._record(run, "new", seal_texts(run.records, private, self._secret), private)
        latest, read = Opened(self._files, history.latest, history), run.run()
        reread = _has_same_source(run, read, latest, self._secret)
        if reread and recheck and run.id not in self._named and is_guessed(latest.run):
            return SealStep(run.id, "guessed", latest.report)
        # A recheck seals today's reading, unless that leaves the run unchecked and the user did not name it.
        reread &= not recheck or (read.is_unchecked and run.id not in self._named)
        # Looking for erased phrases is slow, so a run that is sealed already is spared it.
        texts = seal_texts(run.records, run.private, self._secret)
        # A decision was made under the rules of its day, so only --recheck seals a new charter.
        is_same = same_run(run.records if recheck else with_settings_of(latest.log, run.records), latest.log)
        if is_same or reread:
            return self._step_for_sealed(run, latest, texts, read, recheck and is_same, only_named)
        earlier = (read_log(self._files, entry.index) for entry in history.records[:-1])
        explained = any(edit.run == run.id for edit in self.new_edits)
        if not explained and (
            is_later(latest.log, run.records) or any(same_run(run.records, log) for log in earlier)
        ):
            return SealStep(run.id, "older", latest.report)
        private = self._privacy.withheld(run, read)
        mark_withheld(run.records, private)
        return self._record(run, "changed", texts, private)

    def _record(
        self, run: Shareable, action: Action, texts: dict[str, Salted], private: dict[str, WhyHidden]
    ) -> SealStep:
        erased = {name: texts[name].text for name, why in private.items() if why == "erased"}
        mark_erased(run.records, self._privacy.erased_by(erased))
        public = [text for name, text in texts.items() if name not in private]
        return SealStep(run.id, action, run.report, run.records, public, private)

    def look_ahead(self, batch: Batch) -> None:
        """Notes what the batch withholds on request, so that no step depends on those before it."""
        if any(run not in self._ledger.runs for run in batch.sources):
            # An older copy is not sealed, so none of its texts is an edit of a withheld one.
            runs = [
                run
                for run in batch.withholding(self._privacy)
                if run in batch.with_a_named_text or self.step(batch.run(run)).action != "older"
            ]
            self._privacy.expect(map(batch.run, runs))

    def ready(self, packed: bytes, *, recheck: bool) -> Ready:
        return Ready.of(self.step(unpacked(packed), recheck=recheck))

    def rechecks(self, runs: Sequence[str]) -> Iterator[SealStep]:
        """Yields the steps that recheck these runs from their sealed records, without their sources."""
        for history in (self._ledger.runs[run] for run in runs):
            latest = Opened(self._files, history.latest, history)
            if is_guessed(latest.run):
                is_named = latest.entry.run in self._named
                yield (
                    _as_unchecked(latest)
                    if is_named
                    else SealStep(latest.entry.run, "guessed", latest.report)
                )
            elif _verdicts(report := merge_reports(latest.report, audit(latest.run))) != _verdicts(
                latest.report
            ):
                yield _rechecked(latest, report)


def _stated_facts(run: Run) -> list[object]:
    """Returns what a reading says, without what the checker or the passage of time adds to it."""
    facts: list[object] = [[(actor.id, actor.role) for actor in run.header.actors], run.protocol]
    for event in (each for each in run.events if not isinstance(each, Document | Unread)):
        own = event.model_copy(deep=True, update={"id": "", "basis": None, "source": None, "cite": None})
        for slot in event_slots(own):
            slot.holder[slot.key] = ""
        facts.append((own, [each.line for each in event.cite or ()]))
    return facts


def _has_same_source(run: Shareable, new: Run, latest: Opened, secret: Secret) -> bool:
    """True if the source and its reading are unchanged, so any difference comes from a new release.

    Such a difference is sealed only by --recheck.
    """
    if not (run.from_documents or run.from_chat):
        return False
    old = latest.run
    if run.from_chat:
        is_public = all(text["sha256"] in latest.texts for text in latest.sealed.values())
        return is_public and old.header.records == new.header.records and same_log(old, new)
    if links_in(vars(old.header)) != links_in(vars(new.header)) or (
        old.is_unchecked and not new.is_unchecked
    ):
        return False
    if new.header.has_given_reading and not (
        old.header.has_given_reading
        and old.header.reading
        and old.header.reading.checker != REVISION
        and _stated_facts(old) == _stated_facts(new)
    ):
        return False
    return same_documents(old, new, unhide=hidden_text_matcher(secret, run.id))


def _public_in(log: Sequence[LogLine], latest: Opened) -> list[Salted]:
    sealed = {slot.value.get("id"): slot.value for slot in runlog.slots(log)}.values()
    return [
        latest.texts[text["sha256"]]
        for text in sealed
        if "withheld" not in text and text["sha256"] in latest.texts
    ]


def _rechecked(latest: Opened, report: Report) -> SealStep:
    return SealStep(latest.entry.run, "rechecked", report, latest.log, _public_in(latest.log, latest))


def _as_unchecked(latest: Opened) -> SealStep:
    log = without_facts(latest.log)
    report = audit(runlog.from_records(without_facts(latest.records), latest.entry.run))
    return SealStep(
        latest.entry.run, "changed", merge_reports(latest.report, report), log, _public_in(log, latest)
    )


def apply(store: Store, step: Ready) -> int | None:
    """Appends the step's entry and returns its index, or None if the step adds nothing."""
    index, history = store.ledger.size, store.ledger.runs.get(step.run)
    if step.action == "disclosed":
        store.append(Disclosure(run=step.run, texts=step.disclosed), texts=step.texts)
    elif step.record:
        protocol, log, report = step.record
        entry = Record(
            run=step.run,
            protocol=protocol,
            texts=digest(step.texts),
            supersedes=history.latest.index if history else None,
            recheck=step.action == "rechecked",
        )
        store.append(entry, {layout.log_path(index): log, layout.report_path(index): report}, step.texts)
    return index if store.ledger.size > index else None


def seal_edits(store: Store, edits: Sequence[Edit]) -> None:
    """Seals the reason given for each edit, as an entry that names the run's latest record."""
    for edit in edits:
        store.append(
            SealedEdit(run=edit.run, reason=edit.reason, record=store.ledger.runs[edit.run].latest.index)
        )


def new_waivers(ledger: Ledger, waivers: Sequence[Waiver], coming: Collection[str] = ()) -> Iterator[Waiver]:
    """Yields the unsealed waivers of sealed or `coming` runs. Of two for one rule, the later counts."""
    for waiver in {(each.run, each.rule): each for each in waivers}.values():
        history = ledger.runs.get(waiver.run)
        sealed = history.current_waivers.get(waiver.rule) if history else None
        is_sealed = sealed and all(vars(sealed)[name] == value for name, value in vars(waiver).items())
        if (history or waiver.run in coming) and not is_sealed:
            yield waiver


def seal_waivers(store: Store, waivers: Sequence[Waiver]) -> None:
    for waiver in new_waivers(store.ledger, waivers):
        store.append(SealedWaiver(**vars(waiver)))


def withdraw_waivers(store: Store, kept: Sequence[Waiver]) -> list[Withdrawal]:
    wanted = {(waiver.run, waiver.rule) for waiver in kept}
    sealed = ((run, rule) for run, history in store.ledger.runs.items() for rule in history.current_waivers)
    ended = [Withdrawal(run=run, rule=rule) for run, rule in sealed if (run, rule) not in wanted]
    for entry in ended:
        store.append(entry)
    return ended
