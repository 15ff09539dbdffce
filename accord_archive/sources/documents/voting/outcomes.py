"""What a record says was decided, and how far it was agreed."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial

from accord_archive.model.stances import Stance, stance_of
from accord_archive.readings.blocks import Span
from accord_archive.readings.board.versions import versions_in
from accord_archive.readings.board.words import outcomes_in, side, verdict_in
from accord_archive.readings.vocabulary import (
    ADOPTED,
    CONDITIONAL,
    CONSENSUS,
    DECIDED,
    DISSENT,
    ELIMINATED,
    NEGATED,
    PROCEDURE,
    TALLY,
    UNANIMOUS,
    asserted,
    claims,
    stems,
)
from accord_archive.readings.voting.figures import Figures
from accord_archive.readings.voting.resolutions import adopted_in, main_clause
from accord_archive.sources.documents.citing import Fact, fact
from accord_archive.sources.documents.labels import labelled
from accord_archive.sources.documents.numbering import round_number
from accord_archive.sources.documents.voting.ballots import Ballot, Item, round_at
from accord_archive.sources.documents.voting.record import Proceedings
from accord_archive.sources.documents.voting.words import RESOLVES

_STATES = {
    "in-progress": stems(
        "in_progress ongoing$ not_(?:yet_)?(?:closed|concluded) en_curso läuft 进行中 進行中"
    ),
    "unresolved": stems(
        "unresolved$ deadlock no_(?:decision|resolution|winner) not_(?:yet_)?reached did_not_reach "
        "sin_(?:resolver|acuerdo) 未决 未达成"
    ),
}
_A_STATE = stems("status$ state$ outcome$ result$ decision$ estado$ ergebnis$ 状态 结果")
_CHOOSES = stems(
    "adopt select cho[os] resol recommend going_with go_with will_(?:be|use|move) moves?_to win elig elegid "
    "beschlie gewählt 定名 采用 选定 採用"
)
_SINCE_CHANGED = stems(
    "after$ satisfied$ fixed$ addressed$ "
    "revised$ amended$ overrid overrul withdr lifted$ resolved_(?:by|in|the) re_?review"
)
_DENIED = re.compile(r":\W{0,8}(?:no|not|false|none)\b", re.I)
_OF_ANOTHER_VOTE = stems("earlier$ previous prior$ last_(?:time|year|month)")
DOES_NOT = re.compile(r"(?: \w+){0,2} (?:no (?:objection|dissent)|not (?:object|dissent))", re.I)
_A_NOUN_FOLLOWS = re.compile(r"\s+[a-z]+\b(?<!and)")
# What is approved or rejected there is something other than the motion.
_HAS_AN_OBJECT = re.compile(r"\b(?:instead|alternative|amendment)\b|\b(?:approved|rejected) an? ", re.I)
_A_DECISION = re.compile(r"(?:final )?(?:decision|resolution|outcome|consensus)(?: \([^()]*\))?", re.I)
IN_A_LIST = re.compile(r"(?:^|[,;+&/、和与.]|\b(?:and|y|et|und|while|but))\W*(?:the )?(?:\w{1,2} )?$", re.I)
_IN_QUOTES = re.compile(r'"[^"]*"')


def _value(sentence: Span) -> Span:
    """Without a label that it starts with."""
    label = labelled(sentence.line) if sentence.line.kind != "row" else None
    return (
        sentence.after(label[0])
        if label and sentence.holds(label[0]) and label[1].words and RESOLVES.search(label[0].text)
        else sentence
    )


def _is_labelled_a_decision(sentence: Span) -> bool:
    label = labelled(sentence.line) if sentence.line.kind == "text" else None
    return bool(
        label and sentence.holds(label[0]) and label[1].words and _A_DECISION.fullmatch(label[0].text.strip())
    )


def _states(record: Proceedings, sentence: Span, words: re.Pattern[str]) -> bool:
    """Whether it gives the record's status in these words, with no vote still to come."""
    found, title = words.search(sentence.text), next(record.titles(sentence), None)
    if not found or not title or record.is_background(sentence) or record.is_a_vote(sentence):
        return False
    before, after = sentence.text[: found.start()], sentence.text[found.end() :]
    is_status = _A_STATE.search(title.text) or (record.is_resolution(sentence) and len(sentence.words) < 25)
    is_interim = record.ballots_above(sentence) and any(
        sentence.precedes(each.place) for each in record.ballots
    )
    is_qualified = len(before.split()) > 4 or NEGATED.search(before) or re.search(r"\d|zero", before)
    return bool(is_status and not is_interim and not is_qualified and not _A_NOUN_FOLLOWS.match(after))


