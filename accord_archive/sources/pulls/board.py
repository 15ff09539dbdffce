"""Makes a board of a pull request: commits are versions, reviews are votes, and the merge is the claim."""

from collections.abc import Iterator

from accord_archive.model.base import Source
from accord_archive.model.events import Event
from accord_archive.model.events.common import Claim, Item, Message, Option, Topic, Unread
from accord_archive.model.events.drafting import Version
from accord_archive.model.events.voting import Ballot, Resolution, Vote
from accord_archive.model.header import FORMAT, GITHUB, Actor, Header
from accord_archive.model.run import DUSK, Run
from accord_archive.sources.pulls.shapes import Pull, PullReview

_OPTIONS = {"APPROVED": "approve", "CHANGES_REQUESTED": "request changes"}
_NO_VOTES = ("COMMENTED", "DISMISSED")
_ABBREVIATED = 7


def _is_in_time(review: PullReview, pull: Pull) -> bool:
    return not (pull.merged and review.at and review.at > pull.merged)


class _Board:
    def __init__(self, pull: Pull, path: str, line: int | None) -> None:
        self._pull, self._path, self._line = pull, path, line
        self._source = self._at(pull.pointer)
        submitted = [each for each in pull.reviews if each.state != "PENDING"]
        if all(each.at for each in submitted):
            submitted.sort(key=lambda review: review.at or DUSK)
        # The author's own comments, and replies in a thread, are not reviews.
        reviews = [
            each
            for each in submitted
            if each.state != "COMMENTED" or not (each.is_a_reply or each.who == pull.author != "ghost")
        ]
        self._unplaced = [each for each in reviews if not (each.commit and pull.head)]
        self._reviews = [each for each in reviews if each.commit or each.state not in _NO_VOTES]
        older = (each.commit for each in self._reviews if each.commit and not self._is_head(each.commit))
        self._commits = [*dict.fromkeys(older), pull.head] if pull.head else []
        """The commits that were reviewed, and then the head."""
        self._numbers = {commit: number for number, commit in enumerate(self._commits, 1)}

    def _at(self, pointer: str) -> Source:
        return Source(path=self._path, line=self._line, pointer=pointer or None)

    def _is_head(self, commit: str) -> bool:
        head = self._pull.head
        return min(len(commit), len(head)) >= min(_ABBREVIATED, len(head)) and (
            head.startswith(commit) or commit.startswith(head)
        )

    def _number_of(self, review: PullReview) -> int | None:
        is_head = review.commit and self._commits and self._is_head(review.commit)
        return len(self._commits) if is_head else self._numbers.get(review.commit)

    def _versions(self, after: int, last: int) -> Iterator[Version]:
        for number in range(after + 1, last + 1):
            yield Version(
                actor=self._pull.author,
                number=number,
                text=f"The pull request's changes, up to commit {self._commits[number - 1]}",
                at=self._pull.head_made if number == len(self._commits) else None,
                source=self._source,
            )

    def _event(self, review: PullReview, *, is_dismissed: bool) -> Message | Vote:
        who, at, version, source = review.who, review.at, self._number_of(review), self._at(review.pointer)
        if review.state == "COMMENTED":
            return Message(actor=who, text=review.words, version=version, at=at, source=source)
        if is_dismissed:
            return Message(
                actor=who, text=review.words, version=version, dismissed=True, at=at, source=source
            )
        option = _OPTIONS.get(review.state, "unknown state")
        return Vote(
            actor=who, option=option, text=review.words or None, version=version, at=at, source=source
        )

    def _ending(self) -> Iterator[Event]:
        pull = self._pull
        if pull.is_merged:
            yield Claim(actor=pull.merged_by, outcome="approved", at=pull.merged, source=self._source)
        elif pull.is_merged is None:
            yield Resolution(source=self._source)

    def _steps(self) -> Iterator[Event]:
        in_time = [each for each in self._reviews if _is_in_time(each, self._pull)]
        # To dismiss a review sets aside its author's earlier verdicts too.
        dismissed = {each.who: n for n, each in enumerate(in_time) if each.state == "DISMISSED"}
        published = 0
        for place, review in enumerate(in_time):
            number = max(self._number_of(review) or 0, published)
            yield from self._versions(published, number)
            yield self._event(review, is_dismissed=place <= dismissed.get(review.who, -1))
            published = number
        yield from self._versions(published, len(self._commits))
        yield from self._ending()
        for review in (each for each in self._reviews if not _is_in_time(each, self._pull)):
            yield self._event(review, is_dismissed=review.state == "DISMISSED")

    def _may_have_answered(self) -> list[str]:
        """Returns the users whose comment, reaction or review without a commit may concern the head."""
        pull = self._pull
        remarking = (
            each.who
            for each in pull.remarks
            if not (each.last_edited and pull.head_made and each.last_edited < pull.head_made)
            if not (each.made and pull.merged and each.made > pull.merged)
        )
        return sorted({*remarking, *(each.who for each in self._unplaced)})

    def _gaps(self, votes: list[Vote]) -> Iterator[Unread]:
        pull, gaps = self._pull, list[tuple[Topic, str]]()
        if not pull.has_all_reviews:
            gaps.append(("vote", 'the file has no "reviews", or may have only the first hundred'))
        elif pull.is_merged and votes and not (pull.merged and all(each.at for each in votes)):
            gaps.append(("vote", "the file does not show which reviews came before the merge"))
        if not pull.head or not all(each.version for each in votes):
            gaps.append(("version", "the file does not name the last commit, or the one that a review is of"))
        if any(each.option != "approve" and not each.text for each in votes):
            gaps.append(("dissent", "a request for changes has no words here; they may be in comments"))
        if not pull.has_all_remarks:
            gaps.append(("answer", "the file lacks comments or reactions, by which some reviewers answer"))
        yield from (Unread(about=topic, hint=hint, source=self._source) for topic, hint in gaps)
        if pull.has_all_remarks and (actors := self._may_have_answered()):
            hint = "a comment or a reaction may be a review, and names no commit"
            yield Unread(about="answer", hint=hint, only_actors=actors, source=self._source)

    def run(self) -> Run:
        pull, steps = self._pull, list(self._steps())
        votes = [each for each in steps if isinstance(each, Vote)]
        gaps = list(self._gaps(votes))
        voters = dict.fromkeys(each.actor for each in votes)
        others = [pull.author, *(each.who for each in self._reviews), *filter(None, [pull.merged_by])]
        others += (actor for gap in gaps for actor in gap.only_actors or ())
        header = Header(
            format=FORMAT,
            id=f"{pull.repository.lower().replace('/', '-') or 'pull'}-{pull.number}",
            protocol="board",
            title=pull.title or f"Pull request {pull.number}",
            actors=[
                Actor(id=each, role="participant" if each in voters else "other")
                for each in dict.fromkeys([*voters, *others])
            ],
            records=["order", "ballots"],
            basis="observed",
            date=pull.merged or pull.opened,
            tool=GITHUB,
            rules_unknown=True,
        )
        if pull.url:
            header.question = f"Should {pull.url} be merged?"
        options = [Option(id="approve", stance="for"), Option(id="request changes", stance="against")]
        opening = [Item(options=options, source=self._source), Ballot(source=self._source)]
        return Run(header, [*opening, *steps, *gaps], self._path)


def board_of(pull: Pull, path: str, line: int | None) -> Run:
    return _Board(pull, path, line).run()
