"""The `discover` command."""

import json
import shlex

import click

from accord_archive.cli import console
from accord_archive.cli.options import text_or_json_option, with_project
from accord_archive.model.run import Run
from accord_archive.pipeline.finding.runs import ReadRequest, RunFinder
from accord_archive.settings import ProjectSettings
from accord_archive.sources.places import usual_places
from accord_archive.system.parallel import cores
from accord_archive.text.display import one_line


def _listed(run: Run) -> dict[str, str | None]:
    command = shlex.join(["accord-archive", "check", run.source, "--run", run.id])
    return {
        "id": run.id,
        "protocol": run.protocol,
        "date": f"{run.date:%Y-%m-%d}" if run.date else None,
        "title": run.title,
        "source": run.source,
        "command": command,
    }


@click.command("discover", short_help="Find the runs on this computer.")
@text_or_json_option
@with_project
def discover_command(project: ProjectSettings, format_name: str) -> None:
    """List the runs in the usual places of Claude Code, Codex, OpenCode, AccordAgents and AgentCouncil.

    It only reads.

    \b
    Example:
      accord-archive discover
    """
    found = []
    for program, paths in usual_places().items():
        reading = RunFinder(
            ReadRequest(project, paths, workers=cores(), progress=console.progress, refuse_clashes=False),
            _listed,
        )
        runs = list(reading) if paths else []
        found += [{"program": program, **run} for run in runs]
        for error in reading.errors:
            console.note(error)
        if format_name == "text":
            console.say(
                f"{program}: "
                + (
                    f"{len(runs) or 'none'} in {', '.join(map(str, paths))}"
                    if paths
                    else "not on this computer"
                ),
                "strong",
            )
            for run in runs:
                console.say(f"  {run['date'] or '':10}  {run['protocol']:8} {one_line(run['title'], 70)}")
                console.say(f"    {run['command']}", "faint")
    if format_name == "json":
        console.emit(json.dumps({"format": 1, "runs": found}, indent=2) + "\n")