def stated_state(record: Proceedings) -> Fact | None:
    """A claim that the record is unresolved, or not finished."""
    found = (
        (s, outcome)
        for s in record.sentences
        for outcome, words in _STATES.items()
        if _states(record, s, words)
    )
    return next((fact("claim", sentence, outcome=outcome) for sentence, outcome in found), None)


def _is_conclusive(record: Proceedings, sentence: Span, item: Item) -> bool:
    """It follows the item's last ballot, or sums up ahead of them all."""
    last = item.ballots[-1].place
    if last.document is not sentence.document and record.kinds[sentence.document] in (
        "resolutions",
        "overview",
    ):
        return True
    sums_up = record.is_resolution(sentence) or "summary" in sentence.line.section.text[:40].lower()
    if _is_labelled_a_decision(sentence) and record.item_over(sentence) is item and len(item.ballots) == 1:
        return True
    is_of_a_round = round_at(sentence.line) not in (None, item.ballots[-1].round)
    return last.precedes(sentence) or (
        sums_up and not is_of_a_round and not any(b.place.precedes(sentence) for b in record.ballots)
    )


def _candidates(record: Proceedings) -> dict[Item, list[Span]]:
    """By item, the sentences that may say what came of its last ballot. Those of a resolution come first."""
    found: dict[Item, list[Span]] = {item: [] for item in record.items}
    for sentence in record.sentences:
        line = sentence.line
        if line.header and (own := record.ballot_in_row(sentence)):
            cells = zip(line.header.cells, line.cells, strict=False)
            found[own.item] += [c for t, c in cells if RESOLVES.search(t.text) or ADOPTED.search(t.text)]
        elif record.is_narration(sentence) and not record.is_dissent(sentence) and line.header is not line:
            tells = record.is_resolution(sentence) or _decides(sentence) or _is_labelled_a_decision(sentence)
            item = record.item_at(sentence) if tells else None
            if item and _is_conclusive(record, sentence, item):
                found[item].append(sentence)

    def rank(sentence: Span, item: Item) -> tuple[bool, ...]:
        in_file, early = (
            record.kinds[sentence.document] == "resolutions",
            sentence.precedes(item.ballots[-1].place),
        )
        return not in_file, not record.is_resolution(sentence), early, not _is_labelled_a_decision(sentence)

    return {item: sorted(own, key=partial(rank, item=item)) for item, own in found.items()}


def _decides(span: Span) -> bool:
    return claims(DECIDED, span) or claims(_CHOOSES, span)


def _chosen_in(record: Proceedings, sentence: Span, item: Item) -> tuple[str, bool] | None:
    """The option that a sentence adopts, and whether there is no other way to take it."""
    value = _value(sentence)
    if main_clause(sentence) != sentence:
        sentence = value = main_clause(sentence)
    named = [each for each in record.options.find(value) if item.id in each.names and not each.bare_number]
    if plain := adopted_in(record, sentence, item.id):
        return plain, True
    if (
        not named
        or (TALLY.match(sentence.text.strip()) and value == sentence)
        or ELIMINATED.search(sentence.text)
    ):
        return None
    before, first = value.before(named[0].span).text, str(named[0].within(item.id))
    figures = Figures(record, [value])
    is_a_tally = len(figures.numbers) > 1 and any(
        len(way) > 1 for way in figures.pairings(item.id, close=True)
    )
    is_told = (
        (value != sentence and not is_a_tally and len(before.split()) < 4)
        or _decides(sentence.before(named[0].span))
        or bool(sentence.line.cells)
    )
    if (
        NEGATED.search(before)
        or CONDITIONAL.search(before)
        or re.search(r"reject|tie|over\b|against", before, re.I)
        or (is_a_tally and not is_told)
    ):
        return None
    return first, is_told and (len({each.within(item.id) for each in named}) == 1 or value != sentence)


def _of_a_choice(record: Proceedings, item: Item, sentences: list[Span], counts: Counter[str]) -> Fact | None:
    leaders = [option for option in counts if counts[option] == max(counts.values())]
    found = [(sentence, *chosen) for sentence in sentences if (chosen := _chosen_in(record, sentence, item))]
    for sentence, option, is_plain in found[:1]:
        is_sure = is_plain and (record.is_resolution(sentence) or len({each for _, each, _ in found}) == 1)
        if leaders == [option] or is_sure:
            return fact("resolution", sentence, item=item.id, option=option)
    for sentence, option, _ in found:
        if leaders == [option] and not any(is_plain and other != option for _, other, is_plain in found):
            return fact("resolution", sentence, item=item.id, option=option)
    told = [
        each
        for each in sentences
        if record.is_resolution(each) and each.line.kind != "heading" and claims(DECIDED, each)
    ]
    stated = [each for each in sentences if _is_labelled_a_decision(each)]
    told = stated or (told if len(leaders) == 1 else [])
    return fact("resolution", told[0], item=item.id) if told else None


