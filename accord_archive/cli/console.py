"""Writes to the terminal. A message may hold logged text, so its control characters are escaped."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from accord_archive.system.saving import save_output
from accord_archive.text.display import one_line

_COLOURS = {
    "error": "red",
    "violated": "red",
    "warning": "yellow",
    "unproven": "blue",
    "holds": "green",
    "note": "cyan",
    "waived": "cyan",
    "confirmed": "green",
    "breach": "red",
    "unconfirmed": "yellow",
}
_ERASE_LINE_ABOVE = "\x1b[A\x1b[2K"


def paint(text: str, role: str) -> str:
    """Returns the text styled for its role. click strips the style if the output is not a terminal."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return text
    return click.style(
        text,
        fg=_COLOURS.get(role),
        bold=role in ("strong", "error", "warning") or None,
        dim=role in ("faint", "not-applicable") or None,
    )


def quiet() -> bool:
    context = click.get_current_context(silent=True)
    return bool(context and context.meta.get("quiet"))


def say(message: object, role: str | None = None) -> None:
    if not quiet():
        click.echo(paint(one_line(message), role) if role else one_line(message))


def warn(message: object) -> None:
    click.echo(one_line(message), err=True)


def warn_of(warnings: Iterable[str]) -> None:
    for warning in warnings:
        warn(f"warning: {warning}")


def note(message: object) -> None:
    if not quiet():
        click.echo(f"{paint('note', 'note')}: {one_line(message)}", err=True)


def error(message: object) -> None:
    click.echo(f"{paint('error', 'error')}: {one_line(message)}", err=True)


def emit(text: str, output: Path | None = None) -> None:
    """Writes a finished report to `output` or standard output. The caller must have escaped its content."""
    if output is None or str(output) == "-":
        click.echo(text, nl=False)
    else:
        save_output(output, click.unstyle(text).encode("utf-8", "backslashreplace"))


def interactive() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def ask_passphrase(key: str) -> str | None:
    return (
        str(click.prompt(f"Passphrase for {one_line(key)}", hide_input=True, err=True))
        if interactive()
        else None
    )


def progress(work: Iterable[Any], total: int, name: str) -> Iterator[Any]:
    """Yields the work. If there is much of it, a terminal shows a bar on standard error until it ends."""
    if total < 50 or quiet() or not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield from work
        return
    try:
        with click.progressbar(work, length=total, label=name, file=sys.stderr) as bar:
            yield from bar
    finally:
        click.echo(_ERASE_LINE_ABOVE, err=True, nl=False)


def columns(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "".join("  ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in rows)
