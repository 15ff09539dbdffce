"""Who was convened, and who of them gave no vote."""

from collections.abc import Iterator, Sequence

from accord_archive.readings.blocks import Span
from accord_archive.readings.vocabulary import EARLY, FAILED, QUORUM, claims, stems
from accord_archive.sources.documents.citing import Fact, fact
from accord_archive.sources.documents.voting.ballots import Minutes, round_at
from accord_archive.sources.documents.voting.dossiers import quorum_in
from accord_archive.sources.documents.voting.record import Proceedings
from accord_archive.sources.documents.voting.roster import Seat
from accord_archive.sources.documents.voting.rounds import Placed

_HIGH_STAKES = stems("high_stakes")


def seated(minutes: Minutes) -> list[Seat]:
    """Empty where a voter is not listed and a seat never votes: they may be one member under two names."""
    seats = [seat for seat in minutes.roster if seat.votes]
    voters = {member for ballot in minutes.ballots for member in ballot.votes}
    is_unsure = voters - {seat.id for seat in minutes.roster} and {seat.id for seat in seats} - voters
    return [] if is_unsure else seats


def _quorum(seats: Sequence[Seat], dossiers: Sequence[Placed]) -> tuple[Span, int | str] | None:
    """That of the whole council, which stands with its roster and in no one round."""
    for sentence in (each for each in seats[0].name.document.whole.sentences if QUORUM.search(each.text)):
        is_of_a_round = round_at(sentence.line) or any(each.place.holds(sentence) for each in dossiers)
        if not is_of_a_round and (quorum := quorum_in(sentence, len(seats))):
            return sentence, quorum
    return None


def convening(
    record: Proceedings, seats: Sequence[Seat], dossiers: Sequence[Placed], *, is_board: bool
) -> Fact:
    roster = record.minutes.roster
    quorum = None if is_board else _quorum(seats, dossiers)
    stakes = [each for each in record.sentences if claims(_HIGH_STAKES, each)][:1]
    return fact(
        "convening",
        *(seat.name for seat in roster),
        *([quorum[0]] if quorum else []),
        *stakes,
        seats=[seat.id for seat in seats],
        advisers=[seat.id for seat in roster if not seat.votes],
        quorum=quorum and quorum[1],
        high_stakes=bool(stakes) or None,
        converged_early=any(EARLY.search(each.folded) for each in record.documents) if stakes else None,
    )


def absences(record: Proceedings, seats: Sequence[Seat]) -> Iterator[Fact]:
    """Of a board's members, wherever the record tells of it."""
    silent = {seat.id for seat in seats}.difference(*(item.ballots[-1].votes for item in record.items))
    for sentence in (each for each in record.sentences if FAILED.search(each.text)):
        for named in (each for each in record.seats.find(sentence) if each.id in silent):
            silent.remove(named.id)
            yield fact("message", named.span, sentence, actor=named.id, failed=True)
