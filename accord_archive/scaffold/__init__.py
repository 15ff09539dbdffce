"""The files that `init` and `waive` write into a repository."""

import json
import re
import tomllib
from collections.abc import Sequence
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path

from accord_archive.model.errors import AccordError
from accord_archive.model.policy import Waiver
from accord_archive.settings import TABLE, Settings
from accord_archive.sources import records
from accord_archive.system.gitfiles import add_lines
from accord_archive.system.saving import save_file

WORKFLOW = Path(".github/workflows/accord-archive.yml")

TEMPLATE = Path(records.TEMPLATE)
FOR_AGENTS = Path("AGENTS.md")
_INSTALLABLE = re.compile(r"(?:git\+(?:https|ssh|file)|https)://[\w@:/.%+~=#&-]+|\.{0,2}/[\w/.+-]*")


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def settings_text(origin: str, sources: Sequence[str], public_key: str) -> str:
    is_here = Path() in map(Path, sources)  # then AGENTS.md is in a source, and must be excluded
    return (
        f"sources = [{', '.join(map(_string, sources))}]\n"
        + f'exclude = ["{FOR_AGENTS}"]\n' * is_here
        + f"origin = {_string(origin)}\n"
        f"trust = [{_string(public_key)}]\n"
        '# require = ["quorum", "valid-ballots"]\n'
        '\n[publish]\ntitle = "Decision records"\n'
        '# url = "https://example.org/decisions/"\n'
    )


def write_template(source: str) -> None:
    """Writes the template of minutes, unless there is one, and tells agents to follow it."""
    folder = Path(source).as_posix()
    if not TEMPLATE.exists():
        text = files(__package__).joinpath("minutes.txt").read_text("utf-8")
        save_file(TEMPLATE, text.replace("SOURCE_FOLDER", folder).encode())
    instructions = [
        "## Recording decisions",
        f"- When a group decides something, copy `{TEMPLATE}` into `{folder}/` and fill it in.",
        "- Give every member's vote as it was cast, also one against, and quote their reasons.",
        "- Run `accord-archive check` on the file. Mend a slip of the pen, but never change a vote to pass.",
    ]
    add_lines(FOR_AGENTS, instructions)


def own_source() -> str | None:
    """Returns the git URL and commit that this copy was installed from, if pip knows them."""
    direct = json.loads(distribution("accord-archive").read_text("direct_url.json") or "{}")
    commit = direct.get("vcs_info", {}).get("commit_id")
    return f"git+{direct['url']}@{commit}" if commit and direct["url"].startswith("https://") else None


def workflow_text(install_from: str | None, branch: str, settings: Settings) -> str:
    if install_from is None or not _INSTALLABLE.fullmatch(install_from):
        cause = "accord-archive is not on PyPI, so the workflow needs its address, such as git+https://HOST/OWNER/accord-archive@COMMIT"
        raise AccordError(cause, "--install-from")
    if not re.fullmatch(r"\w[\w./-]*", branch):
        raise AccordError("not a plain branch name", "--branch")
    folders = {"ARCHIVE_FOLDER": str(settings.archive), "SITE_FOLDER": str(settings.site)}
    if odd := [each for each in folders.values() if not re.fullmatch(r"\w[\w./-]*", each)]:
        raise AccordError("a workflow needs a plainly named folder within the repository", odd[0])
    template = files(__package__).joinpath("workflow.yml").read_text("utf-8")
    values = {"INSTALL_FROM": install_from, "MAIN_BRANCH": branch, **folders}
    return re.sub("|".join(values), lambda name: values[name[0]], template)


def add_waivers(file: Path, waivers: Sequence[Waiver]) -> None:
    table = f"tool.{TABLE}.waivers" if file.name == "pyproject.toml" else "waivers"
    added = "".join(
        (
            f"\n[[{table}]]\nrun = {_string(waiver.run)}\nrule = {_string(waiver.rule)}\nreason = "
            f"{_string(waiver.reason)}\n"
        )
        + (f"until = {waiver.until}\n" if waiver.until else "")
        + (f"granted-by = {_string(waiver.granted_by)}\n" if waiver.granted_by else "")
        for waiver in waivers
    )
    try:
        text = file.read_bytes().decode() if file.exists() else ""
        text += ("\n" if text and not text.endswith("\n") else "") + added
        tomllib.loads(text.removeprefix("\ufeff"))
    except ValueError:
        raise AccordError(
            f"waivers can be added only to a UTF-8 file that lists them as [[{table}]] tables", file
        ) from None
    save_file(file.resolve(), text.encode())
