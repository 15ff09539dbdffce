"""Helpers for all tests."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from click.testing import CliRunner

import accord_archive
from accord_archive.cli import cli as command

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
PUBLIC_KEY = ".accord-archive/signing.key.pub"
LONG = bool(os.environ.get("ACCORD_ARCHIVE_LONG"))


def cli(*arguments, status=0, **options):
    result = CliRunner().invoke(command, [str(each) for each in arguments], catch_exceptions=False, **options)
    assert result.exit_code == status, result.output
    return result


def shell(script, status=0, **options):
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script], capture_output=True, text=True, **options
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def unavailable(why):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(why)


def samples(name=""):
    folder = Path(os.environ.get("ACCORD_ARCHIVE_SAMPLES", ROOT.parent / "shared" / "samples"))
    return folder / name if folder.is_dir() else unavailable(f"the samples are not at {folder}")


def program(name):
    return shutil.which(name) or unavailable(f"{name} is not installed")


def fetched(name):
    path = ROOT / "build" / "tools" / name
    return path if path.exists() else unavailable(f"{name} was not fetched; run make test")


def write(files, folder="."):
    for name, text in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return Path(folder)


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in Path(folder).rglob("*")
        if path.is_file()
    }


def only_run(*paths):
    report = accord_archive.check(*paths)
    assert report["errors"] == [], report["errors"]
    (run,) = report["runs"]
    return run


def verdicts(run):
    return {result["rule"]: result["verdict"] for result in run["results"]}


def broken(run):
    """The rules that are violated, notes apart."""
    return {r["rule"] for r in run["results"] if r["verdict"] == "violated" and r["severity"] != "note"}


def json_lines(records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextmanager
def serving(folder, handler=Quiet):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=str(folder))) as server:
        Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def times(many):
    """Returns the length of a random loop: a fifth of `many`, or all of it under `make test-long`."""
    return many if LONG else many // 5
