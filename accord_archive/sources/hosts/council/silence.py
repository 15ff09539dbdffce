"""Leaves a rule unproven when the evidence that it needs may be in prose that the grammar did not read.

A logged council's documents are not declared to follow the grammar, so a missing label is not a breach.
"""

import re
from collections.abc import Iterator, Sequence

from accord_archive.model.events.common import Dissent, Message, Unread
from accord_archive.model.events.voting import (
    Ballot,
    Convening,
    Elimination,
    Exclusion,
    Resolution,
    Round,
    Tally,
    Vote,
)
from accord_archive.protocols.council.events import Dossier
from accord_archive.readings.blocks import Span
from accord_archive.readings.kinds import kind_of
from accord_archive.readings.names import mentions
from accord_archive.sources.hosts.council.answers import OPTION_ID
from accord_archive.sources.hosts.council.papers import CouncilFiles, WrittenEntry, events_in
from accord_archive.sources.hosts.council.prose import IN_PROSE, Prose

_NO_DOCUMENTS = "the log does not show the council's documents being written; give its folder too"
_TWO_FIGURES = re.compile(r"(?<![\w.-])\d\d?\b(?!\.\d)\D{1,20}?(?<![\w.])\d\d?\b(?![.-]\d)")
_CLAIMS_UNITY = re.compile(r"\b(?:unanim|consensus)", re.I)
_HIGH_STAKES = re.compile(r"(?<!not )(?<!not a )\bhigh.stakes", re.I)


