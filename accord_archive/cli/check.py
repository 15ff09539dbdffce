"""The `check` command."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from accord_archive import reports
from accord_archive.cli import console
from accord_archive.cli.options import (
    FILE,
    allow_empty_option,
    comma_separated,
    output_option,
    report_input_problems,
    with_request,
)
from accord_archive.pipeline.checking import check, check_rule_names
from accord_archive.pipeline.finding.runs import ReadRequest
from accord_archive.reports import as_text
from accord_archive.reports.checked import FAILED
from accord_archive.rules.policy import invariants_named


@click.command("check", short_help="Check runs against their protocol.")
@click.option(
    "--format", "format_name", type=click.Choice(reports.FORMATS), default="text", show_default=True
)
@click.option(
    "--fail-on",
    type=click.Choice(["error", "warning", "never"]),
    help="The mildest breach that fails.  [default: error]",
)
@click.option("--require", multiple=True, metavar="INVARIANT,...", help="Fail if one of these is unproven.")
@click.option("--require-outcome", is_flag=True, help="Fail a run that did not really end in agreement.")
@click.option("--allow-unconfirmed", is_flag=True, help="Pass a run that its evidence cannot confirm.")
@click.option("--select", multiple=True, metavar="RULE,...", help="Only these rules or families.")
@click.option("--ignore", multiple=True, metavar="RULE,...", help="Not these rules or families.")
@click.option(
    "--since-ref", metavar="GIT-REF", help="Take the policy from that commit, and guard its concluded runs."
)
@click.option("--summary", type=FILE, help="Also append a Markdown summary to this file.")
@click.option("-v", "--verbose", is_flag=True, help="Show every rule of every run, and every note.")
@output_option
@allow_empty_option
@with_request
def check_command(
    request: ReadRequest,
    format_name: str,
    fail_on: str | None,
    require: Sequence[str],
    require_outcome: bool,
    allow_unconfirmed: bool,
    select: Sequence[str],
    ignore: Sequence[str],
    since_ref: str | None,
    summary: Path | None,
    verbose: bool,
    output: Path | None,
    allow_empty: bool,
) -> None:
    """Check the runs in each PATH against their protocol. Needs no key and changes nothing.

    A PATH is a file, a folder, an archive, a site or its URL, or - for standard input. Without one, the
    settings' sources are read.

    The exit status is 1 for a breach, 2 for unreadable input, and otherwise 3 if a run is unconfirmed.

    \b
    Examples:
      accord-archive check accordagents.sqlite3
      accord-archive check decisions/ --require quorum,valid-ballots
      accord-archive check --since-ref origin/main --format github
    """
    lists = {
        "require": comma_separated(require),
        "select": comma_separated(select),
        "ignore": comma_separated(ignore),
    }
    invariants_named(lists["require"] or (), "--require")
    for name in ("select", "ignore"):
        check_rule_names(lists[name] or (), f"--{name}", families=True)
    flags = {
        "fail_on": fail_on,
        "require_outcome": require_outcome or None,
        "allow_unconfirmed": allow_unconfirmed or None,
        **lists,
    }
    request = replace(request, overviews="first" if format_name == "text" else "none")
    if since_ref:
        from accord_archive.pipeline.gate.since_ref import check_since

        is_given = click.get_current_context().params["signers"] is not None
        signers = request.project.settings.signers if is_given else None
        named = [
            each.partition("=")[0].replace("-", "_") for each in click.get_current_context().params["limit"]
        ]
        limits = {name: getattr(request.project.limits, name) for name in named}
        checked = check_since(request, since_ref, flags | {"signers": signers}, limits)
    else:
        checked = check(replace(request, project=request.project.changed(**flags)))
    if format_name != "text":
        console.emit(reports.render(checked, format_name), output)
    elif checked.audits or checked.remarks or allow_empty:
        console.emit(as_text.render(checked, console.paint, quiet=console.quiet(), verbose=verbose), output)
    if summary:
        with summary.open("a", encoding="utf-8") as page:
            page.write(reports.render(checked, "markdown"))
    report_input_problems(
        request,
        checked.errors,
        checked.notes,
        empty=not (checked.audits or allow_empty or checked.exit_status == FAILED),
    )
    raise click.exceptions.Exit(checked.exit_status)
