"""Pure functions from a run to its results."""

from functools import cache
from importlib import import_module
from types import ModuleType

from accord_archive.model.run import Run
from accord_archive.rules.results import REPORT_FORMAT, Report
from accord_archive.rules.rule import REGISTRY, Rule

FAMILIES = ("accord", "request", "council", "decide", "counsel", "log")

NOT_CHECKED = (
    "Whether the decision, or any argument for it, is a good one.",
    "Whether a draft was paraphrased in chat, and whether version 1 is fair to every draft.",
    "Whether a decision should have been left to the user.",
    "Whether a council's facilitator flattened the debate.",
    "Whether a counsel's finding really lies below the proposal's altitude.",
)


@cache
def _family(name: str) -> tuple[ModuleType, list[Rule]]:
    """A family's module, which has `view(run)` and, for a protocol, `outcome(view)`."""
    module = import_module(f"{__name__}.{name}")
    return module, [rule for _, rule in sorted(REGISTRY.items()) if rule.family == name]


def catalogue() -> dict[str, Rule]:
    return {rule.id: rule for name in FAMILIES for rule in _family(name)[1]}


def find_rule(rule_id: str) -> Rule | None:
    """A rule by its id, loading its family alone."""
    family = rule_id.partition("/")[0]
    if family in FAMILIES:
        _family(family)
    return REGISTRY.get(rule_id)


def audit(run: Run) -> Report:
    """Apply every rule of the run's protocol."""
    families = ("accord", "request", "log") if run.protocol == "accord" else (run.protocol, "log")
    views = {name: _family(name)[0].view(run) for name in families}
    results = tuple(rule.apply(run, views[name]) for name in families for rule in _family(name)[1])
    return Report(run.id, _family(run.protocol)[0].outcome(views[run.protocol]), results, REPORT_FORMAT)
