"""Saved Decision Results, readings of them, and the same form in a host's log."""

import time
from pathlib import Path

import pytest
from support import ROOT, broken, json_lines, only_run, verdicts, write
from support.hosts import claude, decide, said

import accord_archive
from accord_archive.readings import files, forms
from accord_archive.readings.blocks import Blocks

OPTIONS = "## Options\n\n- `a`: Alpha. The first.\n- `b_2`: Beta. The second."
ALPHA = (
    "- **a: Alpha** (disposition: viable, confidence: low)\n  Pros: cheap\n  Cons: slow\n"
    "  Blocking Risks: None"
)
BETA = "- **b_2: Beta** (disposition: selected, confidence: high)"
ASSESSED = f"{ALPHA}\n{BETA}"
UNDECIDED = ASSESSED.replace("selected", "viable")
RULES = [
    f"decide/{name}" for name in ("options", "closed-options", "every-option-assessed", "outcome-consistent")
]


def result(options=OPTIONS, outcome="decided", winner="b_2", assessed=ASSESSED, stated=None, more=""):
    stated = stated or f"**Outcome:** {outcome}\n**Winner:** {winner}"
    return (
        f"{options}\n\n## Decision Result\n\n{stated}\n\n### Decision Summary\n\nSpeed matters most.\n\n"
        f"{more}\n\n### Option Assessments\n\n{assessed}\n\n### Next Action\n\nStart on Monday.\n"
    )


def saved(text):
    return write({"result.md": text}) / "result.md"


def reading_of(text):
    documents = [Blocks("result.md", text)]
    return files.to_records(forms.read(documents, "decide"), documents)


def keep(records):
    write({"result.md.reading.jsonl": json_lines(records)})


def judged(**changes):
    """Checks a result, and makes sure that its reading gives the same verdicts when it is kept in a file."""
    path = saved(text := result(**changes))
    run = only_run(path)
    keep(reading_of(text))
    again = only_run(path)
    assert (verdicts(again), again["recomputed"]) == (verdicts(run), run["recomputed"])
    return run


def table(*rows):
    lines = [f"| {row} |" for row in rows]
    return "\n".join([lines[0], "|---" * (rows[0].count("|") + 1) + "|", *lines[1:]])


LISTS = [
    "Options:\n1. **a** — Alpha: the first.\n2. **b_2** — Beta: the second.\n\nCriteria: cost",
    "**Options**\n\na) Alpha - the first\nb_2) Beta - the second\nCriteria: cost",
    "## 🧭 OPTIONS\n\nThere are two.\n\n- **Alpha** (`a`): the first.\n- **Beta** (id: b_2): the second.",
    "## Options\n\n### a: Alpha\nThe first.\n\n### b_2: Beta\nThe second.\n\n### Criteria\n\n- Cost",
    "## Options\n\n**a: Alpha**\n\nThe first.\n\n**b_2: Beta**\n\nThe second.",
    "## Options\n\n**a** · Alpha\nThe first.\n\n**b_2** · Beta\nThe second.",
    "## Options\n\n- **a**: Alpha\n  - Description: One\n- **b_2**: Beta\n  - Description: Two",
    "## Option A: Alpha\nThe first.\n\n## Option B_2: Beta\nThe second.\n\n## Context\nNone.",
    "- id: a\n  label: Alpha\n  description: One\n- id: b_2\n  label: Beta\n  description: Two",
    '```json\n[{"id": "a", "label": "Alpha", "description": "One"},\n'
    ' {"id": "b_2", "label": "Beta", "description": "Two"}]\n```',
    table("ID | Label | Description", "a | Alpha | One", "`b_2` | Beta | Two"),
    table("# | Option | What it is", "a | Alpha | One", "b_2 | Beta | Two"),
    table("Option | Description", "**a: Alpha** | One", "**b_2: Beta** | Two"),
]


