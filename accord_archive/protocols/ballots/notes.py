"""Facts about a deciding ballot that are worth knowing, and break no rule."""

from collections.abc import Iterator

from accord_archive.model.events import Event
from accord_archive.model.events.voting import Resolution
from accord_archive.protocols.ballots.count import Count
from accord_archive.rules.results import Note
from accord_archive.text.display import in_figures, names


def decider_of(resolution: Resolution) -> str | None:
    """Returns who is said to have made the resolution, or None if the vote did."""
    unnamed = {"vote": None, "facilitator": "the chair", "user": "the user"}
    return resolution.actor or unnamed[resolution.by]


def subject_of(count: Count) -> str:
    """Returns what a note calls the thing voted on. A lone item's id would mean nothing to a reader."""
    if len(count.papers.questions) > 1:
        return f"item {count.item}"
    return "the proposal" if count.is_motion else "the question"


def _who_decided(count: Count, ending: Event) -> Iterator[Note]:
    standing = count.standing()
    is_tie = 0 < standing.in_favour == standing.against if count.is_motion else len(count.leaders) > 1
    is_tie &= count.is_exact and not count.depends_on_method
    votes = f"{subject_of(count)} ({in_figures(count.tally)})"
    if decider := decider_of(ending) if isinstance(ending, Resolution) else None:
        did = f"broke a tie on {votes}" if is_tie else f"decided {votes}, and not the vote"
        yield Note(f"It was {decider} who {did}.", ending)
    elif is_tie:
        yield Note(f"The vote on {votes} was a tie.", count.opened)
    elif count.paper.ballot.kind == "runoff":
        yield Note(f"A runoff decided {votes}.", count.opened)


def _older_votes(count: Count) -> Iterator[Note]:
    for vote in (each for each in count.valid if count.wording.is_stale(each) and not count.abstains(each)):
        older = count.wording.named_by(vote)
        if count.is_against(vote):
            said = f"objected to {older} of {subject_of(count)}, and did not vote again once it was changed"
        else:
            said = f"approved {older} of {subject_of(count)}, and not the wording that was decided on"
        yield Note(f"{vote.actor} {said}.", vote)
    for vote in filter(count.wording.predates, count.valid):
        yield Note(f"{vote.actor}'s vote names v{vote.version}, but is older than that version.", vote)
    for turn in count.papers.dismissed:
        yield Note(f"A review by {turn.actor} was dismissed.", turn)


def _own_answers(count: Count) -> Iterator[Note]:
    authors = {option.id: option.author for option in count.question.options.values()}
    own = [v for v in count.valid if v.actor in (authors.get(count.choice_of(v) or ""), count.choice_of(v))]
    if own:
        who = names(vote.actor for vote in own)
        yield Note(
            f"Of {len(count.valid)} voters on {subject_of(count)}, {who} voted for their own answer.", own[0]
        )


def notes_on(count: Count, ending: Event) -> Iterator[Note]:
    """Yields the notes on a ballot. `count` is as it stood at `ending`, its resolution or a claim."""
    yield from _who_decided(count, ending)
    yield from _older_votes(count)
    yield from _own_answers(count)
    run = count.papers.run
    if count.answered and count.silent and run.records("ballots") and not run.unread("vote", item=count.item):
        is_late = len(count.cast) < len(count.paper.cast)
        when = " before it was decided" * is_late
        yield Note(f"{names(count.silent)} gave no vote on {subject_of(count)}{when}.", count.opened)
    if isinstance(ending, Resolution) and ending.text is not None and any(v.signed for v in count.valid):
        yield Note(
            f"The decision on {subject_of(count)} was written up after the vote, "
            "so no member's signature covers those words.",
            ending,
        )
