"""What a decision's page says, and in which order."""

import html
import json
import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import EXAMPLES, cli, only_run, write
from support.github import OLD, pull, review
from support.logs import ACCORD, BOARD, COUNCIL, COUNSEL, DECIDE, MEMBERS, REQUEST, event, table

from accord_archive.overview.words import BROKEN
from accord_archive.protocols import catalogue
from accord_archive.publish.glossary import TERMS, explained, with_plain_figures

JARGON = re.compile(
    r"\b(accord|counsel|seats?|dossiers?|conduct|holds|unproven|sound|standing|exhausted|fate|reframed"
    r"|altitude|quorum|charter|invariant|tally|blind|synthesis)\b",
    re.I,
)
REJECTED = (
    BOARD.drop("v1", "tally")
    .set("item", motion="Deploy on Monday.")
    .set("cy", option="no")
    .set("eli", option="no", abstains=False)
    .set("resolution", option="no", text=None)
)
PUT_OFF = {
    "outcome": "deferred",
    "defer_reason": "Nobody has measured it.",
    "assessments": [{"option": name, "disposition": "viable", "confidence": "low"} for name in "ab"],
}
LOGS = {
    "board": BOARD,
    "rejected": REJECTED,
    "absent": BOARD.drop("eli"),
    "unsigned": BOARD.headed(charter=BOARD.header["charter"] | {"signed": True}),
    "undecided": REJECTED.drop("resolution"),
    "unseen": BOARD.lacking("reads"),
    "request": REQUEST,
    "counsel": COUNSEL,
    "revised": COUNSEL.drop("openai-2", "anthropic-2").set(
        "ruling", rounds=1, table=table("ship-with-changes")
    ),
    "reworded": BOARD.set("resolution", text="Deploy on any day."),
    "dangling": ACCORD.set("submitted", reply_to="nothing"),
    "long": ACCORD.set("v1", text="Measure for a month. " * 40 + "Then stop the export."),
    "figures": ACCORD.set("v1", text="Spend up to 1,250,000 euros. " * 40),
    "deferred": DECIDE.set("synthesis", decision=PUT_OFF).set("result", decision=PUT_OFF),
    "undo": COUNCIL.headed(reverses="release-4-2"),
    "conditional": BOARD.drop("v1").set("resolution", conditions=["One region goes first."]),
    "unresolved": COUNCIL.drop("resolution").insert("dissent", event("claim", "claim", outcome="unresolved")),
    "lone-reviewer": COUNSEL.drop("anthropic-1", "anthropic-2").set(
        "ruling", table=table("ship-with-changes", "ship-as-is")[::2]
    ),
    "made-up": BOARD.drop("eli").insert(
        "tally",
        event("silence", "message", actor="eli", text="Timed out.", failed=True, round=1),
        event("eli", "vote", actor="eli", option="yes"),
    ),
}

VERSIONS = """---
protocol: board
id: versions
charter: {pass: majority}
---
# Logs

Members: Ann, Bob

## Version 1

Keep logs for 90 days.

Then delete them.

| Member | Vote |
|---|---|
| Ann | yes |
| Bob | yes |

Decision: approved. Keep logs for good.
"""


