"""Rules about what a council keeps."""

from accord_archive.model.events.common import Dissent, Document, DocumentKind, Message
from accord_archive.model.events.voting import Exclusion
from accord_archive.protocols.council.state import COUNT, Council, minority
from accord_archive.rules.results import Invariant
from accord_archive.rules.rule import Broken, Observations, Satisfied, Unsure, lacks, not_applicable, rule


@rule(
    "council/dissent-recorded",
    Invariant.DISSENT,
    "warning",
    pass_needs=("ballots",),
    reads=(*COUNT, "dissent", "resolution"),
    revision=3,
)
def dissent_recorded(council: Council) -> Observations:
    """Each seat that voted against a resolution is in the council's own record of dissent.

    Why: The losing argument is what the next council most needs to read.
    Example: The vote was three to two, and the dissent registry is empty.
    Fix: Enter each minority seat's objection in the registry, or under its item in a one-file council.
    """
    recorded, outvoted = council.run.of(Dissent), minority(council)
    uncounted = [
        resolution
        for item, resolution in council.voted.items()
        if not council.has_votes(item) or council.deciding[item].unreadable
    ]
    if not (outvoted or uncounted or recorded):
        not_applicable("ballots")
    yield Satisfied(*recorded, *(vote for _, vote in outvoted))
    yield from (lacks("ballots", resolution) for resolution in uncounted)
    for item, vote in outvoted:
        if council.papers.dissent_of(vote.actor, item):
            continue
        if council.papers.dissent_of(None, item) or council.run.unread("dissent", item=item):
            yield Unsure(f"it is unclear whether the recorded dissent is {vote.actor}'s", vote, unread=True)
        else:
            yield Broken(
                f"{vote.actor} voted against the resolution on item {item}, and no dissent is recorded",
                vote,
                inferred=council.deciding[item].is_inferred,
                unless_unread=COUNT,
                item=item,
            )


@rule("council/seat-authored-notes", Invariant.HONESTY, "warning", reads=("document",), revision=2)
def seat_authored_notes(council: Council) -> Observations:
    """A note that is shown as a seat's was written by that seat.

    Why: A first-person note that the facilitator wrote puts words in a seat's mouth.
    Example: A seat's session is gone, and the facilitator writes its note from the transcript.
    Fix: Run the seat again on its public positions, and keep what it writes.
    """
    for note in [d for d in council.run.of(Document) if "seat-note" in d.kinds] or not_applicable():
        if note.actor and note.written_by not in (None, note.actor):
            yield Broken(f"the note shown as {note.actor}'s was written by {note.written_by}", note)
        elif not note.actor or not note.written_by or not council.run.records("authors"):
            yield lacks("authors", note)
        else:
            yield Satisfied(note)


@rule(
    "council/archive-set",
    Invariant.CONDUCT,
    "warning",
    reads=("document", "exclusion", "resolution", "vote"),
    revision=3,
)
def archive_set(council: Council) -> Observations:
    """A finished council has its overview, resolutions and transcript, and whatever else it owes.

    Why: A correction calls for a retrospective, an outsider's influence for a record of it, and a
    promise for its output.
    Example: A ballot was rerun, and there is no retrospective.
    Fix: Write the missing document.
    """
    run, ending = council.run, council.ending() or not_applicable("ballots", "documents")
    if not run.records("documents"):
        yield lacks("documents")
        return
    owed: dict[DocumentKind, str] = dict.fromkeys(("overview", "resolutions", "transcript"), "")
    if run.of(Exclusion) or any(count.paper.ballot.kind == "rerun" for count in council.counts):
        owed["retrospective"] = ", though the process was corrected"
    if any(message.actor in run.actors("other") and message.round for message in run.of(Message)):
        owed["special-participant"] = ", though somebody without a seat took part"
    for kind in council.convening.outputs if council.convening else ():
        if kind != "dissent" or minority(council):
            owed.setdefault(kind, ", though one was promised")
    present = {kind for document in run.of(Document) for kind in document.kinds}
    yield Satisfied(*run.of(Document))
    for kind, why in owed.items():
        if kind not in present:
            missing = Broken(f"the archive has no {kind} document{why}", ending)
            yield (
                Unsure(f"no {kind} document was recognised", ending)
                if council.run.unread("document")
                else missing
            )
