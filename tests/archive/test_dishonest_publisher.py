"""The key's holder seals or publishes what is not so. Every signature is good."""

import json
import random
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from support import EXAMPLES, PUBLIC_KEY, ROOT, cli, only_run, shell, write
from support.logs import ACCORD, COUNCIL, DECIDE, UNSIGNED

import accord_archive
from accord_archive import runlog
from accord_archive.pipeline.sealing import batch
from accord_archive.publish import builder, output, recipe

pytestmark = pytest.mark.usefixtures("key")

MISCOUNTED = COUNCIL.set("tally", counts={"A": 3})
RULE = "council/explicit-tally"


def verify(*options, status=0, target="archive"):
    return cli("verify", target, "--trust", PUBLIC_KEY, *options, status=status).output


def seal_forged(log, forge=lambda result: result, whole=lambda report: report):
    """`forge` rewrites each violated result, or returns None to leave it out."""
    honest = batch.audit

    def dishonest(run):
        report = honest(run)
        results = (forge(each) if each.findings else each for each in report.results)
        return whole(replace(report, results=tuple(filter(None, results))))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(batch, "audit", dishonest)
        cli("seal", log.save())


def with_findings(**changes):
    return lambda result: replace(
        result, findings=tuple(replace(each, **changes) for each in result.findings)
    )


def cleared(result, **changes):
    return replace(result, verdict="holds", findings=(), **changes)


@pytest.mark.parametrize("log", [UNSIGNED, MISCOUNTED])
@pytest.mark.parametrize(
    "forge",
    [
        with_findings(message="a timestamp is a second late"),
        with_findings(line=2),
        with_findings(basis="observed"),
        lambda result: replace(result, findings=(*result.findings, replace(result.findings[0], line=3))),
        lambda result: replace(result, severity="note"),
        lambda result: replace(result, verdict="holds"),
        lambda result: cleared(result, revision=0),
    ],
)
def test_at_the_same_revision_findings_are_compared_whole(log, forge):
    seal_forged(log, forge)
    assert "records/000/1/report.json" in verify(status=1)


@pytest.mark.parametrize(
    "lie",
    [
        {"forge": lambda result: cleared(result, revision=999)},
        {"forge": lambda result: replace(result, rule="accord/of-the-future")},
        {"whole": lambda report: replace(report, outcome=replace(report.outcome, revision=999))},
    ],
)
def test_a_revision_that_this_release_does_not_know_is_not_verified(lie):
    seal_forged(UNSIGNED, **lie)
    assert "which this release does not know" in verify(status=2)
    assert not accord_archive.verify("archive", trust=PUBLIC_KEY)["verified"]
    cli("site", status=2)


@pytest.mark.parametrize(
    ("forge", "sealed"),
    [
        (lambda result: cleared(result, revision=1), "holds"),
        (lambda result: replace(with_findings(severity="note")(result), revision=1), "violated (note)"),
        (lambda result: None, "not checked"),
    ],
)
def test_a_graver_verdict_today_is_said_in_the_summary_the_json_and_on_the_page(forge, sealed):
    seal_forged(MISCOUNTED, forge)
    said = verify()
    assert f"council: {RULE} was sealed as {sealed}, and today it is violated (error)" in said
    assert "1 of 1 run has a breach" in said
    assert json.loads(verify("--format", "json"))["graver_today"] == [
        {"run": "council", "entry": 1, "rule": RULE, "sealed": sealed, "today": "violated (error)"}
    ]
    verify("--strict", status=1)
    cli("site")
    page = Path("build/site/decisions/council/index.html").read_text()
    assert f"{RULE}: sealed as {sealed}, today violated (error)" in page
    assert (
        json.loads(Path("build/site/data/decisions.json").read_text())["decisions"][0]["soundness"]
        == "breach"
    )

    cli("seal", "--recheck")
    assert "graver" not in verify("--strict")


def test_an_outcome_that_today_is_not_borne_out_is_graver():
    log = COUNCIL.set("vote-bob", option="B")
    honest = batch.audit(runlog.from_records([COUNCIL.header, *COUNCIL.events], "honest")).outcome
    seal_forged(log, whole=lambda report: replace(report, outcome=replace(honest, revision=1)))
    assert "outcome was sealed as resolved (A), and today it is" in verify("--strict", status=1)


@pytest.mark.parametrize("options", [[], ["--no-recompute"]])
def test_it_ends_by_counting_the_runs_with_a_breach(options):
    cli("seal", UNSIGNED.save(), COUNCIL.save(), DECIDE.save())
    assert verify(*options).splitlines()[-1].startswith("1 of 3 runs has a breach")
    assert json.loads(verify(*options, "--format", "json"))["runs_with_breach"] == ["accord"]


def test_strict_fails_a_run_that_was_left_out():
    cli("seal", COUNCIL.save("logs/good.jsonl"))
    verify("--strict", "--source", "logs")
    UNSIGNED.save("logs/bad.jsonl")
    verify("--source", "logs")
    assert "accord is in the source, and not in the archive" in verify(
        "--strict", "--source", "logs", status=1
    )