def text(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    home = tmp_path_factory.mktemp("page")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(home)
        for name, log in LOGS.items():
            log.headed(id=name, title="An example").save(f"logs/{name}.jsonl")
        reviews = review("ann", "APPROVED", OLD, 9), review("bob", "CHANGES_REQUESTED", body="It leaks.")
        write({"logs/pull.json": json.dumps(pull(*reviews)), "logs/versions.md": VERSIONS})
        cli("init")
        cli("build", EXAMPLES, "logs")
    folder = home / "build/site"

    def page(name):
        whole = (folder / "decisions" / name / "index.html").read_text()
        return whole.partition('<div class="aa">')[2].partition("aa-sections")[0]

    def first_screen(name):
        top = page(name).partition('<nav class="aa-jump"')[0]
        return text(re.sub(r"<details>.*?</details>", "", top, flags=re.S))

    def checks(name):
        found = re.findall(r"<summary><span>(.*?)</span>(.*?)</summary>", page(name))
        return {question: text(answer)[2:] for question, answer in found}

    names = [each.parent.name for each in folder.glob("decisions/*/index.html")]
    return SimpleNamespace(folder=folder, names=names, page=page, first_screen=first_screen, checks=checks)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("board", "For (2) ann, bob For, with reservations (1) cy “Only with a way back.” Against (1) dee"),
        ("board", "Abstained (1) eli"),
        ("absent", "No vote on record (1) eli"),
        ("unsigned", "No vote that counts (4) ann, bob, cy, eli"),
        ("rejected", "Rejected The proposal: Deploy on Monday. Rejected, with 2 of"),
        ("rejected", "For (2) ann, bob Against (3) cy, dee, eli"),
        ("undecided", "Open No final result has been reported yet."),
        ("undecided", "Not decided yet The proposal: Deploy on Monday."),
        ("unseen", "The record does not show whether first answers were independent."),
        ("request", "fay asked ann: What is wrong with this? ann answered: The retry has no limit."),
        ("counsel", "The chair adopted the proposal: An example"),
        ("revised", "2 of 2 reviewers advised in favour of an earlier version; nobody reviewed the last."),
        ("reworded", "Approved Deploy on Monday. As the organiser put it: Deploy on any day."),
        ("automatic-deploys", "It is reported as approved, but not everyone approved the final wording."),
        ("automatic-deploys", "Voted only on an earlier version (1) security (supported version 1)"),
        ("automatic-deploys", "A database migration runs without approval."),
        ("release-4-2", "The organiser added a condition: One region goes first, an hour ahead of"),
        ("conditional", "On condition: One region goes first."),
        ("versions", "Approved Keep logs for 90 days. Then delete them."),
        ("versions", "As the organiser put it: approved. Keep logs for good."),
        ("unresolved", "No option was chosen"),
        ("lone-reviewer", "It was not a full review, which needs AI models from two companies."),
        ("release-4-3", "Reported as approved"),
        ("release-4-3", "because a rule was broken"),
        ("decide-15b2dc61627d", "on its own. For (1) evaluator"),
        ("drop-old-tls", "Reported as approved The public API accepts only TLS 1.3"),
        ("drop-old-tls", "As the organiser put it: TLS 1.2 ends"),
        ("example-tool-7", "The record does not say how many approvals the group needs."),
        ("example-tool-7", "Against (1) bob “It leaks.” Voted only on an earlier version (1) ann"),
    ],
)
def test_the_first_screen_says(site, name, said):
    assert said in site.first_screen(name)


@pytest.mark.parametrize("name", ["board", "rejected", "absent", "undecided", "unsigned", "made-up"])
def test_the_picture_has_every_member_once(site, name):
    picture = site.page(name).partition('<dl class="aa-sides">')[2].partition("</dl>")[0]
    assert sorted(re.findall(r"<bdi>(.*?)</bdi>", picture)) == MEMBERS


def test_a_reversal_comes_first_and_the_deciding_round_before_the_earlier(site):
    said = site.first_screen("release-4-2")
    assert said.startswith("Reversed. This decision no longer applies. Reversed by An example")
    assert "Approved, and later reversed" in said
    assert said.index("Latest vote (round 2)") < said.index("Earlier vote (round 1)")


def test_a_long_answer_is_visibly_cut_and_whole_in_its_fold(site):
    assert "…" in site.first_screen("long")
    assert "Then stop the export." in site.page("long").partition("Read the whole text")[2]


def test_a_cut_leaves_no_part_of_a_word(site):
    assert "Spend up to 1,250,000 euros. Spend…" in site.first_screen("figures")


@pytest.mark.parametrize(("name", "said"), [("rejected", "rejected"), ("deferred", "put off")])
def test_a_confirmed_run_that_adopted_nothing_says_so_in_its_status(site, name, said):
    assert site.first_screen(name).startswith(f"Confirmed as {said} ")


def test_no_first_screen_and_no_plain_sentence_has_a_term_of_ours(site):
    screens = [site.first_screen(name) for name in site.names]
    assert len(screens) > 20
    assert [word for each in (*screens, *BROKEN.values()) for word in JARGON.findall(each)] == []