@pytest.mark.parametrize(
    "changes",
    [
        {},
        *({"options": each} for each in LISTS),
        *({"winner": each} for each in ("b\\_2", "Beta", "🏆 `b_2` (Beta)", "Option B_2: Beta", "b_2.")),
        {"stated": "- OUTCOME: ✅ **Decided**\n- WINNER: b_2"},
        {"stated": "**Outcome:** decided · **Winner:** b_2"},
        {"stated": "### Outcome\n\ndecided\n\n### Winner\n\nb_2"},
        {"stated": table("Outcome | Winner", "decided | b_2")},
        {"stated": table("Field | Value", "**Outcome** | decided", "**Winner** | b_2")},
        {"assessed": f"The evaluator weighed both of them:\n\n{ASSESSED}"},
        {"assessed": ASSESSED.replace("\n- ", "\n\n").replace("- ", "").replace("\n  ", "\n- ")},
        {
            "assessed": table(
                "Option | Disposition | Confidence", "Alpha | viable | 0.4", "b_2 | selected | 90%"
            )
        },
        {
            "assessed": "#### Alpha\n\n- **Disposition:** Insufficient information\n- **Confidence:** Low\n\n"
            "#### b_2 — Beta\n\nDisposition: selected | Confidence: high"
        },
    ],
)
def test_a_sound_result_is_proven_however_it_is_laid_out(changes):
    run = judged(**changes)
    assert ({verdicts(run)[rule] for rule in RULES}, run["recomputed"]) == ({"holds"}, "decided")


@pytest.mark.parametrize("options", LISTS)
def test_an_invented_winner_is_caught_in_any_layout(options):
    assert broken(judged(options=options, winner="gamma")) == {RULES[1], RULES[3]}


@pytest.mark.parametrize(
    ("changes", "rule"),
    [
        ({"assessed": BETA}, "every-option-assessed"),
        ({"assessed": f"{ALPHA}\n{ASSESSED}"}, "every-option-assessed"),
        (
            {"assessed": f"{ASSESSED}\n- **c: Gamma** (disposition: viable, confidence: low)"},
            "closed-options",
        ),
        ({"assessed": ASSESSED.replace("viable", "selected")}, "outcome-consistent"),
        ({"winner": "a"}, "outcome-consistent"),
        ({"assessed": f"{ASSESSED}\n{ALPHA.replace('a: Alpha', 'c: Alpha, but cached')}"}, "closed-options"),
        ({"winner": "None"}, "outcome-consistent"),
        ({"options": OPTIONS.replace(" The first.", "")}, "options"),
        ({"options": "Options:\n- `b_2`: Beta. The second.", "assessed": BETA}, "options"),
    ],
)
def test_a_plain_breach_is_caught(changes, rule):
    assert broken(judged(**changes)) == {f"decide/{rule}"}


@pytest.mark.parametrize(
    "changes",
    [
        {"outcome": "Beta chosen"},
        {"outcome": "not decided"},
        {"options": "", "winner": "B", "assessed": ASSESSED.replace("a: ", "", 1).replace("b_2: ", "")},
        {"outcome": "deferred, then decided"},
        {"outcome": "deferred", "winner": "Too close to call", "more": "Defer reason: No data."},
        *({"winner": each} for each in ("The one that we run", "N/A", "a, or maybe b_2", "a → b_2", "Betas")),
        {"stated": "Outcome: decided\nWinner: a\n\nWinner: b_2"},
        *({"assessed": ASSESSED.replace("viable", each)} for each in ("not selected", "selected → viable")),
        {"assessed": ASSESSED.replace(", confidence: low", "")},
        {"assessed": ASSESSED.replace("a: Alpha", "cheap: The cheap one")},
        {"assessed": f"{BETA}\n- The other was rejected."},
        {"assessed": f"{BETA}\n\nThe other was rejected."},
        {"assessed": f"{BETA}\n  {ALPHA}"},
        {"assessed": f"{BETA}\n\n### Rejected\n\n- Alpha, which is slow."},
        {"assessed": f"{BETA}\n  Next action: try it\n{ALPHA}"},
        {"assessed": table("Aspect | a | b_2", "Disposition | viable | selected", "Confidence | 0.4 | 0.9")},
    ],
)
def test_odd_wording_in_the_result_is_unproven(changes):
    run = judged(**changes)
    assert (broken(run), verdicts(run)["decide/outcome-consistent"]) == (set(), "unproven")


