"""The votes on one ballot at one moment: whose they are, what they say, and which of them stand."""

from functools import cached_property

from accord_archive.model.events import Event
from accord_archive.model.events.common import Message
from accord_archive.model.events.drafting import Objection
from accord_archive.model.events.voting import StatedCharter, Vote
from accord_archive.model.stances import Stance, is_abstention, is_no_answer, stance_of
from accord_archive.protocols.ballots.answers import has_failed
from accord_archive.protocols.ballots.papers import Paper, Papers, earlier_by_the_clock
from accord_archive.protocols.ballots.wording import Wording

FAULTS = {
    "eliminated": "a vote for an eliminated option",
    "invented": "a vote for an option that is not on the locked ballot",
    "brand": "a vote for the seat's own brand",
    "no-context": "a plea of insufficient context",
    "ranking": "a ranking that does not name each option once",
}


class Votes:
    def __init__(
        self, papers: Papers, paper: Paper, moment: Event | None = None, version: int | None = None
    ) -> None:
        """Counts the votes that were cast before `moment`, on `version` or else on the latest one then."""
        self.papers, self.paper, self.moment, self._version = papers, paper, moment, version
        self.question, self.item, self.opened = paper.question, paper.question.id, paper.opened
        self.charter, self._run = papers.charter, papers.run
        timed = [(vote, papers.precedes(vote, moment)) for vote in paper.cast]
        self.cast = [vote for vote, is_before in timed if is_before is not False]
        self._maybe_late = {vote.actor for vote, is_before in timed if is_before is None}
        self.valid: list[Vote] = []
        """Each member's standing vote, abstentions included."""
        self.invalid: list[tuple[Vote, str]] = []
        """Each invalid vote, with its key in `FAULTS`."""
        self.unreadable: list[Vote] = []
        self.no_answers: list[Vote] = []
        self.made_up: list[Vote] = []
        self.unsigned: list[Vote] = []
        """The votes dropped for lack of a good signature. A vote against is never dropped for that."""
        self.outsiders: list[Vote] = []
        self.overtaken: list[Vote] = []
        """The votes that a later vote by the same member replaced."""
        for vote in self._standing_votes():
            if fault := self._fault_of(vote):
                self.invalid.append((vote, fault))
            else:
                (self.valid if vote.choice or vote.abstains else self.unreadable).append(vote)
        if moment is None:
            paper.valid_at_the_end = self.valid

    def _standing_votes(self) -> list[Vote]:
        latest: dict[str, Vote] = {}
        members = set(self.members)
        for vote in self.cast:
            # Tools enter an abstention for a call that failed.
            if vote.made_up or (self.abstains(vote) and vote.id in self.paper.after_failure):
                self.made_up.append(vote)
            elif self.is_no_answer(vote):
                self.no_answers.append(vote)
            elif id(vote) in self.papers.unsigned and not self.is_against(vote):
                self.unsigned.append(vote)
            elif vote.actor not in members:
                self.outsiders.append(vote)
            elif (other := latest.get(vote.actor)) and earlier_by_the_clock(vote, other):
                self.overtaken.append(vote)
            else:
                self.overtaken += [latest.pop(vote.actor)] if other else []
                latest[vote.actor] = vote
        return [
            *(v for v in self._inherited_votes if v.actor in members and v.actor not in latest),
            *latest.values(),
        ]

    @cached_property
    def _inherited_votes(self) -> list[Vote]:
        """The valid votes that a rerun inherits. Each stands unless its member votes again."""
        earlier = self.paper.earlier
        if not (self.paper.ballot.kind == "rerun" and self.cast and earlier) or earlier.ballot.void:
            return []
        is_whole = all(self.papers.precedes(vote, self.moment) for vote in earlier.cast)
        known = earlier.valid_at_the_end if is_whole else None
        valid = Votes(self.papers, earlier, self.moment).valid if known is None else known
        return [vote for vote in valid if not self._fault_of(vote)]

    def _is_declared(self, word: str) -> bool:
        option = self.question.options.get(self.question.option_named(word))
        return bool(option and option.declared) or word.casefold() in self.charter.stances

    def is_no_answer(self, vote: Vote) -> bool:
        word = None if vote.abstains or vote.ranking else vote.option
        says_so = word is not None and is_no_answer(word) and not self._is_declared(word)
        return bool(says_so or has_failed(vote, self.charter))

    def _fault_of(self, vote: Vote) -> str | None:
        option, locked = self.choice_of(vote), self.paper.ballot.options
        if vote.fault or option is None:
            return vote.fault
        if vote.ranking is not None:
            ranked = [self.question.option_named(each) for each in vote.ranking]
            is_whole = sorted(ranked) == sorted(self.alternatives or set(ranked))
            return None if is_whole and ranked[0] == option else "ranking"
        if option in (locked or ()):
            return None
        return "eliminated" if option in self.paper.eliminated else None if locked is None else "invented"

    @cached_property
    def alternatives(self) -> list[str]:
        """The options that were declared for this ballot. It is empty if none were."""
        declared = (each.id for each in self.question.options.values() if each.declared)
        live = [option for option in declared if option not in self.paper.eliminated]
        return [each for each in self.paper.ballot.options or live if not is_abstention(each)]

    @cached_property
    def wording(self) -> Wording:
        return Wording(
            self.papers, self.paper, [*self._inherited_votes, *self.cast], self.moment, self._version
        )

    @property
    def are_members_named(self) -> bool:
        return bool(self.charter.members or self.paper.convening)

    @cached_property
    def members(self) -> list[str]:
        charter, convening = self.charter, self.paper.convening
        if charter.named_members or (convening and charter.members is None):
            members = charter.named_members or (convening.seats if convening else [])
        else:
            # Nothing names the members, so they are those who voted on this item, or whose call failed.
            is_open = charter.members == "any" or self._run.header.rules_unknown
            advisers = self._run.actors("adviser")
            earlier = () if is_open else self.question.papers
            heard = [vote.actor for each in earlier for vote in each.cast]
            heard += [
                v.actor
                for v in (*self._inherited_votes, *self.cast)
                if not (is_open and self.is_no_answer(v))
            ]
            called = [actor for actor in self.failed_calls if actor in self._run.actors("participant")]
            heard += [*charter.required, *charter.veto_holders] if is_open else called
            members = [actor for actor in heard if actor not in advisers]
        return [actor for actor in dict.fromkeys(members) if actor not in self.barred_authors]

    @cached_property
    def barred_authors(self) -> set[str]:
        """The authors of versions, if the charter gives authors no vote."""
        return set() if self.charter.author_votes else {each.actor for each in self.papers.versions.values()}

    @cached_property
    def possible_members(self) -> list[str]:
        """The actors with the role "participant" who never voted, if nothing names the members."""
        if self.are_members_named or self._run.header.reading:
            return []
        known = {*self.members, *self.barred_authors}
        return [a for a in self._run.actors("participant") if a not in known and a not in self.papers.voters]

    @property
    def earlier_papers(self) -> list[Paper]:
        return self.question.papers[: self.question.papers.index(self.paper)]

    @cached_property
    def failed_calls(self) -> dict[str, Message]:
        return {turn.actor: turn for turn in self.papers.failed_turns(self.paper, self.moment)}

    @cached_property
    def absent(self) -> dict[str, Message | Vote]:
        """The actors on record as giving no answer, each with the event that says so."""
        earlier = (each for each in self.earlier_papers if each.round == self.paper.round)
        last = {vote.actor: vote for each in earlier for vote in each.cast} if self.silent else {}
        unanswered = [*filter(self.is_no_answer, last.values()), *self.no_answers]
        said: dict[str, Message | Vote] = {**self.failed_calls, **{v.actor: v for v in unanswered}}
        return {actor: event for actor, event in said.items() if actor not in self.answered}

    @cached_property
    def answered(self) -> set[str]:
        return {vote.actor for vote in (*self.valid, *self.unreadable, *(each for each, _ in self.invalid))}

    @property
    def silent(self) -> list[str]:
        return [member for member in self.members if member not in self.answered]

    @property
    def ineligible(self) -> list[Vote]:
        """The votes that are not a member's own last answer."""
        return [*self.outsiders, *self.overtaken, *self.made_up, *self.unsigned]

    @property
    def uncountable(self) -> list[tuple[Vote, str]]:
        """Each vote that does not count, with a phrase that describes it in a message."""
        return [
            *((v, f"{v.actor}, who is {self._why_no_member(v.actor)}") for v in self.outsiders),
            *((vote, f"{vote.actor} twice") for vote in self.overtaken),
            *((vote, f"{vote.actor}'s vote, which has no good signature") for vote in self.unsigned),
            *((vote, f"{vote.actor}'s vote, which is no answer") for vote in self.no_answers),
            *((vote, f"{FAULTS[fault]}, from {vote.actor}") for vote, fault in self.invalid),
        ]

    def _why_no_member(self, actor: str) -> str:
        return "the author" if actor in self.barred_authors else "no member"

    def abstains(self, vote: Vote) -> bool:
        return vote.abstains or bool(vote.option and is_abstention(vote.option))

    def choice_of(self, vote: Vote) -> str | None:
        """Returns the id of the chosen option, however the vote spells it, or None for an abstention."""
        word = vote.choice
        return None if word is None or self.abstains(vote) else self.question.option_named(word)

    def stance_of(self, word: str | None) -> Stance | None:
        """Returns the side that `word` takes, by the charter, its option or its plain meaning.

        Returns None if it has none, or if its option gives a plain word such as "block" the opposite side.
        """
        if word is None or word.casefold() in self.charter.stances:
            return self.charter.stances.get((word or "").casefold())
        option = self.question.options.get(self.question.option_named(word))
        given, plain = option.stance if option else None, stance_of(word)
        return None if given and plain and (given == "against") != (plain == "against") else given or plain

    def is_in_favour(self, vote: Vote) -> bool:
        return not vote.abstains and self.stance_of(vote.choice) in ("for", "reserved")

    def is_against(self, vote: Vote) -> bool:
        return not vote.abstains and self.stance_of(vote.choice) == "against"

    @cached_property
    def is_motion(self) -> bool:
        """True if the votes are for or against one thing, and False if they choose among several."""
        if not self.papers.has_motions or any(each.stance for each in self.question.options.values()):
            return self.papers.has_motions
        offered = set(map(self.stance_of, self.alternatives))
        stances = offered | {self.stance_of(self.choice_of(vote)) for vote in (*self.valid, *self.overtaken)}
        return bool(stances & {"for", "reserved"}) or ("against" in stances and None not in offered)

    @cached_property
    def unknown_words(self) -> list[Vote]:
        """The votes whose value has no side on a motion, or is not among a choice's declared alternatives."""
        chosen = [(vote, option) for vote in self.valid if (option := self.choice_of(vote))]
        if self.is_motion:
            return [vote for vote, option in chosen if not self.stance_of(option)]
        known = {*self.question.options, *self.alternatives}
        return [vote for vote, option in chosen if self.alternatives and option not in known]

    @cached_property
    def unclear(self) -> list[Vote]:
        """The standing votes that could be read in more than one way."""
        unknown = {vote.id for vote in self.unknown_words}
        hedged = (vote for vote in self.valid if vote.alternative and vote.id not in unknown)
        return [*self.unknown_words, *self.unreadable, *hedged]

    @property
    def stray_objections(self) -> list[Vote]:
        """The invalid votes that say "against", and may still be meant as objections."""
        return [vote for vote, _ in self.invalid if self.papers.has_motions and self.is_against(vote)]

    @cached_property
    def objections_after_approval(self) -> list[Objection]:
        """The objections that follow their own member's approval. One may be meant to take it back."""
        objections, precedes = self._run.of(Objection), self.papers.precedes
        approvals = {vote.actor: vote for vote in self.valid if objections and self.is_in_favour(vote)}
        return [
            each
            for each in objections
            if each.actor in approvals and precedes(each, self.moment) is not False
            if precedes(each, approvals[each.actor]) is not True
        ]

    @cached_property
    def in_doubt(self) -> set[str]:
        """The members who may have voted either way, as far as the log shows."""
        doubted = (*self.unknown_words, *self.unreadable, *self.stray_objections)
        # Such an abstention is no answer, but it may have been meant to take back an earlier vote.
        entered = (vote for vote in self.made_up if vote.actor in self.answered and not vote.made_up)
        doubted += tuple(vote for vote in (*self.valid, *entered) if vote.id in self.paper.after_failure)
        unrecorded = (
            self.paper.early_voters.intersection(self.silent) if self._run.records("ballots") else self.silent
        )
        actors = {*(vote.actor for vote in doubted), *unrecorded, *self._maybe_late, *self.paper.tampered}
        actors.update(each.actor for each in self.objections_after_approval)
        return actors.intersection(self.members).union(self.possible_members)

    @property
    def is_exact(self) -> bool:
        """True if every vote is there, and can be read in only one way."""
        return bool(self.cast) and not self.in_doubt and not self.unclear

    @cached_property
    def is_inferred(self) -> bool:
        """True if the count rests on an event that is only inferred from prose."""
        fallen = (self.paper.eliminated.get(self.choice_of(vote) or "") for vote, _ in self.invalid)
        rules = () if self._run.header.charter_from else self._run.of(StatedCharter)
        agenda = (*self.question.items, *rules, self.paper.convening) if self.papers.has_motions else ()
        return any(fact and fact.basis == "inferred" for fact in (self.opened, *self.cast, *fallen, *agenda))
