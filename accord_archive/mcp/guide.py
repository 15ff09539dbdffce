"""Tells an agent which steps a protocol has, and their fields."""

from collections.abc import Collection, Iterator
from typing import Any, get_origin

from accord_archive.model.base import Model, leaves
from accord_archive.model.run import Run
from accord_archive.protocols import event_types, protocol_named
from accord_archive.recorder.fields import NOT_ASKED_FOR, ON_A_BALLOT, inner_model, literal_words

_FROM_THE_TEXT = {
    "proposal": "actor, number, text",
    "review": "actor, round, text",
    "ruling": "actor, text",
    "synthesis": "actor, text",
    "result": "actor, text",
}


def _shape(annotation: Any) -> str:
    parts = list(leaves(annotation))
    words, inner = literal_words(annotation), inner_model(annotation)
    own = f"{{{', '.join(_fields(inner, ()))}}}" if inner else "|".join(["number"] * (int in parts) + words)
    origins = [get_origin(each) for each in parts]
    if dict in origins:
        return f"{{id: {own or '[ids]'}}}"
    return f"[{own or 'ids'}]" if list in origins else own or "true" * (bool in parts)


def _fields(model: type[Model], left_out: Collection[str]) -> Iterator[str]:
    for name, field in (each for each in model.model_fields.items() if each[0] not in left_out):
        shape = _shape(field.annotation)
        yield name + "?" * (not field.is_required()) + f": {shape}" * bool(shape)


def steps_of(run: Run) -> dict[str, str]:
    """Returns each kind of step of the run's protocol, with its fields."""
    left_out = NOT_ASKED_FOR | {"id"}
    found = {
        kind: _FROM_THE_TEXT.get(kind)
        or ", ".join(_fields(event_types()[kind], left_out)) + ", item?" * (kind in ON_A_BALLOT)
        for kind in protocol_named(run.protocol).steps
    }
    return found | {"correction": "of: the id of a step with a slip, reason, set?: {field: right value}"}
