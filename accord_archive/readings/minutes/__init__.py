"""Declared minutes: a board's or a council's record, in the grammar that docs/minutes.md gives.

A line that has one of the grammar's labels states a fact, or is an error. All other text is prose.
"""

from collections.abc import Sequence

from accord_archive.model.charter import Charter
from accord_archive.readings.blocks import Blocks
from accord_archive.readings.facts import Reading
from accord_archive.readings.minutes.parser import Parser
from accord_archive.readings.schema import RefusedError

BY = "the grammar of declared minutes"


def read(documents: Sequence[Blocks], protocol: str, title: str, charter: Charter | None = None) -> Reading:
    """Returns the reading of declared minutes. Raises RefusedError, listing each line that does not parse."""
    parser = Parser(Reading(protocol, title, by=BY), charter)
    parser.parse(documents)
    if parser.mistakes:
        raise RefusedError.of([mistake.span.error(mistake.cause) for mistake in parser.mistakes])
    return parser.reading


def read_tolerantly(documents: Sequence[Blocks], protocol: str, title: str) -> Reading:
    """Returns a reading of documents that are not declared to follow the grammar.

    A line that does not parse is no error. It leaves the rules about its topic unproven.
    """
    parser = Parser(Reading(protocol, title, by=BY), None)
    parser.parse(documents)
    parser.reading.facts += [mistake.as_doubt() for mistake in parser.mistakes]
    return parser.reading
