"""Checks that a group's decisions happened as their records say, seals them, and verifies the seal.

The names here are the library's public API. Every module is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from accord_archive.library.asking import Answer, Member
    from accord_archive.library.functions import check, read, verify
    from accord_archive.library.project import Project
    from accord_archive.library.recorder import Recorder
    from accord_archive.library.results import CheckResult, Finding, RunResult, SealResult, VerifyResult
    from accord_archive.library.search import Decision
    from accord_archive.model.errors import AccordError

__all__ = [
    "AccordError",
    "Answer",
    "CheckResult",
    "Decision",
    "Finding",
    "Member",
    "Project",
    "Recorder",
    "RunResult",
    "SealResult",
    "VerifyResult",
    "check",
    "read",
    "verify",
]

_MODULES = {
    "model.errors": ("AccordError",),
    "library.asking": ("Answer", "Member"),
    "library.functions": ("check", "read", "verify"),
    "library.project": ("Project",),
    "library.recorder": ("Recorder",),
    "library.results": ("CheckResult", "Finding", "RunResult", "SealResult", "VerifyResult"),
    "library.search": ("Decision",),
}


def __getattr__(name: str) -> Any:
    # A name is imported on first use, so that the command line pays only for what it runs.
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
