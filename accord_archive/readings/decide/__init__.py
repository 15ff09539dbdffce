"""Holds the reading of a saved Decision Result to its document."""

from accord_archive.model.events.common import Item
from accord_archive.protocols.decide.events import Result
from accord_archive.readings.decide import assessments, options, outcome
from accord_archive.readings.examination import Examination


def examine(examination: Examination) -> None:
    result = examination.run.last(Result)
    for other in examination.run.of(Result)[:-1]:
        examination.refuse(other, "a reading is of one result")
    part = None
    if result is None:
        examination.could_be("result", examination.start, "result")
    else:
        start = examination.spans(result)[0].line.span
        part = start.between(start.start, examination.part(result).end)
        outcome.examine(examination, result, part)
        assessments.examine(examination, result, part)
    for item in examination.run.of(Item):
        options.examine(examination, item, part)
        if result and part:
            options.find_unlisted(examination, item, result, part)
