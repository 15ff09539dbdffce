"""The steps of a session, in one form for every host."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from accord_archive.model.base import Source
from accord_archive.model.errors import AccordError
from accord_archive.model.events.common import Cut
from accord_archive.sources.jsonfiles import dict_of, dicts_of, text_of

Kind = Literal[
    "user",
    "said",
    "skill",
    "outside",
    "agent",
    "shell",
    "read",
    "write",
    "torn-line",
    "damaged-line",
    "sequence-gap",
]

_OUTSIDE = re.compile(
    r"(?:^|_|\.)(get_outside_backend_info|outside_(?:start|reply|read|close))$|agentcouncil\W?_*(decide)$"
)
_OF_A_RUN = re.compile(
    r"counsel|council|dossier|ballot|proposal-v\d|review-\S{1,40}-r\d|\bdecide\b|\bseat\b", re.I
)
MODEL_COMMAND = re.compile(
    r"(?:^|[\s;&|(/])(?:codex(?: -\S+(?: [^\s-]\S*)?){0,6} exec\b|(?:claude|gemini|copilot)\b[^\n"
    r"|;]{0,300} (?:-p|--print|--prompt)\b|opencode run\b)"
)
_NEAR = 200


@dataclass(eq=False)
class Change:
    """A file written whole (`text`), copied, or edited by replacing pieces of it."""

    path: str
    text: str | None = None
    edits: list[tuple[str, str]] = field(default_factory=list)
    replaces_all: bool = False
    copy_of: str | None = None


@dataclass(eq=False)
class Step:
    kind: Kind
    source: Source
    start: datetime | None
    text: str = ""
    """The words that were said, or a call's prompt, command or path."""
    name: str = ""
    """The name of the skill, the AgentCouncil tool or the sub-agent."""
    id: str = ""
    arguments: dict[str, Any] = field(default_factory=dict)
    changes: list[Change] = field(default_factory=list)
    output: str | None = None
    """The call's output, or None until it has ended."""
    failed: bool = False
    end: datetime | None = None
    ended_in: Source | None = None
    model: str | None = None
    child: str | None = None
    """The session of a sub-agent."""
    is_unkept: bool = False
    """True if something may have been said here that the host did not log."""
    is_reply_unkept: bool = False
    """True if the call was answered, but the host did not log the answer."""

    def finish(self, output: str, at: datetime | None, source: Source, *, failed: bool = False) -> None:
        self.output, self.end, self.ended_in, self.failed = output, at, source, failed

    @property
    def began(self) -> dict[str, Any]:
        """The source and time fields for an event at the start of this step."""
        return {"source": self.source, "at": self.start, "basis": "observed"}

    @property
    def ended(self) -> dict[str, Any]:
        """The source and time fields for an event at the end of this step."""
        return {
            "source": self.ended_in or self.source,
            "start": self.start,
            "at": self.end or self.start,
            "basis": "observed",
        }

    @property
    def cut(self) -> Cut | None:
        if self.kind == "torn-line" or self.kind == "damaged-line" or self.kind == "sequence-gap":
            return Cut(sign=self.kind, source=self.source, basis="observed")
        return None


@dataclass
class Session:
    host: str
    path: str
    steps: list[Step]
    child: Callable[[Step], list[Step] | None]
    """A sub-agent's own steps, if its log is at hand."""


SessionReader = Callable[[], Iterable[Session | AccordError]]
"""Reads some of a host's logs, apart from the others. It may be sent to a worker."""


def outside_tool(name: str) -> str | None:
    """Returns AgentCouncil's own name for a tool, whatever prefix the host gave it."""
    found = _OUTSIDE.search(name)
    return found and (found[1] or found[2])


def content_text(content: Any) -> str:
    """Returns `content` if it is a string, or else its text blocks joined by newlines."""
    return text_of(content) or "\n".join(
        text_of(block.get("text")) for block in dicts_of(content) if block.get("text")
    )


def tool_step(name: str, arguments: Any, source: Source, at: datetime | None, call_id: str) -> Step | None:
    """Returns the step for a tool call under any host's name for the tool, or None if it is irrelevant."""
    given = {key.replace("_", "").lower(): value for key, value in dict_of(arguments).items()}
    step = Step("outside", source, at, id=call_id, arguments=given)
    path = text_of(given.get("filepath") or given.get("path"))
    match name.lower():
        case "skill":
            step.kind, step.name, step.text = (
                "skill",
                text_of(given.get("skill") or given.get("name") or given.get("id") or given.get("command")),
                text_of(given.get("args")),
            )
        case "agent" | "subagent" | "task" | "sendmessage" | "spawn_agent" | "followup_task" | "send_input":
            step.kind, step.text = "agent", text_of(given.get("prompt") or given.get("message"))
            step.name = " ".join(
                text_of(given.get(key)) for key in ("description", "taskname", "summary", "target")
            ).strip()
            step.child = (
                text_of(
                    given.get("to")
                    or given.get("resume")
                    or given.get("taskid")
                    or given.get("sessionid")
                    or given.get("target")
                    or given.get("id")
                )
                or None
            )
        case "bash" | "shell" | "shell_command" | "exec_command" | "powershell":
            command = given.get("command") or given.get("cmd")
            step.kind, step.text = (
                "shell",
                text_of(command[-1] if isinstance(command, list) and command else command),
            )
        case "read" | "grep":
            step.kind, step.text = "read", path
        case "write":
            step.kind, step.text, step.changes = "write", path, [Change(path, text_of(given.get("content")))]
        case "edit" | "multiedit":
            edits = [
                {key.replace("_", "").lower(): value for key, value in edit.items()}
                for edit in dicts_of(given.get("edits"))
            ] or [given]
            step.kind, step.text = "write", path
            step.changes = [
                Change(
                    path,
                    edits=[(text_of(e.get("oldstring")), text_of(e.get("newstring")))],
                    replaces_all=e.get("replaceall") is True,
                )
                for e in edits
            ]
        case _ if tool := outside_tool(name):
            step.name, step.text = tool, text_of(given.get("prompt"))
        case _:
            return None
    return step


def write_step(changes: list[Change], source: Source, at: datetime | None, call_id: str) -> Step:
    """Returns the step for a call that changes several files, such as a patch."""
    return Step("write", source, at, " ".join(each.path for each in changes), id=call_id, changes=changes)


def _is_a_sign_of_a_run(step: Step) -> bool:
    """True if the step may be part of a run. A command must handle a document or start a model."""
    if step.kind not in ("skill", "agent", "write", "shell"):
        return step.kind == "outside"
    if not _OF_A_RUN.search(f"{step.name} {step.text[:2000]}"):
        return False
    return step.kind != "shell" or ".md" in step.text or bool(MODEL_COMMAND.search(step.text))


def near_runs(steps: Iterable[Step]) -> Iterator[Step]:
    """Yields only the steps near a sign of a run, so that a long log of other work takes no memory."""
    before: deque[Step] = deque(maxlen=_NEAR)
    remaining = 0
    for step in steps:
        if _is_a_sign_of_a_run(step):
            yield from before
            before.clear()
            remaining = _NEAR
        if remaining:
            remaining -= 1
            yield step
        else:
            before.append(step)
