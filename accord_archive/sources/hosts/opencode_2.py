"""Converts OpenCode 2's messages to the parts that version 1 stored."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from accord_archive.model.base import Source
from accord_archive.sources.hosts.steps import content_text
from accord_archive.sources.jsonfiles import dict_of, dicts_of, dig, text_of

_WRAPPED = re.compile(r"\s*<subagent\b[^\n]*>\n(.*)</subagent>\s*", re.S)
_RETURNS_A_CALL = re.compile(r"\s*(?:return\s+)?(?:await\s+)?tools[.\[][^(]{1,200}\((?:\{.*\})?\);?\s*", re.S)


class MessagePart(NamedTuple):
    message: dict[str, Any]
    data: dict[str, Any]
    source: Source


def _answer(text: str) -> str:
    return found[1].strip() if (found := _WRAPPED.fullmatch(text)) else text


def _call(name: Any, call_id: Any, state: dict[str, Any]) -> dict[str, Any]:
    return {"type": "tool", "tool": name, "callID": call_id, "state": state}


def _calls(content: dict[str, Any], models: dict[str, str]) -> Iterator[dict[str, Any]]:
    state = dict_of(content.get("state"))
    child = text_of(dig(state, "metadata", "sessionID"))
    is_receipt = child and dig(state, "metadata", "status") == "running"
    own = {
        "status": "running" if is_receipt else state.get("status"),
        "input": state.get("input"),
        "output": _answer(content_text(state.get("content"))),
        "error": dig(state, "error", "message"),
        "time": {"start": dig(content, "time", "created"), "end": dig(content, "time", "completed")},
        "metadata": {"sessionId": child, "model": {"modelID": models.get(child)}},
    }
    if content.get("name") == "execute":
        yield from _scripted(content.get("id"), dicts_of(dig(state, "metadata", "toolCalls")), own)
    else:
        yield _call(content.get("name"), content.get("id"), own)


def _scripted(
    script_id: Any, calls: Sequence[dict[str, Any]], script: dict[str, Any]
) -> Iterator[dict[str, Any]]:
    """Yields the MCP calls that a script made. A reply is kept only if the script returned it unchanged."""
    code = text_of(dig(script, "input", "code"))
    is_passed_on = len(calls) == 1 and script["status"] == "completed" and _RETURNS_A_CALL.fullmatch(code)
    for number, call in enumerate(calls):
        own = {"status": call.get("status"), "input": call.get("input"), "time": script["time"]}
        own |= {"output": script["output"]} if is_passed_on else {"unkept": call.get("status") == "completed"}
        yield _call(call.get("tool"), f"{script_id}/{number}", own)


def _notify(running: list[dict[str, Any]], notice: dict[str, Any]) -> None:
    """Completes a background sub-agent's call from the later message that carries its answer."""
    child = dig(notice, "metadata", "childID")
    own = (s for s in running if s["status"] == "running" and s["metadata"]["sessionId"] == child)
    if state := next(own, None):
        state["status"] = "completed" if dig(notice, "metadata", "state") == "completed" else "error"
        state["output"], state["time"]["end"] = (
            _answer(text_of(notice.get("text"))),
            dig(notice, "time", "created"),
        )


def parts_of(messages: Iterable[tuple[dict[str, Any], Source]], models: dict[str, str]) -> list[MessagePart]:
    """Returns the messages as version 1 parts. `models` maps each sub-agent's session id to its model."""
    parts, running = list[MessagePart](), list[dict[str, Any]]()
    for message, source in messages:
        kind, time = message.get("type"), message.get("time")
        info = {"role": kind, "time": time, "modelID": dig(message, "model", "id")}
        found: list[dict[str, Any]] = []
        if not message:  # a damaged message takes the time of the one before it
            info, found = parts[-1].message if parts else info, [{}]
        elif kind == "user":
            found = [{"type": "text", "text": message.get("text")}]
        elif kind == "skill":
            state = {"input": {"name": message.get("name")}, "time": {"start": dig(time, "created")}}
            found = [_call("skill", message.get("id"), state)]
        elif kind == "synthetic":
            _notify(running, message)
        for content in dicts_of(message.get("content")) if kind == "assistant" else ():
            found += _calls(content, models) if content.get("type") == "tool" else [content]
        running += [
            each["state"]
            for each in found
            if dig(each, "state", "status") == "running" and dig(each, "state", "metadata")
        ]
        parts += [MessagePart(info, each, source) for each in found]
    return parts
