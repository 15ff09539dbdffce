"""A counsel in its prescribed form: the example folder, rewritten as other models would have written it."""

import json
import time

import pytest
from support import EXAMPLES, broken, contents, only_run, verdicts, write

import accord_archive
from accord_archive.readings import files as reading_files
from accord_archive.readings import forms
from accord_archive.readings.blocks import Blocks

FILES = {path: data.decode() for path, data in contents(EXAMPLES / "counsel").items()}
SOUND = verdicts(only_run(EXAMPLES / "counsel"))

REVIEW, DRAFT, RECORD = "review-openai-r1.md", "proposal-v2.md", "record.md"
FINDING = '1. **MAJOR** — "a single release" — there is no way back. Fix: run both side by side first.'
VERDICT = "SHIP WITH CHANGES: add a trial period (answer 2, soundness)."
ALTITUDE = "Altitude: plan — deferred: index names, batch size"
REASON = " Rejected: `search/query.py` reads from the replica, which checkout never uses."
DISSENT = next(line for line in FILES[RECORD].split("\n") if line.startswith("**Dissent"))
ROW = "| 2 | RETHINK | SHIP AS-IS |"
LONE_RECORD = FILES[RECORD].partition("---\n\n")[2]
BY_WORDING = [(name, "openai r1 #1: ", "") for name in (DRAFT, RECORD)]


def edited(*edits):
    """Each edit is a file, a piece of it, and its replacement."""
    files = dict(FILES)
    for path, old, new in edits:
        assert old in files[path]
        files[path] = files[path].replace(old, new)
    return files


def counsel(*edits, names=str, **more):
    return only_run(write({names(path): text for path, text in edited(*edits).items()} | more, "run"))


def with_its_reading(files, change=lambda records: None):
    """Writes the folder with the form's own reading beside it, as a file that `change` may edit."""
    documents = [Blocks(name, text) for name, text in sorted(files.items())]
    records = reading_files.to_records(forms.read(documents, "counsel"), documents)
    change(records)
    return write(files | {"reading.jsonl": "\n".join(map(json.dumps, records)) + "\n"}, "read")


def first(records, kind):
    return next(each for each in records if each.get("type") == kind)


def test_the_example_proves_all_that_documents_can():
    unproven = {rule for rule, verdict in SOUND.items() if verdict not in ("holds", "not-applicable")}
    assert unproven == {
        f"counsel/{e}" for e in ("two-vendors", "blind-seats", "wait-for-both", "chair-writes")
    }


SAME = [
    (REVIEW, "## Plan verdict", "# Review\n\nModel: gpt-5.5\nSession: 12\n\n## Plan verdict"),
    (REVIEW, "## Plan verdict", "**1. PLAN VERDICT**"),
    (REVIEW, "## Findings", "### 🔍 2) Findings (ranked)"),
    (REVIEW, "## Findings", "**Findings:**"),
    (
        REVIEW,
        FINDING,
        "### F1 (Major): no way back\n\nClaim: one release.\n\n- Fix: run both.\n- Cost: a week.",
    ),
    (REVIEW, FINDING, f"{FINDING}\n   - I would not RETHINK the plan over this.\n   - It is minor work."),
    (REVIEW, FINDING, "| # | Severity | Claim |\n|---|---|---|\n| 1 | 🟠 Major | there is no way back |"),
    (REVIEW, FINDING, "### Major\n\n- There is no way back after a single release."),
    (REVIEW, FINDING, "**O1. No way back**\n\nSeverity: MAJOR\nFix: run both side by side first."),
    (REVIEW, FINDING, "1. MAJOR there is no way back."),
    (REVIEW, f"\n\n{VERDICT}", f"\n{VERDICT}"),
    (REVIEW, VERDICT, "## Verdict\n\n**Ship with changes**, driven by soundness:\n- add a trial period"),
    (REVIEW, VERDICT, f"## Below altitude\n\n- A minor point: name the index.\n\n{VERDICT}"),
    (REVIEW, VERDICT, f"**Final verdict:** {VERDICT}"),
    (REVIEW, VERDICT, "SHIP WITH CHANGES: rethink the release."),
    (DRAFT, ALTITUDE, "**ALTITUDE:** Plan\n**Deferred:** index names"),
    (DRAFT, "## What changed in this draft", "**What changed**"),
    (DRAFT, "openai r1 #1:", "openai-r1-1:"),
    (RECORD, "openai r2 #1:", "OpenAI, round 2, finding 1 —"),
    (RECORD, "Counsel: Move", "Counsel: dissent on a second opinion on the move of"),
    (RECORD, "| openai verdict | anthropic verdict |", "| GPT-5.5 | Claude Opus |"),
    (RECORD, "**Dissent:** ", "### 3. Dissent (if any)\n\n- "),
    (RECORD, "| None; the chair rules |", "| None |\n| 3 | — | — | Not needed |"),
    (RECORD, "Material changes", "Chair verdict"),
    (RECORD, ROW, "| R2 | ❌ **Rethink** (load) | ✅ Ship as is |"),
]


