"""The command line: arguments, progress and exit codes. This is the only package that prints."""

import gc
import io
import os
import sys
from importlib import import_module

import click

from accord_archive.model.errors import AccordError, InternalError

# The commands in each module. Modules are imported on demand, so `check` starts quickly and without MkDocs.
_COMMANDS = {
    "check": ("check",),
    "listing": ("list",),
    "read": ("read",),
    "build": ("build", "site"),
    "seal": ("seal",),
    "convert": ("convert",),
    "verify": ("verify", "proof"),
    "audit": ("audit",),
    "witness": ("cosign", "witness"),
    "keys": ("keygen", "rotate", "revoke"),
    "successor": ("successor",),
    "redact": ("redact", "disclose"),
    "catalogue": ("rules", "explain"),
    "discover": ("discover",),
    "fetch": ("fetch",),
    "record": ("record",),
    "mcp": ("mcp",),
    "project": ("init", "waive"),
}
_MODULES = {command: module for module, commands in _COMMANDS.items() for command in commands}
_HELP_SECTIONS = {
    "Start here": ("check", "init", "fetch", "build", "verify"),
    "Find and understand decisions": ("discover", "list", "read", "convert", "rules", "explain"),
    "Record and gate decisions": ("record", "mcp", "waive"),
    "Seal, publish and erase": ("seal", "site", "redact", "disclose"),
    "Give others proof": ("audit", "proof", "witness", "cosign"),
    "Look after the key": ("keygen", "rotate", "revoke", "successor"),
}

EXIT_FAILED, EXIT_BAD_INPUT, EXIT_INTERRUPTED, EXIT_PIPE_CLOSED = 1, 2, 130, 141


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            if ctx.resilient_parsing:
                return None
            from accord_archive.model.base import suggestion

            ctx.fail(f"No such command {cmd_name!r}{suggestion(cmd_name, _MODULES)}.")
        command: click.Command = getattr(
            import_module(f"{__name__}.{_MODULES[cmd_name]}"), f"{cmd_name}_command"
        )
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, _MODULES))
        for job, names in _HELP_SECTIONS.items():
            commands = ((name, self.get_command(ctx, name)) for name in names)
            with formatter.section(job):
                formatter.write_dl([(f"{n:{width}}", c.get_short_help_str(80)) for n, c in commands if c])

    def invoke(self, ctx: click.Context) -> None:
        from accord_archive.cli import console

        try:
            super().invoke(ctx)
            sys.stdout.flush()
        except (click.ClickException, click.exceptions.Exit):
            raise
        except (KeyboardInterrupt, click.Abort):
            console.warn("Stopped.")
            ctx.exit(EXIT_INTERRUPTED)
        except BrokenPipeError:
            # Otherwise Python reports the broken pipe again when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(EXIT_PIPE_CLOSED)
        except Exception as error:
            known = AccordError.from_os(error) if isinstance(error, OSError) else error
            console.error(known if isinstance(known, AccordError) else InternalError.of(error))
            ctx.exit(EXIT_BAD_INPUT)


@click.group(
    "accord-archive",
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="accord-archive", message="%(prog)s %(version)s")
def cli() -> None:
    """Check that a group's decisions happened as their records say, sign the result, and publish it.

    \b
    Examples:
      accord-archive check minutes.md
      accord-archive init && accord-archive build

    The exit status is 0 if all is well, 1 for a broken rule or a failed verification, 2 for bad usage or
    input, and 3 if a record cannot show its result.
    """


def collect_garbage_seldom() -> None:
    gc.set_threshold(50_000)  # runs are many small objects with few cycles; this saves a tenth of the time


def main() -> None:
    collect_garbage_seldom()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        cli(prog_name="accord-archive")
    finally:
        gc.freeze()  # skips a slow, needless garbage collection at exit
