"""Holds a council's reading to its documents."""

from accord_archive.readings.council import documents, eliminations, thresholds
from accord_archive.readings.examination import Examination
from accord_archive.readings.voting import (
    afterwards,
    charter,
    objections,
    resolutions,
    rounds,
    seats,
    tallies,
    unread_tallies,
    unread_votes,
    votes,
)
from accord_archive.readings.voting.agenda import Agenda
from accord_archive.readings.voting.casts import Casts


def examine(examination: Examination) -> None:
    agenda = Agenda(examination)
    if examination.complaints:
        return
    seats.examine(examination, agenda, fewest=3)
    for topic in (charter, rounds, documents):
        topic.examine(examination, agenda)
    casts = Casts(examination)
    taken = votes.examine(examination, agenda, casts)
    unread_votes.examine(examination, agenda, casts, taken)
    afterwards.examine(examination, agenda, casts)
    for topic in (tallies, unread_tallies, eliminations, resolutions, objections, thresholds):
        topic.examine(examination, agenda)
