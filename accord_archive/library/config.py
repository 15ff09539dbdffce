"""Finds the settings that a library call uses."""

from os import PathLike
from pathlib import Path
from typing import Literal

from accord_archive import settings

StrPath = str | PathLike[str]
Config = StrPath | Literal[False] | None
"""The path of a settings file. None means the nearest one, and False means no settings."""


def settings_for(config: Config) -> settings.ProjectSettings:
    if config is False:
        return settings.default_project()
    return settings.load_project(None if config is None else Path(config))
