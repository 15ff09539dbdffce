"""The registry. The rest of the program learns of protocols here, and nowhere else.

A protocol is a folder. Its `protocol.py` has `PROTOCOL`, and its `events.py`, if any, its own events.
"""

from dataclasses import replace
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from accord_archive.model.events import EVENT_TYPES, Event
from accord_archive.model.run import Run
from accord_archive.model.story import Story
from accord_archive.rules.protocol import Protocol
from accord_archive.rules.results import REPORT_FORMAT, Outcome, Remarks, Report
from accord_archive.rules.rule import REGISTRY, Rule
from accord_archive.rules.status import Status, find_status
from accord_archive.signatures.judging import lacks_signatures

NAMES = ("accord", "request", "council", "decide", "counsel", "board")

FAMILIES = (*NAMES, "log")
_LOG_RULE_MODULES = tuple(f"accord_archive.rules.{name}" for name in ("log", "signed", "slips"))


@cache
def protocol_named(name: str) -> Protocol[Any]:
    """Returns a protocol, importing it on first use so that a run pays only for its own."""
    protocol: Protocol[Any] = import_module(f"{__name__}.{name}.protocol").PROTOCOL
    return protocol


def protocol_of(run: Run) -> Protocol[Any]:
    return protocol_named(run.protocol)


@cache
def event_types() -> dict[str, type[Event]]:
    """Returns every event class by its `type` name. Any run may have any of them."""
    for module in filter(find_spec, (f"{__name__}.{name}.events" for name in NAMES)):
        import_module(module)
    return dict(sorted(EVENT_TYPES.items()))


def readable() -> list[str]:
    """Returns the names of the protocols whose documents can be read."""
    return sorted(name for name in NAMES if protocol_named(name).reading)


@cache
def _rules(family: str) -> list[Rule]:
    for module in _LOG_RULE_MODULES if family == "log" else [f"{__name__}.{family}.rules"]:
        import_module(module)
    return [rule for _, rule in sorted(REGISTRY.items()) if rule.family == family]


def catalogue() -> dict[str, Rule]:
    return {rule.id: rule for family in FAMILIES for rule in _rules(family)}


def rules_of(run: Run) -> list[Rule]:
    return [rule for family in (run.protocol, *protocol_of(run).includes, "log") for rule in _rules(family)]


def find_rule(rule_id: str) -> Rule | None:
    """Returns the rule with this id, if any, importing only its family."""
    family = rule_id.partition("/")[0]
    return next((rule for rule in _rules(family) if rule.id == rule_id), None) if family in FAMILIES else None


def not_checked() -> list[str]:
    own = (text for name in NAMES for text in protocol_named(name).not_checked)
    return ["Whether the decision, or any argument for it, is a good one.", *own]


def _report(run: Run, state: object) -> Report:
    protocol = protocol_of(run)
    included = {name: protocol_named(name).state(run) for name in protocol.includes}
    states = {run.protocol: state, **included, "log": run}
    results = tuple(rule.apply(run, own) for family, own in states.items() for rule in _rules(family))
    outcome = protocol.outcome(state)
    if run.is_unchecked:
        results = (*(rule.unchecked for rule in _rules(run.protocol)), *results[-len(_rules("log")) :])
        outcome = Outcome("unknown", "unknown", revision=outcome.revision)
    if outcome.recomputed in protocol.in_force and lacks_signatures(run):
        outcome = replace(outcome, recomputed="unknown")
    return Report(run.id, outcome, results, REPORT_FORMAT)


def audit(run: Run) -> Report:
    """Returns the report from applying every rule of the run's protocol."""
    return _report(run, protocol_of(run).state(run))


def audit_with_remarks(run: Run) -> tuple[Report, Remarks]:
    protocol = protocol_of(run)
    state = protocol.state(run)
    report = _report(run, state)
    if protocol.notes is None or run.is_unchecked:
        return report, Remarks([], None)
    return report, Remarks(list(protocol.notes(state)), protocol.why_no_agreement(state))


def status_of(run: Run, report: Report, shaped: Report | None = None) -> Status:
    """Returns the run's status. `shaped` is the report after the settings' select, ignore and severity."""
    return find_status(run, report, shaped or report, protocol_of(run).charter_terms)


def story_of(run: Run) -> Story:
    protocol = protocol_of(run)
    return protocol.story(protocol.state(run))
