"""Spares each of the suite's many sites the cost of starting MkDocs. Every site is still built in full."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from jinja2 import FileSystemBytecodeCache
from mkdocs.theme import Theme

from accord_archive.publish.standalone import build_theme
from accord_archive.settings import Publishing


def load_once(cache):
    """Imports the theme and compiles its templates here, so that the child that a build forks has both.

    A command that a test starts as a process of its own does without.
    """
    uncached = Theme.get_env

    def with_cache(self):
        environment = uncached(self)
        environment.bytecode_cache = FileSystemBytecodeCache(str(cache))
        return environment

    Theme.get_env = with_cache
    with TemporaryDirectory() as work, patch.dict(os.environ):  # the build sets a variable
        build_theme(Publishing(), None, Path(work))
