"""Holds a board's reading to its documents."""

from accord_archive.readings.board import own_rules, reasons, sides, unread_verdicts, verdicts, versions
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
    agenda = Agenda(examination, seats_vary=True)
    if examination.complaints:
        return
    seats.examine(examination, agenda, fewest=2)
    casts = Casts(examination)
    unread_votes.examine(examination, agenda, casts, votes.examine(examination, agenda, casts))
    afterwards.examine(examination, agenda, casts)
    unread_verdicts.examine(examination, agenda, casts)
    objections.check_dissent(examination)
    unread_tallies.examine(examination, agenda, must_be_stated=False)
    resolutions.check_claims(examination, agenda)
    for topic in (charter, own_rules, rounds, verdicts, tallies, sides, versions, reasons):
        topic.examine(examination, agenda)
