"""The `rules` and `explain` commands."""

import json

import click
from click.shell_completion import CompletionItem

from accord_archive.cli import console
from accord_archive.cli.options import text_or_json_option
from accord_archive.pipeline.checking import check_rule_names
from accord_archive.protocols import catalogue, not_checked
from accord_archive.reports.checked import POLICY_RULES
from accord_archive.rules.evidence import lacking


@click.command("rules", short_help="List every rule.")
@text_or_json_option
def rules_command(format_name: str) -> None:
    """List every rule, with its severity and its invariant.

    \b
    Example:
      accord-archive rules | grep council/
    """
    rules = catalogue().values()
    if format_name == "json":
        listed = [
            {"id": r.id, "invariant": r.invariant, "severity": r.severity, "revision": r.revision}
            | {name.lower(): text for name, text in r.guide.items()}
            for r in rules
        ]
        console.emit(
            json.dumps({"format": 1, "rules": listed, "not_checked": not_checked()}, indent=2) + "\n"
        )
        return
    console.emit(console.columns([(rule.id, rule.severity, rule.invariant, rule.summary) for rule in rules]))
    console.emit(
        "\nNot checked, since it takes judgement:\n" + "".join(f"  {text}\n" for text in not_checked())
    )


def complete_rule(context: click.Context, parameter: click.Parameter, start: str) -> list[CompletionItem]:
    return [
        CompletionItem(rule.id, help=rule.summary)
        for rule in catalogue().values()
        if rule.id.startswith(start)
    ]


@click.command("explain", short_help="Explain one rule.")
@click.argument("rule_id", metavar="RULE", shell_complete=complete_rule)
def explain_command(rule_id: str) -> None:
    """Show a rule with its reason, an example of a breach, and the fix.

    \b
    Example:
      accord-archive explain accord/current-signatures
    """
    if rule_id in POLICY_RULES:
        console.emit(f"{console.paint(rule_id, 'strong')} (part of the gate)\n\n{POLICY_RULES[rule_id]}\n")
        return
    check_rule_names([rule_id], None)
    rule = catalogue()[rule_id]
    console.emit(f"{console.paint(rule.id, 'strong')} ({rule.severity}; {rule.invariant.label.lower()})\n")
    sections = rule.guide | ({"Unproven when": lacking(rule.needs[0])} if rule.needs else {})
    for name, text in sections.items():
        console.emit("\n" + click.wrap_text(text if name == "Summary" else f"{name}: {text}", 88) + "\n")
