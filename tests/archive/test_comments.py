"""A document's HTML comments are in no archive, site, export or prompt. All that a reviewer saw stays."""

import json
import shutil
from pathlib import Path

import pytest
from support import PUBLIC_KEY, cli, json_lines, only_run, verdicts, write
from support.archives import entries, everything
from support.logs import LAWFUL
from support.minutes import council

import accord_archive
from accord_archive.text import comments

HIDDEN = [
    "<!-- Quarrington -->",
    "Seen. <!-- Quarrington --> Seen too.",
    "<!--\n\n```\nQuarrington\n```\n\n-->",
    "Seen <!-- over\nQuarrington --> two lines.",
    "> - Seen <!-- Quarrington < 3 -->",
    "| a | b |\n|---|---|\n| `x` <!-- Quarrington --> | `y` |",
    "<details>\n<!-- one\n\nQuarrington -->\n</details>",
    "A lone ` and <!-- Quarrington -->",
    "<!-- never closed\n\nQuarrington",
]
SEEN = [
    "`<!-- Quarrington -->`",
    "`` ` <!-- Quarrington --> ``",
    "```html\n<!-- Quarrington -->\n```",
    "    <!-- Quarrington -->",
    "\\<!-- Quarrington -->",
    "An open <!-- is text.\n\nQuarrington --> too.",
    "<!--> Quarrington -->",
]


def sealed_texts():
    lines = (line for file in Path("archive").rglob("texts.jsonl") for line in file.read_text().splitlines())
    return "\n".join(json.loads(line)["text"] for line in lines)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("passage", HIDDEN + SEEN)
def test_only_what_cannot_be_seen_is_left_out(passage, ending, key):
    Path("notes.md").write_bytes(f"# Notes\n\nBefore.\n\n{passage}\n".replace("\n", ending).encode())
    cli("seal", "notes.md")
    is_kept = passage.removeprefix("<!-->") in sealed_texts()
    assert is_kept if passage in SEEN else "Quarrington" not in sealed_texts()
    assert sealed_texts().count("Seen") == passage.count("Seen")


def commented(folder="licence"):
    return council(("| Legal | A |", "| Legal <!-- Quarrington --> | A |"), folder=folder)


def test_a_reading_still_fits_and_its_citations_verify(key):
    expected = verdicts(only_run(council(folder="plain")))
    assert verdicts(only_run(commented())) == expected
    cli("build", "licence")
    cli("convert", "licence", "--out", "export")
    cli("verify", "build/site", "--trust", PUBLIC_KEY, "--source", "licence")
    assert b"Quarrington" not in everything("archive", "build", "export")
    assert "Quarrington" not in cli("read", "licence", "--prompt").output


def test_a_run_log_loses_a_document_s_comment_and_keeps_a_message_s(key):
    (records,) = accord_archive.read(LAWFUL["council"].save())
    next(each for each in records[1:] if each["type"] == "document")["text"] = "Seen. <!-- Quarrington -->"
    records.append({"type": "message", "actor": records[0]["actors"][0]["id"], "text": "<!-- Said. -->"})
    write({"log.jsonl": json_lines(records)})
    cli("seal", "log.jsonl")
    assert "Quarrington" not in sealed_texts()
    assert "<!-- Said. -->" in sealed_texts()


@pytest.mark.parametrize("is_erased", [False, True])
def test_a_record_that_was_sealed_with_its_comments_stays_one_run(is_erased, key):
    write({"notes.md": "# Notes\n\nThe Zebracorp deal. <!-- Quarrington -->\n"})
    with pytest.MonkeyPatch.context() as patch:  # as earlier releases did
        patch.setattr(comments, "comments_in", lambda text: [])
        patch.setattr("accord_archive.privacy.tidying.comments_in", lambda text: [])
        cli("seal", "notes.md")
    assert "Quarrington" in sealed_texts()
    if is_erased:
        run = entries()[-1]["run"]
        log = Path("archive/records/000/1/run.jsonl").read_text().splitlines()
        cli("redact", f"{run}/{json.loads(log[1])['id']}.text", "--reason", "It names a customer.")
    Path("moved").mkdir()
    shutil.move("notes.md", "moved")
    before = entries()
    cli("seal", "moved/notes.md")
    assert entries() == before
    assert ("Zebracorp" in sealed_texts()) != is_erased
    cli("verify", "archive", "--trust", PUBLIC_KEY, "--source", "moved/notes.md")
