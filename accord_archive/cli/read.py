"""The `read` command."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import click

from accord_archive import runlog
from accord_archive.cli import EXIT_BAD_INPUT, console
from accord_archive.cli.options import ANY_PATH, FILE, with_project
from accord_archive.model.errors import AccordError
from accord_archive.model.events.voting import Resolution
from accord_archive.pipeline.authoring.models import ModelCommand
from accord_archive.pipeline.authoring.presets import PRESETS
from accord_archive.pipeline.authoring.questions import questions_about, votes_of
from accord_archive.pipeline.authoring.readings import RecordToRead, Written, records_in, save
from accord_archive.privacy import Privacy
from accord_archive.protocols import readable
from accord_archive.settings import ProjectSettings
from accord_archive.sources.records import MarkdownRecord, is_readme, reading_of
from accord_archive.text.display import counted, one_line


def _show_draft(written: Written, privacy: Privacy) -> None:
    run = written.run
    lines = []
    for place, votes in votes_of(run):
        width = max(len(one_line(member, 40)) for member, _ in votes)
        lines += [
            f"Votes at {place}:",
            *(f"  {one_line(member, 40):{width}}  {vote}" for member, vote in votes),
        ]
    lines += [f"Decision at {run.locate(run.line(each))}: {each.option}" for each in run.of(Resolution)]
    lines += [f"Question at {place}: {question}" for place, question in questions_about(run)]
    for line in lines:
        console.say(privacy.printable(line))


def _save(written: Written, subject: RecordToRead, output: Path | None) -> None:
    if str(output) == "-":
        console.emit(runlog.to_bytes(written.records).decode())
    elif backup := save(written, output or reading_of(subject.path), is_named=output is not None):
        console.note(f"the earlier reading is now {backup}")
    for line in written.unread:
        console.note(f"unread: {line}")
    if str(output) != "-":
        what = "drafted" if written.is_draft else "read"
        counts = f"{counted(written.facts, 'fact')} {what}, {counted(len(written.unread), 'place')} unread"
        console.say(f"{output or reading_of(subject.path)}: {counts}.", "strong")


@dataclass
class _ReadCommand:
    """The options and running totals of one `read` command."""

    project: ProjectSettings
    protocol: str | None
    model: ModelCommand | None
    accept: bool
    force: bool
    output: Path | None
    drafts: int = 0
    """How many readings were left as drafts."""
    found: int = 0

    def _draft(self, subject: RecordToRead, kept: Written | None, *, is_named: bool) -> None:
        written = kept or subject.drafted()
        if written is None:
            cause = "no vote was found in it; have a model read it, with --with COMMAND or --prompt"
            raise AccordError(cause, subject.record.source)
        if str(self.output) != "-":
            _show_draft(written, subject.privacy)
        may_ask = console.interactive() and not self.output
        # A draft that raises a question is the likeliest to be wrong, so it is never accepted in bulk.
        is_held_back = self.accept and not is_named and any(questions_about(written.run))
        if is_held_back:
            console.note(
                f"{subject.record.source}: not accepted, as it raises a question; name it to accept it"
            )
        if (self.accept and not is_held_back) or (
            may_ask and click.confirm("Is this what the record says?", err=True)
        ):
            written = written.accepted()
        self.drafts += written.is_draft and not is_held_back
        _save(written, subject, self.output)

    def _is_wanted(self, subject: RecordToRead) -> bool:
        """True if a file that was found in a folder, and not named, should be treated as a record."""
        is_a_source = self.project.is_source(subject.path) and not is_readme(subject.path)
        return bool(
            subject.declared or subject.record.reading or (self.model and is_a_source) or subject.drafted()
        )

    def read(self, record: MarkdownRecord, *, is_named: bool) -> None:
        try:
            subject = RecordToRead(self.project, record, self.protocol)
            if record.is_loose and not self._is_wanted(subject):
                return
        except AccordError:
            if record.is_loose:
                return
            raise
        self.found += 1
        kept = None if self.force or self.output else subject.kept()
        is_settled = subject.declared or (kept and not kept.is_draft)
        if is_settled and not is_named:
            console.note(
                f"{record.source}: skipped, as it {'has a current reading' if kept else 'is declared'}"
            )
        elif self.model:
            _save(subject.by_model(self.model, console.note), subject, self.output)
        elif (target := self.output or reading_of(record.path)).exists() and not (
            self.force or (kept and kept.is_draft)
        ):
            raise AccordError("there is a reading here already; pass --force to replace it", target)
        else:
            self._draft(subject, kept, is_named=is_named)

    def read_all(self, path: Path, *, as_one: bool) -> bool:
        """Reads each record under `path`, going on after an error. Returns True if none failed."""
        errors, before = 0, self.found
        for record in records_in(self.project, path, as_one=as_one):
            try:
                self.read(record, is_named=record.path == path)
            except AccordError as error:
                console.error(error)
                errors += 1
        if self.found == before and not errors:
            advice = "name a file or, if the folder is all one record, pass --as-one"
            raise AccordError(f"no record was found here; {advice}", path)
        return not errors


@click.command("read", short_help="Draft a reading of each record, or have a model write one.")
@click.argument("paths", nargs=-1, required=True, type=ANY_PATH, metavar="PATH...")
@click.option("--accept", is_flag=True, help="Accept each draft, so that it is judged and can be sealed.")
@click.option("--as-one", is_flag=True, help="Take each folder that is named as one record.")
@click.option(
    "--prompt", "print_prompt", is_flag=True, help="Print the instructions and the documents, for any model."
)
@click.option(
    "--with",
    "command",
    metavar="COMMAND",
    help=f"Give that prompt to a preset ({', '.join(PRESETS)}) or to a shell command, and check what it "
    "prints. It runs in an empty folder.",
)
@click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    default=600,
    show_default=True,
    metavar="SECONDS",
    help="For each try of the command.",
)
@click.option(
    "--protocol",
    type=click.Choice(readable()),
    help="What the record is.  [default: what it seems to be]",
)
@click.option("--force", is_flag=True, help="Replace a reading or a draft that is there already.")
@click.option("-o", "--output", type=FILE, help="Write to this file, or to - for standard output.")
@with_project
def read_command(
    project: ProjectSettings,
    paths: Sequence[Path],
    accept: bool,
    as_one: bool,
    print_prompt: bool,
    command: str | None,
    timeout: float,
    protocol: str | None,
    force: bool,
    output: Path | None,
) -> None:
    """Write a reading of each record in PATH, a Markdown file or a folder.

    A reading lists the record's facts, each with the words that show it. It is kept beside the documents,
    and every other command checks it and goes by it. Without --with, this program guesses: its draft only
    raises questions until you accept it. A reading that is replaced is kept as a .bak file.

    \b
    Examples:
      accord-archive read decisions/
      accord-archive read decisions/pricing.md --accept
      accord-archive read decisions/ --with claude
      accord-archive read decisions/pricing --prompt > prompt.txt
    """
    if print_prompt and command is not None:
        raise click.UsageError("--prompt and --with cannot be given together.")
    if command is not None and not command.strip():
        raise click.UsageError("--with needs a command, and got an empty one.")
    if (print_prompt or output) and len(paths) > 1:
        raise click.UsageError("--prompt and --output are for one record, so give one PATH.")
    if print_prompt:
        (record,) = records_in(project, paths[0], as_one=True)
        console.emit(RecordToRead(project, record, protocol).prompt(), output)
        console.note(
            f"give this to a model, and save its answer as {reading_of(record.path)}; or let --with do both"
        )
        return
    model = None if command is None else ModelCommand(command, timeout, project.limits.file_bytes)
    if model and (name := model.bypassed_preset):
        console.note(
            f"this command runs as it is written; only --with {name}, with no more, is the safe preset"
        )
    reader = _ReadCommand(project, protocol, model, accept, force, output)
    were_read = [reader.read_all(path, as_one=as_one or output is not None) for path in paths]
    if str(output) != "-" and (all(were_read) or reader.drafts):
        named = [f"./{path}" if str(path).startswith("-") else str(path) for path in paths]
        step = ["read", *named, "--accept"] if reader.drafts and not output else ["check", *named]
        advice = "If the drafts are right, or once you have corrected them" if step[0] == "read" else "Next"
        elsewhere = ["--reading", str(output)] if output else []
        console.say(f"{advice}: {shlex.join(['accord-archive', *step, *elsewhere])}")
    if not all(were_read):
        raise click.exceptions.Exit(EXIT_BAD_INPUT)
