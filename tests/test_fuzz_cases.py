"""Inputs on which the fuzzer once made the program fail. The checks are in support/fuzzing.py."""

import pytest
from support import ROOT, fuzzing


@pytest.mark.parametrize("case", sorted((ROOT / "tests/fuzz_cases").glob("*-*")), ids=lambda path: path.name)
def test_case(case):
    target = case.name.partition("-")[0]
    known = {seed.partition(b"\n")[0] for seed in fuzzing.seeds(target)} | {b"any/"}
    assert case.read_bytes().partition(b"\n")[0] in known, "the case no longer reaches the program"
    getattr(fuzzing, target)(case.read_bytes())
