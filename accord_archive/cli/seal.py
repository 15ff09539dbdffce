"""`seal`, which `build` shares."""

import shlex
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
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
    archive_of,
    archive_option,
    key_option,
    report_reading,
    together,
    with_request,
)
from accord_archive.cli.successor import leave_out_doubtful_runs
from accord_archive.model.display import counted, one_line, visible
from accord_archive.model.errors import AccordError
from accord_archive.parallel import ordered_map
from accord_archive.pipeline.checking import policy_of
from accord_archive.pipeline.reading import Request, matches
from accord_archive.pipeline.sealing import (
    Planner,
    Ready,
    Step,
    apply,
    new_waivers,
    seal_edits,
    seal_waivers,
    withdraw_waivers,
)
from accord_archive.pipeline.sharing import Batch
from accord_archive.pipeline.signing import default_origin, opened, opened_to_read, signing_key
from accord_archive.privacy import Wishes
from accord_archive.rules.rule import NOT_CHECKED

_SAID = {"new": "sealed", "changed": "superseded", "rechecked": "rechecked", "disclosed": "disclosed"}
_WHY = {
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
        help="Exit 1 for a breach this grave, after sealing it.",
    ),
    click.option("-y", "--yes", is_flag=True, help="Do not ask before taking every run from a chat store."),
    click.option("--policy", type=FILE, help="Ask the witnesses in this C2SP policy file to cosign."),
    allow_empty_option,
)


@dataclass(frozen=True)
class Sealing:
    """The options that `seal` and `build` share."""

    request: Request
    archive: Path | None
    key: Path | None
    publish_drafts: bool
    withhold: Sequence[str]
    origin: str | None = None
    recheck: bool = False
    dry_run: bool = False
    fail_on: str = "never"
    yes: bool = False
    allow_empty: bool = False
    policy: Path | None = None

    @property
    def root(self) -> Path:
        return archive_of(self.request.project, self.archive)

    @property
    def rechecks_all(self) -> bool:
        return self.recheck and not self.request.paths

    def batch(self, key: SigningKey | None) -> Batch:
        request, settings = replace(self.request, archive=self.root, key=key), self.request.project.settings
        batch = Batch(
            None if self.rechecks_all and not settings.sources else request,
            Wishes(self.publish_drafts or settings.publish_drafts, self.withhold),
            request.selection.runs if self.rechecks_all else (),
        )
        report_reading(
            request,
            batch.errors,
            batch.notes,
            empty=not (batch.sources or self.allow_empty or self.rechecks_all or settings.edits),
        )
        leave_out_doubtful_runs(batch, request, self.root)
        return batch

    def planner(self, files: layout.Files, ledger: Ledger, secret: Secret, batch: Batch) -> Planner:
        wanted, paths = self.request.selection.runs, set(self.request.paths)
        named = {run for run in (ledger.runs if wanted else ()) if any(matches(run, each) for each in wanted)}
        named.update(run for run, source in batch.sources.items() if Path(source) in paths)
        settings = self.request.project.settings
        planner = Planner(files, ledger, secret, settings.edits, named)
        planner.refuse_secret_statements(new_waivers(ledger, settings.waivers, batch.sources))
        return planner

    def steps(self, planner: Planner, batch: Batch, ledger: Ledger) -> Iterator[Step]:
        planner.look_ahead(batch)
        for run in self.request.progress(batch, len(batch.sources), "Sealing"):
            yield planner.step(run, recheck=self.recheck)
        yield from self._rechecks(planner, batch, ledger)

    def ready_steps(self, planner: Planner, batch: Batch, ledger: Ledger) -> Iterator[Ready]:
        planner.look_ahead(batch)
        work = ordered_map(partial(planner.ready, recheck=self.recheck), batch.packed(), self.request.workers)
        yield from self.request.progress(work, len(batch.sources), "Sealing")
        yield from map(Ready.of, self._rechecks(planner, batch, ledger))

    def _rechecks(self, planner: Planner, batch: Batch, ledger: Ledger) -> Iterator[Step]:
        if self.rechecks_all:
            rest = [
                run
                for run, history in ledger.runs.items()
                if run not in batch.sources
                and self.request.selection.admits(run, history.latest.protocol, None)
            ]
            yield from planner.rechecks(rest)
            for error in self.request.selection.unknown([*ledger.runs, *batch.sources]):
                raise error


def _guessed(run: str) -> str:
    command = shlex.join(["accord-archive", "seal", "--recheck", "--run", run])
    return f"guessed    {run}  (its verdicts were guessed from prose; to replace them: {command})"


def describe(step: Ready) -> str:
    outcome, breaches = step.report.outcome, len(step.report.breaches)
    parts = [
        f"claims {outcome.claimed}, recomputed {outcome.recomputed}"
        if outcome.claimed != outcome.recomputed
        else outcome.claimed
    ]
    if any(gap.message == NOT_CHECKED for result in step.report.results for gap in result.gaps):
        parts = ["not checked"]
    parts += [counted(breaches, "rule") + " broken"] if breaches else []
    parts += [f"{counted(step.private, 'text')} withheld"] if step.private else []
    return (
        f"{_SAID[step.action]:10} {step.run}  "
        f"({counted(step.public, 'text') if step.action == 'disclosed' else '; '.join(parts)})"
    )


def _tell_lookalikes(step: Step | Ready) -> None:
    for name in step.lookalikes:
        console.warn(
            f"warning: {step.run}/{name} has an erased phrase inside a longer word; "
            "if that gives it away, erase this text with accord-archive redact"
        )


