"""The slips that the checker is there to catch lead to no false pass and no false error."""

import json
import random

import pytest
from support import EXAMPLES, PUBLIC_KEY, ROOT, cli, readings, samples
from support.readings import harm, load, report_with

REFUSED = [readings.misquotes, readings.outside_citations]
IN_ANY_LAYOUT = [readings.swapped_votes, readings.mended_tallies]
IN_TABLES = [readings.borrowed_votes, readings.omissions, readings.dismissed_votes]
IN_FORMS = [readings.swapped_terms, readings.omitted_parts, readings.other_omissions]
COUNCILS, PER_WAY = 20, 8


def corrupt(subject, good, most, more=()):
    truth, chance, tried = report_with(subject, good), random.Random(subject.name), 0
    assert truth["errors"] == []
    for way in (*REFUSED, *IN_ANY_LAYOUT, *more):
        cases = list(way(subject, good))
        for bad in chance.sample(cases, min(most, len(cases))):
            report, tried = report_with(subject, bad), tried + 1
            differing = [each for each in bad if each not in good] or [
                each for each in good if each not in bad
            ]
            assert harm(truth, report) == [], (way.__name__, differing)
            assert report["errors"] or way not in REFUSED, (way.__name__, differing)
            assert all(error["path"] == "given.jsonl" and error["line"] for error in report["errors"])
    assert tried >= 2 * most


@pytest.mark.parametrize("number", range(COUNCILS))
def test_the_councils_that_a_model_read(number):
    name = list(json.loads((samples("varied/council") / "expected.json").read_text()))[number]
    corrupt(
        samples("varied/council") / name, load(samples("varied/readings") / f"{name}.reading.jsonl"), PER_WAY
    )


def test_the_example_in_prose():
    corrupt(EXAMPLES / "minutes/changelog.md", load(EXAMPLES / "minutes/changelog.md.reading.jsonl"), 30)


@pytest.mark.parametrize(
    ("name", "ways"), [("council", IN_TABLES), ("counsel", IN_FORMS), ("result.md", IN_FORMS)]
)
def test_a_reading_of_a_record_in_form(name, ways):
    subject = ROOT / "tests/frozen/2/documents/result.md" if name.endswith(".md") else EXAMPLES / name
    cli("read", subject, "--accept", "-o", "good.jsonl")
    corrupt(subject, load("good.jsonl"), 10, ways)


def test_the_harm_of_a_wrong_verdict_is_seen():
    def report(status, verdict):
        findings = [{"message": "m", "severity": "error"}] * (verdict == "violated")
        return {
            "runs": [
                {
                    "status": status,
                    "results": [{"rule": "r", "verdict": verdict, "severity": "error", "findings": findings}],
                }
            ]
        }

    lawful, broken = report("confirmed", "holds"), report("breach", "violated")
    assert (harm(broken, lawful), harm(lawful, broken)) == (["false pass"], ["false accusation: r: m"])


def test_they_seal_publish_and_verify(key):
    readings.seal_with_readings("varied/council", "varied/readings")
    cli("site")
    report = json.loads(cli("verify", "build/site", "--trust", PUBLIC_KEY, "--format", "json").stdout)
    assert (report["runs"], report["not_recomputed"]) == (COUNCILS, [])
