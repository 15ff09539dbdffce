"""What an erased phrase takes with it, and what it leaves."""

import json
import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest
from support import cli, write
from support.archives import everything
from support.logs import BOARD, says

pytestmark = pytest.mark.usefixtures("key")

SENTENCE = "Customer Zebracorp is leaving us in March."


def saying(*texts, name="one"):
    said = [says(f"m{number}", "ann", text) for number, text in enumerate(texts)]
    return BOARD.headed(id=name).add(*said).save(f"decisions/{name}.jsonl")


def erase(phrase, *options):
    return cli("redact", "--matching", phrase, "--reason", "Asked to.", *options)


def is_public(text):
    lines = (line for file in Path("archive").rglob("texts.jsonl") for line in file.read_text().splitlines())
    return text in [json.loads(line)["text"] for line in lines]


@pytest.mark.parametrize("is_sealed_first", [True, False])
@pytest.mark.parametrize(
    ("phrase", "erased", "kept"),
    [
        (
            "Art",
            [
                "Project ART.",
                "art_v2",
                "myArtStore",
                "art2",
                "APIArt",
                "**A**rt",
                r"One\nArt",
                "a%20art",
                "用Art做",
            ],
            ["Every quarter.", "Restart it.", "An artist.", "SMART", "Bart's"],
        ),
        ("two partners", ["Two\n[partners](x) left.", "twoPartners"], ["Two partnerships."]),
        ("555 0142", ["Call +15550142."], ["555 0143"]),
        ("斑马公司", ["客户斑马公司要离开"], ["斑马"]),
        ("कमल", ["कमल आया"], ["कमलनाथ आया"]),
    ],
)
def test_whole_words_go_and_longer_ones_stay(phrase, erased, kept, is_sealed_first):
    cli("seal", saying(*(erased + kept if is_sealed_first else [])))
    erase(phrase)
    cli("seal", saying(*erased, *kept, name="two"))
    assert [text for text in erased + kept if is_public(text)] == kept


def test_a_match_is_shown_in_context_and_one_inside_a_word_apart():
    cli("seal", saying("This is for project Art.", "Every quarter."))
    done = erase("art", "--dry-run")
    assert "one/m0.text: This is for project [Art]." in done.stdout
    assert "one/m1.text: Every qu[art]er." in done.stderr
    erase("art")
    assert "two/m0.text has an erased phrase inside" in cli("seal", saying("Restart.", name="two")).stderr
    erase("art", "--inside-words")
    cli("seal", saying("Start.", name="three"))
    assert not any(map(is_public, ["Every quarter.", "Restart.", "Start."]))


@pytest.mark.parametrize(("answer", "stays"), [(b"n\n", True), (b"y\n", False)])
def test_a_terminal_is_asked_first(answer, stays):
    cli("seal", saying(SENTENCE))
    ours, theirs = pty.openpty()
    os.write(ours, answer)
    command = [sys.executable, "-m", "accord_archive", "redact", "--matching", "Zebracorp", "--reason", "No."]
    subprocess.run(command, stdin=theirs, stderr=theirs, stdout=subprocess.DEVNULL, check=False)
    assert b"Customer [Zebracorp] is leaving" in os.read(ours, 4096)
    assert is_public(SENTENCE) == stays
    os.close(ours)
    os.close(theirs)


def test_the_sources_that_still_hold_it_are_named():
    write({"accord-archive.toml": 'sources = ["decisions"]'})
    saying(SENTENCE)
    saying("Hello.", name="two")
    cli("seal")
    said = erase("Zebracorp").stderr
    assert "decisions/one.jsonl still holds" in said
    assert "two.jsonl" not in said


@pytest.mark.parametrize("command", [["seal"], ["convert", "--out", "export"]])
def test_a_run_whose_ids_hold_it_does_not_leave(command):
    cli("seal", saying())
    erase("Zebracorp")
    log = BOARD.set("item", options=[{"id": "Drop Zebracorp"}]).save("named.jsonl")
    said = cli(*command, log, status=2).stderr
    assert 'named.jsonl: "id" in line 3 of its run log holds an erased phrase' in said
    assert b"Zebracorp" not in everything("archive") + said.encode()


def test_no_prompt_has_it():
    cli("seal", saying())
    erase("Zebracorp")
    write({"minutes.md": f"# Review\n\n{SENTENCE}\n\nDecision: approved\n"})
    prompt = cli("read", "minutes.md", "--prompt").stdout
    assert ("Zebracorp" in prompt, "Decision: approved" in prompt) == (False, True)


@pytest.mark.parametrize("is_together", [True, False])
def test_a_withheld_text_stays_out_of_other_runs(is_together):
    first, second = saying(SENTENCE), saying("Hello.", SENTENCE, name="two")
    cli("seal", first, *[second] * is_together, "--withhold", "one/m0.text")
    cli("seal", first, second)
    assert (is_public(SENTENCE), is_public("Hello.")) == (False, True)


def test_a_copy_in_another_run_is_named_when_a_text_is_erased_by_its_id():
    cli("seal", saying(SENTENCE), saying("Hello.", SENTENCE, name="two"))
    assert "a copy remains in the text two/m1.text" in cli("redact", "one/m0.text", "--reason", "No.").stderr


def test_a_name_is_found_where_a_link_escapes_its_letters(key):
    write({"notes.md": "# Notes\n\nSee [the account](https://example.org/M%C3%BCller).\n"})
    cli("seal", "notes.md")
    cli("redact", "--matching", "Müller", "--reason", "It names a customer.")
    assert b"M%C3%BCller" not in everything("archive")
