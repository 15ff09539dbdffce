"""A run's entries in the register of corrections."""

from dataclasses import dataclass

from accord_archive.model.events import Event
from accord_archive.model.slips import Slip
from accord_archive.publish import urls
from accord_archive.publish.view import RunView
from accord_archive.text.display import names


@dataclass(frozen=True)
class Corrected:
    what: str
    how: str
    url: str


def _slip(slip: Slip) -> str:
    def told(event: Event) -> str:
        return " ".join(filter(None, (vars(event).get("actor"), event.in_words() or "spoke")))

    if slip.new is None:
        return f"The facilitator struck a step out: {told(slip.old)}."
    if told(slip.new) == told(slip.old):
        return f"The facilitator corrected the {names(slip.changed)} of a step: {told(slip.new)}."
    return f"The facilitator corrected a step. It was: {told(slip.old)}. It is now: {told(slip.new)}."


def corrections_of(view: RunView) -> list[Corrected]:
    history, url = view.history, f"{urls.decision(view.id)}#history"
    return [
        *(
            Corrected("".join(map(view.words, each.what)), each.how, view.link(each.event))
            for each in view.story.corrections
        ),
        *(
            Corrected(_slip(each), view.words(each.correction.reason), view.link(each.correction))
            for each in view.run.slips
        ),
        *(
            Corrected(
                "The audit was run again under newer rules.",
                f"Entry {entry.index} seals the new report.",
                url,
            )
            for entry in history.records
            if entry.recheck
        ),
        *(
            Corrected("The source was edited or deleted after the run had concluded.", entry.reason, url)
            for entry in history.edits
        ),
        *(Corrected("Text was erased from the record.", entry.reason, url) for entry in history.erasures),
    ]
