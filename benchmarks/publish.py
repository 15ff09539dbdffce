"""`site`, with the seconds that it takes after verification: python -m benchmarks.publish ARCHIVE SITE KEY"""

import sys
from pathlib import Path

from accord_archive.archive.keys import load_signing_key
from accord_archive.archive.verification import verify_archive
from accord_archive.cli import collect_garbage_seldom
from accord_archive.pipeline.publishing import publish
from accord_archive.settings import default_project
from accord_archive.system.parallel import cores
from benchmarks.measure import timed

collect_garbage_seldom()  # as the command does
archive, site, key = map(Path, sys.argv[1:])
verified = verify_archive(archive, rerun_rules=False)
with timed():
    publish(default_project(), archive, site, load_signing_key(key), cores(), verify=lambda *_: verified)
