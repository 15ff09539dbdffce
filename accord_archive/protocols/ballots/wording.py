"""Which wording a ballot adopts, and which one each vote was cast on."""

from collections.abc import Iterable, Sequence

from accord_archive.model.events import Event
from accord_archive.model.events.common import Message
from accord_archive.model.events.drafting import Version
from accord_archive.model.events.voting import Vote
from accord_archive.protocols.ballots.papers import Paper, Papers


class Wording:
    def __init__(
        self, papers: Papers, paper: Paper, votes: Sequence[Vote], moment: Event | None, stated: int | None
    ) -> None:
        run = papers.run
        self._papers, self._moment, self._is_ordered = papers, moment, run.records("order")
        published = (
            papers.version_before.get(id(moment)) if moment and self._is_ordered else run.last(Version)
        )
        voted_on = [vote.version for vote in votes if vote.version is not None]
        latest = max([*voted_on, *([published.number] if published else [])], default=None)
        self.adopted = latest if stated is None else stated
        """The number of the adopted version, or None if the record has no versions."""
        self._is_known = not published or self.adopted in papers.versions
        # A version does not name its item, so with several items the latest may belong to another.
        self.is_sure = stated is not None or len(papers.voted) == 1 or self.adopted in voted_on
        changes = (each for each in reversed(paper.question.rewordings) if papers.precedes(each, moment))
        self.rewording = next(changes, None)
        """The latest change of the item's motion."""

    def version_of(self, answer: Vote | Message) -> int | None:
        versions = self._papers.versions
        if (stated := vars(answer).get("version")) is not None:
            return int(stated)
        if self._is_ordered:
            earlier = self._papers.version_before.get(id(answer))
            return earlier.number if earlier and self._papers.run.before(earlier, answer) else None
        return min(versions) if len(versions) == 1 else None

    def is_on_an_earlier_motion(self, answer: Vote | Message) -> bool:
        return self.rewording is not None and self._papers.precedes(self.rewording, answer) is False

    def is_stale(self, answer: Vote | Message) -> bool:
        """True if the answer was certainly given on another wording than the adopted one."""
        number = None if self.adopted is None else self.version_of(answer)
        return (number not in (None, self.adopted) and self.is_sure) or self.is_on_an_earlier_motion(answer)

    def named_by(self, answer: Vote) -> str:
        """Returns a name for the wording that a stale vote is on, for a message."""
        return "an earlier motion" if self.is_on_an_earlier_motion(answer) else f"v{self.version_of(answer)}"

    def predates(self, answer: Vote | Message) -> bool:
        """True if the answer names the adopted version but is older than it, so its wording is unclear."""
        version = self._papers.versions.get(vars(answer).get("version") or -1)
        return version is not None and version.number == self.adopted and version.is_later_than(answer)

    def is_current(self, answer: Vote | Message) -> bool:
        """True if the answer was certainly given on the adopted wording."""
        is_on_it = self.adopted is None or (self.version_of(answer) == self.adopted and self._is_known)
        return is_on_it and not self.is_on_an_earlier_motion(answer) and not self.predates(answer)

    def was_answered(self, answers: Iterable[Vote | Message]) -> bool:
        return any(self._papers.precedes(each, self._moment) and self.is_current(each) for each in answers)
