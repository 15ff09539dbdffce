"""The items before a council, and which options were live for each."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from accord_archive.sources.documents.council.options import Options
from accord_archive.sources.documents.council.places import Mention, subject_of


def _words(title: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", (subject_of(title) or title).casefold()))


def _alike(first: str, second: str) -> bool:
    ours, theirs = _words(first), _words(second)
    return bool(ours and theirs) and (ours <= theirs or theirs <= ours)


@dataclass(frozen=True)
class Listing:
    """Options as one dossier or ballot lists them."""

    options: dict[str, str]
    live: bool
    round: int | None
    item: Mention


@dataclass(eq=False)
class Topic:
    id: str
    number: str | None
    title: str
    voted_for: set[str] = field(default_factory=set)

    def is_meant_by(self, mention: Mention) -> bool:
        if mention.number and self.number and not mention.is_resolution:
            return mention.number == self.number
        return _alike(mention.title, self.title) or (
            bool(mention.number) and not mention.is_resolution and mention.number == self.id
        )


@dataclass
class Agenda:
    listings: list[Listing] = field(default_factory=list)
    topics: list[Topic] = field(default_factory=list)

    def find(self, mention: Mention, options: Iterable[str] = ()) -> Topic | None:
        """By number or title; failing that, by the options named; failing that, a resolution by its
        number."""
        named = [topic for topic in self.topics if topic.is_meant_by(mention)]
        exact = [topic for topic in named if _words(topic.title) == _words(mention.title)]
        if len(exact or named) == 1:
            return (exact or named)[0]
        ids = set(options)
        numbered = mention.number and not mention.is_resolution
        sharing = [
            topic for topic in self.topics if ids & topic.voted_for and not (numbered and topic.number)
        ]
        if len(sharing) == 1:
            return sharing[0]
        return (
            next((topic for topic in self.topics if topic.id == mention.number), None)
            if mention.is_resolution
            else None
        )

    def add(self, mention: Mention) -> Topic:
        taken = {topic.id for topic in self.topics}
        free = next(str(n) for n in range(1, len(taken) + 2) if str(n) not in taken)
        topic = Topic(
            mention.number if mention.number and mention.number not in taken else free,
            None if mention.is_resolution else mention.number,
            mention.title,
        )
        self.topics.append(topic)
        return topic

    def named_in(self, text: str) -> list[Topic]:
        words = frozenset(re.findall(r"\w+", text.casefold()))
        return [topic for topic in self.topics if topic.title and _words(topic.title) <= words]

    def _about(self, mention: Mention, until: int | None) -> list[Listing]:
        probe = Topic(mention.number or "", mention.number, mention.title)
        earlier = [each for each in self.listings if until is None or (each.round or 0) <= until]
        own = [each for each in earlier if not each.item or probe.is_meant_by(each.item)]
        return own if mention and any(each.item and each.live for each in own) else earlier

    def options(self, mention: Mention = Mention()) -> Options:  # noqa: B008 - it is immutable
        labels: dict[str, str] = {}
        for listing in sorted(self._about(mention, None), key=lambda each: each.live):
            for key, label in listing.options.items():
                same = next(
                    (k for k, known in labels.items() if key.casefold() in (k.casefold(), known.casefold())),
                    key,
                )
                labels[same] = label if label and label != key else labels.get(same) or label
        return Options(labels)

    def _ids(self, mention: Mention, listings: Iterable[Listing]) -> list[str]:
        known = self.options(mention)
        return list(dict.fromkeys(known.leading(key)[0] or key for each in listings for key in each.options))

    def live(self, mention: Mention, until: int | None) -> list[str]:
        listed = [each for each in self._about(mention, until) if each.live]
        last = max((each.round or 0 for each in listed), default=0)
        latest = [each for each in listed if (each.round or 0) == last]
        return self._ids(mention, latest)

    def eliminated(self, mention: Mention, until: int | None) -> list[str]:
        """Ids start again with each item, so one that is also listed as live is given the benefit of the
        doubt."""
        live = self.live(mention, until)
        return [
            key
            for key in self._ids(mention, (each for each in self._about(mention, until) if not each.live))
            if key not in live
        ]
