"""Each vote in a reading is the one that its document gives."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from accord_archive.model.events.voting import Vote
from accord_archive.readings.blocks import Span
from accord_archive.readings.examination import Examination
from accord_archive.readings.names import Mention, spelling
from accord_archive.readings.vocabulary import (
    ABSTAINS,
    EVERYONE,
    EXCEPT,
    INVALID,
    NEGATED,
    NO_CONTEXT,
    THE_REST,
)
from accord_archive.readings.voting.agenda import Agenda, Poll
from accord_archive.readings.voting.casts import Cast, Casts

_ARROW = re.compile(r" *(?:→|[-=]+>) *")


def agrees(cast: Cast, vote: Vote, item: str) -> bool:
    if vote.option:
        return cast.option(item) == vote.option
    return cast.choice == ("abstains" if vote.abstains else "other")


def _is_turned_down(option: Span) -> bool:
    before = re.split(r"[,;:|]", option.sentence.before(option).text)[-1].split()[-1:]
    return any(words.fullmatch(word) for word in before for words in (NEGATED, EXCEPT))


class _Check:
    def __init__(self, examination: Examination, agenda: Agenda, casts: Casts) -> None:
        self.examination, self.agenda, self.casts = examination, agenda, casts
        self.taken: dict[Cast, Poll] = {}
        self._by_value, self._by_name, self._by_lane = (
            defaultdict[object, list[Cast]](list) for _ in range(3)
        )
        for cast in casts.all:
            seat, named_on = cast.seat.id, cast.seat.span.line
            self._by_value[seat, cast.value.line].append(cast)
            self._by_lane[seat, cast.lane].append(cast)
            # A name over a column stands for a vote in each row, so it picks out none of them.
            if cast.lane is not cast.value.line or named_on is cast.value.line:
                self._by_name[seat, named_on].append(cast)

    def _near(self, vote: Vote, poll: Poll) -> list[Cast]:
        """What the document plainly gives for this seat, on the lines that the vote cites."""
        lines = dict.fromkeys(span.line for span in self.examination.spans(vote))
        for index in (self._by_value, self._by_name):
            found = (cast for line in lines for cast in index[vote.actor, line])
            if own := [c for c in found if c.option(poll.item) or not isinstance(c.choice, Mention)]:
                return own
        return []

    def _lane(self, poll: Poll) -> object:
        """The column or row that most of a ballot's votes agree with, if they are in a table."""
        agreeing = (c for vote in poll.votes for c in self._near(vote, poll) if agrees(c, vote, poll.item))
        scores = Counter(cast.lane for cast in agreeing if cast.lane and cast not in self.taken)
        return next((lane for lane, n in scores.most_common(1) if 2 * n >= len(poll.votes)), None)

    def check(self, poll: Poll) -> None:
        lane = self._lane(poll)
        for vote in poll.votes:
            cited = self.examination.spans(vote)
            in_lane = self._by_lane[vote.actor, lane] if lane else []
            same_table = len(in_lane) == 1 and any(s.line.group is in_lane[0].value.line.group for s in cited)
            near = in_lane if same_table else self._near(vote, poll)
            if not self._is_a_change(vote, poll, near):
                self._check_choice(vote, poll, cited, near)
            self._check_validity(vote, poll, cited)

    def _is_a_change(self, vote: Vote, poll: Poll, near: list[Cast]) -> bool:
        """In "A → B", the first can be the seat's vote only on an earlier ballot."""
        for cast in near:
            rest = cast.value.between(cast.value.start, cast.value.line.span.end)
            for first, second in pairwise(self.examination.options.find(rest)[:2]):
                if first is cast.choice and _ARROW.fullmatch(first.span.gap_to(second.span)):
                    earlier = first.within(poll.item) if poll is not self.agenda.last_poll(poll.item) else ""
                    if vote.option not in (earlier, last := second.within(poll.item)):
                        what = f"{vote.actor}'s vote"
                        self.examination.refuse_differing(vote, what, vote.option, second.span, last)
                    self.taken.setdefault(cast, poll)
                    self.examination.interpret(vote)
                    return True
        return False

    def _contradicts(self, cast: Cast, vote: Vote, poll: Poll) -> bool:
        if option := cast.option(poll.item):
            locked_out = vote.fault == "invented" and option not in (poll.ballot.options or [option])
            return bool(
                vote.option or vote.abstains or (vote.fault not in (None, "brand") and not locked_out)
            )
        if cast.choice == "abstains":
            return bool(vote.option)
        return vote.option in self.agenda.options[poll.item] and not self._naming(
            vote.option, poll, [cast.value]
        )

    def _check_choice(self, vote: Vote, poll: Poll, cited: list[Span], near: list[Cast]) -> None:
        examination = self.examination
        agreeing = sorted((c for c in near if agrees(c, vote, poll.item)), key=self.taken.__contains__)
        if not agreeing and (other := next((c for c in near if self._contradicts(c, vote, poll)), None)):
            given = vote.option or ("an abstention" if vote.abstains else vote.fault)
            written = other.option(poll.item) or (
                "an abstention" if other.choice == "abstains" else "another"
            )
            examination.refuse_differing(vote, f"{vote.actor}'s vote", given, other.value, written)
        elif vote.actor not in examination.seats.ids(cited) | examination.seats.in_path(cited[-1].document):
            if not self._is_collective(vote, poll, cited):
                examination.refuse_unnamed(vote, cited[0], vote.actor)
            examination.interpret(vote)
        elif agreeing:
            self._take(agreeing[0], vote, poll)
        else:
            self.taken = dict.fromkeys(near, poll) | self.taken if near else self.taken
            if vote.option:
                self._check_nearness(vote, poll, cited)

    def _is_collective(self, vote: Vote, poll: Poll, cited: list[Span]) -> bool:
        """As in "the other four voted for A", where the sentence does not single this seat out."""
        examination = self.examination
        of_many = any(words.search(span.text) for span in cited for words in (EVERYONE, THE_REST))
        singled_out = vote.actor in examination.seats.ids(span.sentence for span in cited)
        return of_many and not singled_out and examination.options.ids(cited, poll.item) == {vote.option}

    def _take(self, cast: Cast, vote: Vote, poll: Poll) -> None:
        earlier = self.taken.get(cast)
        if earlier and (earlier.item == poll.item or cast.lane):
            cause = f"{vote.actor}'s vote at {cast.value} is given for {earlier.ballot.id} already"
            self.examination.refuse(vote, cause)
        self.taken[cast] = poll
        if earlier or (isinstance(cast.choice, Mention) and cast.choice.names[poll.item].is_alias):
            self.examination.interpret(vote)

    def _naming(self, option: str | None, poll: Poll, spans: list[Span]) -> list[Span]:
        if option not in self.agenda.options[poll.item]:
            return [span for span in spans if option and spelling(option) in spelling(span.raw)]
        found = (each for span in spans for each in self.examination.options.find(span))
        return [each.span for each in found if each.within(poll.item) == option]

    def _check_nearness(self, vote: Vote, poll: Poll, cited: list[Span]) -> None:
        """Nothing is plain here, so the seat and the option must at least stand together."""
        examination, options = self.examination, self._naming(vote.option, poll, cited)
        names = [
            each.span for span in cited for each in examination.seats.find(span) if each.id == vote.actor
        ]
        pairs = [(name, option) for option in options for name in names or [option]]
        if not options:
            examination.refuse_unnamed(vote, cited[-1], str(vote.option))
        elif pair := next((each for each in pairs if self._together(*each, vote.actor)), None):
            examination.interpret(vote, unless=self._is_only_choice(*pair, vote, poll))
            if all(map(_is_turned_down, options)):
                hint = f"{vote.actor} seems to speak against {vote.option} here, and not to vote for it"
                examination.doubt("vote", options[0], hint, poll.item)
        else:
            cause = f"{vote.option} at {pairs[0][1]} does not stand with {vote.actor}'s name at {pairs[0][0]}"
            examination.refuse(vote, cause)

    def _together(self, name: Span, option: Span, actor: str) -> bool:
        """In one block, under one heading, or in the cell where the two meet; and in nobody else's words."""
        named_on, line = name.line, option.line
        if named_on is line.header and named_on is not line:
            cells = zip(named_on.cells, line.cells, strict=False)
            return any(title.holds(name) and cell.text.strip() for title, cell in cells)
        owner = self.casts.layout.label(line) or self.casts.speakers.get(line)
        if named_on is not line and owner and owner.id != actor:
            return False
        if named_on.block is line.block and line.kind == "text":
            others = self.examination.seats.ids([option.sentence])
            return not others or actor in others or (owner is not None and owner.id == actor)
        return named_on.section.holds(option) or line.section.holds(name)

    def _is_only_choice(self, name: Span, option: Span, vote: Vote, poll: Poll) -> bool:
        """Whether the seat's own block names the option by its id or label, and names no rival."""
        line = option.line
        found = self.examination.options.find(option.sentence if line.cells else line.whole_block)
        names = [each.names[poll.item] for each in found if poll.item in each.names and not each.bare_number]
        is_own = name.line.block is line.block or name.line in line.headings
        by_alias = bool(names) and all(each.is_alias for each in names)
        return is_own and not by_alias and all(each.id == vote.option for each in names)

    def _check_validity(self, vote: Vote, poll: Poll, cited: list[Span]) -> None:
        examination, sentences = self.examination, [span.sentence for span in cited]
        words = " ".join(sentence.text for sentence in sentences)
        if vote.abstains and not ABSTAINS.search(words):
            if not any(agrees(cast, vote, poll.item) for cast in self._near(vote, poll)):
                examination.interpret(vote)
            if chosen := examination.options.ids(cited, poll.item):
                examination.refuse_differing(
                    vote, f"{vote.actor}'s vote", "an abstention", cited[-1], min(chosen)
                )
        locked = poll.ballot.options is not None
        if vote.fault:
            shown = (
                locked
                if vote.fault == "invented"
                else vote.fault == "no-context" and NO_CONTEXT.search(words)
            )
            examination.interpret(vote, unless=shown)
        elif vote.option and vote.option not in self.agenda.options[poll.item] and not locked:
            examination.could_be(
                "vote", cited[-1], f"word on whether {vote.actor}'s choice was allowed", poll.item
            )
        if vote.alternative and not self._naming(vote.alternative, poll, sentences):
            examination.refuse_unnamed(vote, cited[-1], vote.alternative)


