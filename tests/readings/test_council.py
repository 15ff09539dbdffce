"""The checker's four checks, on a council."""

import json
import unicodedata
from pathlib import Path

import jsonschema
import pytest
from support import EXAMPLES, ROOT, broken, cli, json_lines, only_run, verdicts, write
from support.minutes import (
    BALLOT,
    CONVENING,
    DISSENT,
    FILES,
    ITEM,
    LEGAL,
    READING,
    RESOLUTION,
    SECURITY,
    TALLY,
    cite,
    council,
    fact,
)
from support.readings import changed, without

import accord_archive

COUNTING = ["council/explicit-tally", "council/resolution-follows-vote", "council/valid-ballots"]
WRONG_TALLY = ("A 2, B 1", "A 3, B 0")
UNANIMOUS = ("Adopted: A,", "Adopted: A, unanimously,")


def refusal(folder):
    result = cli("check", folder, status=2)
    assert "Traceback" not in result.output
    return result.stderr


def result(run, rule):
    return next(each for each in run["results"] if each["rule"] == rule)


def events(folder, kind):
    return [each for each in accord_archive.read(folder)[0][1:] if each["type"] == kind]


def test_a_right_reading_proves_the_rules_and_points_at_the_documents():
    run = only_run(council())
    assert (broken(run), run["recomputed"], run["reading"]["by"]) == (set(), "resolved", "a test")
    evidence = result(run, "council/explicit-tally")["evidence"]
    assert [(Path(e["path"]).name, e["line"]) for e in evidence] == [
        ("transcript.md", n) for n in (9, 10, 11, 13)
    ]


def test_a_breach_has_its_rule_s_own_severity():
    reading = changed(READING, TALLY, counts={"A": 3, "B": 0}, cite=cite("transcript.md", 13, "A 3, B 0"))
    found = result(only_run(council(WRONG_TALLY, reading=reading)), "council/explicit-tally")
    assert (found["verdict"], found["severity"]) == ("violated", "error")


def test_a_breach_that_only_a_reader_can_tell_is_an_inferred_warning():
    reading = changed(READING, TALLY, counts=None, ranks=[3], cite=cite("transcript.md", 13, "kolme ääntä"))
    run = only_run(council(("A 2, B 1", "kolme ääntä"), reading=reading))
    (finding,) = result(run, "council/explicit-tally")["findings"]
    assert (finding["severity"], finding["basis"]) == ("warning", "inferred")
    assert [each["message"] for each in run["reading"]["interpreted"]] == ["tally"]


@pytest.mark.parametrize(
    ("number", "fields", "message"),
    [
        (
            LEGAL,
            {"cite": cite("transcript.md", 9, "Legal", "Apache!")},
            "transcript.md:9 is not on that line",
        ),
        (LEGAL, {"option": "B"}, "legal's vote as B, but transcript.md:9 has A"),
        (LEGAL, {"option": None, "abstains": True}, "vote as none, but transcript.md:9 has A"),
        (LEGAL, {"actor": "nobody"}, "nobody is not among the header's actors"),
        (LEGAL, {"ballot": "b2"}, "no event above it has the id b2"),
        (
            LEGAL,
            {"cite": cite("../secret.md", 1, "Legal")},
            "../secret.md:1, which is outside the run's folder",
        ),
        (LEGAL, {"cite": cite("/etc/hostname", 1, "x")}, "outside the run's folder"),
        (LEGAL, {"cite": cite("link.md", 1, "Legal")}, "link.md:1, which is not one of the run's documents"),
        (LEGAL, {"cite": []}, '"cite" is missing or empty'),
        (LEGAL, {"basis": "observed"}, 'a reading cannot give "basis"'),
        (LEGAL, {"type": "signature"}, 'a reading of a council has no event "signature"'),
        (TALLY, {"counts": {"A": 3}}, "A as 3, but transcript.md:13 has 2"),
        (TALLY, {"counts": {"A": 1, "B": 2}}, "B as 2, but transcript.md:13 has 1"),
        (LEGAL, {"cite": cite("transcript.md", 10, "Product", "A")}, "member as legal, but transcript.md:10"),
        (RESOLUTION, {"option": "B"}, "as B, but resolutions.md:3 has A"),
        (DISSENT, {"text": "I was bribed."}, '"text" must be a citation'),
    ],
)
def test_a_wrong_reading_is_refused_with_both_places(number, fields, message):
    folder = council(reading=changed(READING, number, **fields))
    write({"secret.md": "Legal A"})
    (folder / "link.md").symlink_to("../secret.md")
    assert any(
        f"reading.jsonl:{number + 1}: " in line and message in line for line in refusal(folder).splitlines()
    )


