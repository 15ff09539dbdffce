"""A reading: the facts found in some documents, each with the spans of text that show it."""

from dataclasses import dataclass, field
from typing import Any

from accord_archive.model.charter import Charter
from accord_archive.model.events.common import Topic
from accord_archive.model.header import Actor
from accord_archive.readings.blocks import Span

Cited = list[tuple[str | None, Span]]
"""Single-line spans, each with the path of the field that it shows, or None for the whole event."""


@dataclass(slots=True)
class Fact:
    """One event of a run log, before it is validated. Its texts are the documents' own words."""

    fields: dict[str, Any]
    cited: Cited
    line: int | None = None
    """The fact's line in the reading's file, if it came from one."""

    @property
    def kind(self) -> str:
        return str(self.fields["type"])

    @property
    def own(self) -> list[Span]:
        """The spans that are cited for the event as a whole, and not for one field."""
        return [span for part, span in self.cited if part is None]

    def cite(self, span: Span) -> None:
        self.cited.append((None, first_line_of(span)))

    def quote(self, key: str, words: Span) -> None:
        """Sets the field `key` to the text of `words`, and cites them."""
        self.fields[key] = _resolve_spans(words, f"{key}.", self.cited)


@dataclass
class Reading:
    protocol: str
    title: str
    facts: list[Fact] = field(default_factory=list)
    actors: list[Actor] = field(default_factory=list)
    """The actors. One without a role gets the role that the events imply."""
    question: str | None = None
    charter: Charter | None = None
    by: str | None = None
    path: str | None = None
    """The reading's file, or None for a built-in reading."""
    is_draft: bool = False
    digests: dict[str, str] | None = None
    """Each document's digest when the file was written."""
    questions: list[tuple[Span, str]] = field(default_factory=list)
    """Guesses, which are shown to whoever checks the record and decide nothing."""


def first_line_of(span: Span) -> Span:
    """Returns the part of a span that is on its first line, or that whole line if the span is empty."""
    span = span.stripped
    line = span.line.span
    return span.between(span.start, min(span.end, line.end)) if span.end > span.start else line


def _resolve_spans(value: Any, place: str, cited: Cited) -> Any:
    """Returns `value` with each `Span` in it replaced by its text, and adds those spans to `cited`."""
    if isinstance(value, Span):
        cited.append((place[:-1], first_line_of(value)))
        return value.raw.strip()
    if isinstance(value, list):
        return [_resolve_spans(each, f"{place}{n}.", cited) for n, each in enumerate(value)]
    if not isinstance(value, dict):
        return value
    cited += [(place[:-1], first_line_of(each)) for each in value.get("cite", ())]
    return {
        key: _resolve_spans(each, f"{place}{key}.", cited) for key, each in value.items() if key != "cite"
    }


def fact(kind: str, /, *shown_by: Span, **fields: Any) -> Fact:
    """Returns a fact. Each `Span` in `fields` becomes its text, and an inner dict may have "cite"."""
    cited: Cited = [(None, first_line_of(span)) for span in shown_by]
    own = {key: _resolve_spans(value, f"{key}.", cited) for key, value in fields.items()}
    return Fact({"type": kind, **own}, cited)


def doubt(topic: Topic, span: Span, hint: str, item: str | None = None) -> Fact:
    """Returns the fact that a passage could not be read, which leaves the rules about `topic` unproven."""
    return fact("unread", span, about=topic, hint=hint[:200], only_item=item)
