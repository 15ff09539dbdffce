import random

import pytest
from support import broken, only_run, verdicts, write
from support.councils import BREACHES, Writer, lawful

PROVEN = (
    "seats-named",
    "quorum",
    "dossier-complete",
    "eligible-voters",
    "valid-ballots",
    "explicit-tally",
    "resolution-follows-vote",
)


@pytest.mark.parametrize("seed", range(60))
def test_lawful_council_passes(seed):
    council = lawful(random.Random(seed))
    run = only_run(write(Writer(seed).files(council), "council"))
    assert broken(run) == set()
    assert {rule: verdicts(run)[f"council/{rule}"] for rule in PROVEN} == dict.fromkeys(PROVEN, "holds")
    assert (run["claimed"], run["recomputed"]) == ("resolved", "resolved")
    assert [(item["winner"], item["tally"]) for item in run["items"]] == [
        (item.adopted, item.tally) for item in council.items
    ]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("rule", BREACHES)
def test_breach_is_found_by_its_rule(rule, seed):
    rng = random.Random(f"{rule} {seed}")
    council = lawful(rng)
    BREACHES[rule](council, rng.choice(council.items))
    assert rule in broken(only_run(write(Writer(rng.random()).files(council), "council")))
