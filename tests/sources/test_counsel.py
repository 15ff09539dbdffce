"""The built-in reader of counsels: the example folder, rewritten as other models would have written it."""

import pytest
from support import EXAMPLES, broken, contents, only_run, verdicts, write

import accord_archive

FILES = {path: data.decode() for path, data in contents(EXAMPLES / "counsel").items()}


def counsel(*edits, names=str, **more):
    """Each edit is a file, a piece of it, and its replacement."""
    files = dict(FILES)
    for path, old, new in edits:
        assert old in files[path]
        files[path] = files[path].replace(old, new)
    return only_run(write({names(path): text for path, text in files.items()} | more, "run"))


REVIEW = "review-openai-r1.md"
FINDING = '1. **MAJOR** — "a single release" — there is no way back. Fix: run both side by side first.'
VERDICT = "SHIP WITH CHANGES: add a trial period (answer 2, soundness)."


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ((REVIEW, "## Plan verdict", "Model: gpt-5.5\nSession: 12\n\n## Plan verdict"), set()),
        (
            (
                REVIEW,
                FINDING,
                "### F1 (Major): no way back\n\nClaim: a single release.\n\n- Fix: run both side by "
                "side.\n- Cost: two weeks.",
            ),
            set(),
        ),
        (
            (
                REVIEW,
                FINDING,
                f"{FINDING}\n   - I would not RETHINK the plan over this.\n   - It is minor work.",
            ),
            set(),
        ),
        (
            (
                REVIEW,
                VERDICT,
                "## Verdict\n\n**Ship with changes**, driven by soundness:\n- add a trial period",
            ),
            set(),
        ),
        ((REVIEW, VERDICT, f"## Below altitude\n\n- A minor point: name the index.\n\n{VERDICT}"), set()),
        (
            (REVIEW, VERDICT, f"## Below altitude\n\n- MINOR: name the index.\n\n{VERDICT}"),
            {"counsel/report-shape"},
        ),
        ((REVIEW, VERDICT, ""), {"counsel/report-shape"}),
        ((REVIEW, "**MAJOR** — ", ""), {"counsel/report-shape"}),
        (
            (REVIEW, "## Plan verdict", "## Findings\n\nSee below.\n\n## Plan verdict"),
            {"counsel/report-shape"},
        ),
        (
            (REVIEW, FINDING, f"{FINDING}\n2. **MINOR** — the licence of the stemmer is unclear. Fix: ask."),
            {"counsel/dispositions"},
        ),
        (
            (
                "record.md",
                " Rejected: `search/query.py` reads from the replica, which checkout never uses.",
                "",
            ),
            {"counsel/dispositions"},
        ),
        (
            ("record.md", "**Dissent:** openai", "**Dissent:** none.\n\n**Note:** openai"),
            {"counsel/dissent-recorded"},
        ),
        (("record.md", "after 2 rounds", "after 3 rounds"), {"counsel/record-matches"}),
        (
            ("record.md", "| openai verdict | anthropic verdict |", "| anthropic verdict | openai verdict |"),
            {"counsel/record-matches"},
        ),
        (("proposal-v2.md", "Altitude: plan — deferred: index names, batch size", ""), {"counsel/altitude"}),
    ],
)
def test_a_counsel_as_people_write_it(edit, expected):
    assert broken(counsel(edit)) == expected


def test_a_counsel_from_before_altitude_is_not_held_to_it():
    table = "| Round | openai verdict | anthropic verdict |\n|---|---|---|\n| 1 | SHIP AS-IS | SHIP AS-IS |"
    files = {f"review-{seat}-r1.md": "## Findings\n\nNone.\n\nSHIP AS-IS" for seat in ("openai", "anthropic")}
    run = only_run(
        write(
            files
            | {
                "proposal-v1.md": "# Cache prices",
                "notes.md": f"# Tuesday\n\n## Counsel: cache — CONVERGED after 1 round\n\n{table}",
            },
            "run",
        )
    )
    assert (broken(run), run["recomputed"], verdicts(run)["counsel/altitude"]) == (
        set(),
        "converged",
        "not-applicable",
    )


SOUND = verdicts(only_run(EXAMPLES / "counsel"))
ROWS = (
    "| anthropic r1 #1: misspelt queries would find nothing | Accepted: a trigram index as the fallback |\n"
    "| openai r1 #1: no way back after a single release | Accepted: two weeks side by side |"
)