def test_each_rule_that_makes_a_breach_has_a_plain_sentence():
    assert set(BROKEN) == {name for name, rule in catalogue().items() if rule.severity == "error"}


@pytest.mark.parametrize(
    ("name", "question", "answer"),
    [
        ("automatic-deploys", "Is the result reported truthfully?", "No"),
        ("release-4-3", "Is the result reported truthfully?", "No"),
        ("dangling", "Is the result reported truthfully?", "A rule was broken"),
        ("drop-old-tls", "Is the result reported truthfully?", "Cannot tell"),
        ("undecided", "Did enough members answer?", "No fault so far"),
        ("unseen", "Were first answers independent?", "Cannot tell"),
        ("board", "Did everyone vote on the final wording?", "Yes"),
        ("absent", "Did everyone vote on the final wording?", "All who were counted"),
        ("automatic-deploys", "Were the votes counted rightly?", None),
    ],
)
def test_a_check_answers_its_question_or_is_folded_away(site, name, question, answer):
    assert site.checks(name).get(question) == answer


def test_a_board_that_nobody_signed_has_no_word_of_signatures(site):
    assert re.findall(r"\b[Ss]ign[aei]\w*", text(site.page("board"))) == []


def test_terms_link_to_their_meanings_and_the_rest_is_escaped(site):
    linked = explained("<b> Seats got a dossier; see council/quorum & the synthesis", "../")
    assert re.findall(r'href="(.*?)"', linked) == [f"../words/#{t}" for t in ("seat", "dossier", "synthesis")]
    assert linked.startswith("&lt;b&gt; <a")
    anchors = set(re.findall(r'<dt id="(.*?)"', (site.folder / "words/index.html").read_text()))
    assert len(anchors) == sum(map(len, TERMS.values()))
    assert {term for name in site.names for term in re.findall(r'words/#(.*?)"', site.page(name))} <= anchors


def test_a_notes_figures_say_what_they_count():
    assert with_plain_figures("It decided item 2 (L2 3, L1 1).") == "It decided item 2 (3 for L2, 1 for L1)."


OPTIONS = "## Options\n\n- a: Redis. Keep it in memory.\n- b: Postgres. Keep it on disk.\n\n"
RESULT = "## Decision Result\n\n**Outcome:** decided\n**Winner:** a\n"


@pytest.mark.parametrize(
    ("above", "title"),
    [
        (f"Where do sessions go?\n\n{OPTIONS}", "Where do sessions go?"),
        (f"# Session store\n\n{OPTIONS}", "Session store"),
        (f"We need a session store. There are two.\n\n{OPTIONS}", "We need a session store."),
        (OPTIONS, "Redis or Postgres?"),
        ("", "result.md"),
    ],
)
def test_a_decide_result_is_not_titled_by_the_templates_headings(above, title):
    Path("result.md").write_text(above + RESULT)
    assert only_run("result.md")["title"] == title


def test_a_list_gives_each_result_in_the_words_of_its_page(site):
    listed = text((site.folder / "decisions/index.html").read_text())
    assert "A plan, and its review by AI · in force · adopted after review" in listed
    assert "not in force · reported as approved, but not decided yet" in listed
    assert "onverged" not in listed


def test_a_vote_that_was_won_and_called_unresolved_gets_a_note(site):
    assert "Item 1 has no resolution, although A won its vote." in text(site.page("unresolved"))


def test_no_two_results_in_the_filter_have_one_name(site):
    menu = re.search(
        r"<select[^>]*outcome.*?</select>", (site.folder / "decisions/index.html").read_text(), re.S
    )
    names = re.findall(r"<option.*?>(.*?)</option>", menu[0])
    assert {"Decided by one AI model", "Decided by a group"} <= set(names)
    assert len(set(names)) == len(names)


def test_a_confirmed_run_names_a_question_that_could_not_be_answered(site):
    said = site.first_screen("decide-15b2dc61627d")
    assert "could not fully answer “Did the model answer before the organiser gave a view?” and 1" in said
