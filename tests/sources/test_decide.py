"""The built-in reader of saved Decision Results."""

import pytest
from support import broken, only_run, verdicts, write

import accord_archive

OPTIONS = "## Options\n\n- `a`: Alpha. The first.\n- `b_2`: Beta. The second."
ASSESSED = (
    "- **a: Alpha** (disposition: viable, confidence: low)\n  Pros: cheap\n  Cons: slow\n"
    "  Blocking Risks: None\n"
    "- **b_2: Beta** (disposition: selected, confidence: high)"
)
RULES = [
    f"decide/{name}" for name in ("options", "closed-options", "every-option-assessed", "outcome-consistent")
]


def saved(options=OPTIONS, outcome="decided", winner="b_2", assessed=ASSESSED):
    text = (
        f"{options}\n\n## Decision Result\n\n**Outcome:** {outcome}\n**Winner:** {winner}\n\n"
        f"### Decision Summary\n\nSpeed matters most to us.\n\n### Option Assessments\n\n{assessed}\n"
    )
    return write({"result.md": text}) / "result.md"


@pytest.mark.parametrize(
    "options",
    [
        "- `a`: Alpha. The first.\n- `b`: Beta. The second.",
        "1. **a** — Alpha: the first.\n2. **b** — Beta: the second.",
        "| ID | Label | Description |\n|---|---|---|\n| a | Alpha | The first |\n| b | Beta | The second |",
        "### a: Alpha\nThe first.\n\n### b: Beta\nThe second.",
        "- id: a\n  label: Alpha\n  description: The first\n- id: b\n  label: Beta\n  description: "
        "The second",
        "- **Alpha** (`a`): the first.\n- **Beta** (`b`): the second.",
        "- **Option A: Alpha** — the first.\n- **Option B: Beta** — the second.",
    ],
)
@pytest.mark.parametrize(
    ("winner", "expected"),
    [("Beta", set()), ("gamma", {"decide/closed-options", "decide/outcome-consistent"})],
)
def test_ways_to_list_a_decisions_options(options, winner, expected):
    assessed = (
        "| Option | Disposition | Confidence |\n|---|---|---|\n| Alpha | viable | low |\n| b (Beta) | "
        "selected | high |"
    )
    run = only_run(
        write(
            {
                "d.md": (
                    f"## Options\n\n{options}\n\n## Decision Result\n\nOutcome: **decided**\nWinner: "
                    f"{winner}\n\n### Option Assessments\n\n{assessed}"
                )
            },
            "run",
        )
    )
    assert (broken(run), verdicts(run)["decide/options"], verdicts(run)["decide/every-option-assessed"]) == (
        expected,
        "holds",
        "holds",
    )


@pytest.mark.parametrize(
    "changes",
    [
        {"options": "| id | label | description |\n|---|---|---|\n| a | Alpha | One |\n| b_2 | Beta | Two |"},
        {"options": "### a: Alpha\n\nThe first.\n\n### b_2: Beta\n\nThe second.\n\n### Criteria\n\n- Cost"},
        {
            "options": "One is **Alpha** (id `a`), which we have. "
            "The other is **Beta** (id `b_2`), which is new."
        },
        {"winner": "b\\_2"},
        {
            "assessed": "| | a | b_2 |\n|---|---|---|\n| Disposition | viable | selected |\n"
            "| Confidence | 0.4 | 0.9 |"
        },
        {
            "assessed": "#### Alpha\n\nViable, with low confidence.\n\n"
            "#### Beta\n\nSelected, with high confidence."
        },
        {"assessed": ASSESSED.replace("viable", "selected → viable")},
    ],
)
def test_a_sound_result_is_proven_however_it_is_laid_out(changes):
    run = only_run(saved(**changes))
    assert ({verdicts(run)[rule] for rule in RULES}, run["recomputed"]) == ({"holds"}, "decided")


@pytest.mark.parametrize(
    ("assessed", "rule"),
    [
        (ASSESSED.splitlines()[-1], "every-option-assessed"),
        (ASSESSED.replace(" (disposition: viable, confidence: low)", ""), "every-option-assessed"),
        (f"{ASSESSED}\n- **c: Gamma** (disposition: viable, confidence: low)", "closed-options"),
        (ASSESSED.replace("viable", "selected"), "outcome-consistent"),
    ],
)
def test_a_plain_breach_is_caught(assessed, rule):
    assert broken(only_run(saved(assessed=assessed))) == {f"decide/{rule}"}


@pytest.mark.parametrize(
    "changes",
    [
        {"outcome": "deferred", "winner": "Too close to call"},
        {"winner": "The one that we already run"},
        {"outcome": "Beta chosen"},
        {"assessed": ASSESSED.replace("viable", "not selected")},
    ],
)
def test_other_words_than_the_protocols_accuse_nobody(changes):
    run = only_run(saved(**changes))
    assert (broken(run), verdicts(run)["decide/outcome-consistent"]) == (set(), "unproven")


def test_an_options_pros_and_cons_are_its_own_words():
    ((_, *events),) = accord_archive.read(saved())
    first = next(each for each in events if each["type"] == "result")["decision"]["assessments"][0]
    assert (first["pros"], first["cons"], "risks" in first) == (["cheap"], ["slow"], False)


def test_an_adr_that_defers_is_no_run():
    text = "# ADR 7\n\n## Decision Result\n\n**Outcome:** deferred\n\nWe will look again in March.\n"
    assert accord_archive.read(write({"adr.md": text}, "docs")) == []
