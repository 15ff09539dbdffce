"""The evaluator's synthesis: JSON, perhaps fenced, perhaps among prose."""

import json
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from accord_archive.model.base import shown
from accord_archive.model.events.common import Option
from accord_archive.protocols.decide.events import Assessment, Decision, Synthesis
from accord_archive.readings.blocks import key_of
from accord_archive.sources.jsonfiles import dicts_of, embedded, text_of, texts_of

_TEXTS = {"type": "array", "items": {"type": "string"}}
_ASSESSMENT = ("option_id", "pros", "cons", "blocking_risks", "disposition", "confidence", "source_refs")
_SHAPE: dict[str, dict[str, Any]] = {
    "outcome": {"enum": ["decided", "deferred", "experiment"]},
    "winner_option_id": {"type": ["string", "null"]},
    "decision_summary": {"type": "string"},
    "option_assessments": {"type": "array", "items": {"type": "object", "required": list(_ASSESSMENT)}},
    "defer_reason": {"type": ["string", "null"]},
    "experiment_plan": {"type": ["string", "null"]},
    "revisit_triggers": _TEXTS,
    "next_action": {"type": "string"},
}
_OBJECT = re.compile(r'\{\s{0,200}"')
_MOST_ATTEMPTS = 20
_OPTION = re.compile(r"^option\s+", re.I)
_BETWEEN_NAMES = re.compile(r" ?: | ?[()]| ?[—–·] ?| - |, |\. ")


@cache
def _validators() -> dict[str, Any]:
    from jsonschema import Draft202012Validator

    return {key: Draft202012Validator(schema) for key, schema in _SHAPE.items()}


def json_in(text: str) -> dict[str, Any] | None:
    """Returns the last JSON object with an outcome or assessments. A reply may show earlier attempts."""
    found, position = None, 0
    for _ in range(_MOST_ATTEMPTS):
        if not (start := _OBJECT.search(text, position)):
            break
        try:
            position = json.JSONDecoder().raw_decode(text, start.start())[1]
        except (ValueError, RecursionError):
            position = start.end()
            continue
        value = embedded(text[start.start() : position].encode(errors="replace"))
        found = (
            value if isinstance(value, dict) and value.keys() & {"outcome", "option_assessments"} else found
        )
    return found


def _word(value: Any) -> str | None:
    return None if value is None else re.sub(r"[ -]", "_", str(value).strip().lower())[:40] or None


def _texts(value: Any) -> list[Any]:
    return [text for text in ([value] if isinstance(value, str) else texts_of(value)) if text.strip()]


def _sentence(value: Any) -> str | None:
    return (
        json.dumps(value, ensure_ascii=False)
        if value and isinstance(value, dict | list)
        else text_of(value) or None
    )


def _id_of(name: str, options: Sequence[Option]) -> str:
    """Returns the id that `name` stands for. It may be an id, a label, or one with the other after it."""
    if any(option.id == name for option in options):
        return name
    ids = {key_of(shown(option.label)): option.id for option in reversed(options) if option.label}
    ids |= {key_of(option.id): option.id for option in reversed(options)}
    pieces = _BETWEEN_NAMES.split(_OPTION.sub("", name.strip(" .")))
    known = (ids.get(key_of(written)) for written in (name, *pieces[:2]))
    return next(filter(None, known), (pieces[0] or "?")[:200])


def decision_of(data: dict[str, Any], options: Sequence[Option]) -> Decision:
    winner = data.get("winner_option_id")
    assessments = [
        Assessment(
            option=_id_of(str(each.get("option_id", each.get("id", "?"))), options),
            disposition=_word(each.get("disposition")),
            confidence=_word(each.get("confidence")),
            pros=_texts(each.get("pros")),
            cons=_texts(each.get("cons")),
            risks=_texts(each.get("blocking_risks")),
        )
        for each in dicts_of(data.get("option_assessments"))
    ]
    return Decision(
        outcome=_word(data.get("outcome")),
        winner=_id_of(str(winner), options) if winner not in (None, "") else None,
        summary=_sentence(data.get("decision_summary")),
        assessments=assessments,
        defer_reason=_sentence(data.get("defer_reason")),
        experiment_plan=_sentence(data.get("experiment_plan")),
        triggers=_texts(data.get("revisit_triggers")),
        next_action=_sentence(data.get("next_action")),
    )


def synthesis_of(text: str, options: Sequence[Option], **fields: Any) -> Synthesis:
    data = json_in(text)
    if data is None:
        return Synthesis(text=text, decision=None, **fields)
    misshapen = [
        key for key, shape in _validators().items() if key not in data or not shape.is_valid(data[key])
    ]
    return Synthesis(text=text, decision=decision_of(data, options), misshapen=misshapen, **fields)