@pytest.mark.parametrize("edit", SAME)
def test_another_way_to_write_it_changes_no_verdict(edit):
    assert verdicts(counsel(edit)) == SOUND


@pytest.mark.parametrize(
    "names",
    [
        lambda name: f"reviews/{name}" if name.startswith("review") else name,
        lambda name: name.replace("openai", "gpt").replace("anthropic", "opus"),
    ],
    ids=["in a folder", "by model"],
)
def test_its_reports_may_be_filed_otherwise(names):
    assert verdicts(counsel(names=names)) == SOUND


EIGHT = "\n".join(f"{number}. MINOR: point {number}. Fix: do it." for number in range(1, 9))
BREACHES = [
    ((REVIEW, VERDICT, f"## Below altitude\n\n- MINOR: name the index.\n\n{VERDICT}"), "report-shape"),
    ((REVIEW, VERDICT, ""), "report-shape"),
    ((REVIEW, "**MAJOR** — ", ""), "report-shape"),
    ((REVIEW, FINDING, EIGHT), "report-shape"),
    ((REVIEW, "## Plan verdict", "## Findings\n\nSee below.\n\n## Plan verdict"), "report-shape"),
    ((REVIEW, VERDICT, "RETHINK: it is not sound."), "record-matches"),
    ((RECORD, "after 2 rounds", "after 3 rounds"), "record-matches"),
    ((RECORD, "openai verdict | anthropic verdict", "anthropic verdict | openai verdict"), "record-matches"),
    ((RECORD, DISSENT, "**Dissent:** none."), "dissent-recorded"),
    ((RECORD, DISSENT, ""), "dissent-recorded"),
    ((RECORD, "— DISSENT", "— CONVERGED"), "verdict-gate"),
    ((DRAFT, ALTITUDE, ""), "altitude"),
    ((DRAFT, FILES[DRAFT][FILES[DRAFT].index("## What changed") :], ""), "material-revision"),
]


@pytest.mark.parametrize(("edit", "rule"), BREACHES)
def test_what_the_form_fixes_is_judged(edit, rule):
    assert broken(counsel(edit)) == {f"counsel/{rule}"}


ODD = [
    ((REVIEW, "**MAJOR**", "**HIGH**"), "report-shape"),
    ((REVIEW, VERDICT, f"## Below altitude\n\nMinor, I know: name the index.\n\n{VERDICT}"), "report-shape"),
    ((REVIEW, "## Findings", "## Hallazgos"), "report-shape"),
    ((REVIEW, "## Plan verdict", "## Overall view"), "report-shape"),
    ((REVIEW, FINDING, "There is no way back, which is a major gap."), "dispositions"),
    ((REVIEW, FINDING, f"None so far.\n\n## On a second look\n\n{FINDING}"), "dispositions"),
    ((REVIEW, VERDICT, "I cannot say SHIP AS-IS."), "record-matches"),
    ((REVIEW, VERDICT, f"RETHINK → {VERDICT}"), "record-matches"),
    ((REVIEW, VERDICT, f"Earlier verdict: RETHINK\n\n{VERDICT}"), "record-matches"),
    ((REVIEW, VERDICT, "Approved, with one change."), "report-shape"),
    ((REVIEW, VERDICT, "```\nRETHINK: an example\n```"), "report-shape"),
    ((DRAFT, ALTITUDE, "Altitud: plan — aplazado: los nombres"), "altitude"),
    ((DRAFT, "## What changed in this draft", "## Delta"), "material-revision"),
    ((RECORD, ROW, "| 2 | RT | SAI |"), "record-matches"),
    ((RECORD, ROW, "| second | RETHINK | SHIP AS-IS |"), "record-matches"),
    ((RECORD, "— DISSENT after", "— no agreement after"), "verdict-gate"),
    ((RECORD, "## Counsel: Move", "## How we decided to move"), "verdict-gate"),
    ((RECORD, REASON, ""), "dispositions"),
    ((RECORD, "**Dissent:**", "**Still disputed:**"), "dissent-recorded"),
    ((RECORD, "The chair overruled because", "We went ahead, as"), "dissent-recorded"),
    ((RECORD, "**Your actions**", "**Over to you**"), "record-shape"),
]


