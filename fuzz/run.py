"""python fuzz/run.py TARGET [libFuzzer options]

The targets are listed in the Makefile. A case that fails is left in build/fuzz/. Once it is fixed,
move it to tests/fuzz_cases/TARGET-WHAT.
"""

import json
import os
import random
import sys
from pathlib import Path
from pkgutil import walk_packages

import atheris

ROOT = Path(__file__).parents[1]
ODD_VALUES = [
    None,
    True,
    0,
    -1,
    10**30,
    1.5,
    "",
    " ",
    "x" * 300,
    "\ud83d",
    "../..",
    [],
    [None],
    [[]],
    {},
    {"withheld": "draft"},
]


def _places(value):
    for key in (
        range(len(value)) if isinstance(value, list) else list(value) if isinstance(value, dict) else ()
    ):
        yield value, key
        yield from _places(value[key])


def _bent_json(data, rng):
    """Random bytes seldom get past a JSON parser, so most changes are made to the values."""
    whole = data.lstrip().startswith(b"{\n")
    records = [json.loads(line) for line in ([data] if whole else data.splitlines())]
    places = list(_places(records))
    (holder, key), (other, other_key) = rng.choice(places), rng.choice(places)
    same = [each[name] for each, name in places if name == key]
    match rng.randrange(5):
        case 0:
            del holder[key]
        case 1 if isinstance(holder[key], str):
            holder[key] = atheris.Mutate(holder[key].encode(errors="replace"), len(holder[key]) + 40).decode(
                errors="replace"
            )
        case 2:
            records.insert(rng.randrange(len(records) + 1), rng.choice(records))
        case _:
            holder[key] = json.loads(
                json.dumps(rng.choice([rng.choice(ODD_VALUES), rng.choice(same), other[other_key]]))
            )
    return "".join(json.dumps(record, indent=1 if whole else None) + "\n" for record in records).encode()


def _bent_lines(data, rng):
    """Prose and lists of keys are read by the line and by the word, so those are what is moved."""
    lines = data.split(b"\n")
    here, other = rng.randrange(len(lines)), rng.choice(lines)
    words = lines[here].split(b" ")
    place = rng.randrange(len(words))
    words[place : place + rng.randrange(3)] = rng.choices(other.split(b" "), k=rng.randrange(3))
    lines[here : here + 1] = rng.choice([[], [other, lines[here]], [b" ".join(words)], [b" ".join(words)]])
    return b"\n".join(lines)


def mutated(case, max_size, seed):
    rng = random.Random(seed)
    name, _, data = case.partition(b"\n")
    try:
        if rng.random() < 0.8:
            bend = _bent_json if data.lstrip().startswith((b"{", b"[")) else _bent_lines
            return (name + b"\n" + bend(data, rng))[:max_size]
    except (ValueError, IndexError):
        pass
    return (name + b"\n" + atheris.Mutate(data, max(max_size - len(name) - 1, 1)))[:max_size]


def main(target, *options):
    os.environ["ACCORD_ARCHIVE_DEBUG"] = "1"
    sys.path.insert(0, str(ROOT / "tests"))
    with atheris.instrument_imports(include=["accord_archive"]):
        for module in walk_packages(__import__("accord_archive").__path__, "accord_archive."):
            __import__(module.name)
    from support import fuzzing

    corpus = ROOT / "build/fuzz" / target / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    os.chdir(corpus.parent)
    for number, seed in enumerate(fuzzing.seeds(target)):
        (corpus / f"seed-{number}").write_bytes(seed)
    atheris.Setup(
        [__file__, "corpus", "-timeout=20", *options], getattr(fuzzing, target), custom_mutator=mutated
    )
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
