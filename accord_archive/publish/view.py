"""A sealed record as its pages need it: texts made safe, and an address for each event."""

from collections.abc import Mapping
from datetime import date
from functools import cached_property
from typing import Any

from markupsafe import Markup, escape

from accord_archive.archive.record import Opened
from accord_archive.archive.revised import as_of_today
from accord_archive.model.base import Citation, HiddenText, Text, shown
from accord_archive.model.events import Event
from accord_archive.model.events.common import Document, Message
from accord_archive.model.story import Story
from accord_archive.model.voices import is_own_voice
from accord_archive.overview.decision import Overview, Teller
from accord_archive.protocols import protocol_of, status_of
from accord_archive.publish import urls
from accord_archive.publish.erased import Erasures, why_kept_out
from accord_archive.publish.safe import markdown
from accord_archive.rules.results import Finding, Note, Result
from accord_archive.rules.status import Status
from accord_archive.signatures.summary import SignatureSummary, told_steps
from accord_archive.text.display import counted

EVENTS_PER_PAGE, DOCUMENTS_PER_PAGE = 100, 20

_PLURALS = {
    "tally": "tallies",
    "inquiry": "inquiries",
    "launch": "launches",
    "consensus": "claims of consensus",
}
_WITHHELD = {
    "draft": "Withheld: a blind draft, or a quote from one.",
    "credential": "Withheld: it holds a credential.",
    "requested": "Withheld by the publisher.",
    "erased": "Erased.",
    "home": "Withheld: it names a home folder, and is signed as it is.",
    "salt": "Withheld with the text that it covers.",
}


def mark_id(citation: Citation) -> str:
    return f"w{citation.line}-{citation.start}-{citation.end}"


