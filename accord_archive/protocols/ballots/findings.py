"""Says why a count cannot be relied on, in the same words for councils and boards."""

from accord_archive.model.events.voting import Vote
from accord_archive.protocols.ballots.count import Count
from accord_archive.rules.rule import Unsure, lacks
from accord_archive.text.display import names

UNREADABLE = "a vote is unreadable, or names two options; one exact option for each member would settle it"


def unknown_word(count: Count, vote: Vote) -> str:
    said = f'{vote.actor} voted "{vote.choice}"'
    if not count.is_motion:
        return f"{said}, which is not one of the item's options; declare it, or have them vote again"
    term = f'words = {{"{vote.choice}" = "for"}}'
    return (
        f'{said}, which is neither for nor against. Give its side in the charter, as in {term}, or "against"'
    )


def why_unclear(count: Count) -> Unsure:
    """Returns the first doubt that keeps the count from being exact."""
    for vote in count.unknown_words:
        return Unsure(unknown_word(count, vote), vote, unread=True)
    for vote in count.unclear:
        return Unsure(UNREADABLE, vote, unread=True)
    for vote in count.stray_objections:
        return Unsure(f"{vote.actor} is against, in a word that is not on the ballot", vote)
    for objection in count.objections_after_approval:
        return Unsure(f"{objection.actor} objected after approving; a new vote would settle it", objection)
    if changed := sorted(count.paper.tampered):
        message = f"a correction changed the vote of {names(changed)}; only their own new vote can settle it"
        return Unsure(message, count.opened)
    if early := sorted(count.paper.early_voters.intersection(count.silent)):
        return Unsure(f"{names(early)} voted before this ballot was opened, and not on it", count.opened)
    if count.depends_on_method:
        return Unsure(
            "the rankings give one result by first choices, and another by mean position", count.opened
        )
    if not count.cast or not count.papers.run.records("ballots"):
        return lacks("ballots", count.opened)
    return Unsure("the source does not show how, or when, each member voted", count.opened, unread=True)
