"""Audit multi-agent decisions against their protocol, seal them, and verify the seal.

The names here are the library's public API. Every other module is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from accord_archive.model.errors import AccordError
    from accord_archive.pipeline.api import check, read, verify
    from accord_archive.recorder import Recorder

__all__ = ["AccordError", "Recorder", "check", "read", "verify"]

_MODULES = {"AccordError": "model.errors", "Recorder": "recorder"}


def __getattr__(name: str) -> Any:
    # On first use, so that the command line pays only for what it runs.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES.get(name, 'pipeline.api')}"), name)
