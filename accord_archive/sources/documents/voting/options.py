"""Each item's options: those that were voted for, and those that the record lists."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import compress, takewhile
from typing import NamedTuple

from accord_archive.readings.blocks import Line, Span
from accord_archive.readings.names import Name, Names, spelling
from accord_archive.readings.vocabulary import ELIMINATED, NEGATED
from accord_archive.sources.documents.labels import listed, up_to
from accord_archive.sources.documents.numbering import item_number
from accord_archive.sources.documents.voting.answers import Answer
from accord_archive.sources.documents.voting.ballots import Item, Minutes, topic_words
from accord_archive.sources.documents.voting.choices import ID, Choice, Kind, choice_in
from accord_archive.sources.documents.voting.words import LIVE

_ID = re.compile(rf"(?<![A-Za-z\d-]){ID}")
_COLON = re.compile(r"\W{0,4}:")
_STARTS_WITH_AN_ID = re.compile(rf"\s*{ID}\s{{0,4}}:")
_LABEL_AFTER = re.compile(
    r"""[\s)|]{0,8}(?:[:=(-]\s{0,3})?["\s]{0,3}([^\W\d](?:[^,;|·()".:\n]|\.\d){0,50})"""
)
_A_LISTS_LABEL = re.compile(
    r"(?:^|[.;|] ?)[\s>#+\d.-]{0,8}((?:\w+ )?"
    rf"(?:{LIVE.pattern}|{ELIMINATED.pattern}|[^\x00-\x7f]{{0,3}}(?:选项|淘汰))\w{{0,6}}(?: \w+){{0,2}}?)"
    r"(?:\s{0,4}[:=|.]|\s{1,4}- |\s{3,}| are |\s*$)",
    re.I,
)
_ENDS_A_LIST = re.compile(r"[.。]\s+(?![A-Z]{1,4}-?\d*\b[^:]|(?i:item|q|top|punto) ?\d+\W*:)")
_GOES_ON = re.compile(r" (?:for|over|on|again|too|instead|despite|after|given|due)\b")
_SHORT_REMARK = re.compile(r'\s*\((?:[^\s")]+\s*+){1,4}+\)')
_CAPITALISED = r"(?P<label>[A-Z][\w.+-]{0,30}(?: [A-Z\d][\w.+-]{0,30}){0,2})"
_DEFINITIONS = (
    re.compile(rf"(?<![\w-]){ID}\s{{0,3}}(?:\(|= )\s{{0,3}}{_CAPITALISED}\s{{0,3}}[),;\n]"),
    re.compile(rf'(?<!\w){_CAPITALISED}["\s]{{1,4}}\(\s{{0,3}}{ID}\s{{0,3}}\)'),
)
_SEGMENT = re.compile(r"(?:[^;.]|\.(?!\s+\w[\w ]{2,20}:))+")


class Entry(NamedTuple):
    choice: Choice
    label: str | None
    segment: Span


class OptionList(NamedTuple):
    """As in a dossier: "Live options: A Weekly, B Monthly"."""

    label: Span
    entries: list[Entry]

    @property
    def is_of_the_fallen(self) -> bool:
        return bool(ELIMINATED.search(self.label.text))


def _label_after(span: Span) -> str | None:
    found = _LABEL_AFTER.match(span.text)
    words = found[1].split() if found else []
    is_label = (
        0 < len(words) <= 6
        and words[0].lower() not in ("and", "or", "is", "was", "has", "as", "y", "o")
        and not _ID.match(words[0])
    )
    return " ".join(words) if is_label and not re.match(r"(?i)round|in round", " ".join(words)) else None


def _entries(span: Span) -> Iterator[Entry]:
    # After "A: Wait for Phase B", only an id that also has a colon starts another option.
    has_colons = _STARTS_WITH_AN_ID.match(span.text)
    for segment in map(span.at, _SEGMENT.finditer(span.text)):
        ids = [
            each
            for each in _ID.finditer(segment.text)
            if segment.text.count("(", 0, max(each.start() - 1, 0))
            <= segment.text.count(")", 0, each.start())
            or segment.text[each.end() :].startswith(")")
        ]
        for each in (each for each in ids if not has_colons or _COLON.match(segment.text, each.end())):
            place = segment.at(each)
            before = segment.before(place).text
            in_brackets = before.endswith("(") and len(each[0]) > 1 and re.search(r"\w\W{0,3}\($", before)
            label = (
                re.split(r"[,:·]", before)[-1].strip(' ("')
                if in_brackets
                else _label_after(segment.after(place))
            )
            yield Entry(Choice("id", place, each["named"] or each["plain"]), label, segment)
        names = segment.after(segment.at(colon)) if (colon := re.search(r":\s", segment.text)) else segment
        for piece in () if ids or has_colons else listed(names):
            choice = choice_in(piece)
            if (
                choice.kind == "name"
                and not NEGATED.match(choice.key)
                and spelling(choice.key) not in ("n/a", "nil")
            ):
                yield Entry(choice, None, segment)


def _places(line: Line, rest: Span) -> list[Span]:
    """Where a list stands: after its label, or else below it."""
    if rest.words:
        following = line.span.document.lines[line.number : line.number + 20] if line.kind == "code" else []
        indent = " " * (rest.start - line.span.start)
        return [rest, *(each.span for each in takewhile(lambda e: e.span.raw.startswith(indent), following))]
    below = line.below if line.block_end == line.span.end or line.kind == "heading" else None
    later = (
        (e for e in below.whole_group if e.number > line.number) if below and below.kind != "heading" else ()
    )
    level = line.level if line.kind == "text" and line.level else -1
    return [each.content for each in later if each.header is not each and each.level > level]


def option_lists(line: Line) -> Iterator[OptionList]:
    for found in _A_LISTS_LABEL.finditer(line.span.text):
        rest = up_to(line.span.after(line.span.at(found)), _ENDS_A_LIST)
        places = (each for each in _places(line, rest) if not NEGATED.match(each.text.strip()))
        yield OptionList(line.span.at(found, 1), [entry for place in places for entry in _entries(place)])


def _is_an_id(option: str) -> bool:
    return bool(_ID.fullmatch(option)) or (option.isalnum() and len(option) < 3)


def _family(option: str) -> str:
    return re.sub(r"\d+$|(?<=[-_])\w$|^\w$", "", option).lower()


class Options:
    def __init__(self, minutes: Minutes) -> None:
        self._minutes = minutes
        lines = [
            line for document in minutes.documents for line in document.whole.lines if line.header is not line
        ]
        self._text = " ".join(document.folded for document in minutes.documents)
        self.lists = [each for line in lines for each in option_lists(line) if each.entries]
        self._by_number = {item.number: item for item in minutes.items if item.number}
        self._labels: dict[str, set[str]] = {}
        for entry in (each for listing in self.lists for each in listing.entries if each.label):
            self._labels.setdefault(spelling(str(entry.label)), set()).add(entry.choice.key)
        for item in minutes.items:
            self._from_votes(item)
        self.named: set[str] = set()
        """The ids of the options that a list has."""
        for entry in (each for listing in self.lists for each in listing.entries):
            if (owner := self.item_of(entry)) and not owner.is_motion:
                self.named.add(self._add(owner, entry.choice.key, entry.label))
        self._labels_from_prose()

    def names(self) -> Names:
        options = [
            (item.id, key, label) for item in self._minutes.items for key, label in item.options.items()
        ]
        by_id = [(key, Name(item, key)) for item, key, _ in options]
        return Names([*by_id, *((label, Name(item, key)) for item, key, label in options if label)])

    def _add(self, item: Item, key: str, label: str | None = None) -> str:
        known = {spelling(name): own for own, text in item.options.items() for name in (text, own) if name}
        own = known.get(spelling(key), key[:200])
        if not item.options.get(own):
            item.options[own] = (
                label
                if label and spelling(label) not in known and not self._minutes.members.get(label.lower())
                else None
            )
        return own

    def _id_for(self, name: str) -> str | None:
        """The id that the record gives an option that is voted for by name."""
        if ids := self._labels.get(spelling(name)):
            return min(ids) if len(ids) == 1 else None
        own, other_id = re.escape(name), ID.replace("?P<", "?P<_")
        after = rf"""(?<![\w-]){ID}\)?\s{{0,4}}[(:=]\s{{0,4}}"?{own}\b"""
        found = re.search(rf"""{after}|{own}["\s]{{0,4}}\(\s{{0,3}}{other_id}\s{{0,3}}\)""", self._text)
        return next(filter(None, found.groups()), None) if found else None

    def _label_in(self, answer: Answer) -> str | None:
        """As in "Kafka (K1)"; or "K1 (Kafka)", if that is no passing remark."""
        own = answer.choice.span
        if "(" in own.text[2:]:
            return " ".join(own.text.partition("(")[0].split()).strip('"')
        remark = _SHORT_REMARK.match(answer.value.after(own).text)
        label = _label_after(answer.value.after(own)) if remark else None
        return label if label and self._text.count(label) > 1 else None

    def _from_votes(self, item: Item) -> None:
        answers = [(ballot, *vote) for ballot in item.ballots for vote in ballot.votes.items()]
        kinds = Counter(answer.choice.kind for _, _, answer in answers)
        ids = {
            key: self._id_for(key) for key in {a.choice.key for _, _, a in answers if a.choice.kind == "name"}
        }
        for ballot, member, answer in answers:
            kind, _, key, _ = answer.choice
            # As in "Herons for its colours", where others voted for "Herons".
            start = _GOES_ON.split(key)[0]
            key = start if kind == "name" and start in ids else key
            if own := ids.get(key):
                ballot.chosen[member] = self._add(item, own, key)
            elif kind == "id":
                ballot.chosen[member] = self._add(item, key, self._label_in(answer))
            elif kind == "stance" or (kind == "name" and self._is_an_option(key, kinds)):
                ballot.chosen[member] = self._add(item, key)

    def _is_an_option(self, name: str, kinds: Counter[Kind]) -> bool:
        """Where the others give ids, words are an option only if the record has them elsewhere too."""
        return not kinds["id"] or len(re.findall(rf"(?<!\w){re.escape(name)}(?!\w)", self._text)) > 1

    def item_of(self, entry: Entry) -> Item | None:
        """By the strongest sign that any item shows, if only one shows it."""
        (kind, place, key, _), label, segment = entry
        title = segment.before(place).text.partition(":")[0] if ":" in segment.text else ""
        number, words = item_number(title), topic_words(title)
        numbers = (number, *(item_number(each.content.text) for each in place.line.headings))
        if kind == "id" and (
            numbered := next((self._by_number[n] for n in numbers if n and n in self._by_number), None)
        ):
            return numbered
        names = {spelling(name) for name in (key, label) if name}
        pieces = listed(segment) if kind == "name" else []
        beside = {spelling(piece.text.rpartition(":")[2]) for piece in pieces}

        def signs(item: Item) -> tuple[object, ...]:
            own = set(map(spelling, item.options))
            return (
                (number and item.number == number) or (words and words == item.words),
                label and spelling(label) in {spelling(each or "") for each in item.options.values()},
                names & own,
                kind == "id" and _family(key) in {_family(each) for each in item.options if _is_an_id(each)},
                beside & own,
            )

        items = self._minutes.items
        for shown in zip(*map(signs, items), strict=True):
            if found := list(compress(items, shown)):
                return found[0] if len(found) == 1 else None
        return None

    def _labels_from_prose(self) -> None:
        """As in "Kafka (K1)" or "K1 = Kafka", where no list gives one and no other item has that id."""
        owners = Counter(key for item in self._minutes.items for key in item.options)
        found: dict[str, Counter[str]] = {}
        for each in (each for form in _DEFINITIONS for each in form.finditer(self._text)):
            found.setdefault(each["named"] or each["plain"], Counter())[each["label"]] += 1
        for item in self._minutes.items:
            for key in [key for key in item.options if key in found and owners[key] == 1]:
                self._add(item, key, found[key].most_common(1)[0][0])
