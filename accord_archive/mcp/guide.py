"""Tells an agent which steps a protocol has, and their fields."""

from collections.abc import Collection, Iterator
from typing import Any, Literal, get_args, get_origin

from accord_archive.model.base import HiddenText, Model, leaves
from accord_archive.protocols import event_types, protocol_named

_NOT_GIVEN = frozenset({"type", "id", "at", "start", "window", "basis", "source", "cite", "signed", "voters"})
_FROM_THE_TEXT = {
    "proposal": "actor, number, text",
    "review": "actor, round, text",
    "ruling": "actor, text",
    "synthesis": "actor, text",
    "result": "actor, text",
}
_MORE = {"vote": ", item?", "exclusion": ", item?"}


def _shape(annotation: Any) -> str:
    parts = list(leaves(annotation))
    words = [str(word) for each in parts if get_origin(each) is Literal for word in get_args(each)]
    inner = next((each for each in parts if type(each) is type(Model) and each is not HiddenText), None)
    own = f"{{{', '.join(_fields(inner, ()))}}}" if inner else "|".join(["number"] * (int in parts) + words)
    origins = [get_origin(each) for each in parts]
    if dict in origins:
        return f"{{id: {own or '[ids]'}}}"
    return f"[{own or 'ids'}]" if list in origins else own or "true" * (bool in parts)


def _fields(model: type[Model], left_out: Collection[str]) -> Iterator[str]:
    for name, field in (each for each in model.model_fields.items() if each[0] not in left_out):
        shape = _shape(field.annotation)
        yield name + "?" * (not field.is_required()) + f": {shape}" * bool(shape)


def steps_of(protocol: str, left_out: frozenset[str]) -> dict[str, str]:
    """`left_out` are the fields that the log's format does not have."""
    found = {
        kind: _FROM_THE_TEXT.get(kind)
        or ", ".join(_fields(event_types()[kind], _NOT_GIVEN | left_out)) + _MORE.get(kind, "")
        for kind in protocol_named(protocol).steps
    }
    return found | {"correction": "of: the id of a step with a slip, reason, set?: {field: right value}"}
