"""Each elimination in a reading is in its documents, at the right time, and none is left out."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from accord_archive.protocols.council.events import Elimination
from accord_archive.readings.blocks import Span
from accord_archive.readings.examination import Examination
from accord_archive.readings.names import JOINED, Mention, Naming
from accord_archive.readings.vocabulary import (
    ELIMINATED,
    ELIMINATES,
    NEGATED,
    REINSTATED,
    asserted,
    claims,
    not_denied,
)
from accord_archive.readings.voting.agenda import Agenda

_STARTS_A_LABEL = re.compile(r"(?:^|[.;|/·])\W*(?:\w+ )?$")
_ENDS_A_LABEL = re.compile(r""",|[\w ]{0,16}?(?:["\s]*[:=|]|\s+- |\s{3}|[\s.]*$)""")
_TO_ITS_OBJECT = re.compile(r"\W*(?:(?:of|the|op[ct]\w+)\W+){0,2}", re.I)
_OF_THE_LABEL = re.compile(r"^[\w ]{0,16}?(?::| - )")
# As in "Eliminated: Logo: L3; Motto: M3".
_BY_ITEM = re.compile(
    r"[\w ]{0,16}[:-][^;:]*:[^;]*(?:;(?![^;:]*\b(?:live|remain|option))[^;:]*:[^;]*)*", re.I
)
_REMARK = re.compile(r"\([^()]{12,}\)")


def _up_to(span: Span, marks: str) -> Span:
    return span.between(span.start, span.start + len(re.split(f"[{marks}]", span.text)[0]))


def _named(names: Naming, span: Span) -> list[Mention]:
    remarks = [*map(span.at, _REMARK.finditer(span.text))]
    found = (each for each in names.options.find(span) if not each.bare_number)
    return [each for each in found if not any(remark.holds(each.span) for remark in remarks)]


def _value_of_label(rest: Span) -> list[Span]:
    """What follows a label such as "Eliminated:": in its sentence, on its line, or below it."""
    line = rest.line
    on_line = rest if rest.words else rest.between(rest.start, line.span.end)
    below = line.below.whole_group if line.below and line.below.kind != "heading" else []
    by_item = _BY_ITEM.match(on_line.text)
    own = on_line.at(by_item) if by_item else _up_to(on_line, ";")
    places = [own] if on_line.words else [each.span for each in below]
    return [
        place for place in places if not NEGATED.match(_OF_THE_LABEL.sub("", place.text).strip(' :=|."-'))
    ]


def _one_list(mentions: list[Mention]) -> Iterator[Mention]:
    """The first, and those that only a comma or an "and" parts from it."""
    yield from mentions[:1]
    for one, other in pairwise(mentions):
        if not JOINED.fullmatch(one.span.gap_to(other.span) or other.span.gap_to(one.span)):
            return
        yield other


def eliminated_in(
    names: Naming, sentence: Span, counts: Callable[[re.Match[str]], bool] = not_denied
) -> Iterator[Mention]:
    """The options that a sentence seems to call eliminated."""
    for word in map(sentence.at, filter(counts, ELIMINATES.finditer(sentence.text))):
        rest = sentence.after(word)
        objects = _named(names, rest)
        if objects and _TO_ITS_OBJECT.fullmatch(word.gap_to(objects[0].span)):
            yield from _one_list(objects)
    for word in map(sentence.at, filter(counts, ELIMINATED.finditer(sentence.text))):
        before, rest = sentence.before(word), sentence.after(word)
        clause = before.between(before.start + max(map(before.text.rfind, ";,:/·")) + 1, before.end)
        has_subject, objects = _named(names, clause), _named(names, _up_to(rest, ";,)"))
        since = before.between(before.start + before.text.rfind(";") + 1, before.end)
        in_remark = before.text.rfind("(") > before.text.rfind(")")  # on the option that it follows
        if not has_subject and NEGATED.match(rest.text.lstrip(" ,:")) and not in_remark and not objects:
            continue
        if in_remark and not has_subject and not objects:
            yield from _named(names, before)[-1:]
        elif not has_subject and _STARTS_A_LABEL.search(before.text) and _ENDS_A_LABEL.match(rest.text):
            value = rest if objects or re.search("[:=|,]| - ", rest.text) else rest.after(rest)
            yield from (each for place in _value_of_label(value) for each in _named(names, place))
        else:
            yield from _one_list(objects if objects and not has_subject else _named(names, since)[::-1])


def _check(examination: Examination, agenda: Agenda, event: Elimination) -> None:
    cited, item = examination.spans(event), str(agenda.item_of(event))
    if event.option not in examination.options.ids((span.line.whole_block for span in cited), item):
        examination.refuse_unnamed(event, cited[0], f"{event.option}, of item {item}")
    telling = [span.sentence for span in cited]
    plain = {each.within(item) for span in telling for each in eliminated_in(examination, span, asserted)}
    examination.interpret(event, unless=event.option in plain)
    denied = any(ELIMINATED.search(span.text) and NEGATED.search(span.text) for span in telling)
    for poll in agenda.by_item[item]:
        if all(vote.option != event.option for vote in poll.votes):
            continue
        if event.option not in plain and (plain or denied):
            examination.doubt("elimination", cited[0], f"this may not eliminate {event.option}", item)
        if event.option not in agenda.fallen_before(poll):
            if any(agenda.is_before(span, poll) for span in cited):
                examination.refuse(
                    event, f"it is put after {poll.ballot.id}, but {cited[0]} comes before that"
                )
        elif all(agenda.is_after(span, poll) for span in cited):
            hint = f"it is unclear whether {event.option} fell before ballot {poll.ballot.id}"
            examination.doubt("elimination", cited[0], hint, item)


def _could_matter(agenda: Agenda, sentence: Span, item: str, option: str) -> bool:
    last = agenda.last_poll(item)
    if last is None:
        return True
    # A runoff drops all but the tied options, whether or not anybody says so.
    by_runoff = last.ballot.kind == "runoff" and last.round == agenda.round_at(sentence)
    unchosen = all(vote.option != option for vote in last.votes)
    return not agenda.is_after(sentence, last) and not (by_runoff and unchosen)


def examine(examination: Examination, agenda: Agenda) -> None:
    for event in examination.run.of(Elimination):
        _check(examination, agenda, event)
    fallen = {(agenda.item_of(event), event.option) for event in examination.run.of(Elimination)}
    for sentence in (each for each in examination.sentences if claims(REINSTATED, each)):
        for item, option in (
            (i, n.id) for each in _named(examination, sentence) for i, n in each.names.items()
        ):
            if (item, option) in fallen:
                examination.doubt("elimination", sentence, f"{option} may have come back after it fell", item)
    for sentence in (each for each in examination.sentences if not examination.is_aside(each)):
        for mention in eliminated_in(examination, sentence):
            meant = [(item, name.id) for item, name in mention.names.items()]
            for item, option in meant if fallen.isdisjoint(meant) else ():
                if _could_matter(agenda, sentence, item, option) and not examination.is_aside(mention.span):
                    examination.overlooked("elimination", sentence, f"the elimination of {option}", item)
