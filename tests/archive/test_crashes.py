"""Crashes are real: a forked process is killed, or one of its writes fails."""

import errno
import fcntl
import os
import random
import select
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest
from support import PUBLIC_KEY, cli, contents, times
from support.archives import entries, everything
from support.logs import ACCORD, COUNCIL, DECIDE

import accord_archive

pytestmark = [pytest.mark.usefixtures("key"), pytest.mark.filterwarnings("ignore:.*fork")]

SEAL = ("seal", "council.jsonl", "decide.jsonl")


def in_a_child(arguments, on_write):
    """Starts the command. `on_write` is called before each thing that it does to the archive."""
    if pid := os.fork():
        return pid

    def audit(name, details):
        writes = name in ("os.rename", "os.remove", "os.mkdir") or (
            name == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
        )
        if writes and str(details[0]).startswith("archive"):
            on_write()

    try:
        sys.addaudithook(audit)
        cli(*arguments)
        os._exit(0)
    finally:
        os._exit(2)


def at_write(number, fail):
    seen = count(1)
    return lambda: fail() if next(seen) == number else None


def full_disk():
    raise OSError(errno.ENOSPC, "No space left on device")


def killed():
    os.kill(os.getpid(), signal.SIGKILL)


def restore(start):
    shutil.rmtree("archive", ignore_errors=True)
    if start:
        shutil.copytree(start, "archive")


def assert_next_seal_completes(start):
    cli(*SEAL)
    since = {"since": f"{start}/checkpoint"} if start else {}
    assert accord_archive.verify("archive", trust=PUBLIC_KEY, **since)["verified"]
    assert [entry.get("run") for entry in entries()] == [None, *["accord"] * bool(start), "council", "decide"]


@pytest.fixture
def start():
    COUNCIL.save()
    DECIDE.save()
    cli("seal", ACCORD.save(), "--archive", "start")
    return "start"


@pytest.mark.parametrize("fail", [full_disk, killed])
@pytest.mark.parametrize("existing", [True, False])
def test_failure_at_each_write_in_turn(start, fail, existing):
    start, failures, reached = start if existing else None, 0, Path("reached")
    for number in range(1, 90):
        restore(start)
        reached.unlink(missing_ok=True)
        failed = os.waitpid(in_a_child(SEAL, at_write(number, lambda: (reached.touch(), fail()))), 0)[1] != 0
        failures += failed
        if failed and existing and fail is full_disk:
            assert contents("archive") == contents(start)
        assert_next_seal_completes(start)
        if not reached.exists():  # the seal has fewer writes than this
            break
    assert failures > 20
    assert not failed, "the loop must go past the last write"


def test_an_erasure_that_is_killed_is_whole_or_not_at_all(start):
    outcomes = set()
    for number in range(1, 20):
        restore(start)
        os.waitpid(
            in_a_child(("redact", "accord/question.text", "--reason", "Asked to."), at_write(number, killed)),
            0,
        )
        cli("seal", "accord.jsonl")
        cli("verify", "archive", "--trust", PUBLIC_KEY)
        outcomes.add((len(entries()), b"partner export" in everything("archive")))
    assert outcomes == {(2, True), (3, False)}


def test_kills_at_random_moments_lose_nothing(start):
    rng, kills, unfinished = random.Random(5), 0, 0
    while kills < times(200):
        restore(start)
        reading, writing = os.pipe()
        pid = in_a_child(SEAL, at_write(rng.randint(1, 30), lambda writing=writing: os.write(writing, b"!")))
        os.close(writing)
        os.read(reading, 1)
        os.close(reading)
        time.sleep(rng.random() / 1000)
        os.kill(pid, signal.SIGKILL)
        kills += os.WIFSIGNALED(os.waitpid(pid, 0)[1])
        unfinished += not accord_archive.verify("archive")["intact"]
        assert_next_seal_completes(start)
    assert unfinished > kills / 10, "the kills must land inside the writes"


def test_seals_at_once_all_land():
    logs = [COUNCIL.headed(id=f"run-{number}").save() for number in range(6)]
    running = [subprocess.Popen(["accord-archive", "seal", "-q", log]) for log in logs]
    assert [process.wait() for process in running] == [0] * 6
    assert sorted(entry["run"] for entry in entries()[1:]) == [log.stem for log in logs]
    cli("verify", "archive", "--trust", PUBLIC_KEY)


