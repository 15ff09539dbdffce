"""The auditor's report. This module gathers its facts, and `templates/audit.html` has its words."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any, Literal

from markupsafe import Markup

from accord_archive.archive import layout
from accord_archive.archive.ledger import History, Ledger
from accord_archive.archive.record import Opened
from accord_archive.archive.revised import as_of_today
from accord_archive.archive.statement import SealedWaiver
from accord_archive.archive.verification import Verification
from accord_archive.archive.witnessed import first_sightings
from accord_archive.model.base import timestamp
from accord_archive.model.run import grouped
from accord_archive.overview.words import STATUS_MEANS, outcome_in_words, question_of
from accord_archive.protocols import find_rule, status_of
from accord_archive.publish.rendering import render
from accord_archive.rules.results import Finding, Invariant, Report, Verdict
from accord_archive.rules.status import Status
from accord_archive.signatures.summary import SignatureSummary, by_standing, told_steps
from accord_archive.text.display import code_span, names, one_line

# Text of only these characters needs no escaping in any dialect of Markdown.
_INERT = re.compile(r"(?:[^\W_]|[ ,;'/?-]|[.:](?= |$)|(?<=\d)[.:](?=\d))*")
_LOGIN = re.compile(r"(?<=://)[^/]*@")

Answer = Verdict | Literal["warning"]


@dataclass(frozen=True)
class Visit:
    """What the auditor asked to verify, and the result."""

    target: str
    is_verified: bool
    is_trusted: bool
    doubts: Sequence[str]
    options: Collection[str]
    """The names of the options that were given, so that no next step asks for one of them again."""


@dataclass(frozen=True)
class _Found:
    run: str
    rule: str
    question: str
    finding: Finding
    path: str
    is_superseded: bool
    waiver: SealedWaiver | None


@dataclass(frozen=True)
class _AuditedRun:
    id: str
    title: str
    status: Status
    outcome: str
    answers: dict[str, Answer]
    """The answer to each question that is asked of its protocol."""
    findings: list[_Found]
    steps: list[SignatureSummary]
    """The run's signatures, judged by the auditor's list of signers, or else by the sealed one."""
    kept_commitments: bool
    """True if, by the auditor's list of signers, every member committed before any revealed."""
    hidden_texts: int
    existed_by: datetime | None
    """The time by which a quorum of the auditor's witnesses had seen the record."""


def _answers(report: Report, status: Status) -> dict[Invariant, Answer]:
    """Answers each check's question. Only an error breaks a rule, and no unconfirmed result is a "yes"."""
    errors = replace(report, results=tuple(each for each in report.breaches if each.gravest == "error"))
    by_errors = errors.invariants()
    answers: dict[Invariant, Answer] = {
        invariant: "warning" if verdict == "violated" != by_errors[invariant] else verdict
        for invariant, verdict in report.invariants().items()
    }
    if status.name == "unconfirmed" and answers[Invariant.HONESTY] == "holds":
        answers[Invariant.HONESTY] = "unproven"
    return answers


def _findings(files: layout.Files, history: History, protocol: str, today: Report) -> Iterator[_Found]:
    """Yields the findings of the run's latest record, and then those that only earlier records have."""
    seen = set[tuple[str, str]]()
    for entry in reversed(history.records):
        is_superseded, path = entry.index != history.latest.index, layout.log_path(entry.index)
        report = Opened(files, entry, history).report if is_superseded else today
        found = [(result, finding) for result in report.breaches for finding in result.findings]
        for result, finding in found:
            if (result.rule, finding.message) not in seen:
                waiver = history.current_waivers.get(result.rule)
                question = question_of(protocol, result.invariant)
                yield _Found(entry.run, result.rule, question, finding, path, is_superseded, waiver)
        seen |= {(result.rule, finding.message) for result, finding in found}


def _runs(files: layout.Files, ledger: Ledger, result: Verification) -> Iterator[_AuditedRun]:
    sightings = first_sightings(ledger.cosigned, (history.latest.index for history in ledger.runs.values()))
    for name, history in ledger.runs.items():
        record = Opened(files, history.latest, history)
        report = as_of_today(record)[0]
        status, protocol = status_of(record.run, report), record.run.protocol
        steps = result.by_signers.steps[name] if result.by_signers else told_steps(record.run)
        yield _AuditedRun(
            name,
            record.run.title,
            status,
            "not checked" if record.run.is_unchecked else outcome_in_words(protocol, report.outcome),
            {question_of(protocol, each): answer for each, answer in _answers(report, status).items()},
            list(_findings(files, history, protocol, report)),
            steps,
            result.by_signers is not None
            and any(each.rule == "log/commitments-kept" for each in report.having("holds"))
            and all(s.standing == "own-key" and not s.is_hidden for s in steps if s.standing != "recorded"),
            sum(text["sha256"] not in record.texts for text in record.sealed.values()),
            result.by_policy.existed_by(sightings[history.latest.index]) if result.by_policy else None,
        )


def _contents(files: layout.Files, ledger: Ledger, result: Verification) -> dict[str, Any]:
    runs = list(_runs(files, ledger, result))
    steps = [step for run in runs for step in run.steps]
    answers = grouped(pair for run in runs for pair in run.answers.items())
    return {
        "runs": runs,
        "titles": {run.id: run.title for run in runs},
        "statuses": Counter(each.status for each in result.standings),
        "answers": {question: Counter(given) for question, given in answers.items()},
        "findings": [each for run in runs for each in run.findings],
        "steps": steps,
        "signers": Counter((step.actor, step.key) for step in steps if step.standing == "own-key"),
        "not_recomputed": Counter((each.rule, each.reason) for each in result.not_recomputed),
        "named_witnesses": list(dict.fromkeys(key.name for each in ledger.cosigned for key in each.times)),
    }


def _in_html(value: object) -> Markup:
    return value if isinstance(value, Markup) else Markup("<bdi>{}</bdi>").format(one_line(value))


def _in_markdown(value: object) -> Markup:
    if isinstance(value, Markup):
        return value
    line = one_line(value)
    return Markup(line if _INERT.fullmatch(line) else code_span(line))


def report_on(visit: Visit, result: Verification, files: layout.Files, *, as_markdown: bool) -> str:
    """Renders the report. It repeats nothing that an archive says unless that archive is intact."""
    ledger = None if result.problems or result.newer else result.ledger
    return render(
        "audit",
        "",
        form="markdown" if as_markdown else "html",
        text=_in_markdown if as_markdown else _in_html,
        visit=visit,
        target=_LOGIN.sub("", visit.target),
        now=datetime.now(UTC),
        version=version("accord-archive"),
        result=result,
        ledger=ledger,
        **(_contents(files, ledger, result) if ledger else {}),
        STATUS_MEANS=STATUS_MEANS,
        by_standing=by_standing,
        find_rule=find_rule,
        names=names,
        timestamp=timestamp,
    )
