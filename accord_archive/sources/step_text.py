"""Reads the text of one step that is given to the recorder."""

from accord_archive.model.events import Event
from accord_archive.model.events.common import Item
from accord_archive.model.run import Run
from accord_archive.protocols.decide.events import Synthesis
from accord_archive.readings.forms import counsel
from accord_archive.readings.forms.counsel.words import VERDICT
from accord_archive.sources.decisions import result_events
from accord_archive.sources.hosts.council.dossiers import dossier_in
from accord_archive.sources.hosts.counsel.papers import proposal_number
from accord_archive.sources.page import Page
from accord_archive.sources.synthesis import synthesis_of


def events_in(text: str, kind: str, actor: str, number: int, run: Run) -> list[Event]:
    """Returns the events that `text` states, as a step of that `kind` in round `number` of the run so far."""
    page, options = Page("", text), [option for item in run.of(Item) for option in item.options]
    if kind == "synthesis":
        return [synthesis_of(page.text, options, actor=actor)]
    if not page.blocks.whole.lines:
        return []
    if kind == "dossier":
        return [dossier_in(page.text, number)]
    if kind == "result":
        return result_events(page, options, run.last(Synthesis))
    if kind == "proposal":
        facts = counsel.proposal_facts(page.blocks, proposal_number(page))
    elif kind == "review":
        facts = counsel.report_facts(page.blocks, actor, number)
        if not VERDICT.search(page.text):  # it is to be sent back, so nothing else about it matters
            facts[0].fields["flaws"] = ["no-verdict"]
            del facts[1:]
    else:
        facts = counsel.record_facts(page.blocks, run.actors("participant"))
    return page.events("counsel", facts)
