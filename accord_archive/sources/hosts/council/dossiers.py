"""Which dossier each seat really got."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from accord_archive.model.events import Event
from accord_archive.model.events.common import Unread
from accord_archive.protocols.council.events import Dossier
from accord_archive.readings.names import Names
from accord_archive.sources.documents.logged import dossier_events, whole
from accord_archive.sources.documents.numbering import round_number
from accord_archive.sources.page import Page
from accord_archive.sources.documents.voting.dossiers import parts_in
from accord_archive.sources.hosts.council.spans import kind_of_page
from accord_archive.sources.hosts.council.tasks import Task
from accord_archive.sources.hosts.steps import Session
from accord_archive.sources.markdown import squeezed

_LONGEST_BARE_PROMPT = 600


@dataclass
class Handouts:
    session: Session
    writes: Sequence[Page]
    seats: Names
    size: int

    def _written_for(self, number: int) -> list[Page]:
        """Each state of the round's own dossier; or else of a file that has several rounds' dossiers."""
        dossiers = [page for page in self.writes if kind_of_page(page) == "dossier"]
        paths = {page: re.sub(r"[\W_]", " ", " ".join(page.steps[-2:])) for page in dossiers}
        own = [page for page in dossiers if number in map(round_number, (paths[page], page.markdown.title))]
        return own or [
            page
            for page in dossiers
            if round_number(page.stem) is None
            and any(round_number(line.text) == number for line in page.markdown.lines if line.is_title)
        ]

    def _pointed_at(self, task: Task, drafts: Sequence[Page]) -> Page | None:
        """The dossier that a seat got, as it was at that moment."""
        step = task.step
        is_unnamed = drafts and drafts[0].name not in step.text
        looks = (
            e.text for e in (is_unnamed and self.session.child(step)) or () if e.kind in ("read", "shell")
        )
        named = " ".join([step.text, *looks])
        pointed = [
            page
            for page in drafts
            if page.name in named or squeezed(page.text.partition("\n")[2]) in squeezed(step.text)
        ]
        earlier = [page for page in pointed if not (page.at and step.start and page.at > step.start)]
        return earlier[-1] if earlier else next(iter(pointed), None)

    def _without_names(self, prompt: str) -> str:
        """A prompt also says whose it is."""
        text = whole(prompt)
        for mention in reversed(self.seats.find(text)):
            prompt = prompt[: mention.span.start] + prompt[mention.span.end :]
        return squeezed(prompt)

    def _in_prompts(
        self, number: int, tasks: Sequence[Task], filed: Sequence[Dossier] | None
    ) -> Iterator[Event]:
        """For seats whose prompts point at no file. `filed` is None if other seats' prompts do."""
        first, parts = tasks[0].step, [parts_in(whole(task.step.text)) for task in tasks]
        are_alike = len({self._without_names(task.step.text) for task in tasks}) == 1
        may_hold_one = any(len(own) > 1 for own in parts) or not all(
            0 < len(t.step.text) <= _LONGEST_BARE_PROMPT for t in tasks
        )
        if filed is not None and are_alike and len(parts[0]) > 2:
            held = dossier_events(Page("", first.text), number, self.size)
            yield from (
                e.model_copy(update={"to": [task.seat for task in tasks], **first.began}) for e in held
            )
        elif may_hold_one or (filed is not None and (filed or self._written_for(number))):
            yield from filed or ()
            hint = "a prompt neither names the round's dossier nor holds it word for word"
            yield Unread(about="dossier", hint=hint, **first.began)

    def given(self, number: int, tasks: Sequence[Task], filed: Sequence[Dossier]) -> Iterator[Event]:
        """A seat whose prompt has nothing of a dossier gets none, which is a breach."""
        drafts, first_tries = self._written_for(number), {task.seat: task for task in reversed(tasks)}
        got = {
            seat: self._pointed_at(first_tries[seat], drafts) for seat in dict.fromkeys(t.seat for t in tasks)
        }
        for page in dict.fromkeys(filter(None, got.values())):
            sections = [each for each in filed if str(each.text) in page.text]
            seats = [seat for seat, own in got.items() if own is page]
            for dossier in sections[:1] or dossier_events(page, number, self.size):
                yield dossier.model_copy(update={"to": seats, "basis": "observed", **page.stamp()})
        if without := [first_tries[seat] for seat, page in got.items() if page is None]:
            yield from self._in_prompts(number, without, filed if len(without) == len(got) else None)
