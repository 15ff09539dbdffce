"""The `list` command."""

import json
from collections.abc import Sequence
from datetime import UTC, date, datetime
from pathlib import Path
from typing import get_args

import click

from accord_archive.cli import console
from accord_archive.cli.options import (
    allow_empty_option,
    output_option,
    report_input_problems,
    text_or_json_option,
    with_request,
)
from accord_archive.overview.links import Standing
from accord_archive.pipeline.finding.runs import ReadRequest
from accord_archive.pipeline.listing import Listed, Wanted, listing
from accord_archive.reports.summary import outcome_of
from accord_archive.text.display import one_line


def _as_text(runs: Sequence[Listed], wanted: Wanted, today: date) -> str:
    rows = [
        (one_line(audit.id), own.date[:10] or "-", one_line(audit.title, 60), outcome_of(audit), own.standing)
        for audit, own in runs
    ]
    lines = []
    for row, (_, own) in zip(console.columns(rows).split("\n"), runs, strict=False):
        dissent = (f"{e.ref}: {e.words or e.act}" for e in own.dissent if e.stands and wanted.open_dissent)
        due = (f"due {each.due}: {each.words}" for each in own.due(today) if wanted.due_by)
        lines += [row, *(f"  {one_line(' '.join(each.split()), 200)}" for each in (*dissent, *due))]
    return "".join(f"{line}\n" for line in lines)


@click.command("list", short_help="List the runs found, and how they stand.")
@click.option(
    "--standing",
    "standings",
    multiple=True,
    type=click.Choice([name.replace(" ", "-") for name in get_args(Standing)]),
    help="Only runs with this standing. May be repeated.",
)
@click.option("--open-dissent", is_flag=True, help="Only runs with an objection that still stands.")
@click.option("--due", is_flag=True, help="Only runs in force whose date for a revisit has come.")
@text_or_json_option
@output_option
@allow_empty_option
@with_request
def list_command(
    request: ReadRequest,
    standings: Sequence[str],
    open_dissent: bool,
    due: bool,
    format_name: str,
    output: Path | None,
    allow_empty: bool,
) -> None:
    """List the runs in each PATH, with id, date, title, outcome and standing.

    A PATH may also be an archive, a site or its URL.

    \b
    Examples:
      accord-archive list accordagents.sqlite3 --from 2026-09-01
      accord-archive list archive --standing in-force --open-dissent
    """
    today = datetime.now(UTC).date()
    wanted = Wanted(
        frozenset(name.replace("-", " ") for name in standings), open_dissent, today if due else None
    )
    runs, checked = listing(request, wanted)
    if format_name == "json":
        console.emit(
            json.dumps({"format": 1, "runs": [each.as_data(today) for each in runs]}, indent=2) + "\n", output
        )
    else:
        console.emit(_as_text(runs, wanted, today), output)
    found = checked.audits if wanted != Wanted() else runs
    report_input_problems(request, checked.errors, checked.notes, empty=not (found or allow_empty))