@pytest.mark.parametrize(
    "edit",
    [
        (REVIEW, VERDICT, f"I cannot say SHIP AS-IS. {VERDICT}"),
        (REVIEW, VERDICT, f"Verdict (was RETHINK at first): {VERDICT}"),
        (REVIEW, VERDICT, f"RETHINK → {VERDICT}"),
        (REVIEW, VERDICT, f"My verdict is {VERDICT}"),
        (REVIEW, FINDING, "| # | Severity | Claim |\n|---|---|---|\n| 1 | Major | there is no way back |"),
        (REVIEW, FINDING, "### Major\n\n- There is no way back after a single release."),
        (REVIEW, FINDING, "**O1. No way back**\n\nSeverity: MAJOR\nFix: run both side by side first."),
        ("proposal-v2.md", ROWS, "| ANT-1 | ✅ accept |\n| OAI-1 | ✅ accept |"),
        ("proposal-v2.md", ROWS, "| Misspelt queries | accepted |\n| A single release | accepted |"),
        ("record.md", "after 2 rounds", "after 2 of 3 rounds"),
        ("record.md", "Counsel: Move", "Counsel: second opinion on the move of"),
        ("record.md", "| openai verdict | anthropic verdict |", "| GPT-5.5 | Claude Opus |"),
    ],
)
def test_another_way_to_write_it_changes_no_verdict(edit):
    assert verdicts(counsel(edit)) == SOUND


@pytest.mark.parametrize(
    "names",
    [
        lambda name: name.replace("review-", "").replace("-r", ".r"),
        lambda name: f"round-{name[-4]}/{name[:-6]}.md" if name.startswith("review") else name,
        lambda name: f"ronda-{name[-4]}/informe-{name[7:-6]}.md" if name.startswith("review") else name,
        lambda name: f"v{name[-4]}/{name[:-6]}.md" if name[-4].isdigit() else name,
        lambda name: name.replace("openai", "gpt").replace("anthropic", "opus"),
    ],
    ids=["short", "by round", "in Spanish", "by version", "by model"],
)
def test_its_files_may_have_other_names(names):
    assert verdicts(counsel(names=names)) == SOUND


def test_a_verdict_that_is_denied_does_not_hide_the_real_one():
    run = counsel((REVIEW, VERDICT, "I cannot say SHIP WITH CHANGES. RETHINK: it is not sound."))
    assert "counsel/record-matches" in broken(run)


@pytest.mark.parametrize(
    ("edit", "rule"),
    [
        ((REVIEW, "**MAJOR**", "**HIGH**"), "report-shape"),
        ((REVIEW, " (answer 2, soundness)", ""), "report-shape"),
        (("record.md", "| 2 | RETHINK | SHIP AS-IS |", "| 2 | RT | SAI |"), "record-matches"),
    ],
)
def test_what_cannot_be_told_is_unproven(edit, rule):
    run = counsel(edit)
    assert (broken(run), verdicts(run)[f"counsel/{rule}"]) == (set(), "unproven")


def test_a_finding_that_is_disposed_of_with_the_rest_is_not_said_to_have_no_disposition():
    more = (REVIEW, FINDING, f"{FINDING}\n2. **MINOR** — the licence of the stemmer is unclear. Fix: ask.")
    run = counsel(more, ("proposal-v2.md", ROWS, f"{ROWS}\n| All the others | Accepted |"))
    assert (broken(run), verdicts(run)["counsel/dispositions"]) == (set(), "unproven")


def test_the_chairs_own_notes_are_no_report():
    notes = "# Round 1\n\n## Plan verdict\n\nopenai: SHIP WITH CHANGES\nanthropic: SHIP WITH CHANGES\n"
    assert broken(counsel(**{"synthesis-r1.md": notes})) == set()


def test_two_counsels_in_one_folder_stay_apart():
    files = {
        f"{subject}-{name}": text.replace("search", subject).replace("Postgres", subject.upper())
        for subject in ("mail", "billing")
        for name, text in FILES.items()
    }
    assert [verdicts(run) for run in accord_archive.check(write(files, "run"))["runs"]] == [SOUND, SOUND]


def test_each_record_in_a_note_is_a_run_and_keeps_its_lines():
    record = FILES["record.md"].partition("---\n\n")[2]
    second = record.replace("Move search", "Move mail").replace("after 2 rounds", "after 4 rounds")
    runs = accord_archive.check(write({"notes.md": record + second}) / "notes.md")["runs"]
    assert [broken(run) for run in runs] == [set(), {"counsel/max-rounds"}]
    (finding,) = (each for result in runs[1]["results"] for each in result["findings"])
    assert finding["location"]["line"] == record.count("\n") + 1


@pytest.mark.parametrize(
    "text",
    [
        "# Review of PR 412\n\n## Findings\n\n- Minor: a typo\n\n## Verdict\n\nShip as is.\n",
        "# Release 3.0\n\n## Counsel: its title now shows CONVERGED after N rounds\n",
    ],
)
def test_its_words_alone_make_no_counsel(text):
    assert accord_archive.read(write({"page.md": text}, "docs")) == []
