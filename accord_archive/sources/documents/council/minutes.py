"""All that a council's documents say, gathered by round and by item."""

import re
from collections.abc import Sequence

from accord_archive.model.events import Event
from accord_archive.model.events.common import DocumentKind, Unread
from accord_archive.sources.documents.council.agenda import Agenda
from accord_archive.sources.documents.council.counts import Lines, Stated, name_strange_votes, tallies_in
from accord_archive.sources.documents.council.dossiers import dossier_of, dossier_sections, listings_in
from accord_archive.sources.documents.council.outcomes import Outcomes
from accord_archive.sources.documents.council.places import Mention, placed
from accord_archive.sources.documents.council.polls import Poll, polls_in
from accord_archive.sources.documents.council.rounds import DebateRound, infer_absences, read_rounds
from accord_archive.sources.documents.council.seating import Seating, seating_from_tables, seating_of
from accord_archive.sources.documents.kinds import council_kind
from accord_archive.sources.documents.page import Page, natural_order

_ORDER: tuple[DocumentKind, ...] = ("overview", "other", "dossier", "ballot", "transcript", "resolutions")
_KINDS = ("vote", "rerun", "runoff")


class Minutes:
    def __init__(self, pages: Sequence[Page], seating: Seating | None = None) -> None:
        """`bench` is used if the pages name no seats."""
        self.kinds = {page: council_kind(page) if len(pages) > 1 else _lone_kind(page) for page in pages}
        self.pages = sorted(
            pages, key=lambda page: ((*_ORDER, self.kinds[page]).index(self.kinds[page]), natural_order(page))
        )
        self.seating = seating_of(
            [page for page in self.pages if self.kinds[page] in ("overview", "other", "transcript")]
        )
        if not self.seating.seats:
            self.seating = seating or seating_from_tables(self.pages)
        self.placed: list[tuple[Page, Lines]] = [
            (page, list(placed(page, self.kinds[page], self.seating))) for page in self.pages
        ]
        self.agenda = Agenda([listing for _, lines in self.placed for listing in listings_in(lines)])
        self.debate_rounds: dict[int, DebateRound] = {}
        self.remarks: list[Event] = []
        self.polls: list[Poll] = []
        for page, lines in self.placed:
            read_rounds(page, lines, self.seating, self.debate_rounds)
        for page, lines in self.placed:
            self._read_dossiers(page, lines)
        found = [
            poll for page, lines in self.placed for poll in polls_in(page, lines, self.seating, self.agenda)
        ]
        for poll in sorted(found, key=lambda poll: poll.kind != "vote"):
            self.add(poll)
        infer_absences(self.debate_rounds, self.seating, [poll.round for poll in self.polls])

    def _read_dossiers(self, page: Page, lines: Lines) -> None:
        sections = list(dossier_sections(lines))
        numbered = [(number, section) for number, section in sections if number is not None]
        if sections and not numbered and self.kinds[page] == "dossier":
            self.remarks.append(
                page.unread(
                    "dossier", "a dossier names no round; a title such as Round 2 dossier would settle it"
                )
            )
        for number, section in numbered:
            whole = len(numbered) == 1 and self.kinds[page] == "dossier"
            text, seat = page.text if whole else page.markdown.source(section), lines[0][1].seat
            dossier, purpose = dossier_of(
                section,
                text,
                number,
                len(self.seating.seats),
                to=[seat] if seat else None,
                **page.stamp(section[0]),
            )
            debate_round = self.debate_rounds.setdefault(number, DebateRound(page.stamp(section[0])))
            debate_round.words += f" {purpose}"
            debate_round.dossiers.append(dossier)

    def add(self, poll: Poll) -> None:
        """Put a poll with its item, unless it is a copy of one that another page has."""
        chosen = {cast.choice.option for cast in poll.casts if cast.choice.option}
        topic = self.agenda.find(poll.mention) if poll.mention else None
        rivals = {
            other.topic
            for other in self.polls
            if other.page is poll.page
            and other.kind == poll.kind
            and other.round == poll.round
            and other.mention != poll.mention
        }
        if topic is None and (topic := self.agenda.find(poll.mention, chosen)) in rivals:
            topic = None
        if topic is None and len(self.agenda.topics) == 1 and not poll.mention:
            topic = self.agenda.topics[0]
        poll.topic = topic = topic or self.agenda.add(poll.mention)
        topic.voted_for |= chosen
        topic.title = topic.title or poll.mention.title
        same = [other for other in self.polls if other.topic is topic and other.page is not poll.page]
        votes = {cast.seat: cast.choice for cast in poll.casts}
        for other in same:
            theirs = {cast.seat: cast.choice for cast in other.casts}
            comparable = other.kind == poll.kind or (
                poll.place is not None and poll.place.kind == "resolutions"
            )
            if (
                comparable
                and all(theirs.get(seat, choice) == choice for seat, choice in votes.items())
                and None in (poll.round, other.round, None if poll.round == other.round else 0)
            ):
                other.casts += [cast for cast in poll.casts if cast.seat not in theirs]
                other.round, other.locked = other.round or poll.round, other.locked or poll.locked
                return
            if other.kind == poll.kind and other.round == poll.round and poll.page:
                self.remarks.append(
                    poll.page.unread(
                        "vote",
                        "two documents give different votes for one ballot; the host's own log would "
                        "settle it",
                        poll.casts[0].line,
                    )
                )
                return
        self.polls.append(poll)

    def conclude(self) -> tuple[list[Stated], Outcomes]:
        """Once the polls are final: the tallies and the resolutions."""
        last = max(
            (
                number
                for number, debate_round in self.debate_rounds.items()
                if debate_round.turns or debate_round.text
            ),
            default=None,
        )
        for poll in self.polls:
            earlier = [other.round for other in self.polls if other.topic is poll.topic and other.round]
            poll.round = poll.round or (max(earlier) if earlier else last)
        self.polls.sort(
            key=lambda poll: (
                poll.round or 0,
                _KINDS.index(poll.kind)
                if poll.kind == "vote"
                or len({p.page for p in self.polls if p.topic is poll.topic and p.kind != "vote"}) > 1
                else 1,
            )
        )
        outcomes = Outcomes(self.seating, self.agenda, self.polls)
        outcomes.read(self.placed)
        counts = [
            each
            for page, lines in self.placed
            for each in tallies_in(page, lines, self.seating, self.agenda, self.polls)
        ]
        stated = [each for each in counts if isinstance(each, Stated)]
        counted = {
            each.topic
            for each in stated
            if each.poll is None or each.poll is [p for p in self.polls if p.topic is each.topic][-1]
        }
        if any(topic not in counted for topic in self.agenda.topics):
            self.remarks += [each for each in counts if isinstance(each, Unread)]
            self.remarks += [
                each.page.unread(
                    "tally",
                    "it is unclear which item a count is for; naming the item would settle it",
                    each.line,
                )
                for each in stated
                if each.topic is None
            ]
        for poll in self.polls:
            name_strange_votes(poll, stated)
        return [each for each in stated if each.topic], outcomes

    def first(self, *kinds: DocumentKind) -> Page | None:
        return next((page for page in self.pages if self.kinds[page] in kinds), None)

    def mention_of(self, poll: Poll) -> Mention:
        return Mention(poll.topic.number, poll.topic.title) if poll.topic else poll.mention


def _lone_kind(page: Page) -> DocumentKind:
    kind = council_kind(page)
    return (
        kind
        if kind in ("dossier", "ballot") and not re.search(r"\bcouncil\b", page.markdown.title, re.I)
        else "other"
    )
