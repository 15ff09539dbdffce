"""`redact` and `disclose`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from accord_archive.archive.statement import Erasure
from accord_archive.cli import console
from accord_archive.cli.options import (
    archive_of,
    archive_option,
    key_option,
    reason_option,
    report_reading,
    run_option,
    with_project,
    with_request,
)
from accord_archive.model.display import counted
from accord_archive.model.errors import AccordError
from accord_archive.pipeline.erasing import erasures, remains
from accord_archive.pipeline.reading import Request
from accord_archive.pipeline.sealing import Planner, Ready, apply
from accord_archive.pipeline.sharing import Batch, Privacy
from accord_archive.pipeline.signing import opened, signing_key
from accord_archive.settings import Project


@click.command("redact", short_help="Erase texts from the archive.")
@click.argument("texts", nargs=-1, metavar="[TEXT-ID]...")
@click.option(
    "--matching",
    multiple=True,
    metavar="PHRASE",
    help="Erase every text that holds this, in any case or spacing.",
)
@run_option
@reason_option
@click.option("--dry-run", is_flag=True, help="List what would be erased.")
@archive_option
@key_option
@with_project
def redact_command(
    project: Project,
    texts: Sequence[str],
    matching: Sequence[str],
    runs: Sequence[str],
    reason: str,
    dry_run: bool,
    archive: Path | None,
    key: Path | None,
) -> None:
    """Erase texts for good, with every copy of them in their run. All signatures still verify.

    A phrase also stays out of every later seal, even if no text holds it yet.

    A TEXT-ID is RUN/TEXT, as a transcript page and `seal --dry-run` give it.

    \b
    Examples:
      accord-archive redact accord-3f9c1a7be204/e12.text --reason "It names a customer."
      accord-archive redact --matching "555 0142" --reason "A private phone number."
    """
    if not texts and not matching:
        raise click.UsageError("Give a TEXT-ID, or --matching.")
    with opened(
        project, archive_of(project, archive), signing_key(project, key, console.ask_passphrase)
    ) as store:
        entries = list(erasures(store, texts, matching, runs, reason))
        erased = [(each.run, text) for each in entries if isinstance(each, Erasure) for text in each.texts]
        left = list(dict.fromkeys(remains(store, matching, {text.sha256 for _, text in erased})))
        for entry in () if dry_run else entries:
            store.append(entry)
    for name in dict.fromkeys(f"{run}/{text.id}" for run, text in erased):
        console.say(f"{'would erase' if dry_run else 'erased'} {name}")
    for place in left:
        console.warn(f"warning: the phrase remains in {place}")
    if matching and not erased:
        console.warn("warning: no public text holds that phrase; check its spelling")
    if erased and not dry_run:
        console.say(
            "Build the site again. Copies made earlier, git history among them, still have these texts.",
            "strong",
        )
    elif not dry_run:
        console.say(
            "From now on, no text that holds it is sealed or disclosed."
            if entries
            else "That was erased already.",
            "strong",
        )


@click.command("disclose", short_help="Publish texts that were withheld.")
@click.option(
    "--text",
    "texts",
    multiple=True,
    metavar="TEXT-ID",
    help="Disclose this text, and not the drafts. May be repeated.",
)
@archive_option
@key_option
@with_request
def disclose_command(request: Request, texts: Sequence[str], archive: Path | None, key: Path | None) -> None:
    """Publish the withheld drafts of sealed runs, from their sources in PATH.

    Each is shown to be the text that was sealed back then. A text with a credential, an erased text, and
    the drafts of a run that is still collecting stay out.

    \b
    Example:
      accord-archive disclose accordagents.sqlite3 --run accord-3f9c1a7be204
    """
    project, signer = request.project, signing_key(request.project, key, console.ask_passphrase)
    done: list[str] = []
    request = replace(request, archive=archive_of(project, archive))
    with Batch(request, Privacy(publish_drafts=not texts, disclose=texts)) as batch:
        report_reading(request, batch.errors, batch.notes, empty=not batch.sources)
        with opened(project, archive_of(project, archive), signer) as store:
            planner = Planner(store.files, store.ledger, store.secret)
            for run in (run for run in batch if run.id in store.ledger.runs):
                step = planner.step(run, only_named=bool(texts))
                if step.action in ("changed", "older"):
                    raise AccordError(
                        f"{run.id} is not as it was last sealed, so its texts cannot be shown to be "
                        "the sealed ones",
                        run.source,
                    )
                if step.public:
                    entry = apply(store, Ready.of(step))
                    done.append(f"Entry {entry} discloses {counted(len(step.public), 'text')} of {run.id}.")
    for line in done or ["These runs withhold nothing that can be disclosed."]:
        console.say(line)
