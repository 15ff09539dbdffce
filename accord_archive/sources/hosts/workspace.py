"""The Markdown files of a session, rebuilt from the calls that wrote them."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from accord_archive.sources.hosts.steps import Change, Step
from accord_archive.sources.page import Page

_HEREDOC = re.compile(r"<<-?\s{0,2}(['\"]?)(\w{1,40})\1")
_TARGET = re.compile(r"""(>>?|\btee(?: -a)?) {0,2}["']?([^\s"'<>|;&]{1,500}\.md)\b""")
_COPY = re.compile(r"""\bcp +["']?([^\s"']{1,500}\.md)["']? +["']?([^\s"']{1,500}\.md)""")
_VARIABLE = re.compile(r"""\b([A-Z_]{1,20})=["']?([^\s"'$;]{1,500})""")
_PATCHED = re.compile(r"^\*\*\* (Add|Update) File: (.+)$", re.M)


def heredocs(command: str) -> Iterator[tuple[str, str, bool]]:
    """Yields each heredoc's opening line, its text, and whether the shell left that text unexpanded."""
    lines = iter(command.split("\n"))
    for line in lines:
        if opened := _HEREDOC.search(line):
            body = []
            for inner in lines:
                if inner.strip() == opened[2]:
                    break
                body.append(inner)
            text = "\n".join(body) + "\n"
            yield line, text, bool(opened[1]) or "$" not in text


def diff_edits(diff: str) -> list[tuple[str, str]]:
    hunks = [hunk.split("\n") for hunk in re.split(r"^@@.*\n", diff, flags=re.M)]
    sides = [
        [
            "\n".join(line[1:] for line in hunk if line[:1] in (" ", sign) and line[:3] != sign * 3)
            for sign in "-+"
        ]
        for hunk in hunks
    ]
    return [(old, new) for old, new in sides if old != new]


def patch_changes(patch: str) -> list[Change]:
    pieces = _PATCHED.split(patch.partition("*** End Patch")[0])
    return [
        Change(path.strip(), "".join(f"{line[1:]}\n" for line in body.split("\n") if line.startswith("+")))
        if how == "Add"
        else Change(path.strip(), edits=diff_edits(body))
        for how, path, body in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True)
    ]


def _shell_changes(command: str) -> list[Change]:
    changes = [Change(target, copy_of=origin) for origin, target in _COPY.findall(command)]
    for line, text, _ in heredocs(command):
        target = _TARGET.search(line)
        if "apply_patch" in line:
            changes += patch_changes(text)
        elif target and re.search(r"\b(?:cat|tee)\b", line) and not re.search(r"\b(?:codex|claude) ", line):
            changes.append(
                Change(target[2], edits=[("", text)])
                if target[1] in (">>", "tee -a")
                else Change(target[2], text)
            )
    return changes


class Workspace:
    def __init__(self) -> None:
        self._texts: dict[tuple[str, ...], str] = {}
        self._variables: dict[str, str] = {}

    def resolved(self, path: str) -> str:
        return re.sub(r"\$\{?([A-Z_]+)\}?", lambda name: self._variables.get(name[1], name[0]), path).replace(
            "\\", "/"
        )

    def _key(self, path: str) -> tuple[str, ...]:
        return PurePosixPath(self.resolved(path)).parts[-2:]  # a session names one file by several paths

    def apply(self, step: Step, writer: str) -> Iterator[Page]:
        """Applies a step's writes, and yields each Markdown file's new state."""
        if step.kind == "shell":
            self._variables |= dict(_VARIABLE.findall(step.text.partition("<<")[0]))
        changes = _shell_changes(step.text) if step.kind == "shell" else step.changes
        for change in () if step.failed else changes:
            text = (
                change.text
                if change.text is not None
                else self._texts.get(self._key(change.copy_of or change.path))
            )
            if text is None or not change.path.lower().endswith(".md"):
                continue
            for old, new in change.edits:
                text = text.replace(old, new, -1 if change.replaces_all else 1) if old else text + new
            self._texts[self._key(change.path)] = text
            yield Page(self.resolved(change.path), text, step.source, step.start, writer)
