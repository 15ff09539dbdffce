"""A board's table: its members by round, with their stance and their words."""

from dataclasses import dataclass
from typing import Any

from accord_archive.model.base import Text
from accord_archive.model.charter import pass_in_words
from accord_archive.model.display import names
from accord_archive.model.events import Event
from accord_archive.model.outvoted import is_only_the_choice
from accord_archive.model.voices import is_own_voice
from accord_archive.protocols.ballots.count import Count
from accord_archive.protocols.board.dissent import words_of
from accord_archive.protocols.board.state import Board
from accord_archive.protocols.board.story import label_of, title_of


@dataclass(frozen=True)
class Cell:
    choice: Text
    event: Event | None = None
    stance: str | None = None
    remark: str | None = None
    words: Text | None = None
    is_own: bool = False


def _cell(board: Board, count: Count, actor: str) -> Cell:
    decided = decision.count if (decision := board.decision_on(count)) else None
    remarks = {
        None: [*count.valid, *count.unreadable],
        "not counted: no member": count.outsiders,
        "not counted: not valid on this ballot": [vote for vote, _ in count.invalid],
        "not counted: no good signature": count.unsigned,
    }
    for remark, votes in remarks.items():
        for vote in [each for each in votes if each.actor == actor][-1:]:
            choice = label_of(board, count.item, vote.choice) if vote.choice else None
            stance, words = count.stance_of(vote.choice), words_of(board, count, vote)
            # Beside votes for named options, a bare "yes" or "no" may be about any of them.
            stance = stance if count.item in board.decided or not count.unclear else None
            side = stance or ("stance unclear" if count.is_motion and not count.abstains(vote) else None)
            is_late = decided is not None and all(each is not vote for each in decided.cast)
            is_late &= any(each is vote for each in count.cast)
            version = vote.version is not None and f"on v{vote.version}"
            ranking = vote.ranking and f"ranked {', '.join(vote.ranking)}"
            notes = (side, ranking, version, remark, is_late and "cast after the decision")
            return Cell(
                choice or ("Abstained" if vote.abstains else "Unclear"),
                vote,
                None if remark else stance,
                "; ".join(str(note) for note in notes if note),
                None if words is None or (words is vote and is_only_the_choice(vote)) else words.text,
                words is not None and is_own_voice(board.run, words),
            )
    for vote in (each for each in count.made_up if each.actor == actor):
        return Cell("No answer", vote, remark="a vote was entered in its name")
    turn = count.absent.get(actor)
    return (
        Cell("No answer", turn)
        if turn
        else Cell("No vote was read" if board.run.header.reading else "No vote on record")
    )


def _threshold(board: Board, count: Count) -> str:
    charter, members, quorum = board.charter, count.standing().base, count.quorum
    if count.has_unapplied_rule:
        needs = "The record may set a threshold in its own words. The audit does not apply one."
    elif charter.passes:
        needs = f"To pass, it needs {pass_in_words(charter.passes, members, charter.of)}."
    elif count.is_motion:
        needs = "No charter sets a threshold, so it is tried by majority, by two thirds and by no-block."
    else:
        needs = "No charter sets a threshold, so the most votes win."
    holders = names(charter.veto_holders or ["any member"])
    veto = f" A veto by {holders} stops it." if charter.veto and count.is_motion else ""
    return needs + veto + (f" The quorum is {quorum}." if quorum else "")


def panel(board: Board) -> dict[str, Any]:
    tables = []
    for item, counts in board.by_item.items():
        rounds = [count.paper.round for count in counts]
        by_round = None not in rounds and len(set(rounds)) == len(rounds)
        actors = dict.fromkeys(a for c in counts for a in (*c.members, *(vote.actor for vote in c.cast)))
        tables.append(
            {
                "title": title_of(board, item) if len(board.by_item) > 1 else None,
                "columns": [
                    (f"Round {c.paper.round}" if by_round else f"Ballot {n}")
                    + " (void)" * c.paper.ballot.void
                    for n, c in enumerate(counts, 1)
                ],
                "rows": {actor: [_cell(board, count, actor) for count in counts] for actor in actors},
                "threshold": _threshold(board, counts[-1]),
            }
        )
    return {"tables": tables}