@pytest.mark.parametrize(("edit", "rule"), ODD)
def test_odd_wording_is_unproven_and_never_accused(edit, rule):
    run = counsel(edit)
    assert (broken(run), verdicts(run)[f"counsel/{rule}"]) == (set(), "unproven")
    assert run["status"] != "breach"


def test_a_finding_that_only_its_wording_could_match_raises_a_question():
    run = counsel(*BY_WORDING)
    (question,) = run["questions"]
    assert (broken(run), verdicts(run)["counsel/dispositions"]) == (set(), "unproven")
    assert "openai-r1-1" in question["message"]
    assert "way back" not in question["message"]
    assert question["location"]["path"].endswith(REVIEW)


@pytest.mark.parametrize("entry", ["openai: 1 release is too few, ", "openai, 1 release: ", "1, openai: "])
def test_a_number_near_a_seat_is_not_always_a_reference(entry):
    run = counsel(*((name, old, entry) for name, old, _ in BY_WORDING))
    assert verdicts(run)["counsel/dispositions"] == "unproven"


@pytest.mark.parametrize(
    ("rejected", "verdict"),
    [
        ("none", "violated"),
        ("\n- openai #1: rejected", "violated"),
        ("\n- openai #1, the trial: we have no time for one.", "holds"),
        ("\n- The trial: we have no time for one.", "unproven"),
    ],
)
def test_a_finding_is_passed_over_only_if_nothing_could_answer_it(rejected, verdict):
    record = (
        "## Counsel: search — CONVERGED after 1 round\n\nFindings that changed the design: none\n"
        f"Rejected findings + justification: {rejected}\n\nDissent: none\n"
    )
    files = {name: FILES[name] for name in ("proposal-v1.md", REVIEW)} | {RECORD: record}
    assert verdicts(only_run(write(files, "run")))["counsel/dispositions"] == verdict


@pytest.mark.parametrize("name", ["anthropic-second.md", "review-anthropic-r2-retry.md"])
def test_a_report_under_another_name_is_not_said_to_be_missing(name):
    run = counsel(names=lambda each: name if each == "review-anthropic-r2.md" else each)
    assert (broken(run), verdicts(run)["counsel/two-seats"], run["status"]) == (
        set(),
        "unproven",
        "unconfirmed",
    )


def test_a_report_that_is_missing_is_a_breach():
    files = {name: text for name, text in FILES.items() if name != "review-anthropic-r2.md"}
    assert "counsel/two-seats" in broken(only_run(write(files, "run")))


def test_a_report_that_went_back_does_not_count():
    run = counsel(**{"review-openai-r1.malformed.md": f"## Findings\n\n{FINDING}\n\nRETHINK: no.\n"})
    assert verdicts(run) == SOUND | {"counsel/malformed-once": "holds"}


def test_two_counsels_in_one_folder_accuse_nobody():
    files = {f"{subject}-{name}": text for subject in ("mail", "billing") for name, text in FILES.items()}
    run = only_run(write(files, "run"))
    assert (broken(run), run["status"]) == (set(), "unconfirmed")


