"""A marker is planted in the texts of a run log of each protocol, erased, and looked for everywhere."""

import json
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest
from support import cli, json_lines, write
from support.archives import everything
from support.logs import LAWFUL

import accord_archive
from accord_archive import runlog

MARKER = "Quarrington"
SPELLINGS = [MARKER, MARKER.upper(), f"**{MARKER}**", f"old{MARKER}Account", f"{MARKER.lower()}_2"]


def public_texts():
    lines = (line for file in Path("archive").rglob("texts.jsonl") for line in file.read_text().splitlines())
    return {json.loads(line)["text"] for line in lines}


@pytest.mark.parametrize("name", LAWFUL)
def test_it_is_nowhere_and_every_other_text_survives(name, key):
    (records,), random = accord_archive.read(LAWFUL[name].save()), Random(name)
    texts = [each.id for each in runlog.slots(records) if isinstance(each.value, str) and not each.is_path]
    random.shuffle(texts)
    # Two runs share the texts between them, so that each is marked in one and must survive in the other.
    for half in (0, 1):
        marked = deepcopy(records)
        marked[0]["id"] = f"half-{half}"
        for slot in (each for each in runlog.slots(marked) if each.id in texts[half::2]):
            slot.holder[slot.key] = f"{slot.value} {random.choice(SPELLINGS)}"
        write({f"logs/{half}.jsonl": json_lines(marked)})
    write({"accord-archive.toml": "[publish]\nsearch-transcripts = true"})
    cli("build", "logs", "--publish-drafts")
    before = public_texts()
    cli("redact", "--matching", MARKER, "--reason", "It names a customer.")
    cli("build", "logs", "--publish-drafts")
    cli("convert", "logs", "--out", "export", "--publish-drafts")
    assert MARKER.lower().encode() not in everything("archive", "build", "export").lower()
    assert public_texts() == {text for text in before if MARKER.lower() not in text.lower()} != before
