"""Two git branches that both added to the archive."""

import re

import pytest
from support import ROOT, cli, contents, shell
from support.archives import everything
from support.logs import ACCORD, COUNCIL, DECIDE

ERASE = ("redact", "--matching", "partner export", "--reason", "It names a customer.")


@pytest.fixture(autouse=True)
def _branches():
    shell("git init -q -b main .")
    cli("init")
    cli("seal", ACCORD.save("decisions/accord.jsonl"))
    shell("git add -A && git commit -qm Base && git checkout -qb erase")
    cli(*ERASE)
    shell("git add -A && git commit -qm Erase && git checkout -q main")
    cli("seal", COUNCIL.save("decisions/council.jsonl"))
    shell("git add -A && git commit -qm Seal")


@pytest.mark.parametrize(("side", "damaged"), [("ours", "1/texts.jsonl"), ("theirs", "2/texts.jsonl")])
def test_nothing_is_signed_on_top_of_a_merge_that_lost_an_entry(side, damaged):
    shell(f"git merge -q -X {side} erase -m Merge")
    before = contents("archive")
    for command in (("seal", DECIDE.save()), ("redact", "--matching", "Cadence", "--reason", "Asked to.")):
        error = cli(*command, status=2).stderr
        assert f"archive/records/000/{damaged}" in error
        assert "keep one branch's archive whole" in error
    assert contents("archive") == before


def test_the_manuals_way_to_recover():
    shell("git branch published && git merge -q erase", status=1)
    (recipe,) = re.findall(r"```bash\n(.*?)```", (ROOT / "docs/archive.md").read_text(), re.S)
    shell(recipe.replace("origin/main", "published").replace("two partners", "partner export"))
    assert b"partner export" not in everything("archive")
    assert b"Release weekly" in everything("archive")
    cli("verify", "--since-ref", "published")


@pytest.mark.parametrize("is_committed", [True, False])
def test_an_erasure_that_a_merge_dropped_fails_the_gate_until_it_is_repeated(is_committed):
    shell("git branch published && git merge -q erase", status=1)
    shell("git rm -rqf archive && git checkout published -- archive")
    shell("git commit -qm Merge" if is_committed else "true")
    said = cli("verify", "--since-ref", "published", status=1).output
    assert 'erased something ("It names a customer.")' in said
    cli(*ERASE)
    cli("verify", "--since-ref", "published")
