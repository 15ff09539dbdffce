"""A proposal lacks a part only if nothing in it could be that part."""

import re

from accord_archive.protocols.counsel.events import Proposal, ProposalPart, Review
from accord_archive.readings.counsel.terms import NUMBERED, PLAN_VERDICT
from accord_archive.readings.examination import Examination
from accord_archive.readings.vocabulary import is_english, stems

_OPENING: tuple[ProposalPart, ...] = ("altitude", "deferrals", "sources")
_APPENDIX: tuple[ProposalPart, ...] = ("prior-findings", "changes")
SIGNS: dict[ProposalPart, re.Pattern[str]] = {
    "altitude": stems("altitude"),
    "deferrals": stems("defer out_of_scope left_for postpon not_covered"),
    "sources": stems(r"source verify evidence check_against files$ paths$ [\w.-]{1,80}/[\w.-]"),
    "prior-findings": stems("finding disposition accepted rejected"),
    "changes": stems(
        r"what(?:'s|_has)?_changed changes$ changelog changed$ revis delta$ diff$ new_(?:in"
        r"|since) (?:since|vs)\W+v\d"
    ),
}


def _check(examination: Examination, proposal: Proposal) -> None:
    part = examination.part(proposal)
    named = NUMBERED.findall(part.document.name.rpartition("/")[2]) if part == part.document.whole else []
    if len(named) == 1 and int(named[0]) != proposal.number:
        examination.refuse_differing(proposal, "its number", proposal.number, part, named[0])
    examination.interpret(proposal, unless=proposal.actor is None)
    if proposal.parts is None:
        return
    is_reviewed_again = any(1 < each.round == proposal.number for each in examination.run.of(Review))
    for name in (*(() if examination.predates else _OPENING), *(_APPENDIX if is_reviewed_again else ())):
        hinted = SIGNS[name].search(part.text)
        if name in proposal.parts:
            examination.interpret(proposal, unless=hinted)
        elif hinted or not is_english(part):
            examination.could_be("proposal", part, f'"{name}" among this proposal\'s parts')


def examine(examination: Examination) -> None:
    proposals, reviews = examination.run.of(Proposal), examination.run.of(Review)
    texts = (document.folded for document in examination.documents.values())
    written = any(SIGNS["altitude"].search(text) or PLAN_VERDICT.search(text) for text in texts)
    read = any("altitude" in (p.parts or ()) for p in proposals) or any(r.plan_verdict for r in reviews)
    if (proposals or reviews) and not written and not read:
        examination.predates.append("altitude")
    for proposal in proposals:
        _check(examination, proposal)
