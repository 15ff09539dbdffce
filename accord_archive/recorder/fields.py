"""Describes the fields of a step, for the `record` command's options and the MCP guide."""

from typing import Any, Literal, get_args, get_origin

from accord_archive.model.base import HiddenText, Model, leaves

NOT_ASKED_FOR = frozenset({"type", "at", "start", "window", "basis", "source", "cite", "signed", "voters"})
ON_A_BALLOT = ("vote", "exclusion")
"""The steps that may name an item in place of a ballot."""


def inner_model(annotation: Any) -> type[Model] | None:
    """Returns the model that a field holds, or None if it holds plain values."""
    models = (leaf for leaf in leaves(annotation) if type(leaf) is type(Model) and leaf is not HiddenText)
    return next(models, None)


def literal_words(annotation: Any) -> list[str]:
    """Returns the fixed values that a field allows."""
    literals = (leaf for leaf in leaves(annotation) if get_origin(leaf) is Literal)
    return [str(word) for literal in literals for word in get_args(literal) if word != ""]
