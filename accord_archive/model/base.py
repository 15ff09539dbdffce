"""The value types that the header and every event are made of."""

import unicodedata
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime
from difflib import get_close_matches
from functools import lru_cache
from typing import Annotated, Any, Literal, get_args

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    StringConstraints,
    ValidationError,
    WithJsonSchema,
)


class Model(BaseModel):
    # Built on first use, so that checking one run pays only for the events in it.
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)


@lru_cache(maxsize=4096)
def actor_id(handle: str) -> str:
    """Returns the one spelling of a handle, whatever its case or Unicode form."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", handle).casefold())
    return folded.lstrip("@ ").rstrip()[:200].rstrip() or "?"


def timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z")


def _float_to_int(number: Any) -> Any:
    """Returns a float such as 1.0 as an int, since JSON Schema counts it as an integer."""
    return int(number) if isinstance(number, float) and number.is_integer() else number


def _date_to_datetime(value: Any) -> Any:
    """Returns a plain date as the start of that day in UTC, and any other value unchanged."""
    is_a_date = type(value) is date or (
        isinstance(value, str) and len(value) == len("2027-01-01") and value[4] == "-"
    )
    return f"{value}T00:00:00Z" if is_a_date else value


_RFC_3339 = r"^\d{4}-\d\d-\d\d([Tt _]\d\d:\d\d(:\d\d([.,]\d+)?)?([Zz]|[+-]\d\d:?\d\d))?$"

Time = Annotated[
    AwareDatetime,
    Field(strict=False, gt=datetime(2, 1, 1, tzinfo=UTC), lt=datetime(9999, 1, 1, tzinfo=UTC)),
    BeforeValidator(_date_to_datetime),
    PlainSerializer(timestamp),
    WithJsonSchema({"anyOf": [{"type": "string", "pattern": _RFC_3339}, {"type": "number"}]}),
]

# Ids are public for good: findings name them, and they can be neither withheld nor erased.
Id = Annotated[str, StringConstraints(min_length=1, max_length=200)]
ActorId = Annotated[Id, AfterValidator(actor_id)]
EventId = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_:-]{1,100}$")]
Count = Annotated[int, Field(ge=0, le=1_000_000_000), BeforeValidator(_float_to_int)]

LogLine = dict[str, Any]
"""A run log's header or one of its events, as plain data."""

Basis = Literal["observed", "declared", "inferred"]
Severity = Literal["error", "warning", "note"]
WhyHidden = Literal["draft", "credential", "requested", "erased", "home", "salt"]


class HiddenText(Model):
    """A placeholder for a text that is sealed, withheld or erased."""

    id: Id | None = None
    sha256: Annotated[str, StringConstraints(pattern="^[0-9a-f]{64}$")] | None = None
    """The digest of the text's salt and its UTF-8 bytes."""
    withheld: WhyHidden | None = None
    erased_by: Count | None = None
    """The entry that had erased a phrase in this text before the text was sealed."""


Text = str | HiddenText


def shown(text: Text | None) -> str:
    """Returns the text, or "" if it is hidden or absent."""
    return text if isinstance(text, str) else ""


class Source(Model):
    """Where an event came from: a file and line, or a table and key."""

    path: Text
    line: Count | None = None
    pointer: Id | None = None


class Citation(Model):
    """The position of the words that show a fact. It holds no copy of them, so they can be erased."""

    document: EventId
    line: Count
    start: Count
    """The column of the first character, in code points from 0."""
    end: Count
    of: Id | None = None
    """The part of the event that it shows, such as "findings.0". By default, the event itself."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """Returns a "did you mean" to append to a message, or "" if no known word is close."""
    close = get_close_matches(word[:200], list(known), n=1)
    return f' (did you mean "{close[0]}"?)' if close else ""


def leaves(annotation: Any) -> Iterator[Any]:
    """Yields a type annotation and every type nested in it."""
    yield annotation
    for argument in get_args(annotation):
        yield from leaves(argument)


def _allowed_keys(model: type[BaseModel], steps: list[str]) -> list[str]:
    """Returns the keys allowed in the nested object that the path `steps` leads to."""
    for step in steps:
        field = {f.alias or name: f for name, f in model.model_fields.items()}.get(step)
        model = next(
            (leaf for leaf in leaves(field and field.annotation) if type(leaf) is type(Model)), model
        )
    return [field.alias or name for name, field in model.model_fields.items()]


def describe(error: ValidationError, model: type[BaseModel]) -> str:
    """Returns a validation error as one line. It never repeats a value, which may be private."""
    problems = error.errors(include_input=False, include_url=False)
    # A misspelt key is also a missing one, and the misspelling is the better clue.
    problem = next((p for p in problems if p["type"] == "extra_forbidden"), problems[0])
    steps = [str(step) for step in problem["loc"] if step not in ("str", "HiddenText")]
    field = ".".join(steps)[:200]
    match problem["type"]:
        case "extra_forbidden":
            return f'unknown key "{field}"{suggestion(steps[-1], _allowed_keys(model, steps[:-1]))}'
        case "missing":
            return f'"{field}" is missing'
        case "timezone_aware":
            return f'"{field}" has no time zone, so its order is ambiguous; add Z or an offset'
    cause = problem["msg"].removeprefix("Value error, ")
    return f'"{field}": {cause[:1].lower()}{cause[1:]}' if field else cause
