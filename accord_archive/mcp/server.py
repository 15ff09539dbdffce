"""Serves the tools over standard input and output."""

import inspect
import json
import multiprocessing
from collections.abc import Callable, Sequence
from functools import wraps
from importlib.metadata import version
from pathlib import Path
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import Tool, ToolAnnotations

from accord_archive.mcp.folders import AllowedFolders
from accord_archive.mcp.tools import Answer, Tools
from accord_archive.model.base import suggestion
from accord_archive.model.errors import AccordError
from accord_archive.system.parallel import cores

_INSTRUCTIONS = (
    "Records a multi-agent decision while you facilitate it, and checks each step against its protocol. "
    "Look up earlier decisions with find_decisions, begin with start_run, call record_steps after each "
    "round, and finish when nothing is needed. It never seals or publishes."
)


def _short(value: Any, folders: AllowedFolders) -> Any:
    if isinstance(value, dict):
        return {key: _short(each, folders) for key, each in value.items()}
    if isinstance(value, list):
        return [_short(each, folders) for each in value]
    return folders.short(value) if isinstance(value, str) else value


def _served(tool: Callable[..., Answer], folders: AllowedFolders) -> Callable[..., str]:
    @wraps(tool)
    def call(**arguments: Any) -> str:
        try:
            answer = tool(**arguments)
        except (AccordError, OSError) as error:
            known = AccordError.from_os(error) if isinstance(error, OSError) else error
            said = "\n".join(map(str, getattr(known, "complaints", [known])[:40]))
            raise ToolError(folders.short(said)) from None
        return (
            answer["prompt"]
            if answer.keys() == {"prompt"}
            else json.dumps(_short(answer, folders), ensure_ascii=False)
        )

    return call


class _Server(MCPServer[None]):
    """Rejects unknown arguments. The SDK ignores them, so a misspelt filter would seem to be applied."""

    async def list_tools(self) -> list[Tool]:
        tools = await super().list_tools()
        for tool in tools:
            tool.input_schema["additionalProperties"] = False
        return tools

    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        for tool in (each for each in await self.list_tools() if each.name == name):
            known = tool.input_schema["properties"]
            if unknown := min(arguments.keys() - known.keys(), default=None):
                said = f'{name} has no argument "{unknown[:80]}"{suggestion(unknown, known)}'
                raise ToolError(f"{said}; it takes {', '.join(known)}")
        return await super().call_tool(name, arguments, context)


def _workers() -> int:
    """Returns how many workers a tool may use. Tools run in threads, which a plain fork could deadlock."""
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return 1
    multiprocessing.set_start_method("forkserver", force=True)
    return cores()


def serve(roots: Sequence[Path], config: Path | None) -> None:
    folders = AllowedFolders(roots)
    tools = Tools(folders, config, _workers())
    server = _Server(
        "accord-archive", instructions=_INSTRUCTIONS, version=version("accord-archive"), log_level="WARNING"
    )
    writing: list[Callable[..., Answer]] = [tools.start_run, tools.record_steps, tools.hand_in_reading]
    reading: list[Callable[..., Answer]] = [
        tools.run_status,
        tools.check_path,
        tools.reading_prompt,
        tools.find_decisions,
    ]
    for tool in (*writing, *reading):
        hints = ToolAnnotations(read_only_hint=tool in reading, destructive_hint=False, open_world_hint=False)
        server.add_tool(
            _served(tool, folders),
            description=inspect.getdoc(tool),
            annotations=hints,
            structured_output=False,
        )
    server.run()
