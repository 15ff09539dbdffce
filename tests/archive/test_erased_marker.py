"""A marker is planted in each field of each source format, erased, and looked for in all that is made.

A field that becomes a text must be erased. One that becomes an id or a name must be refused.
"""

import asyncio
import json
import os
import re
import shutil
from functools import cache
from itertools import takewhile
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pytest
from click.testing import CliRunner
from mcp import Client, StdioServerParameters
from support import PUBLIC_KEY, cli, contents, write
from support.archives import entries, everything
from support.logs import BOARD
from support.planting import MARKER, Plant, fields_of, holds, mapped, placed, planted, schema_logs, sources

import accord_archive
from accord_archive import runlog
from accord_archive.cli import cli as command

FORMATS = list(dict.fromkeys(name.partition(",")[0] for name in sources()))
MARKDOWN = [name for name, source in sources().items() if any(file.endswith(".md") for file in source)]
FIELDS = {name: fields_of(source) for name, source in sources().items()}
ERASE = ("redact", "--matching", MARKER, "--reason", "It names a customer.")


class Reading(NamedTuple):
    """What the program makes of a source."""

    shape: list
    """The types of its events."""
    names: dict
    """The strings that are not texts, by their fields."""

    @property
    def marked_names(self):
        return tuple(field for field, names in self.names.items() if holds(names))


def in_general(field):
    """What all the events of a run log have in common counts as one field."""
    return re.sub(r"^(\.jsonl)?<[^>]+>(?=\.(id|type|actor|basis|source|cite|signed)\b| key)", "<any>", field)


def reading_of(source, plants):
    """Gives None if the source is not one readable run, or if its plants leave no marker in that run."""
    with TemporaryDirectory() as folder:
        try:
            logs = accord_archive.read(placed(source, plants, folder))
        except accord_archive.AccordError:
            if not plants:
                raise
            return None
    if len(logs) != 1 or (plants and not holds(logs)):
        return None
    (log,), names = logs, {}
    for slot in runlog.slots(log):
        slot.holder[slot.key] = None

    def note(field, name):
        names.setdefault(in_general(field), []).append(name)
        return name

    mapped(log, note)
    return Reading([line.get("type") for line in log], names)


def renamings(source, reading):
    """Gives one for each field of the run that has a word of the source, so that references still hold."""
    written = json.dumps(source).lower()
    for field, names in reading.names.items():
        own = sorted({name for name in names if re.match("[A-Za-z]", name) and name.lower() in written})
        if own and not field.endswith((" key", ".type")):
            yield Plant(f"the run's {field}", Random(field).choice(own))


class Survey(NamedTuple):
    texts: list
    """The plants that reach only texts, and leave the run as it was otherwise."""
    others: dict
    """All other plants that reach the run, each with the fields of the ids and names that they reach."""


