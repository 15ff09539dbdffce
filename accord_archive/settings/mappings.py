"""A mapping in the settings, which says where another tool's data files keep their votes."""

import json
import re
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, Self

from pydantic import ConfigDict, Field, model_validator

from accord_archive.model.base import Model, suggestion
from accord_archive.model.stances import Stance

TABLE_SUFFIXES = (".csv", ".tsv")
_COLUMN_NAME = re.compile(r"""[^\[\]{}|&'"`]+""")


def _check_functions(node: Any) -> None:
    """Raises ValueError for an unknown function, which JMESPath notices only when data reaches it."""
    from jmespath.functions import Functions

    known = vars(Functions)["FUNCTION_TABLE"]
    if node["type"] == "function_expression" and node["value"] not in known:
        raise ValueError(f'there is no function "{node["value"]}"{suggestion(node["value"], known)}')
    for child in node["children"]:
        if isinstance(child, dict):
            _check_functions(child)


@cache
def compiled(expression: str, is_for_tables: bool) -> Callable[[Any], Any]:
    """Returns a function that evaluates a JMESPath expression. Raises ValueError for a bad one."""
    import jmespath

    try:
        parsed = jmespath.compile(expression)
    except (ValueError, RecursionError) as error:
        if is_for_tables and _COLUMN_NAME.fullmatch(expression):
            return compiled(json.dumps(expression), False)
        place = getattr(error, "lex_position", getattr(error, "lexer_position", 0)) + 1
        advice = "a key with a space or a hyphen needs double quotes"
        raise ValueError(f"it breaks off at character {place}; {advice}") from None
    tree = vars(parsed)["parsed"]
    _check_functions(tree)
    if tree["type"] != "field":
        return parsed.search
    # Most expressions are one key, which a plain look-up finds many times faster.
    key = tree["value"]
    return lambda value: value.get(key) if isinstance(value, dict) else None


class DataMapping(Model):
    """Reads JSON, JSON Lines, YAML or CSV files as boards. Each string is a JMESPath expression."""

    model_config = ConfigDict(alias_generator=lambda name: name.replace("_", "-"))

    files: Annotated[list[str], Field(min_length=1)]
    """Patterns of paths, from the settings file's folder."""
    complete: bool = False
    """True if the files hold every vote cast. Only then can a run be confirmed, or its count a breach."""
    rules_unknown: bool = False
    """True if the group decides by something other than a plain count. A charter overrides this."""
    words: dict[str, Stance] = {}
    """The stance that each of the log's own words means, in a vote or in an outcome."""
    runs: str | None = None
    """The list of runs in a file. By default, each element, line or row, or else the whole file."""
    id: str
    """The value, or list of values, that identifies a run."""
    title: str | None = None
    date: str | None = None
    members: str | None = None
    """The list of those who have a vote in a run."""
    outcome: str | None = None
    """The result that a run claims."""
    adopted: str | None = None
    """The version that a run's outcome is about."""
    decided_at: str | None = None
    """When a run was decided. A later vote does not count towards that decision."""
    decided_by: str | None = None
    """Who made a run's decision in place of the vote."""
    tie_breaker: str | None = None
    """Who makes a run's decision if the votes are tied."""
    votes: str | None = None
    """A run's votes, as a list or an object with one for each member. Without it, each row is one vote."""
    member: str | None = None
    """The member who cast a vote. By default, the vote's key in the object of votes."""
    vote: str = "@"
    """The value of a vote."""
    reason: str | None = None
    version: str | None = None
    """The version that a vote is on."""
    time: str | None = None
    """When a vote was cast."""
    round: str | None = None
    """The round that a vote was cast in. The last round decides."""
    failed: str | None = None
    """A value in a vote that is true, or not empty, if the call to the member failed."""

    @property
    def expressions(self) -> dict[str, str]:
        """The JMESPath expressions that are set, by their names in the settings."""
        return {name.replace("_", "-"): value for name, value in self if isinstance(value, str)}

    @property
    def is_for_tables(self) -> bool:
        """True if the mapping reads only CSV or TSV files, so that a column's name needs no quotes."""
        return all(pattern.lower().endswith(TABLE_SUFFIXES) for pattern in self.files)

    @model_validator(mode="after")
    def _can_be_applied(self) -> Self:
        for setting, expression in self.expressions.items():
            try:
                compiled(expression, self.is_for_tables)
            except ValueError as error:
                raise ValueError(f'"{setting}" is no valid JMESPath expression: {error}') from None
        if not (self.votes or self.member):
            raise ValueError('it needs "votes", or "member" if each row is one vote')
        if (self.version is None) != (self.adopted is None):
            raise ValueError('"version" and "adopted" are compared with each other, so give both or neither')
        return self
