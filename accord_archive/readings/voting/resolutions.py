"""What was adopted, and each place where a vote is called unanimous or a consensus."""

import re

from accord_archive.model.events.common import Claim, Item
from accord_archive.model.events.voting import Consensus, Resolution, StatedCharter, Tally, Vote
from accord_archive.readings.blocks import Span
from accord_archive.readings.examination import Examination
from accord_archive.readings.names import Naming
from accord_archive.readings.vocabulary import (
    ADOPTED,
    CONSENSUS,
    DISSENT,
    ELIMINATED,
    NEGATED,
    PROCEDURE,
    UNANIMOUS,
    USER,
    asserted,
    claims,
    may_claim,
)
from accord_archive.readings.voting.agenda import Agenda
from accord_archive.readings.voting.figures import Figures

_WORDS = {"unanimous": UNANIMOUS, "consensus": CONSENSUS}
_SIDES = re.compile("yes|no|aye|nay|for|against|approve|reject|ja|nein|s[ií]|oui|non|pour|contre", re.I)
_A_CHARTERS_TERM = re.compile(r"""\bpass"? ?[:=] ?["']?unanimous\b""")
_ALL_AGREED = re.compile(
    r"\b(?:all(?: [\w-]+){0,3}|every(?:one|body| \w+)) (?:agreed|approved|concurred)\W*$", re.I
)
_IS = re.compile(r"""[ "')]*(?:(?:is|was|has|been|hereby|therefore) +)*""", re.I)
_CONCEDED = re.compile(
    r"(?:^|:)\W{0,8}(?:although|though|even though|while|despite)\b[^,]{0,200},"
    r"|\b(?:but|however)\b(?=[^.;]{0,60}\b(?:cho[os]|pick|select|adopt|overr))",
    re.I,
)
_TO_OBJECT = re.compile(r"""[ "':(]*(?:(?:the|op[ct]\w+) +)*""", re.I)


def main_clause(sentence: Span) -> Span:
    """Without what it concedes: "Although A won, ..." or "A won, but the chair chose ..."."""
    conceded = _CONCEDED.search(sentence.text)
    return sentence.after(sentence.at(conceded)) if conceded else sentence


def adopted_in(names: Naming, sentence: Span, item: str) -> str | None:
    """The one option that stands right beside a word for winning: "B is adopted", "Adopted: B"."""
    sentence = main_clause(sentence)
    options = [each for each in names.options.find(sentence) if item in each.names and not each.bare_number]
    found = set()
    for word in map(sentence.at, filter(asserted, ADOPTED.finditer(sentence.text))):
        subjects = [o for o in options if o.span.precedes(word) and _IS.fullmatch(o.span.gap_to(word))]
        objects = [o for o in options if word.precedes(o.span) and _TO_OBJECT.fullmatch(word.gap_to(o.span))]
        found |= {each.within(item) for each in subjects or objects}
    return found.pop() if len(found) == 1 else None


def check_resolution(
    examination: Examination, agenda: Agenda, event: Resolution, *, is_choice: bool = False
) -> None:
    cited, item = examination.spans(event), str(agenda.item_of(event))
    mentions = (each for span in cited for each in examination.options.find(main_clause(span.sentence)))
    around = [option for each in mentions if (option := each.within(item))]
    named = examination.options.ids(cited, item) or set(around)
    # A motion's outcome is "carried" or "lost", beside which either side may be named.
    is_motion = all(map(_SIDES.fullmatch, agenda.options[item])) or any(
        each.motion is not None and each.item == item for each in examination.run.of(Item)
    )
    turned_down = (is_motion and not is_choice) or any(
        NEGATED.search(span.text) or "reject" in span.text.lower() for span in cited
    )
    plainly = {adopted_in(examination, span.sentence, item) for span in cited} - {None}
    if event.option and plainly and event.option not in plainly:
        examination.refuse_differing(
            event, "what was adopted", event.option, cited[-1], min(map(str, plainly))
        )
    elif event.option and named and event.option not in named and not turned_down:
        examination.refuse_differing(event, "what was adopted", event.option, cited[-1], min(named))
    elif event.option and event.option not in agenda.options[item]:
        examination.refuse(event, f"{event.option} is not among the options of item {item}")
    unvoted = event.by == "user" or (event.by == "facilitator" and not agenda.by_item[item])
    examination.interpret(event, unless=not unvoted and event.option in (None, *(plainly or around[:1])))
    if event.by == "user" and not any(USER.search(span.line.whole_block.text) for span in cited):
        examination.doubt("resolution", cited[-1], "nothing here shows that the user chose this", item)