def test_a_counsel_from_before_altitude_is_not_held_to_it():
    table = "| Round | openai verdict | anthropic verdict |\n|---|---|---|\n| 1 | SHIP AS-IS | SHIP AS-IS |"
    files = {f"review-{seat}-r1.md": "## Findings\n\nNone.\n\nSHIP AS-IS" for seat in ("openai", "anthropic")}
    files["proposal-v1.md"] = "# Cache prices"
    files["notes.md"] = f"# Tuesday\n\n## Counsel: cache — CONVERGED after 1 round\n\n{table}"
    run = only_run(write(files, "run"))
    assert (broken(run), run["recomputed"]) == (set(), "converged")
    assert verdicts(run)["counsel/altitude"] == "not-applicable"


def test_each_record_in_a_note_is_a_run_and_keeps_its_lines():
    second = LONE_RECORD.replace("Move search", "Move mail").replace("after 2 rounds", "after 4 rounds")
    runs = accord_archive.check(write({"notes.md": LONE_RECORD + second}) / "notes.md")["runs"]
    assert [broken(run) for run in runs] == [set(), {"counsel/max-rounds"}]
    (finding,) = (each for result in runs[1]["results"] for each in result["findings"])
    assert finding["location"]["line"] == LONE_RECORD.count("\n") + 1


@pytest.mark.parametrize(
    "text",
    [
        "# Review of PR 412\n\n## Findings\n\n- Minor: a typo\n\n## Verdict\n\nShip as is.\n",
        "# Release 3.0\n\n## Counsel: its title now shows CONVERGED after N rounds\n",
        "## Counsel: the lease — exhausted\n\nOur lawyer has no more ideas.\n",
        LONE_RECORD.replace("DISSENT after 2 rounds", "<CONVERGED | DISSENT | EXHAUSTED> after N round(s)"),
        f"# Manual\n\n```markdown\n{LONE_RECORD}```\n",
        f"# Manual\n\nHere is an example:\n\n{LONE_RECORD}",
        "> " + LONE_RECORD.replace("\n", "\n> "),
    ],
)
def test_its_words_alone_make_no_counsel(text):
    assert forms.protocol_of([Blocks("page.md", text)]) is None


@pytest.mark.parametrize(
    "edits", [[], BY_WORDING, *([edit] for edit in SAME), *([edit] for edit, _ in (*BREACHES, *ODD))]
)
def test_its_reading_gives_the_same_verdicts_from_a_file(edits):
    assert verdicts(only_run(with_its_reading(edited(*edits)))) == verdicts(counsel(*edits))


@pytest.mark.parametrize(
    ("kind", "change", "cause"),
    [
        ("review", {"verdict": "rethink"}, "the verdict as rethink"),
        ("ruling", {"status": "converged"}, "the status as converged"),
        (
            "ruling",
            {"table": [{"round": 2, "seat": "openai", "verdict": "ship-as-is"}]},
            "verdict in round 2",
        ),
        ("disposition", {"finding": "F9"}, "no report has a finding"),
    ],
)
def test_a_reading_that_contradicts_what_it_cites_is_refused(kind, change, cause):
    folder = with_its_reading(FILES, lambda records: first(records, kind).update(change))
    (error,) = accord_archive.check(folder)["errors"]
    assert cause in error["message"]


def test_a_verdict_that_a_reading_only_infers_gives_a_warning():
    files = edited(("review-anthropic-r1.md", "SHIP WITH CHANGES", "Not like this"))
    run = only_run(
        with_its_reading(files, lambda records: first(records, "review").update(verdict="rethink"))
    )
    (finding,) = (each for result in run["results"] for each in result["findings"])
    assert "inferred" in finding["message"]


@pytest.mark.parametrize("filler", [" ", "-", "a-", "a/", "(", "r1 ", "ship ", "openai #1 ", ", dissent"])
def test_a_long_line_takes_no_long_time(filler):
    line = filler * (40_000 // len(filler))
    documents = [Blocks(name, text.replace(": ", f": {line} ", 3)) for name, text in FILES.items()]
    start = time.process_time()
    forms.read(documents, "counsel")
    assert time.process_time() - start < 10
