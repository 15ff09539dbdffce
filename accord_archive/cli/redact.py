"""The `redact` and `disclose` commands."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import click

from accord_archive.cli import console
from accord_archive.cli.options import (
    archive_of,
    archive_option,
    key_option,
    reason_option,
    report_input_problems,
    run_option,
    with_project,
    with_request,
)
from accord_archive.model.errors import AccordError
from accord_archive.pipeline.finding.runs import ReadRequest
from accord_archive.pipeline.sealing.batch import Batch
from accord_archive.pipeline.sealing.erasing import erased_by, erasures, sources_holding
from accord_archive.pipeline.sealing.opening import opened, signing_key
from accord_archive.pipeline.sealing.planner import Planner, Ready, apply
from accord_archive.pipeline.sealing.successor import leave_out_doubtful_runs
from accord_archive.privacy import Preview, Search, Wishes, preview
from accord_archive.settings import ProjectSettings
from accord_archive.text.display import counted


def _show(seen: Preview, tell: Callable[[str], None]) -> None:
    for name, context in seen.erased.items():
        if context:
            tell(f"{name}: {context}")
    if seen.inside_words:
        console.warn("These have it only inside a longer word, and stay. Name them, or add --inside-words:")
    for name, context in seen.inside_words.items():
        console.warn(f"  {name}" + f": {context}" * (not console.quiet()))


@click.command("redact", short_help="Erase texts from the archive.")
@click.argument("texts", nargs=-1, metavar="[TEXT-ID]...")
@click.option(
    "--matching",
    multiple=True,
    metavar="PHRASE",
    help="Erase every text that holds these whole words, in any case or spacing.",
)
@click.option("--inside-words", is_flag=True, help="Match inside longer words too, now and in later seals.")
@run_option
@reason_option
@click.option("--dry-run", is_flag=True, help="List what would be erased.")
@click.option("--yes", is_flag=True, help="Do not ask before erasing.")
@archive_option
@key_option
@with_project
def redact_command(
    project: ProjectSettings,
    texts: Sequence[str],
    matching: Sequence[str],
    inside_words: bool,
    runs: Sequence[str],
    reason: str,
    dry_run: bool,
    yes: bool,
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
    search, signer = Search(matching, inside_words), signing_key(project, key, console.ask_passphrase)
    with opened(project, archive_of(project, archive), signer) as store:
        entries = list(erasures(store, texts, search, runs, reason))
        seen = preview(store, search, erased_by(entries), texts)
        erased, must_ask = seen.erased, bool(seen.erased) and not (dry_run or yes) and console.interactive()
        _show(seen, console.warn if must_ask else console.say)
        if must_ask:
            click.confirm(f"Erase {counted(len(erased), 'text')} for good?", abort=True, err=True)
        for entry in () if dry_run else entries:
            store.append(entry)
    for name in erased:
        console.say(f"{'would erase' if dry_run else 'erased'} {name}")
    for place in seen.remains:
        console.warn(f"warning: {'the phrase' if matching else 'a copy'} remains in {place}")
    for path in sources_holding(project, search):
        console.warn(f"warning: the source {path} still holds the phrase; a new archive would publish it")
    if matching and not erased and not seen.inside_words:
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
def disclose_command(
    request: ReadRequest, texts: Sequence[str], archive: Path | None, key: Path | None
) -> None:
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
    with Batch(request, Wishes(publish_drafts=not texts, disclose=texts)) as batch:
        report_input_problems(request, batch.errors, batch.notes, empty=not batch.sources)
        leave_out_doubtful_runs(batch, request, archive_of(project, archive))
        console.warn_of(batch.warnings)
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
