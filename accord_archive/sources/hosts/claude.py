"""Claude Code's session logs."""

import re
from base64 import b64decode
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import Any

from accord_archive.model.base import Source
from accord_archive.model.errors import AccordError
from accord_archive.sources.files import Input
from accord_archive.sources.hosts.lines import records
from accord_archive.sources.hosts.steps import (
    Session,
    SessionReader,
    Step,
    content_text,
    near_runs,
    tool_step,
)
from accord_archive.sources.jsonfiles import dict_of, dicts_of, dig, embedded, text_of
from accord_archive.sources.times import moment

_KEYS = re.compile(
    rb'"(?:parentUuid|isSidechain|leafUuid)"\s*:|"type"\s*:\s*"(?:queue-operation|api-request[\w-]*|file-history-snapshot|permission-mode)"'
)
_SIDE_FILE = re.compile(r"saved to: ([^\n]{1,1000})")
_LINE_NUMBER = re.compile(r"^ {0,8}\d{1,7}[\t→]", re.M)
_AGENT_ID = re.compile(r"agentId: ([\w-]{1,80})")
_MOST_OPEN_CALLS = 500


def recognises(file: Input, head: bytes) -> bool:
    return bool(_KEYS.search(head))


def _tag(name: str, text: str) -> str:
    return text.partition(f"<{name}>")[2].rpartition(f"</{name}>")[0]


