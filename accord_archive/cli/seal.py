"""The `seal` command, and the parts of it that `build` shares."""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import click

from accord_archive.archive import layout
from accord_archive.archive.keys import SigningKey
from accord_archive.archive.ledger import Ledger
from accord_archive.archive.salts import Secret
from accord_archive.archive.store import exists, named_in_full
from accord_archive.cli import EXIT_FAILED, console
from accord_archive.cli.convert import privacy_options
from accord_archive.cli.options import (
    FILE,
    allow_empty_option,
    archive_option,
    key_option,
    report_input_problems,
    together,
    with_request,
)
from accord_archive.pipeline.sealing.batch import Batch
from accord_archive.pipeline.sealing.job import Done, Sealing, SealOutcome, lookalike_warnings
from accord_archive.pipeline.sealing.opening import opened_to_read, signing_key
from accord_archive.pipeline.sealing.planner import (
    Ready,
    SealStep,
    new_waivers,
)
from accord_archive.system.parallel import no_progress
from accord_archive.text.display import counted, one_line, visible

_ACTION_LABELS = {
    "new": "sealed",
    "changed": "superseded",
    "rechecked": "rechecked",
    "disclosed": "disclosed",
}
_WHY_WITHHELD = {
    "draft": "a blind draft, or a quote from one",
    "credential": "it holds a credential",
    "requested": "on request",
    "erased": "it was erased",
    "home": "it names a home folder, and is signed, so it cannot be shortened",
    "salt": "it would confirm a guess at a signed text that is not public",
}
_MOST_LINES = 40
seal_options = together(
    archive_option,
    key_option,
    privacy_options,
    click.option("--origin", metavar="NAME", help="A new archive's name, such as example.org/decisions."),
    click.option(
        "--recheck",
        is_flag=True,
        help="Seal a new report where today's rules give another verdict. "
        "List the runs whose verdicts were guessed, and replace those that you name.",
    ),
    click.option("--dry-run", is_flag=True, help="Show all that would become public, and write nothing."),
    click.option(
        "--fail-on",
        type=click.Choice(["error", "warning", "never"]),
        default="never",
        show_default=True,
        help="Exit 1 for a breach of this severity or worse, after sealing it.",
    ),
    click.option("-y", "--yes", is_flag=True, help="Do not ask before taking every run from a chat store."),
    click.option("--policy", type=FILE, help="Ask the witnesses in this C2SP policy file to cosign."),
    allow_empty_option,
)


def _read(sealing: Sealing, key: SigningKey | None) -> Batch:
    batch = sealing.batch(key)
    report_input_problems(sealing.request, batch.errors, batch.notes, empty=batch.is_wrongly_empty)
    console.warn_of(batch.warnings)
    return batch


def _guessed(run: str) -> str:
    command = shlex.join(["accord-archive", "seal", "--recheck", "--run", run])
    return f"guessed    {run}  (its verdicts were guessed from prose; to replace them: {command})"


def _described(done: Done) -> str:
    return f"{_ACTION_LABELS[done.action]:10} {done.run}  ({done.summary})"


def _show(step: SealStep) -> None:
    console.warn_of(lookalike_warnings(step))
    click.echo(console.paint(visible(f"would be {_described(Done.of(Ready.of(step)))}"), "strong"))
    if step.action != "disclosed":
        actors = (
            " ".join(str(actor[key]) for key in ("id", "vendor", "model") if key in actor)
            for actor in step.log[0]["actors"]
        )
        click.echo(
            visible(
                "  public for good: ids, times and the order of "
                f"{counted(len(step.log) - 1, 'event')}; the actors {', '.join(actors)}"
            )
        )
    for text in step.public:
        click.echo(console.paint(visible(f"  {step.run}/{text.id}"), "faint"))
        click.echo("".join(f"    | {line}\n" for line in visible(text.text).split("\n")), nl=False)
    for name, why in step.private.items():
        click.echo(
            console.paint(visible(f"  {step.run}/{name} is withheld: {_WHY_WITHHELD[why]}"), "warning")
        )