def _check_ballot(examination: Examination, agenda: Agenda, poll: Poll) -> None:
    ballot, cited = poll.ballot, [span.sentence for span in examination.spans(poll.ballot)]
    if ballot.options is not None:
        chosen = {vote.option for vote in poll.votes if vote.option}
        shut_out = chosen - set(ballot.options) - agenda.fallen_before(poll)
        if shut_out or any(vote.fault == "invented" for vote in poll.votes):
            named = examination.options.ids(cited, poll.item)
            examination.interpret(ballot, unless=named >= set(ballot.options) and not named & shut_out)
    if ballot.void:
        examination.interpret(ballot, unless=any(INVALID.search(span.text) for span in cited))
    polls = agenda.by_item[poll.item]
    for later in polls[polls.index(poll) + 1 :]:
        if poll.cited and later.cited and all(agenda.is_before(span, poll) for span in later.cited):
            hint = f"ballot {later.ballot.id} stands above {ballot.id}, so their order is unclear"
            examination.doubt("vote", later.cited[0], hint, poll.item)


def examine(examination: Examination, agenda: Agenda, casts: Casts) -> set[Cast]:
    """Returns the plain votes that the reading accounts for."""
    check = _Check(examination, agenda, casts)
    for poll in agenda.polls.values():
        check.check(poll)
        _check_ballot(examination, agenda, poll)
    return set(check.taken)
