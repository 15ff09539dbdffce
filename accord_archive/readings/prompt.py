"""Builds the prompt that asks a model for a reading: the instructions, and the numbered documents."""

import re
from collections.abc import Mapping, Sequence
from importlib.resources import files

from accord_archive import protocols
from accord_archive.text.display import one_line, visible

# Hosts attach the file that follows an at sign, and Codex the skill that follows a dollar sign.
# The checker takes these small forms for the plain ones, so a quotation may have either.
_SMALL_SIGNS = {"@": "\N{SMALL COMMERCIAL AT}", "$": "\N{SMALL DOLLAR SIGN}"}
_JSON_ESCAPE = re.compile(r"\\(?:u[0-9a-fA-F]{4}|.)")


def _without_mentions(text: str) -> str:
    return text.translate(str.maketrans(_SMALL_SIGNS))


def with_plain_signs(answer: str) -> str:
    """Returns a model's answer with the "@" and "$" signs that the prompt replaced put back."""
    escapes = {f"\\u{ord(small):04x}": plain for plain, small in _SMALL_SIGNS.items()}
    answer = _JSON_ESCAPE.sub(lambda escape: escapes.get(escape[0].lower(), escape[0]), answer)
    return answer.translate({ord(small): plain for plain, small in _SMALL_SIGNS.items()})


def _instructions(protocol: str) -> str:
    return files(protocols).joinpath(protocol, "reading.txt").read_text("utf-8")


def prompt(documents: Mapping[str, str], protocol: str | None) -> str:
    """Returns the prompt. Without `protocol`, it describes every protocol and the model picks one."""
    parts = [
        files(__package__).joinpath("prompt.txt").read_text("utf-8"),
        *map(_instructions, [protocol] if protocol else protocols.readable()),
        "# The documents\n",
    ]
    for name, text in documents.items():
        lines = (f"{number}|{line}" for number, line in enumerate(text.split("\n"), 1) if line.strip())
        parts.append(f"=== {one_line(name)} ===\n" + visible("\n".join(lines), " ") + "\n")
    return _without_mentions("\n".join([*parts, "=== The documents end here. Write the reading. ===\n"]))


def second_try(first: str, answer: str, complaints: Sequence[str]) -> str:
    listed = "".join(f"- {one_line(complaint)}\n" for complaint in complaints)
    return _without_mentions(
        f"{first}\n# Your last answer\n\n{answer.strip()}\n\n# What the checker said of it\n\n{listed}\n"
        "Write the whole reading again, with these put right, and nothing else. "
        "Where a passage is not what the checker takes it for, set it aside.\n"
    )