def show_dry_run(sealing: Sealing) -> None:
    project, root = sealing.request.project, sealing.root
    key = signing_key(project, sealing.key, console.ask_passphrase) if exists(root) else None
    with _read(sealing, key) as batch, named_in_full(root):
        store = opened_to_read(root, key) if key else None
        ledger = store.ledger if store else Ledger()
        planner = sealing.planner(layout.Folder(root), ledger, store.secret if store else Secret(), batch)
        # Each step is printed as it is planned, and would land on the progress bar's line.
        without_bar = replace(sealing, request=replace(sealing.request, progress=no_progress))
        for step in without_bar.steps(planner, batch, ledger):
            if step.action in _ACTION_LABELS:
                _show(step)
            elif step.action == "guessed":
                console.say(_guessed(step.run))
        waivers = new_waivers(ledger, project.settings.waivers, batch.sources)
        reasons = [(f"the waiver of {each.rule} for {each.run}", each.in_words) for each in waivers]
        for what, reason in (*reasons, *((f"the edit of {e.run}", e.reason) for e in planner.new_edits)):
            click.echo(visible(f"would be sealed: {what}, with the reason: {one_line(reason, len(reason))}"))
    console.say("Nothing was written.")


def _confirm(sealing: Sealing, batch: Batch) -> None:
    if batch.from_chats and not sealing.request.selection.runs and console.interactive():
        console.warn(
            f"{counted(len(batch.from_chats), 'run')} from a whole chat store would be public: "
            f"{', '.join(batch.from_chats[:5])}{', …' * (len(batch.from_chats) > 5)}"
        )
        console.warn("--dry-run shows every text, and --run picks runs.")
        click.confirm("Seal them all?", abort=True, err=True)


def _list(entries: Sequence[str]) -> None:
    """Prints the first entries, and any later one that lists the documents it takes from a folder."""
    shown = [entry for number, entry in enumerate(entries) if number < _MOST_LINES or "\n" in entry]
    for line in (line for entry in shown for line in entry.split("\n")):
        console.say(line)
    if len(shown) < len(entries):
        console.say(f"and {len(entries) - len(shown):,} more")


def _lines(sealed: SealOutcome, batch: Batch) -> Iterator[str]:
    for done in sealed.steps:
        if done.action in _ACTION_LABELS:
            taken = batch.documents.get(done.run, ()) if done.action in ("new", "changed") else ()
            yield one_line(_described(done)) + "".join(f"\n           {one_line(path)}" for path in taken)
        elif done.action == "older":
            yield f"left out   {one_line(done.run)}  (an older copy of a sealed run)"
    yield from (f"withdrawn  {each.run}  (the waiver of {each.rule})" for each in sealed.withdrawn)


def seal(sealing: Sealing, key: SigningKey, *, yes: bool) -> bool:
    """Seals the runs and prints the result. Returns False if a run has a breach that --fail-on counts."""
    with _read(sealing, key) as batch:
        if not yes:
            _confirm(sealing, batch)
        sealed = sealing.seal(batch, key)
    console.warn_of(sealed.warnings)
    for done in (each for each in sealed.steps if each.action == "guessed"):
        console.say(_guessed(done.run))
    _list(list(_lines(sealed, batch)))
    actions = Counter(each.action for each in sealed.steps)
    counts = ", ".join(f"{number:,} {action}" for action, number in actions.items()) or "no run added"
    console.say(f"{sealing.root}: {counts}; {counted(sealed.entries, 'entry', 'entries')} in all.", "strong")
    if sealed.witnesses:
        from accord_archive.cli.witness import print_witness_answers

        print_witness_answers(sealed.witnesses)
    return sealed.passed


@click.command("seal", short_help="Check runs and append them to the archive.")
@seal_options
@with_request
def seal_command(dry_run: bool, yes: bool, **options: Any) -> None:
    """Check the runs in each PATH and append them to the archive, creating it if need be.

    A run that is sealed already adds nothing. One that has changed gets a new record, and both stay.

    \b
    Examples:
      accord-archive seal accordagents.sqlite3 --dry-run
      accord-archive seal decisions/ --archive archive --key signing.key
    """
    sealing = Sealing(**options)
    if dry_run:
        show_dry_run(sealing)
    elif not seal(
        sealing, signing_key(sealing.request.project, sealing.key, console.ask_passphrase), yes=yes
    ):
        raise click.exceptions.Exit(EXIT_FAILED)