def compatible(source, plain, plants, beside=()):
    """Gives those of the plants that still reach only texts when they are all planted at once."""
    reading = reading_of(source, [*beside, *plants])
    if reading and reading.shape == plain.shape and not reading.marked_names:
        return plants
    if len(plants) < 2:
        return []
    first = compatible(source, plain, plants[: len(plants) // 2], beside)
    return first + compatible(source, plain, plants[len(plants) // 2 :], [*beside, *first])


def lines_planted_before(name):
    """A host's log holds documents, whose lines one reader takes whatever the host. Once is enough."""
    earlier = [] if name in MARKDOWN else takewhile(name.__ne__, sources())
    return {field for each in earlier for field in FIELDS[each] if field.startswith("line ")}


@cache
def surveys(source_format):
    """Plants each field of a format alone, in the first source that has it, and sees where it arrives."""
    found, seen = {}, set()
    for name in (name for name in sources() if name.partition(",")[0] == source_format):
        source, reached = sources()[name], {}
        plain = reading_of(source, [])
        seen |= lines_planted_before(name)
        for plant in [*map(Plant, FIELDS[name]), *renamings(source, plain)]:
            if seen.isdisjoint(keys := {in_general(plant.field), plant.word} - {""}):
                seen |= keys
                if reading := reading_of(source, [plant]):
                    reached[plant] = reading
        alone = [p for p, own in reached.items() if own.shape == plain.shape and not own.marked_names]
        texts = compatible(source, plain, [plant for plant in alone if not plant.word])
        found[name] = Survey(texts, {p: own.marked_names for p, own in reached.items() if p not in texts})
    return found


def one_for_each_name(*formats):
    """Gives the plants that reach a field of an id or a name which none before them has reached."""
    reached = set()
    for name, survey in (each for own in formats for each in surveys(own).items()):
        for plant, fields in sorted(survey.others.items(), key=lambda each: len(each[1])):
            if not reached.issuperset(fields):
                reached.update(fields)
                yield name, plant


def attempt(*arguments):
    """Runs a command that may refuse its input, but must not crash."""
    result = CliRunner().invoke(command, [*map(str, arguments)], catch_exceptions=False)
    assert result.exit_code in (0, 1, 2), result.output
    return result


def sightings(text):
    places = (found.start() for found in re.finditer(MARKER, text, re.IGNORECASE))
    return sorted({text[max(place - 50, 0) : place + 20] for place in places})[:2]


def leaks(*folders):
    """Gives the places in these folders that have the marker, in a file or in its name."""
    found = []
    for folder in filter(Path.exists, map(Path, folders)):
        data = everything(folder)
        if MARKER.lower().encode() in data.lower() or holds([*folder.rglob("*")]):
            files = [name for name, own in contents(folder).items() if holds(name) or holds(own)]
            found.append(f"{folder} {files[:3]}: {sightings(data.decode(errors='replace'))}")
    return found


def assert_none(found):
    assert not found, "\n".join(["The marker is in:", *found])


def public_texts(archive="archive"):
    lines = (line for file in Path(archive).rglob("texts.jsonl") for line in file.read_text().splitlines())
    return {json.loads(line)["text"] for line in lines}


def exported_texts(folder):
    logs = accord_archive.read(folder)
    return {slot.value for log in logs for slot in runlog.slots(log) if isinstance(slot.value, str)}


def assert_only_the_marked_are_gone(before, after):
    """A signature's salt goes with its text, since it would let that text be guessed."""
    kept = {text for text in before if not holds(text)}
    assert kept != before
    assert {text for text in kept - after if not re.fullmatch("[0-9a-f]{32,}", text)} == set()


@pytest.fixture
def erased(key):
    """Makes an archive that erased the marker before any text held it."""
    cli("seal", BOARD.headed(id="first").save("first/run.jsonl"))
    cli(*ERASE)


def test_the_logs_have_every_kind_of_event():
    assert schema_logs()[1] == []


@pytest.mark.parametrize("half", [0, 1])
def test_an_erased_text_is_nowhere_and_every_other_text_survives(half, key):
    """The two halves share the fields between them, so each is marked in one and survives in the other."""
    paths = []
    for name, survey in (each for own in FORMATS for each in surveys(own).items()):
        if plants := Random(name).sample(survey.texts, len(survey.texts))[half::2]:
            paths.append(placed(sources()[name], plants, f"sources/{len(paths)}"))
    write({"accord-archive.toml": "[publish]\nsearch-transcripts = true"})
    # A site is slow to build and is made from the archive alone, so one half is enough for it.
    publish = "build" if half else "seal"
    cli(publish, *paths, "--publish-drafts")
    cli("convert", *paths, "--out", "export", "--publish-drafts")
    sealed, exported = public_texts(), exported_texts("export")
    runs = {entry["run"] for entry in entries() if "run" in entry}
    assert len(runs) == len(paths)
    assert len(leaks("archive", "export", "build")) == 2 + half

    assert "remains" not in cli(*ERASE).output
    cli(publish, *paths, "--publish-drafts")
    cli("convert", *paths, "--out", "export", "--publish-drafts")
    for run in runs:
        cli("proof", run, "-o", f"proofs/{run}.json")
    for suffix in ("html", "md"):
        cli("audit", "archive", "--trust", PUBLIC_KEY, "-o", f"audits/audit.{suffix}")
    said = {f"list-{form}": cli("list", "archive", "--format", form).output for form in ("text", "json")}
    said["list-sources"] = cli("list", *paths, "--format", "json").output
    said["check-sources"] = attempt("check", *paths, "--format", "json").output
    # These commands point to the user's own files, whatever those are called.
    write({name: re.sub(r"sources/\d+/[^\s\"]*", "", text) for name, text in said.items()}, "said")

    assert_none(leaks("archive", "build", "export", "proofs", "audits", "said"))
    assert_only_the_marked_are_gone(sealed, public_texts())
    assert_only_the_marked_are_gone(exported, exported_texts("export"))


@pytest.mark.parametrize("source_format", FORMATS)
def test_a_text_that_comes_after_the_erasure_is_never_public(source_format, erased):
    marked = [
        (sources()[name], survey.texts) for name, survey in surveys(source_format).items() if survey.texts
    ]
    paths = [placed(*each, f"sources/{number}") for number, each in enumerate(marked)]
    cli("seal", *paths, "--publish-drafts")
    cli("convert", *paths, "--out", "export", "--publish-drafts")
    assert_none(leaks("archive", "export"))
    cli("seal", *paths, "--publish-drafts", "--archive", "unaware")
    assert_only_the_marked_are_gone(public_texts("unaware"), public_texts())


@pytest.mark.parametrize("source_format", FORMATS)
def test_any_other_field_is_refused_or_not_published(source_format, erased):
    # Sealing is slower than converting, so each field of an id is sealed in the first format that has it.
    so_far = one_for_each_name(*FORMATS[: FORMATS.index(source_format) + 1])
    found, sealed = [], [(name, plant) for name, plant in so_far if name in surveys(source_format)]
    # Those that reach the same names are alike from there on. One that reaches none has changed the run.
    others = ((n, *each) for n, survey in surveys(source_format).items() for each in survey.others.items())
    unlike = {fields or (name, plant): (name, plant) for name, plant, fields in reversed([*others])}
    for number, (name, plant) in enumerate(dict.fromkeys([*sealed, *unlike.values()])):
        path = placed(sources()[name], [plant], f"sources/{number}")
        export, archive = f"exports/{number}", f"archives/{number}"
        attempt("convert", path, "--out", export, "--publish-drafts")
        if (name, plant) in sealed:
            attempt("seal", path, "--archive", shutil.copytree("archive", archive), "--publish-drafts")
        found += [f"{name}: {plant}: {place}" for place in leaks(archive, export)]
    assert_none(found)


def test_redact_says_so_if_a_name_was_sealed_with_it(key):
    found = []
    for number, (name, plant) in enumerate(one_for_each_name(*FORMATS)):
        archive = ("--archive", f"archives/{number}")
        if attempt("seal", placed(sources()[name], [plant], f"sources/{number}"), *archive).exit_code == 0:
            said, places = cli(*ERASE, *archive).stderr, leaks(archive[1])
            assert places or "remains" not in said, f"{name}: {plant}"
            found += [f"{name}: {plant}: {place}" for place in places if "the phrase remains" not in said]
    assert_none(found)


def prompts_by_cli(paths):
    return [attempt("read", path, "--as-one", "--prompt").stdout for path in paths]


def prompts_by_mcp(paths):
    async def ask():
        program = shutil.which("accord-archive")
        server = StdioServerParameters(command=program, args=["mcp"], cwd=Path.cwd(), env=dict(os.environ))
        async with Client(server) as client:
            return [await client.call_tool("reading_prompt", {"path": str(path)}) for path in paths]

    # A refusal may repeat the path that the agent gave.
    answers = zip(paths, asyncio.run(ask()), strict=True)
    return [each.content[0].text.replace(str(path) * each.is_error, "") for path, each in answers]


@pytest.mark.usefixtures("warm_start")
@pytest.mark.parametrize("prompts_of", [prompts_by_cli, prompts_by_mcp])
def test_a_prompt_has_every_line_but_the_marked_ones_and_no_marked_name(prompts_of, erased):
    cases = []
    for name in MARKDOWN:
        fields = fields_of({file: text for file, text in sources()[name].items() if file.endswith(".md")})
        # A marker in the front matter's syntax would only make the record unreadable.
        lines = [Plant(each) for each in fields if re.match(r"line (?!---|[a-z]+: )", each)]
        Random(name).shuffle(lines)
        names = [Plant(each) for each in fields if each.startswith("name ")]
        cases += [(name, "lines", lines[::2]), (name, "lines", lines[1::2]), (name, "names", names)]
    paths = [placed(sources()[name], plants, f"sources/{n}") for n, (name, _, plants) in enumerate(cases)]
    found = []
    for (name, what, plants), prompt in zip(cases, prompts_of(paths), strict=True):
        found += [f"the prompt for {name}, with marked {what}: {sightings(prompt)}"] * holds(prompt)
        if what == "lines":
            pages = [text for file, text in planted(sources()[name], plants).items() if file.endswith(".md")]
            kept = [line for text in pages for line in text.splitlines() if not holds(line)]
            assert [line for line in kept if line not in prompt] == [], name
    assert_none(found)


def test_a_phrase_that_is_erased_inside_words_is_refused_inside_an_id(key):
    cli("seal", BOARD.headed(id="first").save("first/run.jsonl"))
    cli(*ERASE, "--inside-words")
    path = BOARD.headed(id=f"old{MARKER.lower()}account").save("second/run.jsonl")
    attempt("convert", path, "--out", "export")
    attempt("seal", path)
    assert_none(leaks("archive", "export"))


WAIVER = '[[waivers]]\nrun = "first"\nrule = "board/quorum"\n'
STATEMENTS = {
    "a waiver's reason": f'{WAIVER}reason = "{MARKER} asked for it."',
    "who granted a waiver": f'{WAIVER}reason = "It is urgent."\ngranted-by = "{MARKER}"',
    "an edit's reason": f'[[edits]]\nrun = "first"\nreason = "It named {MARKER}."',
}


@pytest.mark.parametrize("field", STATEMENTS)
def test_the_settings_do_not_bring_it_back(field, erased):
    write({"accord-archive.toml": STATEMENTS[field]})
    attempt("seal", "first")
    assert not holds(entries())


@pytest.mark.parametrize("field", STATEMENTS)
def test_redact_says_so_if_the_settings_sealed_it(field, key):
    cli("seal", BOARD.headed(id="first").save("first/run.jsonl"))
    write({"accord-archive.toml": STATEMENTS[field]})
    cli("seal", "first")
    assert holds(entries())
    assert "the phrase remains" in cli(*ERASE).stderr


MAPPING = """[mappings.panel]
files = ["sources/**/*.json"]
complete = true
id = "id"
title = "title"
members = "panel"
outcome = "result"
decided-by = "chair"
adopted = "head"
votes = "votes"
member = "who"
vote = "vote"
reason = "why"
version = "on"
failed = "error"
"""
BALLOTS = [
    {"who": "ann", "vote": "approve", "why": "It is simple.", "on": "first", "error": ""},
    {"who": "bob", "vote": "", "why": "", "on": "second", "error": "It timed out."},
]
PANEL = {"id": "a7", "title": "Ship it", "panel": ["ann", "bob"], "result": "approved", "chair": "cy"}


def test_each_field_of_a_mapped_log_is_refused_or_not_published(erased):
    """A mapped log has a test of its own, since it cannot be read without settings."""
    write({"accord-archive.toml": MAPPING})
    source, sealed, found = {"panel.json": PANEL | {"head": "second", "votes": BALLOTS}}, [], []
    words = ("ann", "cy", "approve", "approved", "first", "second")
    plants = [*map(Plant, dict.fromkeys(fields_of(source))), *(Plant("any", word) for word in words)]
    for number, plant in enumerate(plants):
        path, archive = placed(source, [plant], f"sources/{number}"), f"archives/{number}"
        attempt("convert", path, "--out", f"exports/{number}")
        sealed.append(attempt("seal", path, "--archive", shutil.copytree("archive", archive)).exit_code == 0)
        found += [f"{plant}: {place}" for place in leaks(archive, f"exports/{number}")]
    assert_none(found)
    assert set(sealed) == {True, False}
    assert "It is simple." in public_texts("archives")