class RunView:
    def __init__(
        self, record: Opened, day: date = date.min, erasures: Erasures = (), *, as_sealed: bool = False
    ) -> None:
        """`erasures` are those of the whole archive. `day` decides which waivers have expired."""
        self._day, self.erasures = day, erasures
        self.record, self.run, self.history = record, record.run, record.history
        self.report, self.graver = (record.report, []) if as_sealed else as_of_today(record)
        self.id, self.title = self.run.id, self.run.title
        self.protocol = protocol_of(self.run)
        documents = [event for event in self.run.events if isinstance(event, Document)]
        spoken = [event for event in self.run.events if not isinstance(event, Document)]
        self.pages: dict[str, list[Event]] = {}
        self._split: dict[str, list[str]] = {}
        self._page_of: dict[int, str] = {}
        for name, events, size in (
            ("transcript", spoken, EVENTS_PER_PAGE),
            ("documents", documents, DOCUMENTS_PER_PAGE),
        ):
            for start in range(0, len(events) or name == "transcript", size):
                url = urls.part(self.id, name, start // size + 1)
                self.pages[url] = list(events[start : start + size])
                self._page_of |= dict.fromkeys(map(id, self.pages[url]), url)

    @cached_property
    def _state(self) -> object:
        return self.protocol.state(self.run)

    @cached_property
    def story(self) -> Story:
        return self.protocol.story(self._state)

    @property
    def panel(self) -> Mapping[str, Any] | None:
        return self.protocol.panel(self._state) if self.protocol.panel else None

    @cached_property
    def overview(self) -> Overview:
        waived = self.history.waived_on(self._day)
        return Teller(self.words, self.link_to_words).overview(self.run, self.report, self.story, waived)

    @cached_property
    def notes(self) -> list[Note]:
        return (
            list(self.protocol.notes(self._state))
            if self.protocol.notes and not self.run.is_unchecked
            else []
        )

    def anchor(self, event: Event) -> str:
        """Returns the event's anchor. An event that repeats an earlier id is anchored by its line."""
        return f"e-{event.id}" if self.run.get(event.id, Event) is event else f"line-{self.run.line(event)}"

    def link(self, event: Event) -> str:
        return f"{self._page_of[id(event)]}#{self.anchor(event)}"

    def link_to_citation(self, citation: Citation) -> str | None:
        document = self.run.get(citation.document, Document)
        if document is None or not isinstance(document.text, str):
            return None
        return f"{urls.source(self.id, document.id)}#{mark_id(citation)}"

    def link_to_words(self, event: Event) -> str:
        """Returns the address of the words that an event cites, or else of its transcript entry."""
        own = [each for each in event.cite or () if each.of is None and not event.is_document]
        on_its_line = [each for each in own if event.source and each.line == event.source.line]
        return (self.link_to_citation((on_its_line or own)[-1]) if own else None) or self.link(event)

    def link_to_place(self, event: Event) -> str:
        """Returns an event's address like `link_to_words`, but by its source line if it cites nothing."""
        if event.cite or event.source is None:
            return self.link_to_words(event)
        public = (each for each in self.sources if isinstance(each.text, str))
        own = (each for each in public if each.source and each.source.path == event.source.path)
        return next(
            (f"{urls.source(self.id, each.id)}#l{event.source.line}" for each in own), self.link(event)
        )

    @cached_property
    def sources(self) -> list[Document]:
        """The documents that facts were read from. One that is erased keeps its page, for links to it."""
        is_read = self.run.header.reading or any(event.cite for event in self.run.events)
        return list(self.run.of(Document)) if is_read else []

    @cached_property
    def signatures(self) -> dict[int, SignatureSummary]:
        """The summary of each step's signature, by line. Empty if no key plays a part in the run."""
        return {step.line: step for step in told_steps(self.run)}

    @cached_property
    def slips(self) -> dict[int, tuple[str, Event]]:
        """For each line that a correction affected, a label for what happened and the correction."""
        found = {self.run.line(e.new): ("as corrected", e.correction) for e in self.run.slips if e.new}
        gone = {
            self.run.line(e.old): ("corrected later" if e.new else "struck out", e.correction)
            for e in self.run.slips
        }
        return {**found, **gone}

    def is_own(self, event: Event) -> bool:
        return is_own_voice(self.run, event)

    def _shown_at(self, line: int) -> Event | None:
        """Returns the event on a line or, if it was made in a message, that message."""
        event = self.run.at_line(line)
        return (event and self.run.get(event.__dict__.get("message"), Message)) or event

    def link_to_line(self, line: int | None) -> str | None:
        event = self._shown_at(line or 0)
        return self.link_to_words(event) if event else None

    def evidence(self, result: Result) -> list[tuple[str, str]]:
        """Returns what a pass rests on: a count of each kind of event, with the address of the first."""
        kinds: dict[str, list[Event]] = {}
        for event in filter(None, map(self.run.at_line, result.evidence)):
            kinds.setdefault(event.type, []).append(event)
        found = [
            (counted(len(events), kind, _PLURALS.get(kind)), self.link(events[0]))
            for kind, events in kinds.items()
        ]
        return found or [("the whole log", urls.part(self.id, "transcript"))] * bool(result.evidence)

    def cited(self, event: Event) -> list[tuple[str, str, str]]:
        """Returns each place that an event cites: its name, its address, and its words if they are public."""
        found = []
        for each in event.cite or ():
            if (
                (document := self.run.get(each.document, Document))
                and each.of is None
                and document is not event
            ):
                line = self._lines(document)[each.line - 1 : each.line]
                words = line[0][each.start : each.end] if line else ""
                found.append(
                    (
                        f"{shown(document.name) or document.id}:{each.line}",
                        self.link_to_citation(each) or self.link(document),
                        words,
                    )
                )
        return list(dict.fromkeys(found))

    def _lines(self, document: Document) -> list[str]:
        if document.id not in self._split:
            self._split[document.id] = shown(document.text).split("\n")
        return self._split[document.id]

    @cached_property
    def _first_sealed(self) -> dict[str, int]:
        """For each erased text's digest, the index of the first record that it was kept out of."""
        records = (Opened(self.record.files, entry, self.history) for entry in reversed(self.history.records))
        return {
            text["sha256"]: each.entry.index
            for each in records
            for text in each.sealed.values()
            if text.get("withheld") == "erased"
        }

    def why_hidden(self, text: HiddenText) -> str:
        if erasure := self.history.erased.get(text.sha256 or ""):
            return f"Erased by entry {erasure.index}: {erasure.reason}"
        if text.withheld == "erased" and text.sha256:
            return why_kept_out(self.erasures, self.id, self._first_sealed[text.sha256], text.erased_by)
        return _WITHHELD[text.withheld or "requested"]

    def html(self, text: Text | None) -> Markup:
        if isinstance(text, HiddenText):
            return Markup(f'<p class="aa-hidden">{escape(self.why_hidden(text))}</p>')
        return Markup(f'<div class="aa-text">{markdown(text)}</div>' if text else "")

    def words(self, text: Text | None) -> str:
        """Returns the text, or in brackets why it is hidden, for use in a line or a table cell."""
        return f"[{self.why_hidden(text)}]" if isinstance(text, HiddenText) else text or ""

    @cached_property
    def findings(self) -> list[tuple[str, Result, Finding]]:
        """Each finding with its anchor and its result, the most severe first."""
        found = [
            (f"{result.rule.replace('/', '-')}-{n}", result, finding)
            for result in self.report.results
            for n, finding in enumerate(result.findings, 1)
        ]
        return sorted(found, key=lambda each: ("error", "warning", "note").index(each[2].severity))

    @cached_property
    def alike_findings(self) -> list[list[tuple[str, Result, Finding]]]:
        """The findings grouped by rule, message and severity. Each group shares a card."""
        groups: dict[tuple[str, str, str], list[tuple[str, Result, Finding]]] = {}
        for each in self.findings:
            groups.setdefault((each[1].rule, each[2].message, each[2].severity), []).append(each)
        return list(groups.values())

    @cached_property
    def findings_by_line(self) -> dict[int, list[tuple[str, Result, Finding]]]:
        by_line: dict[int, list[tuple[str, Result, Finding]]] = {}
        for each in self.findings:
            lines = [each[2].line, *(mark.line for mark in each[2].related)]
            for line in dict.fromkeys(self.run.line(self._shown_at(line)) for line in lines):
                by_line.setdefault(line, []).append(each)
        return by_line

    @cached_property
    def status(self) -> Status:
        return status_of(self.run, self.report)

    @property
    def soundness(self) -> str:
        if breaches := self.report.breaches:
            return "breach" if breaches[0].gravest == "error" else "warning"
        if self.run.is_unchecked:
            return "unchecked"
        is_unconfirmed = self.report.outcome.recomputed == "unknown"
        return "unproven" if is_unconfirmed or "unproven" in self.report.invariants().values() else "sound"
