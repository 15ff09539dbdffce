"""Codex CLI's rollouts."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial
from typing import Any

from accord_archive.model.base import Source
from accord_archive.model.errors import AccordError
from accord_archive.sources.files import Input
from accord_archive.sources.hosts.rollouts import Records, Rollouts, meta_of
from accord_archive.sources.hosts.steps import (
    Change,
    Session,
    SessionReader,
    Step,
    content_text,
    near_runs,
    tool_step,
    write_step,
)
from accord_archive.sources.hosts.workspace import diff_edits, patch_changes
from accord_archive.sources.jsonfiles import dict_of, dig, embedded, text_of
from accord_archive.sources.times import moment

_RECORD = re.compile(rb'"type"\s*:\s*"(?:session_meta|response_item|event_msg|turn_context)"')
_SUB_AGENT = re.compile(rb'"parent_thread_id"\s*:\s*"')
_SKILL = re.compile(r"(?:^|\s)\[?\$([a-z][\w:-]{2,60})")
_MOST_OPEN_CALLS = 500


def recognises(file: Input, head: bytes) -> bool:
    return bool(_RECORD.search(head)) and b'"payload"' in head


class _CodexReader:
    """Turns rollout records into steps. Codex logs most calls twice, and the call id joins the two."""

    def __init__(self, file: Input) -> None:
        self._calls: dict[str, Step] = {}
        self._agents: dict[str, Step] = {}
        self._last: tuple[str, str] | None = None
        self._model: str | None = None
        self._source = Source(path=file.name)
        self._at: datetime | None = None

    def _speech(self, kind: str, text: str, item_id: str = "") -> Iterator[Step]:
        if text and self._last != (kind, text):
            self._last = (kind, text)
            skill = _SKILL.search(text) if kind == "user" else None
            step = Step(
                "skill" if skill else "user" if kind == "user" else "said",
                self._source,
                self._at,
                text,
                skill[1] if skill else "",
                item_id,
            )
            step.model = self._model
            yield step

    def _call(self, call_id: str, name: str, arguments: Any, start: datetime | None = None) -> Iterator[Step]:
        if call_id in self._calls:
            return
        step = tool_step(name, embedded(arguments), self._source, start or self._at, call_id)
        if name == "apply_patch":
            changes = patch_changes(text_of(dig(embedded(arguments), "input")) or text_of(arguments))
            step = write_step(changes, self._source, self._at, call_id)
        if step:
            self._calls[call_id] = step
            if len(self._calls) > _MOST_OPEN_CALLS:
                del self._calls[next(iter(self._calls))]
            if step.kind == "agent":
                step.text = "" if step.text.startswith("gAAAA") else step.text  # encrypted
                self._resume(step)
            yield step

    def _resume(self, step: Step) -> None:
        name = (step.child or "").rpartition("/")[2]
        if earlier := self._agents.get(name):
            step.child, step.model = earlier.child, earlier.model
            self._agents |= {key: step for key, known in self._agents.items() if known is earlier}
        elif task := text_of(step.arguments.get("taskname")):
            self._agents[task] = step

    def _finish(self, call_id: str, output: str, *, failed: bool = False) -> None:
        if step := self._calls.get(call_id):
            step.finish(output, self._at, self._source, failed=failed)

    def _tool_result(
        self, call_id: str, call: dict[str, Any], result: Any, start: datetime | None
    ) -> Iterator[Step]:
        yield from self._call(
            call_id, f"{call.get('server')}__{call.get('tool')}", call.get("arguments"), start
        )
        result = dig(result, "Ok") or result
        error = dig(result, "Err") or dig(call, "error", "message")
        self._finish(
            call_id,
            content_text(dig(result, "content")) or text_of(error),
            failed=bool(error or dig(result, "isError") or call.get("status") == "failed"),
        )

    def _sub_agent(self, item: dict[str, Any]) -> None:
        thread = text_of(item.get("agent_thread_id"))
        if step := self._calls.get(text_of(item.get("id"))):
            step.child, step.model = thread or step.child, text_of(item.get("model")) or step.model
            self._agents |= {thread: step, text_of(item.get("agent_path")).rpartition("/")[2]: step}
        elif (step := self._agents.get(thread)) and item.get("kind") in (
            "completed",
            "failed",
            "errored",
            "interrupted",
        ):
            step.finish(step.output or "", self._at, self._source, failed=item["kind"] != "completed")

    def _item(self, item: dict[str, Any], start: datetime | None) -> Iterator[Step]:
        item_id = text_of(item.get("id"))
        match item.get("type"):
            case "UserMessage" | "AgentMessage":
                yield from self._speech(
                    "user" if item["type"] == "UserMessage" else "said",
                    content_text(item.get("content")),
                    item_id,
                )
            case "McpToolCall":
                yield from self._tool_result(item_id, item, item.get("result"), start)
            case "CommandExecution":
                yield from self._call(item_id, "shell", {"command": item.get("command")}, start)
                self._finish(
                    item_id,
                    text_of(item.get("aggregated_output")),
                    failed=item.get("exit_code") not in (0, None),
                )
            case "FileChange" if item_id not in self._calls:
                changes = [
                    Change(
                        path,
                        dict_of(how).get("content") if isinstance(dig(how, "content"), str) else None,
                        diff_edits(text_of(dig(how, "unified_diff"))),
                    )
                    for path, how in dict_of(item.get("changes")).items()
                    if dig(how, "type") != "delete"
                ]
                step = write_step(changes, self._source, self._at, item_id)
                step.output, step.failed = "", item.get("status") in ("failed", "declined")
                yield step
            case "SubAgentActivity":
                self._sub_agent(item)

    def _output(self, payload: dict[str, Any]) -> None:
        step, text = self._calls.get(text_of(payload.get("call_id"))), content_text(payload.get("output"))
        data = dict_of(embedded(text))
        if step and step.kind == "agent":
            step.child = step.child or text_of(data.get("agent_id")) or None
            self._agents[step.child or ""] = step
        elif step and step.output is None:
            failed = dig(data, "metadata", "exit_code") not in (0, None)
            self._finish(
                step.id,
                text_of(data.get("output")) or text.partition("\nOutput:\n")[2] or text,
                failed=failed,
            )
        for thread, status in dict_of(data.get("status")).items():  # an older `wait` returns the answers
            if (agent := self._agents.get(thread)) and isinstance(dig(status, "completed"), str):
                agent.finish(status["completed"], self._at, self._source)

    def _answer(self, payload: dict[str, Any]) -> None:
        step, text = (
            self._agents.get(text_of(payload.get("author")).rpartition("/")[2]),
            content_text(payload.get("content")),
        )
        if step and "FINAL_ANSWER" in text[:100]:
            step.finish(text.partition("Payload:\n")[2], step.end or self._at, self._source)

    def _payload(self, layer: Any, payload: dict[str, Any]) -> Iterator[Step]:
        call_id = text_of(payload.get("call_id"))
        match layer, payload.get("type"):
            case "turn_context", _:
                self._model = text_of(payload.get("model")) or self._model
            case "event_msg", "item_completed":
                yield from self._item(dict_of(payload.get("item")), moment(payload.get("started_at_ms")))
            case "event_msg", "user_message" | "agent_message":
                yield from self._speech(
                    "user" if payload["type"] == "user_message" else "said", text_of(payload.get("message"))
                )
            case "event_msg", "mcp_tool_call_end":
                yield from self._tool_result(
                    call_id, dict_of(payload.get("invocation")), payload.get("result"), None
                )
            case "response_item", "function_call" | "custom_tool_call":
                yield from self._call(
                    call_id, text_of(payload.get("name")), payload.get("arguments") or payload.get("input")
                )
            case "response_item", "function_call_output" | "custom_tool_call_output":
                self._output(payload)
            case "response_item", "agent_message":
                self._answer(payload)

    def steps(self, history: Records) -> Iterator[Step]:
        for found in history:
            if isinstance(found, Step):
                yield found
            else:
                self._source, self._at = found[0], moment(found[1].get("timestamp"))
                yield from self._payload(found[1].get("type"), dict_of(found[1].get("payload")))


def _child(parent: Input, rollouts: Rollouts, step: Step) -> list[Step] | None:
    if (file := rollouts.find(step.child or "", parent)) is None:
        return None
    latest = [file, *rollouts.continuations(file, step.child or "")][-1]
    steps = list(_CodexReader(file).steps(rollouts.history(latest, whole=True)))
    # A sub-agent may start with a replay of its parent, up to the call that launched it.
    return steps[max((index + 1 for index, own in enumerate(steps) if own.id == step.id), default=0) :]


def _session(file: Input, rollouts: Rollouts) -> Session:
    steps = list(near_runs(_CodexReader(file).steps(rollouts.history(file))))
    return Session("Codex", file.name, steps, partial(_child, file, rollouts))


def _sessions_in(file: Input, rollouts: Rollouts) -> Iterator[Session | AccordError]:
    try:
        if not _SUB_AGENT.search(file.head().partition(b"\n")[0]):
            later = rollouts.continuations(file, text_of(meta_of(file).get("id"))) if file.named else []
            yield from (_session(each, rollouts) for each in (file, *later))
    except AccordError as error:
        yield error


def readers(files: Sequence[Input]) -> list[SessionReader]:
    rollouts = Rollouts(files)
    return [partial(_sessions_in, file, rollouts) for file in files]
