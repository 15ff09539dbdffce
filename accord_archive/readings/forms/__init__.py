"""Reads records whose form a protocol prescribes: a counsel's documents, and a Decision Result.

Such a record is checked without being declared. Only what the form prescribes is judged. Anything that
depends on free wording leaves a rule unproven, and may raise a question.
"""

from collections.abc import Sequence

from accord_archive.readings.blocks import Blocks
from accord_archive.readings.examination import Examination
from accord_archive.readings.facts import Reading
from accord_archive.readings.forms import counsel, decide

PROTOCOLS = {"counsel": counsel, "decide": decide}


def protocol_of(documents: Sequence[Blocks]) -> str | None:
    """Returns the protocol whose form the documents have."""
    return next((name for name, form in PROTOCOLS.items() if form.fits(documents)), None)


def later_starts(document: Blocks, protocol: str) -> list[int]:
    """Returns the first line of each run after the first, in a file that holds several."""
    return list(PROTOCOLS[protocol].later_starts(document)) if protocol in PROTOCOLS else []


def read(documents: Sequence[Blocks], protocol: str) -> Reading:
    reading: Reading = PROTOCOLS[protocol].read(documents)
    reading.by = "the form that its protocol prescribes"
    return reading


def examine(examination: Examination) -> None:
    """Runs the checks that are specific to the run's protocol, whoever wrote the reading."""
    PROTOCOLS[examination.run.protocol].examine(examination)
