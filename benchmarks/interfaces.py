"""Times one job through the library or MCP: python -m benchmarks.interfaces library|MCP check|look-up PATH"""

import asyncio
import sys
from pathlib import Path

from mcp import Client, StdioServerParameters

from accord_archive import Project
from accord_archive.system.parallel import cores
from benchmarks.corpus import Maker
from benchmarks.measure import timed

QUESTIONS = [Maker(-number).sentence(5) for number in range(1, 101)]


def through_the_library(job, path):
    project = Project(config=False, workers=cores())
    if job == "check":
        with timed():
            project.check(path)
        return
    project.decisions(paths=[path], limit=10)
    with timed(len(QUESTIONS)):
        for words in QUESTIONS:
            project.decisions(words, paths=[path], limit=10)


async def through_mcp(job, path):
    program = str(Path(sys.executable).with_name("accord-archive"))
    async with Client(StdioServerParameters(command=program, args=["mcp", path])) as client:

        async def call(tool, **arguments):
            result = await client.call_tool(tool, {"path": path, **arguments})
            assert not result.is_error, result.content

        if job == "check":
            with timed():
                await call("check_path")
            return
        await call("find_decisions")
        with timed(len(QUESTIONS)):
            for words in QUESTIONS:
                await call("find_decisions", words=words)


if __name__ == "__main__":
    interface, job, path = sys.argv[1:]
    if interface == "library":
        through_the_library(job, path)
    else:
        asyncio.run(through_mcp(job, path))
