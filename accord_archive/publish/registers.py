"""A run's entries in the register of corrections."""

from dataclasses import dataclass

from accord_archive.publish import urls
from accord_archive.publish.view import RunView


@dataclass(frozen=True)
class Corrected:
    what: str
    how: str
    url: str


def corrections_of(view: RunView) -> list[Corrected]:
    history, url = view.history, f"{urls.decision(view.id)}#history"
    return [
        *(
            Corrected("".join(map(view.words, each.what)), each.how, view.link(each.event))
            for each in view.story.corrections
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
