"""The `init` and `waive` commands."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

import click

from accord_archive import scaffold
from accord_archive.archive.keys import public_path
from accord_archive.cli import console
from accord_archive.cli.options import DAY, reason_option, report_input_problems, with_request
from accord_archive.library.setting_up import set_up
from accord_archive.model.errors import AccordError
from accord_archive.model.policy import Waiver
from accord_archive.pipeline.checking import check, check_rule_names
from accord_archive.pipeline.finding.runs import ReadRequest
from accord_archive.pipeline.sealing.opening import check_origin
from accord_archive.settings import FILE_NAME, default_project, project_in
from accord_archive.system.saving import save_file
from accord_archive.text.display import counted


def _write_template(source: str) -> None:
    scaffold.write_template(source)
    console.say(
        f"Wrote {scaffold.TEMPLATE}, and the lines in {scaffold.FOR_AGENTS} that tell an agent to follow it."
    )


def _set_up(sources: Sequence[str], origin: str | None) -> None:
    ledger, defaults = set_up(Path(), sources, origin, console.ask_passphrase), default_project().settings
    key_file, archive, name = Path(defaults.key), defaults.archive, ledger.origin
    console.say(
        f"Wrote {FILE_NAME}, .gitattributes, .gitignore, the public key {public_path(key_file)}, "
        f"and the empty archive {name} in {archive}/. Commit them."
    )
    console.say(
        f"The private key is {key_file}. Git ignores it. Back it up: without it the archive cannot grow."
    )
    console.say(f"Its fingerprint, to post where readers will look: {ledger.key.fingerprint}")
    _write_template(sources[0])
    console.say(f"Put minutes and logs in {', '.join(sources)}, and run accord-archive build.", "strong")


@click.command("init", short_help="Set up a repository.")
@click.option(
    "--source",
    "sources",
    multiple=True,
    default=["decisions"],
    show_default=True,
    help="The folder of logs. May be repeated.",
)
@click.option("--origin", metavar="NAME", help="The archive's name, such as example.org/decisions.")
@click.option(
    "--template", is_flag=True, help="In a folder that is set up, add only the template of minutes."
)
@click.option("--workflow", is_flag=True, help="Also write a GitHub workflow that checks, seals and deploys.")
@click.option(
    "--install-from",
    metavar="URL",
    help="Where the workflow installs this program from.  [default: where this copy came from]",
)
@click.option("--branch", default="main", show_default=True, help="The branch that the workflow seals.")
def init_command(
    sources: Sequence[str],
    origin: str | None,
    template: bool,
    workflow: bool,
    install_from: str | None,
    branch: str,
) -> None:
    """Set up this folder: settings, a key that git ignores, an empty archive and a template of minutes.

    \b
    Example:
      accord-archive init --workflow --install-from git+https://example.org/accord-archive@COMMIT
    """
    existing = project_in(Path.cwd())
    settings = (existing or default_project()).settings
    text = (
        scaffold.workflow_text(install_from or scaffold.own_source(), branch, settings) if workflow else None
    )
    if (existing and not (text or template)) or (text and scaffold.WORKFLOW.exists()):
        raise AccordError(
            "it exists already, and is left as it is",
            existing.file if existing and not text else scaffold.WORKFLOW,
        )
    if not existing:
        _set_up(sources, origin and check_origin(origin))
    elif template:
        _write_template(next(iter(settings.sources), "."))
    if text:
        save_file(scaffold.WORKFLOW, text.encode())
        console.say(f"Wrote {scaffold.WORKFLOW}. Its first lines list the settings to make on GitHub.")


@click.command("waive", short_help="Waive today's findings.")
@reason_option
@click.option("--until", type=DAY, metavar="DATE", help="The waivers' last day.")
@click.option("--granted-by", metavar="NAME", help="Who grants them. The name is published.")
@click.option("--rule", "rules", multiple=True, metavar="RULE", help="Only this rule. May be repeated.")
@with_request
def waive_command(
    request: ReadRequest, reason: str, until: datetime | None, granted_by: str | None, rules: Sequence[str]
) -> None:
    """Add a waiver to the settings for each rule that fails a run today, so that only new breaches fail.

    A waived breach passes `check`. It stays a breach in the archive and on the site, with this reason.
    An unconfirmed run gets a waiver of policy/outcome, and stays unconfirmed.

    \b
    Example:
      accord-archive waive --reason "From before we checked." --until 2030-06-30
    """
    if granted_by is not None and not 0 < len(granted_by) <= 200:
        raise AccordError("give a name of at most 200 characters", "--granted-by")
    check_rule_names([rule for rule in rules if rule != "policy/outcome"], "--rule")
    checked = check(request)
    report_input_problems(request, checked.errors, checked.notes, empty=not checked.audits)
    if until and until.date() < checked.policy.today:
        raise AccordError("that day has passed", "--until")
    found = {
        (audit.id, problem.rule): None
        for audit, problems in checked.run_problems
        for problem in problems
        if not problem.waiver and (problem.rule in rules if rules else problem.fails)
    }
    file = request.project.file or Path(FILE_NAME)
    if found:
        terms = {"reason": reason, "until": until.date() if until else None, "granted-by": granted_by}
        scaffold.add_waivers(
            file, [Waiver.model_validate({"run": run, "rule": rule, **terms}) for run, rule in found]
        )
    for run, rule in found:
        console.say(f"waived {rule} for {run}")
    console.say(
        f"Added {counted(len(found), 'waiver')} to {file.name}."
        if found
        else "Nothing fails, so nothing was waived.",
        "strong",
    )
