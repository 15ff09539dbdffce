"""Where seats and options stand on a line: at its start, in a list, or over the lines below."""

import re
from collections.abc import Sequence

from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.examination import Examination
from accord_archive.readings.names import JOINED, Mention

_FILLER = re.compile(r"[\W\d]*(?:(?:for|the|op[ct]\w+|choice|seat|member|name)\b\W*){0,2}", re.I)
_VALUE_ENDS = re.compile(r"\s*(?:[^\w\s']|$|because\b|since\b|as\b|with\b)", re.I)
_LONGEST_TITLE = 80


def is_short(line: Line) -> bool:
    return len(line.content.text.strip()) < _LONGEST_TITLE


def _leading(span: Span, found: Sequence[Mention], gap: re.Pattern[str] = _FILLER) -> Mention | None:
    return next((each for each in found[:2] if gap.fullmatch(span.before(each.span).text)), None)


class Layout:
    def __init__(self, examination: Examination) -> None:
        self._seats, self.options = examination.seats, examination.options

    def seats_in(self, span: Span) -> list[Mention]:
        """But for those that are part of an option's name."""
        options = [each.span for each in self.options.find(span)]
        return [
            seat
            for seat in self._seats.find(span)
            if not any(each.holds(seat.span) and len(each.text) > len(seat.span.text) for each in options)
        ]

    def companies(self, span: Span) -> list[list[Mention]]:
        """The seats, grouped as they are named together."""
        found: list[list[Mention]] = []
        for seat in self.seats_in(span):
            if found and JOINED.fullmatch(found[-1][-1].span.gap_to(seat.span).rstrip(") ")):
                found[-1].append(seat)
            else:
                found.append([seat])
        return found

    def leading_seat(self, span: Span) -> Mention | None:
        """The seat that `span` starts with, unless others are named with it."""
        first = next(iter(self.companies(span)), [])
        return _leading(span, first) if len({seat.id for seat in first}) == 1 else None

    def label(self, line: Line) -> Mention | None:
        """The seat whose line this is."""
        return self.leading_seat(line.cells[0] if line.cells else line.content)

    def leading_option(self, span: Span, gap: re.Pattern[str] = _FILLER) -> Mention | None:
        return _leading(span, self.options.find(span), gap)

    def value(self, span: Span, gap: re.Pattern[str] = _FILLER) -> Mention | None:
        """The option that `span` starts with, unless it is only the subject of a sentence."""
        first = self.leading_option(span, gap)
        if first is None or _VALUE_ENDS.match(span.after(first.span).text):
            return first
        following = self.options.find(span.after(first.span))[:1]
        has_label = any(each.id == first.id and first.span.gap_to(each.span).isspace() for each in following)
        return first if has_label else None

    def topics(self, lines: Sequence[Line]) -> dict[Line, Mention]:
        """The option that stands over each item of a list of seats."""
        found: dict[Line, Mention] = {}
        topic = None
        for line in lines:
            if not (line.is_item and self.label(line)):
                named = {each.id for each in self.options.find(line.content) if not each.bare_number}
                is_title = len(named) == 1 and is_short(line) and not self.seats_in(line.content)
                topic = self.value(line.content) if is_title else None
            elif topic:
                found[line] = topic
        return found

    def speakers(self, lines: Sequence[Line]) -> dict[Line, Mention]:
        """Whose each line is, where a seat's name stands over it or signs its quotation."""
        found: dict[Line, Mention] = {}
        speaker = None
        for line in lines:
            label = self.label(line) if line.kind != "row" else None
            alone = label if is_short(line) and not self.options.find(line.span) else None
            if alone and line.quoted and line.group is not line and line.whole_group[-1] is line:
                found |= dict.fromkeys(line.whole_group, alone)
                speaker = None
            elif label or line.kind == "heading":
                speaker = alone
            elif speaker:
                found[line] = speaker
        return found