def _show(step: Step) -> None:
    _tell_lookalikes(step)
    click.echo(console.paint(visible(f"would be {describe(Ready.of(step))}"), "strong"))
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
        click.echo(console.paint(visible(f"  {step.run}/{name} is withheld: {_WHY[why]}"), "warning"))


def show_dry_run(sealing: Sealing) -> None:
    project, root = sealing.request.project, sealing.root
    key = signing_key(project, sealing.key, console.ask_passphrase) if exists(root) else None
    with sealing.batch(key) as batch, named_in_full(root):
        store = opened_to_read(root, key) if key else None
        ledger = store.ledger if store else Ledger()
        planner = sealing.planner(layout.Folder(root), ledger, store.secret if store else Secret(), batch)
        for step in sealing.steps(planner, batch, ledger):
            if step.action in _SAID:
                _show(step)
            elif step.action == "guessed":
                console.say(_guessed(step.run))
        waivers = new_waivers(ledger, project.settings.waivers, batch.sources)
        reasons = [(f"the waiver of {each.rule} for {each.run}", each.in_words) for each in waivers]
        for what, reason in (*reasons, *((f"the edit of {e.run}", e.reason) for e in planner.new_edits)):
            click.echo(visible(f"would be sealed: {what}, with the reason: {one_line(reason, len(reason))}"))
    console.say("Nothing was written.")


def _confirm(sealing: Sealing, batch: Batch) -> None:
    if batch.from_chats and not (sealing.yes or sealing.request.selection.runs) and console.interactive():
        console.warn(
            f"{counted(len(batch.from_chats), 'run')} from a whole chat store would be public: "
            f"{', '.join(batch.from_chats[:5])}{', …' * (len(batch.from_chats) > 5)}"
        )
        console.warn("--dry-run shows every text, and --run picks runs.")
        click.confirm("Seal them all?", abort=True, err=True)


def _witnesses(sealing: Sealing) -> Callable[[], None]:
    """The policy is read before the seal. The witnesses are asked after it, and can stop nothing."""
    project = sealing.request.project
    if not (sealing.policy or project.settings.witnesses):
        return lambda: None
    from accord_archive.cli.witness import tell_answers, witnesses_of
    from accord_archive.pipeline.witnessing import ask_witnesses

    policy = witnesses_of(project, sealing.policy)
    assert policy is not None
    return lambda: tell_answers(ask_witnesses(sealing.root, policy, project.limits.witness_seconds))


def _list(entries: Sequence[str]) -> None:
    """Lists the first runs, and every run that takes files from a folder."""
    shown = [entry for number, entry in enumerate(entries) if number < _MOST_LINES or "\n" in entry]
    for line in (line for entry in shown for line in entry.split("\n")):
        console.say(line)
    if len(shown) < len(entries):
        console.say(f"and {len(entries) - len(shown):,} more")


def seal(sealing: Sealing, key: SigningKey) -> bool:
    """Whether no run has a breach that --fail-on counts."""
    project = sealing.request.project
    policy = policy_of(project.changed(fail_on=sealing.fail_on))
    actions, lines, passed = Counter[str](), list[str](), True
    ask_witnesses = _witnesses(sealing)
    with sealing.batch(key) as batch:
        _confirm(sealing, batch)
        origin = sealing.origin or default_origin(key)
        with opened(project, sealing.root, key, create_as=origin, glanced=batch.glanced) as store:
            if sealing.origin not in (None, store.ledger.origin):
                raise AccordError(
                    f"this archive is {store.ledger.origin}, and an origin cannot be changed", sealing.root
                )
            planner = sealing.planner(store.files, store.ledger, store.secret, batch)
            seal_edits(store, planner.new_edits)
            for step in sealing.ready_steps(planner, batch, store.ledger):
                apply(store, step)
                _tell_lookalikes(step)
                actions[step.action] += 1
                if step.action in _SAID:
                    lines.append(one_line(describe(step)))
                    taken = batch.documents.get(step.run, ()) if step.action in ("new", "changed") else ()
                    lines[-1] += "".join(f"\n           {one_line(path)}" for path in taken)
                elif step.action == "older":
                    lines.append(f"left out   {one_line(step.run)}  (an older copy of a sealed run)")
                elif step.action == "guessed":
                    console.say(_guessed(step.run))
                broken = policy.apply(step.report).having("violated")
                passed &= not any(
                    policy.fails(result.gravest) and not policy.waiver(step.run, result.rule)
                    for result in broken
                )
            seal_waivers(store, project.settings.waivers)
            # Only an archive's own settings can say that a waiver is gone.
            if project.file and sealing.root.resolve() == archive_of(project, None).resolve():
                ended = withdraw_waivers(store, project.settings.waivers)
                lines += [f"withdrawn  {each.run}  (the waiver of {each.rule})" for each in ended]
    _list(lines)
    done = ", ".join(f"{number:,} {action}" for action, number in actions.items()) or "no run added"
    console.say(f"{sealing.root}: {done}; {counted(store.ledger.size, 'entry', 'entries')} in all.", "strong")
    ask_witnesses()
    return passed


@click.command("seal", short_help="Check runs and append them to the archive.")
@seal_options
@with_request
def seal_command(**options: Any) -> None:
    """Check the runs in each PATH and append them to the archive, creating it if need be.

    A run that is sealed already adds nothing. One that has changed gets a new record, and both stay.

    \b
    Examples:
      accord-archive seal accordagents.sqlite3 --dry-run
      accord-archive seal decisions/ --archive archive --key signing.key
    """
    sealing = Sealing(**options)
    if sealing.dry_run:
        show_dry_run(sealing)
    elif not seal(sealing, signing_key(sealing.request.project, sealing.key, console.ask_passphrase)):
        raise click.exceptions.Exit(EXIT_FAILED)
