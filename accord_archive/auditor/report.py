"""Puts the report together."""

from collections.abc import Iterator, Sequence

from accord_archive.archive import layout
from accord_archive.archive.ledger import Ledger
from accord_archive.archive.statement import Predicate
from accord_archive.archive.verification import Verification
from accord_archive.auditor import entries
from accord_archive.auditor.assurances import assurances
from accord_archive.auditor.document import Document, Quoted, Section, Sentence
from accord_archive.auditor.runs import AuditedRun, audited_runs
from accord_archive.model.base import timestamp
from accord_archive.model.display import counted
from accord_archive.signatures.summary import by_standing

_TITLE = "Audit of a decision archive"


def _run_row(run: AuditedRun) -> tuple[object, ...]:
    outcome, verdicts = run.report.outcome, run.report.invariants()
    return (
        run.id,
        run.title,
        f"claims {outcome.claimed}, recomputed {outcome.recomputed}"
        if outcome.claimed != outcome.recomputed
        else outcome.claimed,
        len(run.report.breaches),
        ", ".join(invariant for invariant, verdict in verdicts.items() if verdict == "unproven") or "none",
        ". ".join(by_standing(run.steps)) or "Nothing is signed",
        timestamp(run.existed_by) if run.existed_by else "not shown",
    )


def _breach_rows(run: AuditedRun) -> Iterator[tuple[object, ...]]:
    waivers, latest = run.history.current_waivers, run.history.latest.index
    seen = set[tuple[str, str]]()
    for index, report in ((latest, run.report), *reversed(run.earlier)):
        found = [(result.rule, finding) for result in report.breaches for finding in result.findings]
        for rule, finding in (each for each in found if (each[0], each[1].message) not in seen):
            waiver = waivers.get(rule)
            waived = (
                f"Waived by entry {waiver.index}" + f", until {waiver.until}" * bool(waiver.until)
                if waiver
                else "Stands"
            )
            standing = waived if index == latest else "Only in a superseded record"
            yield (
                run.id,
                rule,
                finding.severity,
                finding.message,
                f"{layout.log_path(index)}:{finding.line}",
                standing,
            )
        seen |= {(rule, finding.message) for rule, finding in found}


def _entry_sections(ledger: Ledger, since: int | None) -> Iterator[Section]:
    everything = list(ledger.entries.values())
    chosen: dict[str, Sequence[Predicate]] = {
        "Waivers": [e for e in everything if e.kind in ("waiver", "withdrawal")],
        "Erasures and disclosures": [e for e in everything if e.kind in ("erasure", "embargo", "disclosure")],
        "Edits, and records sealed anew": [
            e for e in everything if e.kind == "edit" or getattr(e, "supersedes", None) is not None
        ],
        "Key changes": [e for e in everything if e.kind in ("rotation", "revocation")],
    }
    yield from (
        Section(title, [], entries.COLUMNS, [*map(entries.row_of, own)]) for title, own in chosen.items()
    )
    yield Section(
        "Since your last visit",
        columns=entries.COLUMNS,
        rows=[entries.row_of(each) for each in everything if since is not None and each.index >= since],
        if_empty="No earlier checkpoint was given." if since is None else "Nothing was added.",
    )


def report_on(
    result: Verification, files: layout.Files, *, is_verified: bool, is_trusted: bool, doubts: Sequence[str]
) -> Document:
    ledger = result.ledger
    faults: list[Sentence] = [
        [Quoted(str(each))] for each in (*result.problems, *result.newer, *result.unvouched)
    ]
    if ledger is None or result.problems or result.newer:
        lead = "Not verified. Nothing in this archive should be relied on."
        return Document(_TITLE, [lead], [Section("What failed", faults)])
    runs = list(audited_runs(files, ledger, result))
    assured = list(assurances(result, ledger, runs, is_trusted))
    faults += [] if is_trusted else [["You trust none of the archive's keys."]]
    breached = sum(bool(run.report.breaches) for run in runs)
    root = result.checkpoint.root.hex() if result.checkpoint else ""
    verdict = "Verified" if is_verified else "Intact, but not verified"
    summary = (
        f", of {counted(result.size, 'entry', 'entries')}. Runs with a breach: {breached:,} of {len(runs):,}."
    )
    whose = "your own" if result.by_signers else "the publisher's"
    return Document(
        _TITLE,
        [f"{verdict}: ", Quoted(ledger.origin), summary],
        [
            *[Section("What failed", faults)] * bool(faults),
            Section(
                "What was established",
                [
                    *(words for holds, words in assured if holds),
                    ["The checkpoint's root is ", Quoted(root), "."],
                ],
            ),
            Section(
                "What was not established",
                [
                    *(words for holds, words in assured if not holds),
                    *([Quoted(note)] for note in result.notes),
                ],
            ),
            *[Section("Warnings", [[Quoted(doubt)] for doubt in doubts])] * bool(doubts),
            Section(
                "Runs",
                columns=(
                    "Run",
                    "Title",
                    "Outcome",
                    "Rules broken",
                    "Unproven",
                    f"Signatures, by {whose} list",
                    "Existed by",
                ),
                rows=[*map(_run_row, runs)],
            ),
            Section(
                "Breaches",
                columns=("Run", "Rule", "Severity", "Finding", "Where", "Standing"),
                rows=[row for run in runs for row in _breach_rows(run)],
            ),
            *_entry_sections(ledger, result.since),
        ],
    )