def test_a_reading_cannot_mend_a_wrong_tally():
    reading = changed(READING, TALLY, cite=cite("transcript.md", 13, "Tally: A 3, B 0"))
    assert "transcript.md:13 has 3" in refusal(council(WRONG_TALLY, reading=reading))
    clipped = changed(READING, TALLY, cite=cite("transcript.md", 13, "Tally"))
    assert "transcript.md:13 has 3" in refusal(council(WRONG_TALLY, reading=clipped))


def test_an_outdated_reading_is_refused():
    assert "transcript.md:11" in refusal(
        council(("| Security | B | People read it. |", "| Security | C | Copyleft. |"))
    )


@pytest.mark.parametrize(
    ("left_out", "replacements", "rules"),
    [
        (SECURITY, [], [*COUNTING, "council/quorum"]),
        (TALLY, [], ["council/explicit-tally"]),
        (TALLY, [WRONG_TALLY], ["council/explicit-tally"]),
        (DISSENT, [], ["council/dissent-recorded"]),
        (RESOLUTION, [], ["council/resolution-follows-vote"]),
    ],
)
def test_what_is_left_out_is_noticed(left_out, replacements, rules):
    run = only_run(council(*replacements, reading=without(READING, left_out)))
    assert broken(run) == set()
    for rule in rules:
        assert verdicts(run)[rule] == "unproven"
        assert any(
            "accord-archive read licence --prompt" in gap["message"] for gap in result(run, rule)["missing"]
        )


def test_a_seat_is_missing_only_if_no_row_could_be_its_vote():
    row, reading = "| Security | B | People read it. |\n", without(READING, SECURITY, TALLY)
    untallied = ("Tally: A 2, B 1\n", "")
    assert "council/quorum" in broken(only_run(council((row, ""), untallied, reading=reading)))
    unclear = council((row, "| Security | The other way | |\n"), untallied, reading=reading)
    assert verdicts(only_run(unclear))["council/quorum"] == "unproven"


def poll(heading):
    return f"## {heading}\n\n- Legal: B\n- Product: B\n- Security: B\n\n"


def test_an_aside_covers_a_straw_poll_and_is_shown():
    early = ("## Final vote", poll("Straw poll") + "## Final vote")
    assert verdicts(only_run(council(early)))["council/explicit-tally"] == "unproven"
    aside = fact("aside", cite("transcript.md", 5, "Straw poll"), why="Before the debate")
    assert verdicts(only_run(council(early, reading=[*READING, aside])))["council/explicit-tally"] == "holds"
    assert "set aside: licence/transcript.md:5: Before the debate" in cli("check", "licence").output
    assert "Before the debate" in cli("check", "licence", "--format", "markdown").output


def test_words_come_whole_from_the_documents():
    reading = changed(READING, DISSENT, cite=cite("resolutions.md", 7, "Security", "will read the longer"))
    assert events(council(reading=reading), "dissent")[0]["text"] == "nobody will read the longer text."


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\n\nA new opening.\n\n".join(text.split("\n\n", 1)).encode(),
        lambda text: text.replace("\n\n", "\n\n\n").encode(),
        lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode(),
        lambda text: text.encode("utf-16"),
        lambda text: (
            text.replace("Adopted: A", "**Adopted:**\u00a0A").replace("A 2, B 1", "A  2,  B  1").encode()
        ),
    ],
    ids=["moved", "spread", "windows", "utf-16", "retyped"],
)
def test_documents_as_people_save_them_keep_their_reading(saved):
    clean = verdicts(only_run(council()))
    assert verdicts(only_run(council(more={name: saved(text) for name, text in FILES.items()}))) == clean


def test_a_vote_that_moved_is_not_taken_for_its_neighbour():
    rows = "| Legal | A | It has a patent grant, which B lacks. |\n", "| Product | A | Buyers know it. |\n"
    folder = council(("".join(rows), "".join(reversed(rows))))
    assert [(vote["actor"], vote["source"]["line"]) for vote in events(folder, "vote")[:2]] == [
        ("legal", 10),
        ("product", 9),
    ]


def test_names_match_in_either_unicode_form():
    reading = json.loads(json.dumps(READING).replace("Security", "Sécurité"))
    files = {
        name: unicodedata.normalize("NFD", text.replace("Security", "Sécurité"))
        for name, text in FILES.items()
    }
    assert verdicts(only_run(council(reading=reading, more=files)))["council/explicit-tally"] == "holds"


