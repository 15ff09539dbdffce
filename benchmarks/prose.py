"""Looks for patterns that take more than linear time on long, repetitive prose."""

import re
import shutil
import time
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import accord_archive

EXAMPLES = Path(__file__).parents[1] / "examples"
UNITS = [
    " ",
    "a",
    "A ",
    "1",
    "1-",
    "-",
    "*",
    "_",
    "`",
    "(",
    "[",
    "|",
    '"',
    "'",
    "\n",
    "\n ",
    "#",
    ".",
    ": ",
    "a/",
    "a.",
    "<",
    "> ",
    "$",
    "\\",
    "= ",
    "@a ",
]
UNITS += [
    "vote ",
    "not ",
    "seat ",
    "round ",
    "review ",
    "A 1, ",
    "I ",
    "Legal, ",
    "counsel ",
    "only ",
    "codex -a ",
    "```\n",
    "token:",
]
_SEARCHES = {".search", ".finditer", ".findall", ".sub", ".split"}
_GROWTH, _TOO_STEEP = 4, 9  # linear would be 4, and quadratic 16


def _patterns():
    for module in walk_packages(accord_archive.__path__, "accord_archive."):
        for name, value in vars(import_module(module.name)).items():
            values = (
                value.values()
                if isinstance(value, dict)
                else value
                if isinstance(value, list | tuple)
                else [value]
            )
            yield from ((each, f"{module.name}.{name}") for each in values if isinstance(each, re.Pattern))


def _seconds(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def _steep(work, make, size, floor):
    if (large := _seconds(work, make(size * _GROWTH))) < floor:
        return False
    return min(large, _seconds(work, make(size * _GROWTH))) > _TOO_STEEP * _seconds(work, make(size))


def _is_searched(name):
    """Many patterns are only matched at the start of a text. One that is handed on may be searched."""
    module, _, constant = name.rpartition(".")
    source = Path(import_module(module).__file__).read_text()
    uses = set(re.findall(rf"\b{constant}\b(?:\[[^]]*\])?(\.\w+|)", re.sub(r"(?m)^\w[\w, ]* =", "", source)))
    return bool(uses & _SEARCHES or ("" in uses and any(each in source for each in (*_SEARCHES, "up_to("))))


def steep_patterns():
    names = {}
    for pattern, name in _patterns():
        names.setdefault(pattern, []).append(name)
    for pattern, (name, *others) in names.items():
        work = pattern.findall if any(map(_is_searched, (name, *others))) else pattern.fullmatch
        for unit in UNITS:

            def make(size, unit=unit, pattern=pattern):
                text = unit * (size // len(unit)) + "\x01"
                return text if isinstance(pattern.pattern, str) else text.encode()

            if _steep(work, make, 3000, 0.02):
                yield f"{name} on {unit!r}"
                break


def steep_readers(work):
    """The same, through the readers: the prose goes at the end of each labelled line of a document."""
    for document in (
        "council/README.md",
        "council/resolutions.md",
        "council/transcript.md",
        "council/dossiers/round-3.md",
        "counsel/record.md",
        "counsel/review-openai-r2.md",
    ):
        for unit in UNITS:

            def make(size, unit=unit, document=document):
                folder = shutil.copytree(
                    EXAMPLES / document.partition("/")[0], work / "prose", dirs_exist_ok=True
                )
                text = re.sub(
                    r"(?<=[.\d])$",
                    lambda _: " " + unit * (size // len(unit)),
                    (EXAMPLES / document).read_text(),
                    flags=re.M,
                )
                (folder / document.partition("/")[2]).write_text(text)
                return folder

            if _steep(accord_archive.check, make, 3000, 0.4):
                yield f"{document} on {unit!r}"
        shutil.rmtree(work / "prose")


def summary(work):
    steep = [*steep_patterns(), *steep_readers(work)]
    return (
        f"{len(dict(_patterns()))} patterns and 6 documents on {len(UNITS)} kinds of repetition; steeper "
        f"than linear: {', '.join(steep) or 'none'}"
    )


if __name__ == "__main__":
    print(summary(Path("build/benchmark")))
