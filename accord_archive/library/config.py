"""Which settings a call goes by."""

from os import PathLike
from pathlib import Path
from typing import Literal

from accord_archive import settings

StrPath = str | PathLike[str]
Config = StrPath | Literal[False] | None
"""A settings file. None stands for the nearest one, and False for none at all."""


def settings_for(config: Config) -> settings.ProjectSettings:
    if config is False:
        return settings.default_project()
    return settings.load_project(None if config is None else Path(config))