@pytest.mark.parametrize(
    "options",
    [
        "One is **Alpha** (id `a`), which we have. The other is **Beta** (id `b_2`), which is new.",
        "Options: Alpha or Beta",
        "Options:\n- a\n- b_2",
        "Options:\n- a: Alpha. The first.\n- b_2: already deployed",
        "Options:\n- a: Alpha\n- b_2: Beta",
        f"{OPTIONS}\n- Note: both of them need a migration",
        "Options:\n\na: Alpha. The first.\nb_2: Beta. The second.\nNote: Both are new. Neither is free.",
        "Options:\n- `a`: Alpha. The first.\n- `c`: Gamma. The third.\n\nLater we added b_2.",
        "Options ruled out:\n- `x`: Ex. Too old.\n- `y`: Why. Too new.",
        table("Option | Cost | Speed", "a | low | low", "b_2 | high | high"),
    ],
)
def test_options_that_are_not_plainly_listed_are_unproven(options):
    run = judged(options=options)
    assert (broken(run), {verdicts(run)[rule] for rule in RULES[:3]}) == (set(), {"unproven"})


@pytest.mark.parametrize(
    ("outcome", "label"), [("deferred", "Defer reason"), ("experiment", "Experiment plan")]
)
@pytest.mark.parametrize("is_labelled", [True, False])
def test_only_a_label_shows_a_reason_or_a_plan(outcome, label, is_labelled):
    run = judged(
        outcome=outcome, winner="None", assessed=UNDECIDED, more=f"**{label}:** Measure." * is_labelled
    )
    assert (broken(run), verdicts(run)[RULES[3]]) == (set(), "holds" if is_labelled else "unproven")


def test_an_options_pros_and_cons_are_its_own_words():
    ((_, *events),) = accord_archive.read(saved(result()))
    first = next(each for each in events if each["type"] == "result")["decision"]["assessments"][0]
    assert (first["pros"], first["cons"], "risks" in first) == (["cheap"], ["slow"], False)


def test_each_result_of_a_file_goes_by_its_own_options():
    second = result().replace("b_2", "c").replace("## Options", "**Options:**")
    runs = accord_archive.check(saved(f"{result()}\n{second}"))["runs"]
    assert [{verdicts(run)[rule] for rule in RULES} for run in runs] == [{"holds"}, {"holds"}]


@pytest.mark.parametrize(
    "text",
    [
        "# ADR 7\n\n## Decision Result\n\n**Outcome:** deferred\n\nWe will look again in March.\n",
        result(outcome="{outcome}", winner='{winner_option_id or "None"}'),
        result(winner="<id>"),
        result(outcome="decided | deferred | experiment", winner="id", assessed="One line each."),
        result(outcome="{outcome}") + result(),
        f"It looks like this:\n\n```markdown\n{result()}```\n",
        "".join(f"> {line}\n" for line in result().splitlines()),
        f"---\nname: decide\ndescription: Compare options.\n---\n{result()}",
    ],
)
def test_a_template_or_an_example_is_no_record(text):
    assert accord_archive.read(write({"notes.md": text}, "docs")) == []


@pytest.mark.parametrize(
    "filler", [" ", "(", "*", "- ", "Outcome: ", "\nOption a: ", "\n- id: a", "\n\nOptions:"]
)
def test_a_long_run_of_one_thing_is_read_quickly(filler):
    started = time.process_time()
    reading_of(result(options=f"{OPTIONS}\n- c{filler * 5000}", assessed=f"{ASSESSED}{filler * 5000}"))
    assert time.process_time() - started < 5


