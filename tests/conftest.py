import gc
import os
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from support import ROOT, cli, theme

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


@pytest.fixture(scope="session", autouse=True)
def _loaded_once(tmp_path_factory):
    theme.load_once(tmp_path_factory.mktemp("templates"))
    gc.collect()
    gc.freeze()  # modules and collected tests stay to the end, so no collection need look at them again


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def key():
    """Where commands look for it by default."""
    path = Path(".accord-archive/signing.key")
    cli("keygen", path)
    return path