def test_an_old_checkpoint_does_not_make_seal_drop_what_was_sealed(start):
    restore(start)
    cli(*SEAL)
    shutil.copy("archive/checkpoint", "latest")
    shutil.copy("start/checkpoint", "archive/checkpoint")
    cli("seal", "accord.jsonl")
    assert Path("archive/checkpoint").read_bytes() == Path("latest").read_bytes()


def test_a_power_cut_that_empties_the_texts_of_an_unfinished_seal_loses_nothing(start):
    restore(start)
    cli(*SEAL)
    shutil.copy("start/checkpoint", "archive/checkpoint")
    Path("archive/records/000/2/texts.jsonl").write_bytes(b"")
    assert_next_seal_completes(start)


def test_a_power_cut_that_empties_the_texts_of_an_unfinished_disclosure_loses_nothing(start):
    restore(start)
    cli("disclose", "accord.jsonl")
    shutil.copy("start/checkpoint", "archive/checkpoint")
    Path("archive/records/000/2/texts.jsonl").write_bytes(b"")
    assert_next_seal_completes(start)


def test_an_old_checkpoint_does_not_make_seal_drop_a_run_with_an_erasure(start):
    restore(start)
    cli(*SEAL)
    cli("redact", "council/dissent.text", "--reason", "Asked to.")
    latest = Path("archive/checkpoint").read_bytes()
    shutil.copy("start/checkpoint", "archive/checkpoint")
    cli("seal", "accord.jsonl")
    assert Path("archive/checkpoint").read_bytes() == latest


def test_a_rotation_that_is_killed_is_completed_by_running_it_again(start):
    cli("keygen", "next.key")
    unfinished = 0
    for number in range(1, 16):
        restore(start)
        os.waitpid(in_a_child(("rotate", "next.key"), at_write(number, killed)), 0)
        unfinished += len(entries()) == 3 and not accord_archive.verify("archive")["intact"]
        assert "Entry 2 hands the archive over" in cli("rotate", "next.key").output
        assert accord_archive.verify("archive", trust="next.key.pub", since="start/checkpoint")["verified"]
        assert [entry["kind"] for entry in entries()] == ["genesis", "record", "rotation"]
    assert unfinished


# Its two workers say that they have begun, and then never finish.
STUCK_VERIFY = """
import os, time
from accord_archive.system import parallel
from accord_archive.archive import verification
from accord_archive.cli import main

def stuck(*arguments):
    print(os.getpid(), flush=True)
    time.sleep(600)

os.sched_getaffinity = lambda _: {0, 1}
verification._check_run = stuck
if __name__ == "__main__":
    main()
"""


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_a_wait_for_the_lock_is_told_and_a_killed_command_leaves_no_worker(how):
    cli("seal", *(DECIDE.headed(id=f"run-{number}").save() for number in range(70)))
    Path("stuck.py").write_text(STUCK_VERIFY)  # a worker that is not forked imports it anew
    piped = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "stuck.py", "verify"], start_new_session=True, **piped) as verify:
        try:
            assert verify.stdout.readline()
            with subprocess.Popen(["accord-archive", "seal", COUNCIL.save()], **piped) as seal:
                try:
                    assert select.select([seal.stderr], [], [], 60)[0]
                    assert "waiting for another accord-archive command" in seal.stderr.readline()
                    verify.send_signal(how)
                    assert seal.wait(60) == 0
                finally:
                    seal.kill()
            verify.communicate(timeout=60)  # the pipe closes only when every worker has gone
        finally:
            with suppress(ProcessLookupError):
                os.killpg(verify.pid, signal.SIGKILL)


def test_an_entry_that_is_damaged_during_the_wait_for_the_lock_is_noticed():
    cli("seal", ACCORD.save())
    fcntl.flock(lock := os.open("archive", os.O_RDONLY), fcntl.LOCK_EX)
    with subprocess.Popen(
        ["accord-archive", "seal", COUNCIL.save()], stderr=subprocess.PIPE, text=True
    ) as seal:
        try:
            assert "waiting for another" in seal.stderr.readline()
            with Path("archive/entries/000/1.json").open("a") as entry:
                entry.write("\n")
        finally:
            os.close(lock)
        assert "the archive is damaged" in seal.stderr.read()
    assert (seal.returncode, len(entries())) == (2, 2)
