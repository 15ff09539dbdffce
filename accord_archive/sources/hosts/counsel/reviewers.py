"""Reads one launch of a reviewer, as a sub-agent or from the shell: its prompt, model, report and reads."""

import re
import shlex
from dataclasses import dataclass, field
from datetime import datetime

from accord_archive.model.base import actor_id
from accord_archive.model.vendors import vendor_of
from accord_archive.sources.hosts.counsel.papers import kind_of
from accord_archive.sources.hosts.steps import MODEL_COMMAND, Session, Step
from accord_archive.sources.hosts.workspace import Workspace, heredocs
from accord_archive.sources.jsonfiles import dict_of, embedded, text_of
from accord_archive.sources.page import Page

REPORT_FILE = re.compile(r"review-([\w.-]{1,40}?)-r(\d{1,2})\.md")

_FAMILIES = {"openai": ("openai", "gpt", "codex"), "anthropic": ("anthropic", "claude", "opus", "sonnet")}
_BANNER = re.compile(r"^-{8}\n(?:[\w ]{1,30}: [^\n]*\n){0,6}?model: (\S{1,200})", re.M)
_USAGE = re.compile(r'"modelUsage": ?\{\s{0,20}"([^"]{1,200})"')
_ECHO = re.compile(r"^-{8}\nuser\n(.*?)\n+(?:codex|exec|thinking|mcp\b[^\n]*|warning:[^\n]*)\n", re.M | re.S)
_OF_A_COUNSEL = re.compile(r"counsel|proposal|\bseat|_seat|plan verdict|malformed|review-\S+-r\d", re.I)


@dataclass
class ReviewerCall:
    step: Step
    reviewer: str | None = None
    round: int | None = None
    prompt: str | None = None
    model: str | None = None
    report: Page | None = None
    looks: list[Step] | None = None
    """The calls by which the reviewer could have read something, or None if its log is missing."""
    writes: list[Page] = field(default_factory=list)
    late_looks: list[Step] = field(default_factory=list)
    """The steps that the reviewer's own log shows after it wrote its report."""

    @property
    def over(self) -> datetime | None:
        return self.report.at if self.report else self.step.end


def vendor_in(name: str) -> str | None:
    """Returns the vendor that a sub-agent or a file is named for, if it is named for only one."""
    words = re.findall(r"[a-z]{3,}", name.lower())
    vendors = {vendor for vendor, names in _FAMILIES.items() if any(w.startswith(names) for w in words)}
    vendors = vendors or set(filter(None, map(vendor_of, words)))
    return vendors.pop() if len(vendors) == 1 else None


def launches_several(step: Step) -> bool:
    """True if one command starts several models, whose prompts and output cannot be told apart."""
    return step.kind == "shell" and len(MODEL_COMMAND.findall(step.text)) > 1


def is_launch(step: Step) -> bool:
    if launches_several(step):
        return False
    if step.kind == "shell":
        return bool(
            MODEL_COMMAND.search(step.text.partition("\n")[0])
            or MODEL_COMMAND.search(step.text.partition("<<")[0])
        ) and bool(_OF_A_COUNSEL.search(step.text) or _OF_A_COUNSEL.search(step.output or ""))
    if step.kind != "agent":
        return False
    said = f"{step.name} {step.text}"
    return bool(
        re.search(r"counsel|\bseat\b|_seat|plan verdict|malformed|review-\S+-r\d", said, re.I)
        or (not step.text and vendor_in(step.name))
    )


def _shell_prompt(step: Step) -> str | None:
    if echoed := _ECHO.search(step.output or ""):
        return echoed[1]
    for _, text, literal in heredocs(step.text):
        return text if literal else None
    try:
        longest = max(shlex.split(step.text[:100_000]), key=len)
    except ValueError:
        return None
    return longest if " " in longest and "$" not in longest else None


def model_in(output: str) -> str | None:
    """Returns the model named in the banner of `codex exec`, or in the JSON of `claude -p`."""
    found = _BANNER.search(output) or _USAGE.search(output)
    return found[1] if found else None


def _from_shell(call: ReviewerCall) -> str:
    """Fills in the call, and returns the reviewer's answer."""
    step, output = call.step, call.step.output or ""
    call.prompt = _shell_prompt(step)
    call.model = model_in(output)
    if _BANNER.search(output):
        if "<persisted-output>" in output[:100]:
            return ""
        work, _, answer = output.rpartition("\ntokens used\n")
        work, _, spoken = (work or output).rpartition("\ncodex\n")
        call.looks = [
            Step("shell", step.ended_in or step.source, step.end, part[:600], output=part, end=step.end)
            for part in work.split("\nexec\n")[1:]
        ]
        return (answer.partition("\n")[2] if "\ntokens used\n" in output else "").strip() or spoken
    data = dict_of(embedded(output[max(output.find("{"), 0) :]))
    return text_of(data.get("result")) or output


def _own_steps(steps: list[Step], launch: Step) -> list[Step]:
    """Returns the steps made during `launch`, since a resumed sub-agent's log holds all its rounds."""
    return [
        s
        for s in steps
        if not (s.start and launch.start and s.start < launch.start)
        and not (s.start and launch.end and s.start > launch.end)
    ]


def _is_report(page: Page) -> bool:
    return bool(REPORT_FILE.search(page.name)) or kind_of(page) == "review"


def reviewer_call_of(step: Step, session: Session, workspace: Workspace) -> ReviewerCall:
    call = ReviewerCall(step, prompt=step.text or None, model=step.model)
    answer = _from_shell(call) if step.kind == "shell" else step.output or ""
    if step.kind == "agent" and (steps := session.child(step)) is not None:
        own = _own_steps(steps, step)
        call.model = next((s.model for s in reversed(own) if s.model), None) or step.model
        call.looks = [s for s in own if s.kind in ("read", "shell")]
        for own_step in own:
            pages = list(workspace.apply(own_step, ""))
            call.writes += pages
            if any(map(_is_report, pages)):
                call.late_looks = []
            elif any(map(_is_report, call.writes)):
                call.late_looks.append(own_step)
        answer = (
            answer or next((s.text for s in reversed(own) if s.kind == "said"), "")
            if step.output is not None
            else ""
        )
    call.report = next(filter(_is_report, reversed(call.writes)), None)
    asked = sorted(REPORT_FILE.finditer(workspace.resolved(step.text)), key=lambda found: int(found[2]))
    named = (REPORT_FILE.search(call.report.name) if call.report else None) or next(reversed(asked), None)
    call.reviewer = actor_id(named[1]) if named else vendor_in(step.name) or vendor_of(call.model)
    call.round = int(named[2]) if named else None
    spoken = Page(f"review-{call.reviewer}-r1.md", answer, step.ended_in, step.end)
    if (
        call.report is None
        and not step.failed
        and re.search(r"^\W{0,8}(?:plan verdict|findings)\b", answer, re.I | re.M)
    ):
        call.report = spoken
    return call