def _side_in(sentence: Span) -> Stance | None:
    value = _value(sentence)
    is_labelled = value != sentence or sentence.line.heading is sentence.line.lead_in
    verdict = side(verdict_in(value)) if is_labelled and len(value.text.strip()) > 4 else None
    sides = outcomes_in([value]) or ({verdict} if verdict else set())
    is_about_it = is_labelled or len(sentence.words) < 25
    return sides.pop() if len(sides) == 1 and is_about_it else None


def _is_in_a_turn(record: Proceedings, sentence: Span) -> bool:
    """Under a heading that names a member and a round, the words are that member's."""
    titles = (each.content for each in sentence.line.headings)
    return any(round_number(title.text) and record.seats.find(title) for title in titles)


def _of_a_motion(record: Proceedings, item: Item, sentences: list[Span], counts: Counter[str]) -> Fact | None:
    sides = Counter(side(stance_of(option)) for option in counts.elements())
    told = (each for each in sentences if _is_labelled_a_decision(each) or not _is_in_a_turn(record, each))
    said = [(sentence, stance) for sentence in told if (stance := _side_in(sentence))]
    if not said:
        return None
    sentence, stance = min(
        said,
        key=lambda each: (
            each[0].line.kind == "heading",
            not _is_labelled_a_decision(each[0]),
            not record.is_resolution(each[0]),
        ),
    )
    if (2 * sides["for"] > sides.total()) != (stance == "for"):
        is_denied = any(other != stance and record.is_resolution(place) for place, other in said)
        if is_denied or _HAS_AN_OBJECT.search(sentence.text) or _is_in_doubt(record, item, sentence, stance):
            return None
    own = [option for option, _ in counts.most_common() if side(stance_of(option)) == stance]
    option = own[0] if own else "approved" if stance == "for" else "rejected"
    item.options.setdefault(option, None)
    versions = set(versions_in([sentence])) if record.is_versioned(item.ballots[-1]) else set()
    version = min(versions) if len(versions) == 1 else None
    return fact("resolution", sentence, item=item.id, option=option, version=version)


def _is_in_doubt(record: Proceedings, item: Item, sentence: Span, stance: Stance) -> bool:
    """Whether an outcome that the votes do not bear out may be of something else, or of a later time."""
    labelled_lines = (s for s in record.sentences if _value(s) != s or s.line.kind == "code")
    others = (s for s in labelled_lines if record.is_narration(s) and record.item_at(s) is item)
    if sentence.line.kind == "heading" or any(outcomes_in([each]) - {stance} for each in others):
        return True
    last = item.ballots[-1].place
    end = sentence.line.whole_block.end if last.precedes(sentence) else last.document.whole.end
    # Reviewers who asked for changes may have been satisfied since, with no new vote on record.
    return stance == "for" and bool(_SINCE_CHANGED.search(last.between(last.end, end).text))


def resolutions(record: Proceedings, valid: dict[Ballot, Counter[str]]) -> Iterator[tuple[Item, Fact]]:
    for item, sentences in _candidates(record).items():
        read = _of_a_motion if item.is_motion else _of_a_choice
        if resolution := read(record, item, sentences, valid[item.ballots[-1]]):
            yield item, resolution


def _claim_of_agreement(sentence: Span) -> str | None:
    text = _IN_QUOTES.sub(lambda quote: " " * len(quote[0]), sentence.text)
    if sentence.line.kind in ("code", "heading") or any(
        w.search(text) for w in (ELIMINATED, PROCEDURE, _DENIED, _OF_ANOTHER_VOTE)
    ):
        return None
    words = {"unanimous": UNANIMOUS, "consensus": CONSENSUS}
    return next((name for name, word in words.items() if any(map(asserted, word.finditer(text)))), None)


def consensus(record: Proceedings) -> Iterator[Fact]:
    for sentence in filter(record.is_narration, record.sentences):
        if not (word := _claim_of_agreement(sentence)) or not (item := record.item_at(sentence)):
            continue
        above = [each for each in record.ballots_above(sentence) if each.item is item]
        names_outcome = record.is_resolution(sentence) and record.options.find(sentence)
        if above[-1:] in ([], item.ballots[-1:]) and (
            names_outcome or _decides(sentence) or len(sentence.words) < 6
        ):
            block = sentence.line.whole_block
            is_qualified = (
                DISSENT.search(block.text) or record.seats.find(block) or Figures(record, [sentence]).numbers
            )
            hedged = word == "consensus" and bool(is_qualified)
            yield fact("consensus", sentence, item=item.id, word=word, dissent_stated=hedged or None)
