"""Talks to the server, as a process of its own, through the SDK's client."""

import asyncio
import json
import os
import shutil
from pathlib import Path

from mcp import Client, StdioServerParameters


def session(talk, *folders):
    """`talk` gets a function that calls a tool, and gives its answer or, with `refused`, its error."""

    async def run():
        server = StdioServerParameters(
            command=shutil.which("accord-archive"),
            args=["mcp", *folders],
            cwd=Path.cwd(),
            env=dict(os.environ),
        )
        async with Client(server) as client:

            async def call(tool, refused=False, **arguments):
                result = await client.call_tool(tool, arguments)
                text = result.content[0].text
                assert result.is_error == refused, text
                return text if refused or tool == "reading_prompt" else json.loads(text)

            call.client = client
            await talk(call)

    asyncio.run(run())
