"""The `convert` command, and the privacy options that it shares with `seal`."""

from collections.abc import Sequence
from pathlib import Path

import click

from accord_archive.cli import console
from accord_archive.cli.options import (
    FOLDER,
    allow_empty_option,
    report_input_problems,
    together,
    with_request,
)
from accord_archive.model.errors import AccordError
from accord_archive.pipeline.finding.own_archive import privacy_of
from accord_archive.pipeline.finding.runs import ReadRequest
from accord_archive.pipeline.sealing.batch import Batch, as_run_log
from accord_archive.pipeline.sealing.successor import leave_out_doubtful_runs
from accord_archive.privacy import Wishes
from accord_archive.system.saving import save_file
from accord_archive.text.display import counted
from accord_archive.text.slugs import slug

privacy_options = together(
    click.option(
        "--publish-drafts", is_flag=True, help="Publish blind drafts, once their run has a resolution."
    ),
    click.option("--withhold", multiple=True, metavar="TEXT-ID", help="Keep this text out. May be repeated."),
)


@click.command("convert", short_help="Write runs as run logs.")
@click.option("--out", type=FOLDER, default="build/runs", show_default=True, help="The folder to write to.")
@privacy_options
@allow_empty_option
@with_request
def convert_command(
    request: ReadRequest, out: Path, publish_drafts: bool, withhold: Sequence[str], allow_empty: bool
) -> None:
    """Write each run in PATH as a run log, to share or to seal elsewhere.

    It withholds what `seal` would, and what the archive has erased. A breach in a withheld text is carried
    along; a pass that rested on one becomes unproven.

    \b
    Example:
      accord-archive convert accordagents.sqlite3 --out decisions/
    """
    project = request.project
    drafts = publish_drafts or project.settings.publish_drafts
    privacy = privacy_of(project)
    with Batch(request, Wishes(drafts, withhold)) as batch:
        if unknown := privacy.cannot_judge(batch.sources):
            console.warn(
                f"warning: {unknown[0]} is not sealed, so only the archive's key could tell "
                "whether it holds a phrase that was erased"
            )
        report_input_problems(request, batch.errors, batch.notes, empty=not (batch.sources or allow_empty))
        leave_out_doubtful_runs(batch, request, project.path(project.settings.archive))
        console.warn_of(batch.warnings)
        targets = {run_id: out / f"{slug(run_id)}.jsonl" for run_id in batch.sources}
        for run_id, target in targets.items():
            if target.exists() and target.resolve() == Path(batch.sources[run_id]).resolve():
                raise AccordError("converting it would overwrite it; choose another --out", target)
        privacy.expect(map(batch.run, batch.withholding(privacy)))
        for run in batch:
            private = privacy.withheld(run)
            save_file(targets[run.id], as_run_log(run, private))
            console.say(
                f"{targets[run.id]}" + (f"  ({counted(len(private), 'text')} withheld)" if private else "")
            )