@pytest.mark.parametrize(("at", "status"), [("2030-01-01T10:00:00Z", 0), ("2030-01-03T00:00:00Z", 1)])
def test_strict_fails_a_run_dated_after_its_seal(at, status):
    cli("seal", COUNCIL.set("note", at=at).save(), env={"SOURCE_DATE_EPOCH": "1893456000"})  # 2030-01-01
    assert ("council is dated after its own seal" in verify()) == bool(status)
    verify("--strict", status=status)
    assert accord_archive.verify("archive", trust=PUBLIC_KEY, strict=True)["verified"] == (not status)


@pytest.mark.parametrize("seed", range(3))
def test_an_honest_archive_verifies_whichever_texts_are_erased(seed):
    """A rule must say when a hidden text could change its findings, or an erasure would look like forgery."""
    rng = random.Random(seed)
    cli("seal", ROOT / "tests/frozen/1/every-verdict/runs", ROOT / "tests/frozen/2/boards/runs", EXAMPLES)
    names = [
        f"{json.loads(file.with_name('run.jsonl').read_text().partition(chr(10))[0])['id']}/{json.loads(line)['id']}"
        for file in sorted(Path("archive").rglob("texts.jsonl"))
        for line in file.read_text().split("\n")[:-1]
    ]
    cli("redact", *rng.sample(names, len(names) // (2 + 3 * seed)), "--reason", "Asked to.")
    assert "graver" not in verify()


def publish_falsely(monkeypatch, change):
    honest = output.write_file
    for module in (builder, output):
        monkeypatch.setattr(
            module, "write_file", lambda root, path, data: honest(root, path, change(path, data))
        )
    cli("site")
    monkeypatch.setattr(builder, "write_file", honest)
    monkeypatch.setattr(output, "write_file", honest)


def test_honest_pages_are_made_again_and_else_are_the_publishers_word():
    settings = (
        "[publish]\ntitle = 'Ours'\nlogo = 'art/mark.svg'\nurl = "
        "'https://example.org/d'\nsearch-transcripts = true"
    )
    write({"accord-archive.toml": settings, "art/mark.svg": "<svg xmlns='http://www.w3.org/2000/svg'/>"})
    cli("build", UNSIGNED.save())
    cli("build", EXAMPLES)
    Path("accord-archive.toml").unlink()
    assert "only the publisher's word; --pages" in verify(target="build/site")
    assert "The pages were made again" in verify("--pages", target="build/site")
    assert "needs a site" in verify("--pages", status=2)


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("decisions/accord/index.html", b"Violated", b"Holds"),
        ("index.html", b"</head>", b"<style>#attention{display:none}</style></head>"),
        ("data/decisions.json", b"breach", b"sound"),
        ("verify.js", b"import", b"//"),
    ],
)
def test_pages_that_contradict_their_archive_fail(monkeypatch, file, old, new):
    cli("seal", UNSIGNED.save())
    publish_falsely(monkeypatch, lambda path, data: data.replace(old, new) if path.endswith(file) else data)
    verify(target="build/site")
    assert f"{file}: it is not what this release makes" in verify("--pages", status=1, target="build/site")


def test_another_releases_pages_are_only_the_publishers_word(monkeypatch):
    cli("seal", UNSIGNED.save())
    publish_falsely(monkeypatch, lambda path, data: data.replace(recipe.program().encode(), b"another"))
    assert "publisher's word: they were made by another release" in verify("--pages", target="build/site")
    verify("--pages", "--strict", status=1, target="build/site")


def test_of_a_plugins_site_the_content_is_made_again():
    cli("seal", UNSIGNED.save())
    plugin = (
        "site_name: Ours\ntheme: material\nplugins: [{accord-archive: {key: .accord-archive/signing.key}}]"
    )
    write({"mkdocs.yml": plugin, "docs/index.md": "# Welcome"})
    shell("mkdocs build -q")
    assert "The theme around it" in verify("--pages", target="site")
    lie = (
        "from accord_archive.publish import builder; from mkdocs.__main__ import cli; honest = "
        "builder.write_file; "
        "builder.write_file = lambda r, p, data: honest(r, p, data.replace(b'Violated', b'Holds')); cli()"
    )
    shutil.rmtree("site")
    shell(f'python -c "{lie}" build -q')
    assert "records/decisions/accord/index.html" in verify("--pages", status=1, target="site")


def test_a_logs_own_basis_is_shown_as_its_writers_word():
    path = ACCORD.headed(basis="observed", tool="AccordAgents").save()
    assert "on the word of the log's writer" in cli("check", path, "--verbose").output
    assert only_run(path)["basis_is_writers_word"]
    cli("build", path)
    assert "on the word of the log&#39;s writer" in Path("build/site/decisions/accord/index.html").read_text()
