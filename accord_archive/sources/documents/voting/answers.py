"""Every place where a name has a value beside it. Most are no votes; `rollcalls` tells which are."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from accord_archive.readings.blocks import Blocks, Line, Span
from accord_archive.readings.names import spelling
from accord_archive.readings.vocabulary import NUMBER_WORDS, TALLY, asserted
from accord_archive.sources.documents.labels import is_the_title, labelled, listed, name_in, trimmed, up_to
from accord_archive.sources.documents.numbering import item_number, round_number
from accord_archive.sources.documents.voting.choices import Choice, choice_in
from accord_archive.sources.documents.voting.words import CHOICE, MEMBERS, NOBODY, VOTING

_TICK = re.compile(r"\s*[✓xX×]\s*")
_BLANK = re.compile(r"[\s.·-]*")
_FIELD = re.compile(r"""(?:^|(?<=[.!?,{] )|(?<={))[ \t>#"+-]{0,40}+([\w ]{2,24})["\s]{0,8}+:[\s{]*+""", re.M)
_KEY_AND_VALUE = re.compile(r"""([\w-][\w -]{0,30})"?\s{0,20}+:\s*+("[^"\n]*"|[^,{}\n]*)""")
_NAME_KEY = re.compile(rf"{MEMBERS.pattern}|^name$", re.I)
VOTES = re.compile(
    r"(?<![^\W_])(?:vot(?:es?|ed|ing|[aóo]n?|aron|ou)|chose|chooses|picks|picked|stimmt(?:en?)?|голосует)\b"
    r"(?: is| goes)?(?: to)?|投票?给|选择",
    re.I,
)
_OF_ONESELF = re.compile(r"(?:\bI(?:'m| am| will)?|\b[Mm]y(?: final)?) +$")
_PAIR = re.compile(r"(?:^|[;,·{])\s*+([^;,·:{}=→]{1,40}?)(?::|→|=|->| - )\s*+([^;,·{}]{1,60})")
_A_PROGRAM = re.compile(r"\s*(?:`{3,}|~{3,}) ?(?:py|js\b|javas|ts\b|types|rust|go\b|java|ruby)", re.I)
_NO_NAME = re.compile(rf"{VOTES.pattern}|{TALLY.pattern}|'s$|(?-i:^[A-Z]\d+$| (?:said|[a-z]{{3,}}ed)$)", re.I)
_ABSTENTIONS = re.compile(r"\s*\d+ absten", re.I)
_A_CODE = re.compile(r"\W*[A-Z]\d+\W*")
_ONLY_A_NUMBER = re.compile(r"\W*(?:vote|seat|member) #?\d+\W*", re.I)
_KEY = re.compile(r"\s*[\w -]{1,40}:\s*")
_NUMBERED_NAME = re.compile(r"\b(?:agent|judge|member|seat|reviewer) \w+\W*$|[a-z][-.]?\d[\d.]*\W*$", re.I)
_TICKED = re.compile(r"\[[xX]\](.+)")
_BEFORE_THE_VERB = re.compile(r"(?: {1,3}(?:also|again|both|all|still|each|then)){1,2}$")
_BEFORE_A_CLAUSE = re.compile(r"[;:]|\b(?:while|but|whereas)\b")
_ASIDE = re.compile(r", (?:who|which|having)\b.*,\s*$", re.S)
_PRONOUN = re.compile(
    r"(?:the$|I|we|it|they|he|she|you|all|each|every\w*|no(?:ne|body)?|who|one|both|this|that|any\w*"
    r"|the (?:rest|others?|council|board|panel))\b",
    re.I,
)


@dataclass(eq=False)
class Answer:
    name: Span
    value: Span
    lane: Hashable
    """What the answers of one list, column or row have in common."""
    title: Span | None = None
    """Of its column, row or key."""
    is_called_a_vote: bool = False
    words: Span | None = None
    """What else its member says there."""

    @cached_property
    def choice(self) -> Choice:
        # In a table with a row for each option, one row may be that of the abstentions.
        cells = self.name.line.cells if self.value.precedes(self.name) else ()
        counted = (each for each in cells if _ABSTENTIONS.match(each.text))
        return next((Choice("abstains", each) for each in counted), None) or choice_in(self.value)

    @cached_property
    def who(self) -> str:
        return spelling(self.name.text)


@lru_cache(maxsize=1024)
def member_in(span: Span) -> Span | None:
    name = name_in(span)
    if name is None or "?" in span.text or _NO_NAME.search(name.text):
        return None
    return None if NOBODY.match(name.text) or item_number(name.text) else name


def name_column(rows: Sequence[Line]) -> int:
    """The first, unless it only numbers the rows, or only the model beside it tells them apart."""
    if not rows or any(len(row.cells) < 3 for row in rows):
        return 0
    first, second = ({row.cells[n].text.strip() for row in rows} for n in (0, 1))
    has_models = rows[0].header and "model" in "".join(
        cell.text.lower() for cell in rows[0].header.cells[1:2]
    )
    return int(
        not any(map(str.isalpha, "".join(first)))
        or bool(has_models and len(first) < len(second) == len(rows))
    )


def _is_ticked(cell: Span) -> bool:
    return bool(_TICK.fullmatch(cell.text)) or cell.raw.strip() == "✅"


def _is_blank(cell: Span) -> bool:
    return bool(_BLANK.fullmatch(cell.text)) and not set(cell.raw) & set("❌👍👎")


def _ticks(header: Line, rows: Sequence[Line], column: int) -> Iterator[Answer]:
    """A grid with one tick in each row, or in each column."""
    grid = {
        n
        for n in range(column + 1, len(header.cells))
        if all(_is_ticked(c) or _is_blank(c) for row in rows for c in row.cells[n : n + 1])
    }
    ticks = [
        (row, n) for row in rows for n in sorted(grid) if n < len(row.cells) and _is_ticked(row.cells[n])
    ]
    by_row, by_column = Counter(row for row, _ in ticks), Counter(n for _, n in ticks)
    for row, n in ticks if len(grid) > 1 else ():
        title, first = header.cells[n], row.cells[column]
        if max(by_row.values()) == 1 and (name := member_in(first)):
            yield Answer(name, title, (header, "rows"), None, True, _longest(row.cells[column + 1 :]))
        if max(by_column.values()) == 1 and (name := member_in(title)):
            yield Answer(name, first, (header, "columns"), None, True)


def _longest(cells: Sequence[Span]) -> Span | None:
    return max(
        (cell for cell in cells if len(cell.words) > 1 or len(cell.text.strip()) > 8),
        key=lambda cell: len(cell.text.strip()),
        default=None,
    )


def in_table(header: Line) -> Iterator[Answer]:
    rows = [row for row in header.whole_group if row.is_entry and row.cells]
    column = name_column(rows)
    ticked = list(_ticks(header, rows, column))
    yield from ticked
    heads = [member_in(cell) for cell in header.cells]
    for row in rows:
        name = member_in(row.cells[column])
        if (
            name is None
            and MEMBERS.search(header.cells[column].text)
            and _A_CODE.fullmatch(row.cells[column].text)
        ):
            name = trimmed(row.cells[column])
        for n, (title, cell) in enumerate(zip(header.cells, row.cells, strict=False)):
            if n > column and name:
                others = [each for each in row.cells[column + 1 :] if each != cell]
                yield Answer(name, cell, (header, n), title, words=_longest(others))
            if n > column and (head := heads[n]) and not (ticked and _is_ticked(cell)):
                yield Answer(head, cell, row, row.cells[column])


def in_record(first: Line) -> Iterator[Answer]:
    """YAML or JSON that has a member's name under one key, and its answers under others."""
    block = first.whole_block
    fields = [(block.at(each, 1), block.at(each, 2)) for each in _KEY_AND_VALUE.finditer(block.text)]
    starts = [n for n, (key, _) in enumerate(fields) if _NAME_KEY.search(key.text)]
    starts = [n for n in starts if fields[n][0].text.strip() == fields[starts[0]][0].text.strip()]
    for start, end in zip([0, *starts[1:]], [*starts[1:], len(fields)], strict=False) if starts else ():
        own = fields[start:end]
        name = next((name_in(value) for key, value in own if _NAME_KEY.search(key.text)), None)
        for key, value in own if name else ():
            if name and not value.holds(name):
                words = _longest([other for _, other in own if other != value and not other.holds(name)])
                yield Answer(
                    name, value, (_shared_heading(first), key.text.strip().lower()), key, words=words
                )


def _shared_heading(line: Line) -> Line | Blocks:
    """The heading above, unless each record has one to itself."""
    heading = line.heading
    if (
        heading
        and member_in(heading.content)
        and not re.search(r"vot|ballot|verdict", heading.span.text, re.I)
    ):
        heading = heading.heading or heading
    return heading or line.span.document


def _stated_in(turn: Span) -> list[Span]:
    """The choices that a member's words call its vote: after a label, a tick, or "I vote"."""
    fields = (
        each for each in _FIELD.finditer(turn.text) if CHOICE.search(each[1]) and len(each[1].split()) < 4
    )
    found = [
        turn.after(turn.at(each))
        for each in fields
        if not CHOICE.match(turn.text[each.end() :].lstrip('"')[:8] + " ")
        or ":" not in turn.text[each.end() :][:10]
    ]
    titled = (
        line.below
        for line in turn.lines
        if line.kind == "heading"
        and line.span.start > turn.start
        and len(line.content.words) < 4
        and re.search(r"vote|verdict", line.span.text, re.I)
    )
    found = found or [line.content for line in titled if line and turn.holds(line.span)]
    found = found or [turn.at(each, 1) for each in _TICKED.finditer(turn.text)]
    verbs = (
        each
        for each in VOTES.finditer(turn.text)
        if _OF_ONESELF.search(turn.text[max(each.start() - 12, 0) : each.start()])
    )
    return found or [turn.after(turn.at(each)) for each in verbs]


def _turn_of(line: Line, following: Line | None) -> tuple[Span, Span, Span] | None:
    """A name, the rest of its line, and all that stands under it up to `following`."""
    label, rest = labelled(line) or (line.content, line.content.after(line.content))
    if line.kind == "heading" and _ONLY_A_NUMBER.fullmatch(label.text) and rest.words:
        label, rest = rest, rest.after(rest)
    has_entries = (
        line.is_item
        and line.below is not None
        and line.below.level > line.level
        and line.below.kind == "text"
    )
    if not (name := member_in(label)) or (
        label == line.content and line.kind != "heading" and not has_entries
    ):
        return None
    end = line.section.end
    if line.kind != "heading":
        end = min(
            end,
            following.span.start if following else end,
            line.group.group_end if line.level or line.kind == "code" else end,
        )
    return name, rest, rest.between(rest.start, max(end, line.span.end))


def _lane(line: Line) -> Hashable:
    own_round = round_number(line.span.text) if line.kind == "heading" else None
    if line.kind == "code":
        return line.group
    if is_the_title(line):  # each member has a file to itself
        return line.span.document.name.rpartition("/")[0], own_round
    return (
        (line.group, line.level)
        if line.level and line.kind == "text"
        else (line.heading or line.span.document, line.kind, line.level, own_round)
    )


def _next_peers(lines: Sequence[Line]) -> dict[Line, Line]:
    """For each line that starts with a name, the next one that is not nested in it."""
    peers: dict[Line, Line] = {}
    open_ones: list[Line] = []
    for line in lines:
        if line.kind != "heading" and (label := labelled(line)) and member_in(label[0]):
            while open_ones and open_ones[-1].level >= line.level:
                peers[open_ones.pop()] = line
            open_ones.append(line)
    return peers


def _opening(rest: Span, turn: Span) -> Span:
    """What follows the name; or what stands under it, if that is the likelier answer."""
    first = rest.between(rest.start, min(rest.end, turn.end))
    below = next((each.content for each in turn.lines[1:] if each.kind != "heading"), first)
    if first.raw.strip() and choice_in(first).kind != "name" and (first.words or choice_in(first).key):
        return first
    is_own = first.words and not round_number(first.text) and choice_in(below).kind != "stance"
    return first if is_own else below


def in_turns(document: Blocks) -> Iterator[Answer]:
    """Lines and headings that start with a name: what each calls its vote, or else what comes first."""
    lines = [line for line in document.whole.lines if line.kind != "row"]
    peers = _next_peers(lines)
    for line in lines:
        if found := _turn_of(line, peers.get(line)):
            name, rest, turn = found
            if len(stated := _stated_in(turn)) == 1:
                yield Answer(name, stated[0], _lane(line), None, True, turn)
            elif not stated or line.kind != "heading":
                yield Answer(name, _opening(rest, turn), _lane(line), None, False, turn)


def _is_a_count(piece: Span) -> bool:
    """As in "two voted for A", unlike "Judge 2" and "GPT-5"."""
    last = piece.words[-1]
    return (last.isdecimal() or last.lower() in NUMBER_WORDS) and not _NUMBERED_NAME.search(piece.text)


def _subjects(words: Span) -> list[Span]:
    """The names before a verb, if that is all there is in its clause."""
    words = up_to(words, _ASIDE)
    start = max((mark.end() for mark in _BEFORE_A_CLAUSE.finditer(words.text)), default=0)
    end = len(_BEFORE_THE_VERB.sub("", words.text.rstrip()))
    pieces = listed(words.between(words.start + start, words.start + max(start, end)))
    names = [
        name
        for name in map(member_in, pieces)
        if name and len(name.words) <= 3 and not _PRONOUN.match(name.text)
    ]
    return names if names and len(names) == len(pieces) and not _is_a_count(pieces[-1]) else []


def in_prose(line: Line) -> Iterator[Answer]:
    """As in "Ann and Bob voted for A, while Cy chose B"."""
    lane = (
        (line.group, line.level) if line.level else (line.heading or line.span.document, line.kind, 0, None)
    )
    for sentence in line.sentences:
        start = sentence.start
        for verb in map(sentence.at, filter(asserted, VOTES.finditer(sentence.text))):
            value = sentence.after(verb)
            if verb.start >= start and not value.text.lstrip().startswith(":"):
                yield from (
                    Answer(name, value, lane, None, True, value)
                    for name in _subjects(sentence.between(start, verb.start))
                )
            start = choice_in(value).span.end


def in_one_line(line: Line) -> Iterator[Answer]:
    """As in "Votes: Ann - A; Bob - B" or "votes: {ann: A, bob: B}"."""
    label, rest = labelled(line) or (line.content, line.content)
    rest = rest.between(rest.start, line.span.end)
    pairs = [(rest.at(each, 1), rest.at(each, 2)) for each in _PAIR.finditer(rest.text)]
    names = [member_in(name) for name, _ in pairs]
    if len(pairs) > 2 and all(names) and VOTING.search(label.text):
        keys = (
            each
            for each in reversed(line.whole_group)
            if each.number < line.number and _KEY.fullmatch(each.span.text)
        )
        key = next(keys, None) if line.kind == "code" else None
        title = trimmed(key.span) if key and _indent(key) < _indent(line) else label
        for name, (_, value) in zip(filter(None, names), pairs, strict=True):
            yield Answer(name, value, (line, "pairs"), title, is_called_a_vote=True)


def _is_in_a_program(line: Line) -> bool:
    first = line.group.number
    fences = line.span.document.lines[max(first - 2, 0) : first] if line.kind == "code" else []
    return any(_A_PROGRAM.match(each.span.raw) for each in fences)


def _indent(line: Line) -> int:
    return len(line.span.raw) - len(line.span.raw.lstrip())


def answers_in(document: Blocks) -> list[Answer]:
    found: list[Answer] = []
    for line in (each for each in document.whole.lines if each.block is each):
        if line.header is line:
            found += in_table(line)
        elif line.kind == "code":
            found += in_record(line)
        elif line.kind == "text" and VOTES.search(line.whole_block.text):
            found += in_prose(line)
    paired = [a for line in document.whole.lines if line.kind in ("text", "code") for a in in_one_line(line)]
    taken = {
        a.value.line for a in found if a.value.line.kind == "code" and a.title and CHOICE.search(a.title.text)
    }
    taken |= {answer.value.line for answer in paired}
    named = {answer.name for answer in found}
    found += [each for each in in_turns(document) if each.value.line not in taken and each.name not in named]
    found += [each for each in paired if each.name not in named]
    found = [each for each in found if not _is_in_a_program(each.value.line)]
    return sorted(found, key=lambda a: a.value.start if a.name.line.header is a.name.line else a.name.start)
