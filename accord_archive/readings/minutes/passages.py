"""Finds where a member's words end: an objection, a reply, or a turn in a round."""

from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.minutes.statements import label_of
from accord_archive.readings.names import Names


def has_an_author(line: Line, members: Names) -> bool:
    return bool(line.pair and members.starting(line.pair[0]))


def entry_at(line: Line, members: Names) -> Span:
    """Returns the rest of a line's paragraph, up to the next line that has an author or a label."""
    later = (each for each in line.whole_block.lines if each.number > line.number)
    starts = (each.span.start for each in later if has_an_author(each, members) or label_of(each))
    return line.span.between(line.content.start, next(starts, line.block.block_end)).stripped


def whole_passage(start: Span, members: Names) -> Span:
    """Returns a passage with whatever is nested in it, follows its colon, or is under its heading."""
    first, lines, end = start.line, start.document.lines, start.end
    introduced: Line | None = None
    for line in (lines[n] for n in range(start.document.line_at(end).number, len(lines))):
        if line.kind == "blank":
            continue
        if line.kind == "heading" or label_of(line) or has_an_author(line, members):
            break
        is_a_sibling = line.is_item and first.kind == "text" and line.level <= first.level
        if start.between(start.start, end).text.rstrip().endswith(":") and not is_a_sibling:
            introduced = line.group
        is_within = first.kind == "heading" or (0 < first.level <= line.level and not is_a_sibling)
        is_anothers = line.block is line and members.starting(line.content)
        if not ((line.group is introduced and not is_a_sibling) or (is_within and not is_anothers)):
            break
        end = line.span.end
    return start.between(start.start, end)