class _Silence:
    def __init__(self, entries: Sequence[WrittenEntry], papers: CouncilFiles) -> None:
        self._entries, self._papers, self._prose = entries, papers, Prose(papers)
        self._ballots, votes = events_in(entries, Ballot), events_in(entries, Vote)
        self._votes = {each.id: [vote for vote in votes if vote.ballot == each.id] for each in self._ballots}
        self._last = {ballot.item: ballot for ballot in self._ballots}

    def _about_a_resolution(self, resolution: Resolution, line: Span) -> Iterator[Unread]:
        prose, item, rounds = self._prose, resolution.item, events_in(self._entries, Round)
        if (ballot := self._last.get(item)) is None:
            if self._ballots or not rounds or max(rounds, key=lambda each: each.round).stage is None:
                yield from prose.doubt("vote", line, item)
            return
        if all(tally.ballot != ballot.id for tally in events_in(self._entries, Tally)):
            yield from prose.doubt("tally", line, item)
        objectors = {each.actor for each in events_in(self._entries, Dissent) if each.item in (item, None)}
        for vote in self._votes[ballot.id]:
            if vote.option not in (None, resolution.option) and vote.actor not in objectors:
                yield from prose.doubt("dissent", prose.about(vote.actor, "dissent"), item)
        if len({vote.option for vote in self._votes[ballot.id]}) > 1:
            claim = prose.matching(_CLAIMS_UNITY, prose.lines, "consensus")
            yield from prose.doubt("consensus", claim or prose.closing, item)

    def about_the_outcome(self) -> Iterator[Unread]:
        prose = self._prose
        for entry in self._entries:
            if isinstance(entry.event, Resolution):
                yield from self._about_a_resolution(entry.event, entry.cited[0])
        final = [each for each in prose.lines if each.document in prose.deciding and each.line.kind == "text"]
        yield from prose.doubt("tally", prose.matching(_TWO_FIGURES, final, "tally", "message", "dissent"))

    def about_exclusions(self) -> Iterator[Unread]:
        eliminated = {each.option for each in events_in(self._entries, Elimination)}
        noted = {(each.ballot, each.actor) for each in events_in(self._entries, Exclusion)}
        for number, ballot in enumerate(self._ballots):
            votes = self._votes[ballot.id]
            allowed = {None, *(ballot.options or {vote.option for vote in votes} - eliminated)}
            suspects = [vote for vote in votes if vote.fault or vote.option not in allowed]
            following = next((each for each in self._ballots[number + 1 :] if each.item == ballot.item), None)
            if following and following.kind == "rerun" and all(own != ballot.id for own, _ in noted):
                suspects = suspects or votes  # prose may give a fault that the answers do not show
            for vote in (each for each in suspects if (ballot.id, each.actor) not in noted):
                yield from self._prose.doubt("exclusion", self._prose.about(vote.actor), ballot.item)

    def about_eliminations(self) -> Iterator[Unread]:
        dossiers = events_in(self._entries, Dossier)
        if events_in(self._entries, Elimination) or any("eliminated" in (e.parts or ()) for e in dossiers):
            return
        for ballot in (each for each in self._last.values() if each.options is None):
            options = {vote.option for vote in self._votes[ballot.id]}
            named = (each for each in self._prose.sentences if not options.isdisjoint(each.words))
            yield from self._prose.doubt("elimination", next(named, None), ballot.item)

    def about_untold_votes(self) -> Iterator[Unread]:
        """Yields a doubt for each logged ballot that the documents may describe only in prose."""
        told = {each.id for each in events_in(self._papers.entries, Ballot)}
        turns = [each for each in self._papers.entries if isinstance(each.event, Message)]
        for ballot in (each for each in self._ballots if each.id not in told):
            own = (each.cited[0] for each in turns if each.round == ballot.round)
            yield from self._prose.doubt("record", next(own, self._prose.closing))

    def _short_rounds(self) -> list[int]:
        """Returns the rounds that a member missed. Only in those does a quorum matter."""
        members = [member for each in events_in(self._entries, Convening) for member in each.seats]
        spoke = {(each.round, each.actor) for each in events_in(self._entries, Message) if not each.failed}
        numbers = (each.round for each in events_in(self._entries, Round))
        return [number for number in numbers if any((number, member) not in spoke for member in members)]

    def about_attendance(self) -> Iterator[Unread]:
        is_stated = any(each.quorum for each in events_in(self._entries, Convening))
        for number in self._short_rounds():
            dossiers = [each for each in events_in(self._entries, Dossier) if each.round == number]
            for each in dossiers:
                if not each.quorum and (each.parts is None or "quorum" in each.parts):
                    yield Unread(about="quorum", hint=IN_PROSE, source=each.source)
            if not is_stated and not any(each.quorum for each in dossiers):
                yield from self._prose.doubt("quorum", next(iter(self._prose.sentences), None))
        voters = {vote.actor for votes in self._votes.values() for vote in votes}
        for entry in self._entries if voters else ():
            members = entry.event.seats if isinstance(entry.event, Convening) else ()
            for member, name in zip(members, entry.cited, strict=False):
                if member not in voters and not mentions(name.line.span, "voting"):
                    yield from self._prose.doubt("seats", name)  # a role such as "observer" is prose

    def about_the_stakes(self) -> Iterator[Unread]:
        yield from self._prose.doubt("limits", self._prose.matching(_HIGH_STAKES, self._prose.lines))

    def about_the_archive(self) -> Iterator[Unread]:
        """Yields a doubt if a file's kind is unknown, or the overview may promise further documents."""
        documents = self._papers.documents
        owed_anyway = {None, "dissent", "dossier", "ballot", *(kind_of(each.name) for each in documents)}
        unknown = (each.whole for each in documents if kind_of(each.name) is None)
        promises = (
            sentence
            for sentence in self._prose.sentences
            if kind_of(sentence.document.name) == "overview"
            and any(kind_of(output) not in owed_anyway for output in sentence.plain.split(","))
        )
        yield from self._prose.doubt("document", next(unknown, None) or next(promises, None))

    def _could_void_a_vote(self, line: Span) -> bool:
        """True unless a line of eliminations names only ids that no valid vote is for."""
        ids = set(filter(OPTION_ID.fullmatch, line.words))
        counted = (v for b in self._ballots for v in self._votes[b.id] if v.option in (b.options or ids))
        return not ids or any(vote.option in ids for vote in counted)

    def unsettled(self, doubt: Unread, place: Span, *, is_under_way: bool) -> Unread | None:
        """Returns the grammar's doubt about a line, narrowed by the log, or None if the log settles it."""
        logged = {e.event.id for e in self._entries if isinstance(e.event, Ballot) and not e.cited}
        ballots = (e for e in self._papers.entries if e.event.id in logged)
        if doubt.about == "vote" and any(e.cited[0].line.group is place.line.group for e in ballots):
            return doubt.model_copy(update={"about": "record"})  # only the comparison of the two is in doubt
        is_settled = (
            (doubt.about == "quorum" and not self._short_rounds())
            or (doubt.about == "resolution" and is_under_way)
            or (doubt.about == "elimination" and not self._could_void_a_vote(place.line.span))
        )
        return None if is_settled else doubt


def with_doubts(
    entries: Sequence[WrittenEntry], papers: CouncilFiles, *, has_folder: bool, is_under_way: bool
) -> list[WrittenEntry]:
    """Returns the entries, plus the doubts that prose raises, less those that the log settles."""
    silence = _Silence(entries, papers)
    told = {entry: entry.event for entry in entries if isinstance(entry.event, Unread) and entry.cited}
    doubts = [
        *(silence.unsettled(doubt, e.cited[0], is_under_way=is_under_way) for e, doubt in told.items()),
        *silence.about_the_outcome(),
        *silence.about_exclusions(),
        *silence.about_eliminations(),
        *silence.about_untold_votes(),
        *silence.about_attendance(),
        *silence.about_the_stakes(),
        *(silence.about_the_archive() if has_folder else ()),
    ]
    if is_under_way and events_in(entries, Ballot):
        doubts.append(Unread(about="resolution", hint=_NO_DOCUMENTS))
    first_of_each: dict[tuple[str, str | None], Unread] = {}
    for doubt in filter(None, doubts):
        first_of_each.setdefault((doubt.about, doubt.only_item), doubt)
    return [*(entry for entry in entries if entry not in told), *map(WrittenEntry, first_of_each.values())]