def test_a_reading_that_a_user_committed_still_holds():
    frozen = ROOT / "tests/frozen/2/documents"
    write({name: (frozen / name).read_bytes() for name in ("result.md", "result.md.reading.jsonl")})
    assert {verdicts(only_run(Path("result.md")))[rule] for rule in RULES} == {"holds"}


def slipped(slip, **changes):
    path, records = saved(result(**changes)), reading_of(result(**changes))
    slip(records, records[1]["options"], records[2]["decision"])
    keep(records)
    return accord_archive.check(path)


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda records, _, __: records.append(records[-1]), "a reading is of one result"),
        (lambda _, __, decision: decision.update(outcome="deferred"), "gives the outcome as deferred"),
        (lambda _, __, decision: decision.update(winner="a"), "gives the winner as a"),
        (lambda _, __, decision: decision.update(winner=None), "gives the winner as none"),
        (lambda _, __, decision: decision["assessments"][0].update(disposition="selected"), "has viable"),
        (lambda _, __, decision: decision["assessments"][0].update(option="c"), "an assessed option as c"),
    ],
)
def test_a_reading_that_contradicts_its_document_is_refused(slip, cause):
    assert cause in slipped(slip)["errors"][0]["message"]


@pytest.mark.parametrize("options", [OPTIONS, LISTS[3], OPTIONS.replace("Options", "Candidates")])
@pytest.mark.parametrize(
    "slip",
    [
        lambda options, _: options.pop(),
        lambda options, _: options.pop(0),
        lambda options, _: options[0].pop("description"),
        lambda _, decision: decision["assessments"].pop(),
        lambda _, decision: decision["assessments"][0].pop("confidence"),
    ],
)
def test_a_reading_that_leaves_something_out_accuses_nobody(slip, options):
    records = reading_of(result(options=options.replace("Candidates", "Options")))
    slip(records[1]["options"], records[2]["decision"])
    keep(records)
    run = only_run(saved(result(options=options)))
    assert (broken(run), verdicts(run)["decide/every-option-assessed"]) == (set(), "unproven")


def test_a_breach_that_rests_on_a_readers_own_words_is_a_warning():
    report = slipped(lambda _, __, decision: decision.update(winner="a"), winner="The one that we run")
    found = next(each for each in report["runs"][0]["results"] if each["rule"] == RULES[3])
    assert "error" not in {finding["severity"] for finding in found["findings"]}
    assert report["runs"][0]["recomputed"] == "unknown"


@pytest.mark.parametrize(
    ("shown", "verdict"),
    [
        ("Outcome: decided\nWinner: Postgres", "holds"),
        ("## Decision Result\nOutcome: decided\nWinner: pg\n### Option Assessments\n- pg: the best", "holds"),
        ("## Decision Result\nOutcome: decided\nWinner: the one that we run", "unproven"),
        ("## Decision Result\nOutcome: we went with Postgres", "unproven"),
        ("## Decision Result\nOutcome: decided\nWinner: kafka", "violated"),
    ],
)
def test_a_result_in_a_log_is_held_to_the_synthesis_only_where_it_is_plain(shown, verdict):
    run = only_run(write(claude([*decide()[:-1], said(shown)]), "logs"))
    assert verdicts(run)["decide/faithful-report"] == verdict


@pytest.mark.parametrize("raw", ["```\n{}\n```", "> {}", "Raw response: {}"])
def test_a_reply_that_is_shown_raw_states_nothing(raw):
    reply = '{"outcome": "decided", "option_assessments": [{"option_id": "pg", "disposition": "sel'
    steps = decide()
    steps[4].output = json_lines([{"response": reply}])
    steps[-1] = said(f"## Decision Result\n\nOutcome: deferred\nWinner: None\n\n{raw.format(reply)}")
    run = only_run(write(claude(steps), "logs"))
    assert (run["claimed"], verdicts(run)["decide/faithful-report"]) == ("deferred", "holds")
