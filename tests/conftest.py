import gc
import os
import re
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from support import LONG, ROOT, cli, theme, warm

from accord_archive.cli import collect_garbage_seldom

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

os.environ["PATH"] = os.pathsep.join(
    [str(Path(sys.executable).parent), str(ROOT / "build/tools/conda/bin"), os.environ["PATH"]]
)
os.environ |= {"ACCORD_ARCHIVE_DEBUG": "1", "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
for role in ("AUTHOR", "COMMITTER"):
    os.environ |= {f"GIT_{role}_NAME": "Test", f"GIT_{role}_EMAIL": "test@example.org"}
for name in ("ACCORD_ARCHIVE_KEY", "ACCORD_ARCHIVE_PASSPHRASE", "SOURCE_DATE_EPOCH", "NO_COLOR"):
    os.environ.pop(name, None)

collect_garbage_seldom()  # as the command does


def is_fit_for_tests(folder):
    """Some tests install programs and run them. A container's /dev/shm is often small, and forbids that."""
    if sys.platform != "linux" or not os.access(folder, os.W_OK):
        return False
    system = os.statvfs(folder)
    return system.f_bavail * system.f_frsize > 4 * 2**30 and not system.f_flag & os.ST_NOEXEC


# The tests write, sync and remove a great many files. Set TMPDIR to keep them out of memory.
if "TMPDIR" not in os.environ and is_fit_for_tests("/dev/shm"):
    os.environ["TMPDIR"] = tempfile.tempdir = "/dev/shm"


@pytest.fixture(scope="session", autouse=True)
def _loaded_once(tmp_path_factory):
    theme.load_once(tmp_path_factory.mktemp("templates"))
    gc.collect()
    gc.freeze()  # modules and collected tests stay to the end, so no collection need look at them again


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def _launchers():
    with warm.launchers() as folder:
        yield folder


@pytest.fixture
def warm_start(request, monkeypatch):
    """The commands that a test starts skip their imports; see support/warm.py. Not under `make test-long`."""
    if not LONG:
        monkeypatch.setenv("PATH", request.getfixturevalue("_launchers"), prepend=os.pathsep)


@pytest.fixture(autouse=True)
def _warm_start_for_the_manual(request):
    """The README and the tutorial are a new user's first commands, so theirs start as a user's do."""
    if request.path.name == "test_docs.py" and not re.search("readme|tutorial", request.node.name, re.I):
        request.getfixturevalue("warm_start")


@pytest.fixture
def key():
    """Where commands look for it by default."""
    path = Path(".accord-archive/signing.key")
    cli("keygen", path)
    return path
