"""Builds a board's run from the values that a mapping finds.

Whatever the log leaves open becomes an `Unread` event, which turns a breach that rests on it into a doubt.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from accord_archive.model.events import Event
from accord_archive.model.events.common import Claim, Item, Option, Topic, Unread
from accord_archive.model.events.voting import Ballot, Convening, Resolution, Vote
from accord_archive.model.header import FORMAT, Actor, Header, Role
from accord_archive.model.run import DAWN, Run, stable_id
from accord_archive.model.stances import is_abstention, is_no_answer, stance_of
from accord_archive.sources.mapped.lookup import LocatedValue, Lookup
from accord_archive.sources.names import actor_named, spelling_of

# Ids are public for good, so only a value that looks like a name is its own id. Any other becomes a text.
_RUN_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,79}")
_OPTION_NAME = re.compile(r"[^\W_]{1,16}(?:[ _.-][^\W_]{1,16}){0,2}")
_NUMBER = re.compile(r"[0-9]{1,6}")
_COMMIT = re.compile(r"[0-9a-f]{7,64}")
_TRUTH_VALUES = {"true": "yes", "false": "no"}
_NO_FAILURE = ("", "false", "no", "0", "none", "null")


def _may_be_the_same(one: str, other: str) -> bool:
    """True for two wordings such as "18" and "$18.00", of which one has all the words of the other."""
    first, second = (set(re.findall(r"\w+", each.replace(",", ""))) for each in (one, other))
    return first <= second or second <= first


class MappedBoard:
    def __init__(self, lookup: Lookup, identity: Sequence[str], rows: Sequence[LocatedValue]) -> None:
        self._lookup, self._mapping, self._identity, self._rows = lookup, lookup.mapping, identity, rows
        self._source = lookup.source(rows[0])
        self._sides = {spelling_of(word): side for word, side in self._mapping.words.items()}
        self._actors: dict[str, Actor] = {}
        self._options: dict[str, Option] = {}
        self._doubts: dict[Topic, str] = {}
        self._rounds: dict[int, list[Vote]] = {}
        self._rows_of_round: dict[int, list[LocatedValue]] = {}
        self._versions: list[tuple[Vote, str]] = []

    def _doubt(self, topic: Topic, hint: str) -> None:
        self._doubts.setdefault(topic, hint)

    def _actor(self, name: str, role: Role = "participant") -> str:
        actor = actor_named(name, role)
        return self._actors.setdefault(actor.id, actor).id

    def _option(self, written: str) -> Option:
        side = self._sides.get(spelling_of(written))
        written = written if side else _TRUTH_VALUES.get(written.lower(), written)
        if (spelling := spelling_of(written)) not in self._options:
            is_a_name = _OPTION_NAME.fullmatch(written) or (stance_of(written) and len(written) < 40)
            self._options[spelling] = Option(
                id=written if is_a_name else f"#{len(self._options) + 1}",
                label=None if is_a_name else written,
                stance=side,
                declared=False,
            )
        return self._options[spelling]

    def _places_of_votes(self, row: LocatedValue) -> list[LocatedValue]:
        lookup = self._lookup
        found = lookup.get("votes", row) if self._mapping.votes else [row.value]
        if isinstance(found, dict):
            entries = enumerate(found.items(), 1)
            return [lookup.place(value, f"vote {n}", row, key.strip()) for n, (key, value) in entries]
        if not isinstance(found, list):
            self._doubt("vote", "the mapping finds no list of votes in this run")
            return []
        if found and not self._mapping.member:
            raise lookup.error("member", "is missing, and a list of votes needs it", row)
        if not found and not lookup.is_blank("votes", row):
            self._doubt("vote", "the mapping finds no vote in this run")
        if not self._mapping.votes:
            return [row]
        return [lookup.place(value, f"vote {n}", row) for n, value in enumerate(found, 1)]

    def _vote(self, member: str, place: LocatedValue) -> Vote:
        lookup = self._lookup
        value, failure = lookup.get("vote", place), lookup.get("failed", place)
        written = lookup.as_text("vote", value, place)
        if value is None and not lookup.is_blank("vote", place):
            option = None  # a null is no answer, but a missing key may hide any vote
        elif spelling_of(written) not in self._sides and (is_no_answer(written) or is_abstention(written)):
            option = written[:40]
        else:
            option = self._option(written).id
        return Vote(
            actor=self._actor(member),
            option=option,
            text="\n\n".join(filter(None, lookup.texts("reason", place))) or None,
            failed=bool(failure) and str(failure).strip().lower() not in _NO_FAILURE,
            at=lookup.time("time", [place]),
            source=lookup.source(place),
        )

    def _take_votes(self, row: LocatedValue) -> None:
        lookup = self._lookup
        for place in self._places_of_votes(row):
            member = lookup.text("member", place) if self._mapping.member else place.key
            number = lookup.text("round", place) if self._mapping.round else "1"
            if number and not _NUMBER.fullmatch(number):
                raise lookup.error("round", "gives no whole number", place)
            if number:
                self._rows_of_round.setdefault(int(number), []).append(row)
            if member and number:
                vote = self._vote(member, place)
                self._rounds.setdefault(int(number), []).append(vote)
                self._versions.append((vote, lookup.text("version", place)))
            # A row may hold only the outcome, and is then no vote.
            elif member or place is not row or lookup.text("vote", row) or not lookup.text("outcome", row):
                self._doubt("vote", "the mapping finds no member or no round for one of the votes")

    def _doubt_which_votes_stand(self, last: Sequence[Vote]) -> None:
        times = Counter((vote.actor, vote.at) for vote in last)
        cast = Counter(vote.actor for vote in last)
        if any(cast[vote.actor] > 1 and (vote.at is None or times[vote.actor, vote.at] > 1) for vote in last):
            advice = 'map "round" or "time", or a "member" that tells seats apart'
            self._doubt("vote", f"a member has several votes, and nothing says which stands; {advice}")
        if any(vote.actor not in cast for votes in self._rounds.values() for vote in votes):
            advice = 'if it still stands, map "time" in place of "round"'
            self._doubt("vote", f"a member voted only before the last round; {advice}")

    def _number_versions(self, rows: Sequence[LocatedValue]) -> int | None:
        """Sets each vote's version number, and returns the number of the adopted version."""
        adopted = self._lookup.distinct("adopted", rows)
        if len(adopted) != 1:
            if self._mapping.adopted:
                self._doubt("version", "the mapping does not find one adopted version in this run")
            return None

        def in_full(name: str) -> str:
            short, long = sorted((name, adopted[0]), key=len)
            return adopted[0] if _COMMIT.fullmatch(short) and long.startswith(short) else name

        names = dict.fromkeys([*(in_full(name) for _, name in self._versions if name), *adopted])
        are_numbers = all(map(_NUMBER.fullmatch, names))
        numbers = {name: int(name) if are_numbers else n for n, name in enumerate(names, 1)}
        for vote, name in self._versions:
            vote.version = numbers.get(in_full(name))
        if any(vote.option and not (name or vote.failed) for vote, name in self._versions):
            self._doubt("version", "the mapping finds no version for one of the votes")
        return numbers[adopted[0]]

    def _convening(self) -> Iterator[Convening]:
        voters = set(self._actors)
        named = (name for row in self._rows for name in self._lookup.texts("members", row) if name)
        if members := list(dict.fromkeys(map(self._actor, named))):
            if voters and voters.isdisjoint(members):
                self._doubt(
                    "seats", 'no voter is among the members; "member" and "members" must name them alike'
                )
            elif not self._mapping.complete:
                self._doubt("seats", self._doubts["vote"])
            yield Convening(seats=members, source=self._source)

    def _resolution(self, written: str, rows: Sequence[LocatedValue], last: Sequence[Vote]) -> Resolution:
        lookup, voted = self._lookup, dict(self._options)
        option = self._option(written)
        sides = {each.id: each.stance or stance_of(each.id) for each in self._options.values()}
        answers = [vote for vote in last if vote.option in sides and not vote.failed]
        standing = {vote.actor: vote.option for vote in sorted(answers, key=lambda vote: vote.at or DAWN)}
        tally = Counter(sides[each or ""] or each for each in standing.values())
        leaders = [each for each, count in tally.items() if count == max(tally.values())]
        tie_breakers = lookup.distinct("tie-breaker", rows)
        deciders = lookup.distinct("decided-by", rows) or (tie_breakers if len(leaders) > 1 else [])
        if not (any(sides.values()) or deciders) and leaders != [option.id]:
            if len(standing) < len(answers):
                self._doubt("options", 'some members voted again, perhaps in a runoff; map "round"')
            if option.id in leaders:
                self._doubt("options", 'the vote was a tie; say who breaks one under "tie-breaker"')
            rivals = (spelling for spelling, each in voted.items() if each is not option)
            if option.id not in tally or any(_may_be_the_same(each, spelling_of(written)) for each in rivals):
                advice = 'if they are for or against, give their sides under "words" in the mapping'
                self._doubt("options", f"the outcome and the votes may say the same in other words; {advice}")
        return Resolution(
            option=option.id,
            actor=self._actor(deciders[0], "facilitator") if deciders else None,
            # Without a text, whoever decided would be accused of having given no reason.
            text=written if deciders else None,
            version=self._number_versions(rows),
            at=lookup.time("decided-at", rows),
            source=lookup.source(rows[-1]),
        )

    def _has_a_blank_outcome(self) -> bool:
        """True if the run has a field for its outcome, and that field is empty."""
        lookup = self._lookup
        if not self._mapping.outcome or lookup.distinct("outcome", self._rows):
            return False
        return lookup.is_blank("outcome", self._rows[-1])

    def _ending(self, rows: Sequence[LocatedValue], last: Sequence[Vote]) -> Iterator[Event]:
        """Yields the outcome. `rows` and `last` are the last round's, as earlier ones may have their own."""
        said = self._lookup.distinct("outcome", rows)
        if len(set(map(spelling_of, said))) > 1:
            self._doubt("claim", "the rows of this run give different outcomes")
        elif not said and not self._has_a_blank_outcome():
            self._doubt("claim", 'the mapping finds no "outcome" for the last votes of this run')
        elif said and spelling_of(said[0]) == "unresolved":
            yield Claim(outcome="unresolved", source=self._source)
        elif said and spelling_of(said[0]) != "pending":
            yield self._resolution(said[0], rows, last)
        elif not self._mapping.complete:
            self._doubt("claim", self._doubts["vote"])

    def run(self) -> Run:
        lookup, mapping, source = self._lookup, self._mapping, self._source
        if not mapping.complete:
            advice = f"if it has them all, set complete = true under [mappings.{lookup.name}]"
            self._doubt("vote", f"the log may lack votes; {advice}")
        if not mapping.reason:
            self._doubt("dissent", 'the mapping has no "reason", so the reasons for votes were not read')
        for row in self._rows:
            self._take_votes(row)
        final = max(self._rows_of_round, default=0)
        last = self._rounds.get(final, [])
        self._doubt_which_votes_stand(last)
        events: list[Event] = [*self._convening()]
        ending = list(
            self._ending(
                self._rows_of_round[final] if mapping.round and final in self._rows_of_round else self._rows,
                last,
            )
        )
        events.append(Item(options=list(self._options.values()), source=source))
        for number, votes in sorted(self._rounds.items()):
            events += [Ballot(round=number if mapping.round else None, source=votes[0].source), *votes]
        events += ending
        events += (Unread(about=topic, hint=hint, source=source) for topic, hint in self._doubts.items())
        own = "-".join(self._identity)
        header = Header(
            format=FORMAT,
            id=f"{lookup.name}-{own}"
            if _RUN_NAME.fullmatch(own)
            else stable_id(lookup.name, *self._identity),
            protocol="board",
            title=next(iter(lookup.distinct("title", self._rows)), ", ".join(self._identity)),
            actors=list(self._actors.values()),
            records=["order", "ballots"] if mapping.complete else ["order"],
            date=lookup.time("date", self._rows),
            rules_unknown=mapping.rules_unknown,
        )
        return Run(header, events, lookup.file.name)
