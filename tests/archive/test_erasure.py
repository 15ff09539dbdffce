import json
import shutil
from pathlib import Path

import pytest
from support import EXAMPLES, PUBLIC_KEY, cli, write
from support.archives import everything
from support.logs import ACCORD, TOKEN, event, says

pytestmark = pytest.mark.usefixtures("key")

SECRET = "Quarrington"
TELLING = ACCORD.headed(title=f"The {SECRET} export").set(
    "v1", text=f"Ask the {SECRET} account before the export is changed."
)


def test_no_copy_stays_anywhere_and_all_still_verifies():
    write({"accord-archive.toml": "[publish]\nsearch-transcripts = true\nurl = 'https://example.org/'"})
    cli("build", TELLING.save())
    cli(
        "build",
        TELLING.add(
            event("v2", "version", actor="fay", number=2, text=f"Tell {SECRET.upper()} only.")
        ).save(),
    )
    assert SECRET.encode() in everything("build/site/search")
    cli("redact", "--matching", SECRET, "--reason", "It names a customer.")
    cli("site")
    assert SECRET.lower().encode() not in everything("archive", "build").lower()
    assert (
        "Erased by entry 3: It names a customer."
        in Path("build/site/decisions/accord/index.html").read_text()
    )
    cli("verify", "build/site", "--trust", PUBLIC_KEY)


def test_sealing_again_never_brings_it_back():
    cli("seal", TELLING.save())
    cli("redact", "accord/v1.text", "accord/title", "--reason", "It names a customer.")
    moved = TELLING.set("v1", id="renamed").add(
        says("later", "ann", f"I quote: {TELLING.events[11]['text']}")
    )
    for log, options in (
        (TELLING, ["--publish-drafts", "--recheck"]),
        (moved, []),
        (moved.add(says("last", "bob", "Bye.")), []),
    ):
        cli("seal", log.save(), *options)
        assert SECRET.encode() not in everything("archive")
    cli("verify", "archive", "--trust", PUBLIC_KEY)


def test_an_erased_phrase_is_known_in_new_wording():
    cli("seal", TELLING.save())
    cli("redact", "--matching", SECRET, "--reason", "It names a customer.")
    cli("seal", TELLING.add(says("later", "ann", f"Has anybody rung **{SECRET}** yet?")).save())
    assert SECRET.encode() not in everything("archive")


def test_an_extract_takes_its_document_with_it():
    cli("seal", EXAMPLES / "council")
    texts = map(json.loads, Path("archive/records/000/1/texts.jsonl").read_text().splitlines())
    extract = next(text["id"] for text in texts if text["text"].startswith("Customers do not read"))
    cli("redact", f"sdk-council/{extract}", "--reason", "Asked to.")
    assert b"Customers do not read" not in everything("archive")


def test_an_erased_draft_cannot_be_disclosed():
    cli("seal", ACCORD.save())
    cli("redact", "accord/ann.text", "--reason", "Asked to.")
    cli("disclose", "accord.jsonl")
    assert b"change feed" not in everything("archive")
    assert b"nightly export" in everything("archive")


def test_a_restored_text_fails_until_the_next_seal_removes_it():
    cli("seal", TELLING.save())
    shutil.copytree("archive/records", "kept")
    cli("redact", "accord/title", "--reason", "Asked to.")
    shutil.copytree("kept", "archive/records", dirs_exist_ok=True)
    assert "still here" in cli("verify", "archive", "--trust", PUBLIC_KEY, status=1).output
    cli("seal", "accord.jsonl")
    cli("verify", "archive", "--trust", PUBLIC_KEY)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["accord/titel", "--reason", "x"], 'did you mean "title"'),
        (["acord/title", "--reason", "x"], 'did you mean "accord"'),
        (["accord/title", "--reason", " "], "must say something"),
        (["accord/title", "--reason", f"It had {TOKEN}"], "public for good"),
        (["--matching", SECRET, "--reason", f"{SECRET} asked."], "public for good"),
        (["--matching", "a-b", "--reason", "x"], "3 letters or digits"),
    ],
)
def test_a_mistaken_erasure_erases_nothing(arguments, message):
    cli("seal", TELLING.save())
    before = everything("archive")
    assert message in cli("redact", *arguments, status=2).output
    assert everything("archive") == before
