"""Records whose form a protocol prescribes: a counsel's papers, and a Decision Result.

They count as declared, and what the form fixes is judged. Whatever could only be matched by its wording
leaves a rule unproven, and may raise a question.
"""

from collections.abc import Sequence

from accord_archive.readings.blocks import Blocks
from accord_archive.readings.examination import Examination
from accord_archive.readings.facts import Reading
from accord_archive.readings.forms import counsel, decide

PROTOCOLS = {"counsel": counsel, "decide": decide}


def protocol_of(documents: Sequence[Blocks]) -> str | None:
    """Gives the protocol whose form the documents have."""
    return next((name for name, form in PROTOCOLS.items() if form.fits(documents)), None)


def later_starts(document: Blocks, protocol: str) -> list[int]:
    """Gives the first line of each run but the first, in a file that holds several."""
    return list(PROTOCOLS[protocol].later_starts(document)) if protocol in PROTOCOLS else []


def read(documents: Sequence[Blocks], protocol: str) -> Reading:
    reading: Reading = PROTOCOLS[protocol].read(documents)
    reading.by = "the form that its protocol prescribes"
    return reading


def examine(examination: Examination) -> None:
    """Does the checker's work that is particular to the run's protocol, whoever wrote the reading."""
    PROTOCOLS[examination.run.protocol].examine(examination)
