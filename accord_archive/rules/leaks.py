"""Finds the chat that repeats a blind draft."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from accord_archive.model.base import Text, shown
from accord_archive.model.events import Event
from accord_archive.model.events.asking import Request
from accord_archive.model.events.common import Message
from accord_archive.model.events.drafting import Draft, Version
from accord_archive.model.run import Run, grouped
from accord_archive.model.stances import is_stance_word
from accord_archive.rules.wording import RUN_LENGTH, Phrase, length_in_words, phrases, probes, runs, units

_BEYOND_CHANCE = 3
_ONLY_ASSENT = frozenset(
    units(
        "Yes, no, OK, okay, fine, sure, agreed, I do not agree, don't disagree, looks good to me, "
        "objection, objections, comment, comments. 是的，不，同意，好。はい、いいえ。"
    )
)


@dataclass(frozen=True)
class Leak:
    draft: Draft
    said: Message | Request
    certain: bool
    may_be_chance: bool = False


def chat(run: Run) -> Iterator[tuple[Message | Request | Version, Text]]:
    """Yields each text that every member could read, with its event, in order."""
    for event in run.events:
        if isinstance(event, Message | Version):
            yield event, event.text
        elif isinstance(event, Request):
            yield from ((event, ask.prompt) for ask in event.asks if ask.prompt is not None)


def _body(text: str) -> list[str]:
    """Returns the words of `text` without its headings, unless it has only headings."""
    return units("\n".join(line for line in text.split("\n") if not line.startswith("#"))) or units(text)


def _is_short(sequence: list[str]) -> bool:
    return len(sequence) < 3 * RUN_LENGTH and length_in_words(sequence) < RUN_LENGTH


def _says_something(sequence: list[str]) -> bool:
    """True if the words say more than yes or no."""
    return bool(sequence) and not _ONLY_ASSENT.issuperset(sequence) and not is_stance_word(" ".join(sequence))


class DraftWording:
    """The leaks in a run's chat, and the wording of its drafts that nothing had made public by its end."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._words = [(draft, units(shown(draft.text))) for draft in run.as_logged(Draft)]
        bodies = (
            (draft, _body(shown(draft.text)))
            for draft in run.as_logged(Draft)
            if len(shown(draft.text)) < 400
        )
        self._short = [
            (draft, tuple(own)) for draft, own in bodies if _is_short(own) and _says_something(own)
        ]
        self._probes = {probe for _, sequence in self._words for probe in phrases(sequence, 4)}
        self._unlike: set[str] = set()
        """A cache of the texts that share no wording with any draft."""
        self.public: set[Phrase] = set()
        self.publish(f"{shown(run.header.title)}\n{shown(run.header.question)}")
        self.leaks = list(self._leaks())

    @cached_property
    def _phrases(self) -> list[set[Phrase]]:
        return [set(runs(sequence)) for _, sequence in self._words]

    @cached_property
    def _drafts_with(self) -> dict[Phrase, list[int]]:
        return grouped((phrase, index) for index, own in enumerate(self._phrases) for phrase in own)

    def shared(self, text: str) -> Iterator[tuple[Draft, set[Phrase], bool]]:
        """Yields each draft that `text` repeats, the private phrases, and whether they are most of it."""
        if text in self._unlike:
            return
        sequence = units(text)
        for draft, whole in self._short:
            if whole not in self.public and whole in phrases(sequence, len(whole)):
                yield draft, {whole}, length_in_words(list(whole)) >= _BEYOND_CHANCE
        if self._probes.isdisjoint(probes(sequence)):
            self._unlike.update(() if self._short else (text,))
            return
        said = set(runs(sequence)) - self.public
        shared = grouped((index, phrase) for phrase in said for index in self._drafts_with.get(phrase, ()))
        for index, common in sorted(shared.items()):
            is_most = len(common) > max(RUN_LENGTH, len(self._phrases[index]) // 2)
            yield self._words[index][0], set(common), is_most

    def publish(self, text: str) -> None:
        for _, common, _ in list(self.shared(text)):
            self.public |= common

    def _leaks(self) -> Iterator[Leak]:
        for event, text in chat(self._run):
            if isinstance(event, Version):
                self.publish(shown(text))
            else:
                yield from self._leaks_in(event, shown(text))

    def _leaks_in(self, event: Message | Request, text: str) -> Iterator[Leak]:
        repeats = list(self.shared(text))
        # Two drafts may share a phrase by chance. A speaker is taken to repeat their own.
        own = set[Phrase]().union(*(common for draft, common, _ in repeats if draft.actor == event.actor))
        for draft, common, wholesale in repeats:
            existed = self._existed(draft, event)
            if isinstance(event, Message) and existed:
                # Another member may say the same few words by chance.
                is_short, is_own = any(draft is each for each, _ in self._short), draft.actor == event.actor
                if is_own or (common - own and (wholesale or not is_short)):
                    yield Leak(
                        draft,
                        event,
                        certain=not is_short or (is_own and wholesale),
                        may_be_chance=is_short and not is_own,
                    )
            elif wholesale and (existed or draft.actor == event.actor):
                yield Leak(draft, event, certain=False)
            else:
                # A prompt restates the question, and a draft may echo what was said before it.
                self.public |= common

    def _existed(self, draft: Draft, moment: Event) -> bool:
        if draft.start and moment.at and draft.start < moment.at:
            return True
        return bool(self._run.before(draft, moment))


@lru_cache(maxsize=1)  # a run's report needs it, and then what is withheld from that report or from a seal
def draft_wording(run: Run) -> DraftWording:
    return DraftWording(run)
