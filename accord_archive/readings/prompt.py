"""What a model is told: how to write a reading, and the documents with their lines numbered."""

from collections.abc import Mapping, Sequence
from importlib.resources import files

from accord_archive import protocols
from accord_archive.model.display import one_line, visible


def _instructions(protocol: str) -> str:
    return files(protocols).joinpath(protocol, "reading.txt").read_text("utf-8")


def prompt(documents: Mapping[str, str], protocol: str | None) -> str:
    """Without a protocol, the model is told of all and picks one."""
    parts = [
        files(__package__).joinpath("prompt.txt").read_text("utf-8"),
        *map(_instructions, [protocol] if protocol else protocols.readable()),
        "# The documents\n",
    ]
    for name, text in documents.items():
        lines = (f"{number}|{line}" for number, line in enumerate(text.split("\n"), 1) if line.strip())
        parts.append(f"=== {one_line(name)} ===\n" + visible("\n".join(lines), " ") + "\n")
    return "\n".join([*parts, "=== The documents end here. Write the reading. ===\n"])


def second_try(first: str, answer: str, complaints: Sequence[str]) -> str:
    listed = "".join(f"- {one_line(complaint)}\n" for complaint in complaints)
    return (
        f"{first}\n# Your last answer\n\n{answer.strip()}\n\n# What the checker said of it\n\n{listed}\n"
        "Write the whole reading again, with these put right, and nothing else. "
        "Where a passage is not what the checker takes it for, set it aside.\n"
    )