def test_a_data_file_is_a_document_if_it_is_cited():
    more = {"votes.yaml": "- seat: Legal\n  vote: A\n", "other.json": '{"Legal": "B"}'}
    reading = changed(READING, LEGAL, cite=cite("votes.yaml", 1, "Legal") + cite("votes.yaml", 2, "A"))
    assert [each["name"] for each in events(council(reading=reading, more=more), "document")] == [
        *sorted(FILES),
        "votes.yaml",
    ]
    assert "votes.yaml:2 has A" in refusal(council(reading=changed(reading, LEGAL, option="B"), more=more))


def test_what_the_first_readings_could_not_say():
    reading = changed(READING, LEGAL, reason=cite("transcript.md", 9, "It has a patent")[0])
    reading = changed(reading, RESOLUTION, conditions=cite("resolutions.md", 3, "Only until May"))
    reading = changed(reading, DISSENT, actor=None, actors=["security", "product"], fate="overruled")
    reading = changed(reading, CONVENING, threshold=cite("README.md", 11, "A majority")[0])
    reading = changed(reading, ITEM, motion=cite("README.md", 3, "Which licence")[0])
    edits = [
        ("examples.", "examples. Only until May."),
        ("Security: no", "Security and Product: no"),
        ("(GPL).", "(GPL). A majority wins."),
    ]
    folder = council(*edits, reading=reading)
    assert events(folder, "vote")[0]["text"] == "It has a patent grant, which B lacks."
    assert events(folder, "resolution")[0]["conditions"] == ["Only until May."]
    assert events(folder, "convening")[0]["threshold"] == "A majority wins."
    assert events(folder, "item")[0]["motion"] == "Which licence do we use for the SDK?"
    assert [(e["actor"], e["fate"]) for e in events(folder, "dissent")] == [
        ("security", "overruled"),
        ("product", "overruled"),
    ]
    schema = jsonschema.Draft202012Validator(json.loads((ROOT / "schemas/reading.schema.json").read_text()))
    assert all(map(schema.is_valid, reading))
    assert not schema.is_valid(reading[DISSENT] | {"text": "My own words"})


@pytest.mark.parametrize(
    ("stated", "fields"),
    [
        ("A 2, B 1, 1 abstention", {"abstentions": 1}),
        ("A 2 (Legal, Security), B 1", {"voters": {"A": ["legal", "security"]}}),
    ],
)
def test_a_tally_is_held_to_its_abstentions_and_its_voters(stated, fields):
    reading = changed(READING, TALLY, cite=cite("transcript.md", 13, stated), **fields)
    assert verdicts(only_run(council(("A 2, B 1", stated), reading=reading)))["council/explicit-tally"] in (
        "violated",
        "unproven",
    )
    log = accord_archive.read("licence")[0]
    facts = [
        {k: v for k, v in e.items() if k not in ("cite", "reading")} for e in log if e.get("type") != "unread"
    ]
    assert broken(only_run(write({"log.jsonl": json_lines(facts)}, "logs"))) == {"council/explicit-tally"}


def test_a_void_ballot_decides_nothing():
    reading = changed(READING, BALLOT, void=True, cite=cite("transcript.md", 5, "Final vote (void)"))
    run = only_run(council(("Final vote", "Final vote (void)"), reading=reading))
    assert (broken(run), run["recomputed"]) == ({"council/resolution-follows-vote"}, "unresolved")


def test_where_a_reading_is_found():
    lone = EXAMPLES / "minutes/changelog.md"
    for path in (lone, lone.with_name("changelog.md.reading.jsonl")):
        assert only_run(path)["recomputed"] == "resolved"
    own = write({"mine.jsonl": json_lines([READING[0] | {"by": "an auditor"}, *READING[1:]])}) / "mine.jsonl"
    assert accord_archive.check(council(), reading=own)["runs"][0]["reading"]["by"] == "an auditor"
    assert "give the one folder or file" in cli("check", "licence", lone, "--reading", own, status=2).stderr
    assert "give it to --reading" in cli("check", own, status=2).stderr


def test_a_reading_does_not_swallow_a_run_in_a_folder_below():
    other = {f"older/{name}": text.replace("Licence", "Older") for name, text in FILES.items()}
    runs = accord_archive.check(council(more=other))["runs"]
    assert sorted(run["status"] for run in runs) == ["confirmed", "unconfirmed"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Here is the reading:\n" + json_lines(READING), "reading.jsonl:1: not valid JSON"),
        (json_lines(READING)[:-20], "cut off"),
        ("", "starts with a header"),
        (json_lines([READING[0] | {"format": "accord-reading/2"}]), "needs a newer release"),
    ],
    ids=["chatter", "cut", "empty", "newer"],
)
def test_a_broken_reading_is_never_passed_over(text, message):
    assert message in refusal(council(more={"reading.jsonl": text}, reading=None))