def _find_resolutions(examination: Examination, agenda: Agenda) -> None:
    claim = examination.run.last(Claim)
    if claim and claim.outcome != "resolved":
        return
    resolved = set(map(agenda.item_of, examination.run.of(Resolution)))
    if not resolved:
        place = examination.spans(claim)[0] if claim else examination.start
        examination.doubt(
            "resolution", place, "the reading has no resolution, and no word that there is none"
        )
    for item in (each for each in agenda.by_item if resolved and each not in resolved):
        if poll := agenda.last_poll(item):
            hint = f"the reading does not say what came of the vote on item {item}"
            examination.doubt("resolution", examination.spans(poll.ballot)[0], hint, item)


def _is_of_the_outcome(examination: Examination, agenda: Agenda, event: Consensus, said: Span) -> bool:
    """A council may well be unanimous about its agenda, or about dropping an option."""
    item = agenda.item_of(event)
    adopted = {each.option for each in examination.run.of(Resolution) if item in (None, agenda.item_of(each))}
    named = {name.id for each in examination.options.find(said) for name in each.names.values()}
    if named & adopted or examination.citing(said, Claim):
        return True
    polls = [poll for own in agenda.by_item if item in (None, own) and (poll := agenda.last_poll(own))]
    early = bool(polls) and all(agenda.is_before(said, poll) for poll in polls)
    return not (early or PROCEDURE.search(said.text) or (named and ELIMINATED.search(said.text)))


def _check_consensus(examination: Examination, agenda: Agenda, event: Consensus) -> None:
    cited, word = examination.spans(event), _WORDS[event.word]
    said = [span.sentence for span in cited if word.search(span.sentence.text)]
    beside = [each for span in cited for each in examination.citing(span.line.span, Resolution, Tally)]
    if said and not any(may_claim(word, sentence) for sentence in said):
        examination.refuse(event, f"{said[0]} denies, asks or supposes it, and does not claim it")
    elif event.word == "consensus" and any(claims(UNANIMOUS, span) for span in cited):
        examination.refuse_differing(event, "the word", "consensus", cited[0], "unanimous")
    elif event.item and beside and event.item not in map(agenda.item_of, beside):
        examination.refuse(event, f"{cited[0]} is about another item than {event.item}")
    polls = agenda.by_item.get(agenda.item_of(event) or "", [])
    overtaken = (
        len(polls) > 1 and agenda.is_after(cited[0], polls[0]) and agenda.is_before(cited[0], polls[-1])
    )
    plain = any(claims(word, sentence) for sentence in said)
    if said and (
        overtaken or not (plain and (beside or _is_of_the_outcome(examination, agenda, event, said[0])))
    ):
        examination.doubt(
            "consensus", cited[0], "it is unclear whether this is said of the deciding vote", event.item
        )
    examination.interpret(event, unless=said and agenda.item_of(event) == agenda.item_at(cited[0]))
    if event.word == "consensus":
        block = cited[0].line.whole_block
        hedged = (
            DISSENT.search(block.text)
            or examination.seats.find(block)
            or Figures(examination, [block]).numbers
        )
        examination.interpret(event, unless=event.dissent_stated or not hedged)
        if event.dissent_stated and not hedged:
            examination.doubt(
                "consensus", cited[0], "nothing here shows the dissent being stated", event.item
            )


def _find_claims(examination: Examination, agenda: Agenda) -> None:
    cited = {
        (agenda.item_of(each), each.word) for each in examination.run.of(Consensus) if not each.dissent_stated
    }
    for sentence in (each for each in examination.sentences if not _A_CHARTERS_TERM.search(each.text)):
        for name, word in _WORDS.items():
            if may_claim(word, sentence) and not examination.is_read(sentence, Consensus, StatedCharter):
                item = agenda.item_at(sentence)
                if item is None or cited.isdisjoint({(item, name), (item, "unanimous")}):
                    examination.overlooked("consensus", sentence, "a claim that all agreed", item)
    for poll in (each for each in map(agenda.last_poll, agenda.by_item) if each and len(each.counts) > 1):
        last = examination.spans(poll.votes[-1])[-1]
        for sentence in last.line.section.after(last).sentences:
            if may_claim(_ALL_AGREED, sentence) and not examination.is_read(sentence, Consensus, Vote):
                examination.overlooked("consensus", sentence, "a claim that all agreed", poll.item)


def check_claims(examination: Examination, agenda: Agenda) -> None:
    """Those of consensus; and that every vote is said to have come to something."""
    for consensus in examination.run.of(Consensus):
        _check_consensus(examination, agenda, consensus)
    _find_resolutions(examination, agenda)
    _find_claims(examination, agenda)


def examine(examination: Examination, agenda: Agenda) -> None:
    for resolution in examination.run.of(Resolution):
        check_resolution(examination, agenda, resolution)
    check_claims(examination, agenda)
