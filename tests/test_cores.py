"""Work that is spread over cores gives what one core gives, however the workers are started."""

import json
import shutil
import sys
from pathlib import Path

import pytest
from support import EXAMPLES, PUBLIC_KEY, cli, contents, shell, write
from support.hosts import claude, counsel, decide
from support.logs import ACCORD, DECIDE, DRAFTS, TOKEN, event

ON_CORES = """
import multiprocessing, os, sys
from accord_archive.cli import main

if __name__ == "__main__":
    how = sys.argv.pop(1)
    os.sched_getaffinity = lambda _: {0} if how == "alone" else {0, 1}
    multiprocessing.set_start_method(None if how == "alone" else how, force=True)
    main()
"""
ENOUGH = 70  # for workers to be started
WAYS = ("alone", "fork", "spawn")


def run(how, arguments, status=0):
    Path("on_cores.py").write_text(ON_CORES)
    return shell(f"SOURCE_DATE_EPOCH=1900000000 {sys.executable} on_cores.py {how} {arguments}", status)


def save_runs(*more):
    for number in range(ENOUGH):
        log = (ACCORD if number % 2 else DECIDE).headed(id=f"run-{number:02}")
        log.add(*more * (number % 3 == 0)).save(f"logs/{number:02}.jsonl")


@pytest.mark.usefixtures("key")
def test_a_seal_of_new_changed_and_unchanged_runs():
    save_runs()
    cli("seal", *sorted(Path("logs").iterdir())[:20])
    cli("redact", "--matching", "partner export", "--reason", "It names a customer.")
    save_runs(event("aside", "message", actor="user", text=f"Use {TOKEN} from now on."))
    for how in WAYS:
        shutil.copytree("archive", how)
        assert "7 changed, 13 unchanged, 50 new" in run(how, f"seal logs --archive {how}")
    assert contents("alone") == contents("fork") == contents("spawn")
    sealed = b"".join(contents("spawn").values()).decode()
    assert [text for text in (TOKEN, DRAFTS["ann"], "partner export") if text in sealed] == []
    cli("verify", "spawn", "--trust", PUBLIC_KEY)
    assert len({run(how, "list spawn --format json") for how in WAYS}) == 1


@pytest.mark.usefixtures("key")
def test_a_refusal_by_a_worker_seals_nothing():
    save_runs()
    cli("seal", "logs")
    save_runs(event("aside", "message", actor="user", text="One more thing."))
    Path(f"archive/records/000/{ENOUGH}/report.json").write_text("{}")
    ACCORD.headed(id="run-69").save("logs/69.jsonl")
    before = contents("archive")
    assert f"{ENOUGH}/report.json: not a sealed report" in run("fork", "seal logs", status=2)
    assert contents("archive") == before


@pytest.mark.usefixtures("key")
@pytest.mark.parametrize(("how", "is_edited"), [("fork", False), ("spawn", True)])
def test_a_withheld_text_stays_out_of_a_copy_in_the_same_seal(how, is_edited):
    """It is named now; or it was before, and has been edited since."""
    withhold = ("--withhold", "a/aside.text")

    def saved(name, text):
        return (
            DECIDE.headed(id=name)
            .add(event("aside", "message", actor="user", text=text))
            .save(f"first/{name}.jsonl")
        )

    cli(
        "seal",
        *((saved("a", "A customer rang."), *withhold) if is_edited else [DECIDE.headed(id="a").save()]),
    )
    for name in "ab":
        saved(name, "The customer with the overdue invoice rang again.")
    save_runs()
    run(how, "seal first logs " + " ".join(() if is_edited else withhold))
    assert b"overdue invoice" not in b"".join(contents("archive").values())


def test_host_logs_with_their_documents():
    shutil.copytree(EXAMPLES / "counsel", "logs/search")
    write(claude(counsel()), "logs")
    for number in range(ENOUGH):
        session = claude(decide(f"s{number}"), name=f"q/{number}")
        write({name: text.replace("toolu_", f"toolu_{number}_") for name, text in session.items()}, "logs")
        votes = "".join(f"| {seat} | Approve |\n" for seat in ("Ann", "Bob", "Cy"))
        write(
            {f"logs/{number}/board.md": f"# Board review {number}\n\n| Reviewer | Vote |\n|---|---|\n{votes}"}
        )
    alone, *spread = (json.loads(run(how, "check logs --format json --fail-on never")) for how in WAYS)
    assert spread == [alone, alone]
    (joined,) = (each for each in alone["runs"] if each["protocol"] == "counsel")
    assert (joined["id"], joined["source"]) == ("search-on-postgres", "logs/p/session.jsonl")
    assert (len(alone["runs"]), alone["errors"]) == (2 * ENOUGH + 1, [])


@pytest.mark.usefixtures("key")
def test_a_first_build_is_what_a_reader_makes_again():
    save_runs()
    ACCORD.headed(id="later", reverses="run-01").save("logs/later.jsonl")
    cli("seal", "logs")
    run("spawn", "site --site site")
    assert "Reversed by" in Path("site/decisions/run-01/index.html").read_text()
    run("alone", f"verify site --pages --trust {PUBLIC_KEY}")


@pytest.mark.usefixtures("key")
def test_no_page_is_published_before_the_last_record_is_verified():
    save_runs()
    cli("seal", "logs")
    last = Path(f"archive/records/000/{ENOUGH}/texts.jsonl")
    last.write_bytes(last.read_bytes().replace(b"export", b"import"))
    assert "does not verify" in run("fork", "site --site site", status=1)
    assert not Path("site").exists()


@pytest.mark.usefixtures("key")
def test_nothing_is_signed_on_top_of_texts_that_a_worker_finds_changed():
    for number in range(ENOUGH):
        DECIDE.headed(id=f"run-{number:04}").save(f"logs/{number:04}.jsonl")
    run("fork", "seal logs")
    last = max(Path("archive/records").glob("*/*/texts.jsonl"), key=lambda path: int(path.parent.name))
    sealed, checkpoint = last.read_bytes(), Path("archive/checkpoint").read_bytes()
    one_more = f"seal {ACCORD.save()}"
    last.write_bytes(sealed.partition(b"\n")[2])
    for how in WAYS:
        assert str(last) in run(how, one_more, status=2)
    last.unlink()
    assert str(last) in run("spawn", one_more, status=2)
    assert Path("archive/checkpoint").read_bytes() == checkpoint
    last.write_bytes(sealed)
    assert "1 new" in run("spawn", one_more)
