"""What a council resolved on each item, who was outvoted, and which votes were put right."""

from collections.abc import Iterator
from typing import Any

from accord_archive.model.base import Text, shown
from accord_archive.model.display import in_figures
from accord_archive.model.events import Event
from accord_archive.model.events.common import Dissent, Item
from accord_archive.model.story import (
    AnswerPart,
    Correction,
    Disagreement,
    ItemStory,
    Position,
    Story,
    item_title,
    still_objecting,
)
from accord_archive.protocols.council.recount import FAULTS
from accord_archive.protocols.council.state import Council, minority


def _labels(council: Council) -> dict[tuple[str, str], Text | None]:
    return {(item.item, option.id): option.label for item in council.run.of(Item) for option in item.options}


def _objections(council: Council) -> Iterator[tuple[str | None, Disagreement]]:
    """Each with its item."""
    run, recorded = council.run, council.run.of(Dissent)

    def on(item: str | None, event: Event, **said: Any) -> tuple[str | None, Disagreement]:
        only = council.recounts[-1] if len(council.deciding) == 1 else None
        recount = council.deciding.get(item or "") or only
        fate = f"The vote was {in_figures(recount.counts)}" if recount and recount.valid else "Recorded"
        return item, Disagreement(event=event, to=item_title(run, item), fate=fate, **said)

    for dissent in recorded:
        yield on(dissent.item, dissent, who=dissent.actor, words=dissent.text, why=dissent.reason)
    for item, vote in minority(council):
        if not any(dissent.actor == vote.actor and dissent.item in (None, item) for dissent in recorded):
            yield on(item, vote, who=vote.actor, words=vote.text or f"Voted for {vote.option}.")


def _items(council: Council, objections: list[tuple[str | None, Disagreement]]) -> Iterator[ItemStory]:
    labels = _labels(council)
    items: list[str | None] = [*council.resolutions, *council.deciding, *(item for item, _ in objections)]
    for item in dict.fromkeys(items):
        recount, answer = council.deciding.get(item or ""), []
        if item and (resolution := council.resolutions.get(item)):
            option = resolution.option or ""
            text = resolution.text or f"{option} {shown(labels.get((item, option)))}"
            answer = [AnswerPart(item_title(council.run, item), text, resolution)]
        positions = {
            vote.actor: Position(vote.actor, "agreed" if vote.option else "abstained", vote)
            for vote in (recount.valid if recount and council.resolutions else ())
        }
        positions |= still_objecting([each for own, each in objections if own == item])
        yield ItemStory(item, answer, list(positions.values()))


def _corrections(council: Council) -> Iterator[Correction]:
    for recount in (each for each in council.recounts if each.successor):
        noted = {exclusion.actor for exclusion in recount.exclusions}
        for vote, fault in (each for each in recount.invalid if each[0].actor in noted):
            what = [f"{vote.actor} gave {FAULTS[fault]}, on ", item_title(council.run, recount.item), "."]
            yield Correction(vote, what, "It was excluded and noted, and the ballot was rerun.")


def story(council: Council) -> Story:
    objections = list(_objections(council))
    return Story(
        list(_items(council, objections)), [each for _, each in objections], list(_corrections(council))
    )


def panel(council: Council) -> dict[str, Any]:
    items = {
        item: (item_title(council.run, item), [r for r in council.recounts if r.item == item])
        for item in council.deciding
    }
    return {"items": items, "labels": _labels(council), "FAULTS": FAULTS}
