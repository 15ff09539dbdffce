"""A council's rounds: their stages, and who spoke in each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, get_args

from accord_archive.model.events import Event
from accord_archive.model.events.common import Message
from accord_archive.model.events.voting import Stage
from accord_archive.sources.documents.council.counts import Lines
from accord_archive.sources.documents.council.options import ABSENT
from accord_archive.sources.documents.council.places import round_in
from accord_archive.sources.documents.council.seating import CHAIRING, FACILITATOR, SEAT_COLUMN, Seating
from accord_archive.sources.documents.page import Page
from accord_archive.sources.markdown import Line, vocabulary

_STAGE_WORDS: dict[Stage, str] = {
    "proposal": r"(?<!revised )(?<!of )(?<!the )\bproposals?\b",
    "critique": r"critique|criticism",
    "narrowing": r"narrow",
    "expansion": r"expansion",
    "stress-test": r"stress",
    "locking": r"\blocking\b|implementation lock",
    "vote": r"final vote|locked.ballot|final ballot",
}
_STAGES = vocabulary(_STAGE_WORDS)
_PRESENT = re.compile(
    r"(?:quorum\W{1,4}|present\W{1,4}|\()(\d{1,2}) ?(?:/|of) ?\d{1,2}\b|\b(\d{1,2}) ?(?:/"
    r"|of) ?\d{1,2} (?:seats )?(?:present|answered|responded)",
    re.I,
)
_WAS_ABSENT = re.compile(
    r"(?:'s session)? (?:\(?(?:was |is )?(?:absent|unavailable|missing)|did not (?:respond|answer"
    r"|reply|return|take part)|timed out|failed to (?:respond|answer)|never (?:answered|replied))",
    re.I,
)
_BOLD_NAME = re.compile(r"\*\*([^*]{1,60})\*\* ")
_RETRIED = re.compile(r"retr(?:y|ied)|re-?r[au]n|relaunch|then (?:answered|replied)|waited", re.I)


@dataclass
class DebateRound:
    """One round."""

    stamp: dict[str, Any]
    words: str = ""
    """Its heading and its dossier's purpose."""
    present: int | None = None
    dossiers: list[Event] = field(default_factory=list)
    turns: list[Event] = field(default_factory=list)
    text: str = ""

    def stage(self, previous: Stage | None) -> Stage | None:
        """A round that has two stages is taken for the one that is in order."""
        order = get_args(Stage)
        named = [stage for stage, pattern in _STAGES.items() if pattern.search(self.words)]
        in_order = [
            stage for stage in named if previous is None or order.index(stage) >= order.index(previous)
        ]
        return next(iter(in_order or named), None)

    @property
    def speakers(self) -> set[str]:
        return {turn.actor for turn in self.turns if isinstance(turn, Message)}


def _speeches(lines: Lines, seating: Seating) -> Iterator[tuple[int, str, list[Line], str]]:
    """Round, speaker, lines, and the opening words if they follow the speaker's name."""
    current: tuple[int, str, list[Line], str] | None = None
    for line, place in lines:
        label, value = line.labelled
        label = line.cell(SEAT_COLUMN) or label
        if not label and (bold := _BOLD_NAME.match(line.raw)):
            label, value = bold[1], line.text
        speaker = (
            (seating.called(label) or (FACILITATOR if CHAIRING.match(label) else None))
            if label and not line.is_title
            else None
        )
        if (
            place.round is None
            or place.kind not in ("transcript", "other", "overview")
            or (line.is_title and place.seat is None)
        ):
            current = None
        elif (
            place.seat
            and not (line.is_title and seating.called(line.text.rstrip(":")))
            and current
            and current[1] == place.seat
        ):
            current[2].append(line)
        elif place.seat or speaker:
            current = (place.round, place.seat or speaker or "", [line], "" if place.seat else value)
            yield current
        elif current and line.kind == "text" and (not line.opens or line.depth > current[2][0].depth):
            current[2].append(line)
        else:
            current = None


def _absences(page: Page, line: Line, number: int, seating: Seating) -> Iterator[Message]:
    label, value = line.labelled
    if re.fullmatch(r"absent|missing|no response", label, re.I):
        yield from (
            Message(actor=seat, text=line.text, round=number, failed=True, **page.stamp(line))
            for seat in seating.names.find(value)
        )
    elif not _RETRIED.search(line.text):
        for name in re.finditer(seating.names.pattern, line.text, re.I):
            if _WAS_ABSENT.match(line.text, name.end()) and (seat := seating.called(name[0])):
                yield Message(
                    actor=seat,
                    text=line.text,
                    round=number,
                    failed=True,
                    basis="inferred",
                    **page.stamp(line),
                )


def read_rounds(page: Page, lines: Lines, seating: Seating, debate_rounds: dict[int, DebateRound]) -> None:
    for line, place in lines:
        if (
            place.round is None
            or place.kind not in ("transcript", "other", "overview", "ballot")
            or line.kind == "code"
        ):
            continue
        debate_round = debate_rounds.setdefault(place.round, DebateRound(page.stamp(line)))
        debate_round.text += f"\n{line.text}"
        if line.is_title and round_in(line.text) == place.round:
            debate_round.words += f" {line.text}"
        if not place.seat and not seating.called(line.labelled[0] or "?"):
            if present := _PRESENT.search(line.text):
                debate_round.present = max(debate_round.present or 0, int(present[1] or present[2]))
            debate_round.turns += _absences(page, line, place.round, seating)
    for number, speaker, said, opening in list(_speeches(lines, seating)):
        body = said[1:] if said[0].is_title or opening else said
        text = "\n".join(
            filter(
                None,
                [
                    opening,
                    page.markdown.source(body) if not opening else "\n".join(line.text for line in body),
                ],
            )
        )
        failed = bool(text) and len(text) < 160 and bool(ABSENT.match(text))
        if text:
            debate_rounds[number].turns.append(
                Message(actor=speaker, text=text, round=number, failed=failed, **page.stamp(said[0]))
            )


def infer_absences(
    debate_rounds: dict[int, DebateRound], seating: Seating, voted: Sequence[int | None]
) -> None:
    """A transcript that has every seat in its other rounds, and no word of one in this."""
    seats = {seat.id for seat in seating.seats.values() if seat.votes}
    if not any(seats <= debate_round.speakers for debate_round in debate_rounds.values()):
        return
    for number, debate_round in debate_rounds.items():
        silent = seats - debate_round.speakers - set(seating.names.find(debate_round.text))
        vouched = (debate_round.present or 0) >= len(seats) or re.search(
            r"\b(?:all|every|other|others|rest|remaining)\b", debate_round.text, re.I
        )
        if number not in voted and 2 * len(silent) < len(seats) and not vouched:
            text = "(The transcript has nothing from this seat in this round.)"
            debate_round.turns += [
                Message(
                    actor=seat, text=text, round=number, failed=True, basis="inferred", **debate_round.stamp
                )
                for seat in sorted(silent)
            ]
