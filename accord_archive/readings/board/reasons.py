"""A member's reason is missing only if no unread text could be it."""

from collections.abc import Iterator

from accord_archive.model.events.common import Dissent
from accord_archive.model.events.voting import Convening, StatedCharter, Tally, Vote
from accord_archive.readings.blocks import Span
from accord_archive.readings.board.verdicts import stances
from accord_archive.readings.examination import Examination
from accord_archive.readings.vocabulary import DISSENT, stems
from accord_archive.readings.voting.agenda import Agenda

_CONCERNS = stems("concern issue finding reason rationale comment condition feedback begründung motivo")
_FEW_WORDS = 2


def _could_be_reason(examination: Examination, vote: Vote) -> Iterator[Span]:
    cited = examination.spans(vote)
    block = cited[-1].line.whole_block
    names = [each.span for index in (examination.seats, examination.options) for each in index.find(block)]
    if len(block.words) - sum(len(name.words) for name in names) > _FEW_WORDS:
        yield block
    for sentence in (
        each
        for each in examination.sentences
        if not examination.citing(each, Convening, StatedCharter, Tally)
    ):
        line = sentence.line
        titles = [each.span for each in line.headings][:1]
        if examination.citing(sentence, Vote) or line.kind == "heading" or line is line.header:
            continue
        is_own = vote.actor in examination.seats.ids([line.whole_block, line.block.group.span, *titles])
        under_concerns = any(
            words.search(each.text) for each in (sentence, *titles) for words in (DISSENT, _CONCERNS)
        )
        follows = line is cited[-1].line.below and not examination.is_read(line.span)
        if is_own or follows or (under_concerns and not examination.is_read(sentence)):
            yield sentence


def examine(examination: Examination, agenda: Agenda) -> None:
    for poll in filter(None, map(agenda.last_poll, agenda.by_item)):
        own = stances(examination, poll.item)
        sides = {own.get(option, option) for option in poll.counts}
        recorded = {each.actor for each in examination.run.of(Dissent) if each.item in (None, poll.item)}
        for vote in poll.votes if len(sides) > 1 or "reserved" in sides else ():
            if vote.option and vote.text is None and vote.actor not in recorded:
                for place in _could_be_reason(examination, vote):
                    examination.could_be("dissent", place, f"reason from {vote.actor}", poll.item)
                    break
