"""The wordings that minutes put to the vote: the text under a `Version` heading, and each `Motion:`."""

from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.facts import Fact, fact
from accord_archive.readings.minutes.outline import Outline
from accord_archive.readings.minutes.statements import MinutedStatement, MistakeError


class Wordings:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._open: tuple[Line, Fact] | None = None
        """The heading of the version whose text has not ended yet."""
        self._texts: dict[int, Span] = {}

    def start(self, heading: Line, version: Fact) -> None:
        self._open = heading, version

    def end(self, statement: MinutedStatement | None) -> None:
        """Ends the open version's text above `statement`, or else with its section."""
        if self._open is None:
            return
        (heading, version), self._open = self._open, None
        stop = min(statement.line.span.start, heading.section_end) if statement else heading.section_end
        below = heading.span.between(heading.span.end, stop).lines
        lines = [each for each in below if each is not heading and each.span.start < stop]
        while lines and lines[-1].kind == "heading":
            lines.pop()
        text = heading.span.between(lines[0].span.start, lines[-1].span.end) if lines else None
        if text is None and statement and statement.label == "motion" and not statement.value.is_blank:
            text = statement.value
        if text:
            self._texts[version.fields["number"]] = text
        version.quote("text", text or heading.content)

    def take_motion(self, statement: MinutedStatement) -> None:
        outline, motion = self._outline, statement.value
        if motion.is_blank:
            return
        item = outline.item(motion)
        if version := self._texts.get(outline.own_version() or 0):
            if version.key != motion.key:
                heading = f"## Version {outline.version + 1}"
                cause = f"the wording is already given at {version}; put a new one under `{heading}`"
                raise MistakeError(motion, cause, "version")
        elif item.ballot and item.motion and outline.protocol == "board":
            if item.motion.key != motion.key:
                # The earlier wording stays on record, since votes were cast on it.
                outline.add(fact("item", motion, item=item.id, motion=motion))
                item.late_motion = motion
        else:
            item.fact.quote("motion", motion)
        item.motion = motion
