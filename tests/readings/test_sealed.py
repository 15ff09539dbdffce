"""A reading in the archive, on the site, and at the gate."""

import json
from pathlib import Path

import pytest
from support import EXAMPLES, PUBLIC_KEY, cli, json_lines, only_run, shell, verdicts, write
from support.archives import everything
from support.minutes import DISSENT, READING, TALLY, cite, council, fact
from support.readings import changed, without

import accord_archive
from accord_archive import privacy


def verified(status=0):
    return json.loads(cli("verify", "--trust", PUBLIC_KEY, "--format", "json", status=status).stdout)


def each(records, kind):
    return next(record for record in records if record.get("type") == kind)


FORGERIES = {
    "a vote": (lambda log: each(log, "vote").update(option="B"), "transcript.md:9 has A"),
    "a place": (lambda log: each(log, "vote")["cite"][0].update(line=99), "a place that no document has"),
    "words": (lambda log: each(log, "dissent").update(text="I agree."), "its text is not in the documents"),
    "an omission": (lambda log: log.remove(each(log, "tally")), "what its reading left unread"),
    "an uncited fact": (lambda log: each(log, "vote").pop("cite"), "it cites nothing"),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_verify_checks_the_citations_again(name, key):
    forge, message = FORGERIES[name]
    tidied = privacy.tidied
    with pytest.MonkeyPatch.context() as patch:  # a publisher who has the key, and has altered the program
        patch.setattr(privacy, "tidied", lambda run: [log := tidied(run), forge(log)][0])
        cli("seal", council())
    assert any(message in problem["message"] for problem in verified(status=1)["problems"])


@pytest.mark.parametrize("name", FORGERIES)
def test_a_run_log_cannot_smuggle_a_reading_past_the_checker(name):
    (log,) = accord_archive.read(council())
    FORGERIES[name][0](log)
    write({"forged.jsonl": json_lines(log)})
    assert FORGERIES[name][1] in cli("check", "forged.jsonl", status=2).stderr


def test_a_converted_run_keeps_its_verdicts_and_can_be_sealed(key):
    folder = council(
        ("customers ban it.", "/home/dana/notes says."), ("# Transcript", "# Transcript of /home/dana")
    )
    cli("convert", folder, "--out", "logs")
    assert verdicts(only_run("logs")) == verdicts(only_run(folder))
    cli("seal", "logs")
    assert verified()["not_recomputed"] == []
    assert b"dana" not in everything("archive", "logs")


@pytest.mark.parametrize("phrase", ["read the longer", "Only a rumour", "Apache", "Counsellor"])
def test_erasing_a_phrase_leaves_no_copy(phrase, key):
    reading = [*READING, fact("aside", cite("README.md", 3, "Question"), why="Only a rumour")]
    reading[0] = READING[0] | {
        "actors": [READING[0]["actors"][0] | {"aliases": ["Counsellor"]}, *READING[0]["actors"][1:]]
    }
    cli("seal", council(reading=reading))
    assert phrase.encode() in everything("archive")
    cli("redact", "--matching", phrase, "--reason", "Asked for.")
    cli("site")
    assert phrase.encode() not in everything("archive", "build/site")
    assert "citations" in [each["rule"] for each in verified()["not_recomputed"]]


def test_a_reading_cannot_quote_a_document_that_is_kept_out(key):
    cli("seal", council(reading=None))
    (log,) = accord_archive.read("licence")
    name = next(f"{log[0]['id']}/{e['id']}.text" for e in log if e.get("name") == "transcript.md")
    cli("redact", name, "--reason", "Asked for.")
    cli("seal", council(reading=changed(READING, 9, reason=cite("transcript.md", 10, "Buyers")[0])))
    assert b"Buyers know it" not in everything("archive/records/000/3")


def test_the_page_says_who_read_it_and_what_each_pass_rests_on(key):
    cli("build", EXAMPLES / "minutes/changelog.md")
    (page,) = Path("build/site/decisions").glob("*/index.html")
    for words in (
        "read by a model",
        "A straw poll, taken before the debate",
        "rests on",
        "5 votes",
    ):
        assert words in page.read_text()
    assert ">Packager voted for the file</span>" in (page.parent / "transcript/index.html").read_text()


WRONG_TALLY = ("A 2, B 1", "A 3, B 0")
FAITHFUL = changed(READING, TALLY, counts={"A": 3, "B": 0}, cite=cite("transcript.md", 13, "A 3, B 0"))


@pytest.mark.parametrize(
    ("before", "after", "said", "fails"),
    [
        (None, FAITHFUL, "its reading is new", False),
        (FAITHFUL, [FAITHFUL[0] | {"by": "another"}, *FAITHFUL[1:]], "its reading changed", False),
        (FAITHFUL, without(FAITHFUL, TALLY), "removes a breach of council/explicit-tally", True),
        (FAITHFUL, without(FAITHFUL, DISSENT), "removes an objection by security", True),
    ],
)
def test_a_concluded_run_s_reading_is_guarded(before, after, said, fails):
    council(WRONG_TALLY, reading=before)
    shell("git init -q . && git add -A && git commit -qm base")
    check = ("check", "licence", "--since-ref", "HEAD", "--format", "json", "--fail-on", "never")
    check += ("--allow-unconfirmed",)
    assert not any(each["fails"] for each in json.loads(cli(*check).stdout)["policy"])
    council(WRONG_TALLY, reading=after)
    (problem,) = json.loads(cli(*check, status=int(fails)).stdout)["policy"]
    assert (said in problem["message"], problem["fails"]) == (True, fails)
