"""A group's own rules, as data."""

import re
from collections import Counter
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, PlainValidator, WithJsonSchema, model_validator

from accord_archive.model.base import ActorId, Id, Model, suggestion
from accord_archive.model.stances import Stance

PASS_WORDS = ("plurality", "majority", "unanimous", "no-block")
_SHARE = r"^[1-9]\d{0,2}/[1-9]\d{0,2}$"
_MAX_NUMBER = 1_000_000


def _number_or(*words: str, share: bool = False) -> tuple[PlainValidator, WithJsonSchema]:
    """Returns a validator and a schema for a term that is a whole number, one of `words`, or a share.

    The validator gives one error message, where pydantic would give one for each allowed form.
    """
    allowed = ["a whole number from 1", *(f'"{word}"' for word in words), *['a share such as "2/3"'] * share]

    def validate(value: Any) -> int | str:
        if type(value) in (int, float) and 1 <= value <= _MAX_NUMBER and value == int(value):
            return int(value)
        if share and isinstance(value, str) and re.fullmatch(_SHARE, value):
            if Fraction(value) > 1:
                raise ValueError(f"{value} is more than all the members")
            return value
        if value in words:
            return str(value)
        raise ValueError(f"must be {', or '.join(allowed)}{suggestion(str(value), words)}")

    forms: list[dict[str, Any]] = [{"type": "integer", "minimum": 1, "maximum": _MAX_NUMBER}]
    forms += [{"enum": list(words)}] * bool(words) + [{"type": "string", "pattern": _SHARE}] * share
    return PlainValidator(validate), WithJsonSchema({"anyOf": forms})


_Limit = Annotated[int, *_number_or()]
_Quorum = Annotated[int | str, *_number_or("all")]
PassRule = Annotated[int | str, *_number_or(*PASS_WORDS, share=True)]


class Charter(Model):
    """A group's own rules. A share is a share of the members, unless `of` says otherwise."""

    model_config = ConfigDict(serialize_by_alias=True)

    members: Annotated[list[ActorId], Field(min_length=1)] | Literal["any"] | None = None
    """The members' ids. With "any", the members are whoever answers."""
    quorum: _Quorum | None = None
    """How many members must answer a deciding ballot."""
    passes: PassRule | None = Field(default=None, alias="pass")
    """What it takes to carry a vote."""
    of: Literal["members", "cast"] = "members"
    """Whether a share in `pass` counts the members or the votes cast. An abstention is not a vote cast."""
    veto: list[ActorId] | Literal["any"] = []
    """The members whose vote against stops a motion. A named one also stops it by not answering."""
    required: list[ActorId] = []
    """The members who must approve."""
    heard: list[ActorId] = []
    """The actors who must have answered on the adopted version, with or without a vote."""
    author_votes: bool = Field(default=True, alias="author-votes")
    """Whether the author of a version has a vote."""
    decides: list[ActorId] = []
    """The actors who may break a tie or override the vote, by name and with a reason."""
    failed_if: list[Annotated[Id, Field(pattern=r"\S")]] = Field(default=[], alias="failed-if")
    """Phrases that mark an answer as failed, so that it counts as no answer."""
    words: dict[Id, Stance] = {}
    """The side that each of the group's own words takes."""
    blind: bool = False
    """Whether each member must give a first answer before seeing anybody else's."""
    vendors: _Limit | None = None
    """The fewest vendors among those who answer."""
    signed: bool = False
    """Whether a vote counts only if its member signed it with their own key."""
    max_rounds: _Limit | None = Field(default=None, alias="max-rounds")
    """The most rounds that a run may take."""

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if self.named_members and (why := self.impossible_for(self.named_members)):
            raise ValueError(why)
        return self

    @property
    def terms(self) -> dict[str, Any]:
        """The terms that the charter sets, under the keys that users write."""
        return self.model_dump(mode="json", exclude_defaults=True, include=set(Charter.model_fields))

    @property
    def named_members(self) -> list[str]:
        return self.members if isinstance(self.members, list) else []

    @property
    def veto_holders(self) -> list[str]:
        return self.veto if isinstance(self.veto, list) else []

    @property
    def asks_of_individuals(self) -> bool:
        """True if the charter sets `heard`, `required` or `veto`, which apply even without `pass`."""
        return bool(self.heard or self.required or self.veto)

    @property
    def named(self) -> list[str]:
        """Every actor that a term of the charter names."""
        return [*self.named_members, *self.veto_holders, *self.required, *self.heard, *self.decides]

    @cached_property
    def stances(self) -> dict[str, Stance]:
        """The charter's `words`, keyed in lower case."""
        return {word.casefold(): stance for word, stance in self.words.items()}

    def impossible_for(self, members: list[str]) -> str | None:
        """Returns why the charter cannot apply to these members, or None if it can."""
        if twice := next((member for member, times in Counter(members).items() if times > 1), None):
            return f'"members" names {twice} twice'
        for term, number in {"pass": self.passes, "quorum": self.quorum, "vendors": self.vendors}.items():
            if isinstance(number, int) and number > len(members):
                return f'"{term}" is {number}, but the members are only {len(members)}'
        for term, named in {"veto": self.veto_holders, "required": self.required}.items():
            if stranger := next((actor for actor in named if actor not in members), None):
                return f'"{term}" names {stranger}, who is no member{suggestion(stranger, members)}'
        return None

    def quorum_of(self, members: int) -> int | None:
        return members if self.quorum == "all" else self.quorum if isinstance(self.quorum, int) else None


def carries(rule: PassRule, in_favour: int, against: int, members: int) -> bool:
    match rule:
        case int():
            return in_favour >= rule
        case "plurality":
            return in_favour > against
        case "majority":
            return 2 * in_favour > members
        case "no-block":
            return in_favour > 0 and not against
        case _:
            return in_favour > 0 and in_favour >= members * Fraction(1 if rule == "unanimous" else rule)


def pass_in_words(rule: PassRule, base: int, of: str = "members") -> str:
    whole = f"{base} {'votes cast' if of == 'cast' else 'members'}"
    return {
        "plurality": "more votes for than against",
        "majority": f"more than half of the {whole}",
        "unanimous": f"all {whole}",
        "no-block": "a vote for, and none against",
    }.get(str(rule)) or (
        f"{rule} of the {whole}"
        if isinstance(rule, int)
        else f"{ceil(base * Fraction(rule))} of the {whole} ({rule})"
    )
