"""The example folders, rewritten as other models would have written them."""

import json
import shutil

import pytest
from support import EXAMPLES, broken, cli, contents, only_run, verdicts, write

import accord_archive


def example(name, *edits, folder="run"):
    """Each edit is a file, a piece of it, and its replacement."""
    files = {path: data.decode() for path, data in contents(EXAMPLES / name).items()}
    for path, old, new in edits:
        assert old in files[path]
        files[path] = files[path].replace(old, new)
    return only_run(write(files, folder))


ADOPTED = "**Adopted:** L2 (Apache-2.0), from version 1.0 on."


@pytest.mark.parametrize(
    ("sentence", "claims"),
    [
        ("Adopted unanimously.", True),
        ("The council reached consensus.", True),
        ("The council reached consensus, with Community dissenting.", False),
        ("This was not unanimous.", False),
        ("Was it unanimous?", False),
        ('Sales called it "unanimous".', False),
        ("The vote would have been unanimous with MIT.", False),
        ("L3 was eliminated unanimously.", False),
        ("\n\n```\nAdopted unanimously.\n```\n", False),
        ("\n\n> Adopted unanimously.\n", False),
    ],
)
def test_only_an_asserted_consensus_is_a_claim(sentence, claims):
    assert broken(example("council", ("resolutions.md", ADOPTED, f"{ADOPTED} {sentence}"))) == (
        {"council/no-false-consensus"} if claims else set()
    )


@pytest.mark.parametrize(
    "tally",
    [
        "3-1",
        "3 to 1",
        "L2 = 3 of 4 · L1 = 1",
        "Apache-2.0: 3, MIT: 1",
        "3 for L2, 1 for L1",
        "L2 (3), L1 (1)",
        "L2 wins 3–1",
        "L2 3 (Legal, Product, Security); L1 1 (Community)",
        "L2 3, L1 1, 0 abstentions",
        "L2 3 (75%), L1 1 (25%)",
        "first ballot L2 2, L1 1; after the rerun L2 3, L1 1",
    ],
)
def test_ways_to_state_a_tally(tally):
    for stated, verdict in ((tally, "holds"), (tally.replace("3", "4"), "violated")):
        assert (
            verdicts(example("council", ("resolutions.md", "L2 3, L1 1", stated)))["council/explicit-tally"]
            == verdict
        )


@pytest.mark.parametrize("vote", ["Whatever Legal wants", "L1 or L2", "A blend of both"])
def test_an_unclear_vote_is_unproven_with_its_line(vote):
    run = example(
        "council",
        ("ballots/2-rerun.md", "| Community | L1 |", f"| Community | {vote} |"),
        ("resolutions.md", "L2 3, L1 1", "L2 4"),
    )
    result = next(each for each in run["results"] if each["rule"] == "council/explicit-tally")
    assert (broken(run), result["verdict"]) == (set(), "unproven")
    assert result["missing"][0]["location"]["line"] == 9


def test_a_lone_file_is_not_accused_of_lacking_its_folder():
    for name in (
        "council/README.md",
        "council/ballots/1-final-vote.md",
        "counsel/record.md",
        "counsel/review-openai-r2.md",
        "counsel/proposal-v2.md",
    ):
        assert broken(only_run(EXAMPLES / name)) == set(), name


def test_a_council_in_one_file():
    order = (
        "README",
        "dossiers/round-2",
        "dossiers/round-3",
        "transcript",
        "ballots/1-final-vote",
        "ballots/2-rerun",
        "ballots/3-runoff",
        "resolutions",
        "dissent",
    )
    first, *rest = [(EXAMPLES / "council" / f"{name}.md").read_text() for name in order]
    run = only_run(
        write(
            {
                "sdk.md": first + "".join(f"\n{text}".replace("\n#", "\n##") for text in rest),
                "other.md": "# Minutes\n\nMilk.",
            },
            "notes",
        )
    )
    assert (broken(run), run["recomputed"], [item["winner"] for item in run["items"]]) == (
        set(),
        "resolved",
        ["L2", "D1"],
    )


def test_every_document_is_kept_and_an_addendum_follows_its_resolution():
    shutil.copytree(EXAMPLES / "council", "run")
    ((_, *events),) = accord_archive.read(write({"misc/sketch.md": "Not of any kind."}, "run"))
    documents = {each["name"]: each for each in events if each["type"] == "document"}
    assert sorted(each["text"].encode() for each in documents.values()) == sorted(contents("run").values())
    assert documents["addendum-1.md"]["item"] == "1"


def test_an_id_does_not_depend_on_the_folder():
    for name, file, fixed in (
        ("council", "README.md", "id: sdk-council\n"),
        ("counsel", "record.md", "id: search-on-postgres\n"),
    ):
        assert (
            example(name, (file, fixed, ""), folder=f"a/{name}")["id"]
            == example(name, (file, fixed, ""), folder=f"b/c/{name}-copy")["id"]
        )


def test_this_projects_own_pages_hold_no_run():
    assert (
        accord_archive.read(
            EXAMPLES.parent / "docs", EXAMPLES.parent / "site", EXAMPLES.parent / "accord_archive"
        )
        == []
    )


def test_a_journal_of_another_protocol_is_skipped_with_a_line():
    journal = json.loads((EXAMPLES / "decide/job-queue.json").read_text())
    write({"j.json": json.dumps(journal | {"protocol_type": "brainstorm"})})
    assert '"brainstorm" protocol' in cli("check", "j.json", "--allow-empty").stderr