def _is_narration(block: dict[str, Any]) -> bool:
    """True if an empty thinking block stands for words between tool calls that the host did not keep."""
    start = re.sub(r"[^A-Za-z0-9+/]", "", text_of(block.get("signature"))[:400])
    return not block.get("thinking") and b"narration" in b64decode(start[: len(start) // 4 * 4])


def _folder(file: Input) -> Path:
    return file.path.with_name(file.filename.removesuffix(".jsonl"))


class _ClaudeReader:
    def __init__(self, file: Input) -> None:
        self._file = file
        self._open: dict[str, Step] = {}
        self._agents: list[Step] = []
        self._seen: dict[str, None] = {}
        self._last_block: tuple[str, Any] | None = None

    def _whole_output(self, text: str) -> str:
        """Returns a tool's full output, from the side file if Claude Code moved it to one.

        Only the side file's name is used, since the logged path may be from another machine.
        """
        saved = _SIDE_FILE.search(text) if text.lstrip().startswith("<persisted-output>") else None
        side = (
            _folder(self._file) / "tool-results" / PureWindowsPath(saved[1].strip()).name if saved else None
        )
        if side is None or side.is_symlink() or not side.is_file():
            return text
        whole = self._file.beside(side).read().decode(errors="replace")
        return content_text(embedded(whole)) or whole if side.suffix == ".json" else whole

    def _result(
        self, block: dict[str, Any], details: dict[str, Any], at: datetime | None, source: Source
    ) -> None:
        step = self._open.pop(text_of(block.get("tool_use_id")), None)
        if step is None:
            return
        text, failed = self._whole_output(content_text(block.get("content"))), bool(block.get("is_error"))
        if step.kind == "agent":
            named = _AGENT_ID.search(text)
            step.child = text_of(details.get("agentId")) or step.child or (named[1] if named else None)
            step.model = text_of(details.get("resolvedModel")) or None
            if not failed and (
                details.get("status") == "async_launched"
                or text.startswith("Async agent")
                or "to" in step.arguments
            ):
                return  # this only confirms the launch; the answer comes later
            text = text.partition("\nagentId: ")[0]
        elif step.kind == "shell" and details.get("backgroundTaskId"):
            self._agents.append(step)
            return
        step.finish(_LINE_NUMBER.sub("", text) if step.kind == "read" else text, at, source, failed=failed)

    def _notified(self, text: str, at: datetime | None, source: Source) -> None:
        for notice in text.split("<task-notification>")[1:]:
            call, task = _tag("tool-use-id", notice), _tag("task-id", notice)
            waiting = [
                step
                for step in self._agents
                if step.output is None and (step.id == call or step.child == task)
            ]
            for step in waiting[:1]:
                step.finish(
                    _tag("result", notice), at, source, failed=_tag("status", notice) not in ("completed", "")
                )

    def _prompt(
        self, record: dict[str, Any], text: str, at: datetime | None, source: Source
    ) -> Iterator[Step]:
        if "<task-notification>" in text[:400]:
            self._notified(text, at, source)
        elif command := _tag("command-name", text[:2000]):
            yield Step(
                "skill",
                source,
                at,
                _tag("command-args", text),
                command.lstrip("/"),
                text_of(record.get("uuid")),
            )
        elif text and not (
            record.get("isMeta")
            or record.get("isCompactSummary")
            or text.startswith(("<local-command", "<system-reminder"))
        ):
            yield Step("user", source, at, text, id=text_of(record.get("uuid")))

    def _reply(self, message: dict[str, Any], at: datetime | None, source: Source) -> Iterator[Step]:
        model = text_of(message.get("model"))
        for block in dicts_of(message.get("content")) if model != "<synthetic>" else ():
            step, before, self._last_block = (
                None,
                self._last_block,
                (text_of(message.get("id")), block.get("type")),
            )
            if block.get("type") == "thinking" and (before == self._last_block or _is_narration(block)):
                step = Step("said", source, at, is_unkept=True)
            elif block.get("type") == "text":
                step = Step("said", source, at, text_of(block.get("text")), id=text_of(message.get("id")))
            elif block.get("type") == "tool_use" and (
                step := tool_step(
                    text_of(block.get("name")), block.get("input"), source, at, text_of(block.get("id"))
                )
            ):
                self._open[step.id] = step
                self._agents = (
                    [*self._agents[-_MOST_OPEN_CALLS:], step] if step.kind == "agent" else self._agents
                )
            if step:
                step.model = model if step.kind not in ("agent", "shell") and model else None
                yield step

    def _is_repeat(self, record: dict[str, Any]) -> bool:
        uuid = text_of(record.get("uuid"))
        repeat = bool(uuid) and uuid in self._seen
        self._seen[uuid] = None
        for recent, most in ((self._seen, 50_000), (self._open, _MOST_OPEN_CALLS)):
            if len(recent) > most:
                for key in list(recent)[: most // 2]:
                    del recent[key]
        return repeat

    def steps(self, record: dict[str, Any], source: Source) -> Iterator[Step]:
        kind, message = record.get("type"), dict_of(record.get("message"))
        if kind not in ("user", "assistant", "attachment") or self._is_repeat(record):
            return
        at = moment(record.get("timestamp"))
        if kind == "assistant":
            yield from self._reply(message, at, source)
        elif dig(record, "attachment", "type") == "queued_command":
            yield from self._prompt(record, content_text(dig(record, "attachment", "prompt")), at, source)
        elif results := [
            block for block in dicts_of(message.get("content")) if block.get("type") == "tool_result"
        ]:
            for block in results:
                self._result(block, dict_of(record.get("toolUseResult")), at, source)
        else:
            yield from self._prompt(record, content_text(message.get("content")), at, source)


class _Log:
    def __init__(self, file: Input) -> None:
        self._file = file
        self._inline: list[tuple[_ClaudeReader, list[Step]]] = []
        self._chain_of: dict[str, tuple[_ClaudeReader, list[Step]]] = {}

    def _sidechain(self, record: dict[str, Any], source: Source) -> None:
        """Collects a sub-agent's line. Older versions log these among the parent's, linked by parentUuid."""
        chain = self._chain_of.get(text_of(record.get("parentUuid")))
        if chain is None:
            chain = (_ClaudeReader(self._file), [])
            if "seat" in content_text(dig(record, "message", "content")):
                self._inline.append(chain)
            else:
                return
        self._chain_of[text_of(record.get("uuid"))] = chain
        chain[1].extend(chain[0].steps(record, source))

    def steps(self, *, is_child: bool = False) -> Iterator[Step]:
        reader = _ClaudeReader(self._file)
        for found in records(self._file, whole=is_child):
            if isinstance(found, Step):
                yield found
            elif found[1].get("isSidechain") and not is_child:
                self._sidechain(found[1], found[0])
            else:
                yield from reader.steps(found[1], found[0])

    def child(self, step: Step) -> list[Step] | None:
        folder, agent = _folder(self._file), step.child
        for meta in sorted(folder.glob("subagents/agent-*.meta.json")) if agent is None else ():
            if not meta.is_symlink() and step.id.encode() in self._file.beside(meta).head():
                agent = meta.name.removeprefix("agent-").removesuffix(".meta.json")
        if agent and re.fullmatch(r"[\w-]{1,80}", agent):
            places = [
                place / f"agent-{agent}.jsonl{suffix}"
                for place in (folder / "subagents", folder.parent)
                for suffix in ("", ".gz", ".zst")
            ]
            if path := next((path for path in places if path.is_file() and not path.is_symlink()), None):
                return list(_Log(self._file.beside(path)).steps(is_child=True))
        return next((steps for _, steps in self._inline if steps and steps[0].text == step.text), None)


def _sessions_in(file: Input) -> Iterator[Session | AccordError]:
    log = _Log(file)
    try:
        yield Session("Claude Code", file.name, list(near_runs(log.steps())), log.child)
    except AccordError as error:
        yield error


def readers(files: Sequence[Input]) -> list[SessionReader]:
    return [
        partial(_sessions_in, file)
        for file in files
        if not file.filename.startswith("agent-") and "model-calls" not in file.path.parts[-3:]
    ]
