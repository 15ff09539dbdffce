"""One ballot's tally, quorum and outcome at one moment. The package's docstring lists the invariants."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal

from accord_archive.model.charter import PassRule
from accord_archive.model.events import Event
from accord_archive.model.events.common import Message, Unread
from accord_archive.model.events.voting import Vote
from accord_archive.model.stances import is_stance_word
from accord_archive.protocols.ballots.answers import has_failed
from accord_archive.protocols.ballots.standing import CUSTOMS, STRICTEST_AND_LAXEST, Support
from accord_archive.protocols.ballots.votes import Votes
from accord_archive.rules.results import ItemOutcome
from accord_archive.text.display import names

Result = Literal["approved", "rejected", "resolved", "unresolved", "unknown"]


def _leaders(tally: Counter[str]) -> list[str]:
    most = max(tally.values(), default=0)
    return [option for option, votes in tally.items() if votes == most]


class Count(Votes):
    def at(self, moment: Event | None, version: int | None = None) -> "Count":
        """Returns the same ballot as it stood at another moment."""
        if (key := (id(moment), version)) not in self._at_other_moments:
            self._at_other_moments[key] = Count(self.papers, self.paper, moment, version)
        return self._at_other_moments[key]

    @cached_property
    def _at_other_moments(self) -> dict[tuple[int, int | None], "Count"]:
        return {}

    @cached_property
    def tally(self) -> Counter[str]:
        return Counter(option for vote in self.valid if (option := self.choice_of(vote)))

    @cached_property
    def leaders(self) -> list[str]:
        return _leaders(self.tally)

    @property
    def winner(self) -> str | None:
        return self.leaders[0] if len(self.leaders) == 1 else None

    @cached_property
    def without_stale(self) -> list[Vote]:
        """The valid votes, less the approvals of another wording."""
        return [vote for vote in self.valid if self.is_against(vote) or not self.wording.is_stale(vote)]

    def as_reported(self, *, is_all_read: bool) -> ItemOutcome:
        """Returns the tally of `without_stale`, with a winner only if no doubt could change it."""
        tally = Counter(filter(None, map(self.choice_of, self.without_stale)))
        leaders = _leaders(tally)
        is_sure = is_all_read and len(leaders) == 1 and (self.is_motion or self.is_decisive)
        return ItemOutcome(self.item, leaders[0] if is_sure else None, dict(tally))

    @cached_property
    def depends_on_method(self) -> bool:
        """True if rankings give another winner by first choices than by mean position, or a tie by either."""
        positions = Counter[str]()
        for ranking in (vote.ranking for vote in self.valid if vote.ranking):
            positions.update({self.question.option_named(each): n for n, each in enumerate(ranking)})
        best = [option for option, total in positions.items() if total == min(positions.values())]
        return bool(positions) and set(best) != set(self.leaders)

    @property
    def is_decisive(self) -> bool:
        """True if the leaders are the same however the unclear votes are read."""
        is_unknown = any(self.choice_of(vote) in self.leaders for vote in self.unknown_words)
        return not (self.depends_on_method or is_unknown) and (self.is_exact or self.leads_by_more_than(0))

    def leads_by_more_than(self, margin: int) -> bool:
        standing = self.standing(self.winner) if self.winner else None
        return standing is not None and standing.in_favour > standing.most_against + margin

    @property
    def is_split(self) -> bool | None:
        """True if members took different sides or chose different options, and None if that is unclear."""
        sure = [
            v for v in self.valid if self.choice_of(v) and not v.alternative and v.actor not in self.in_doubt
        ]
        sides = set(map(self.is_against if self.is_motion else self.choice_of, sure))
        if len(sides) != 1:
            return len(sides) > 1 or None
        is_doubted = self.rival_approvals or (self.invalid and self.papers.has_motions and not self.is_motion)
        return False if self.is_exact and not is_doubted else None

    @property
    def rival_approvals(self) -> Counter[str]:
        """The tally of the options in favour, if there are several that may mean different things."""
        own = (each for each in self.tally if self.stance_of(each) == "for" and not is_stance_word(each))
        counts = Counter(
            {each: self.tally[each] for each in own if each.casefold() not in self.charter.stances}
        )
        return counts if len(counts) > 1 else Counter()

    @cached_property
    def quorum(self) -> int | None:
        """The number of answers that the ballot needs, if anything states one."""
        if self.papers.quorum_rule:
            return self.papers.quorum_rule(self.paper.round, self.members if self.are_members_named else [])
        if self.charter.quorum or self._run.header.charter_from:
            return self.charter.quorum_of(len(self.members))
        stated = self.paper.convening.quorum if self.paper.convening else None
        return len(self.members) if stated == "all" else stated

    @property
    def missing(self) -> list[str]:
        """The members who did not answer, and whose silence counts against the quorum."""
        if self.quorum is not None or not self.answered:
            return self.silent
        if self._run.header.charter is None or self.charter.members == "any":
            return []
        excused = self.absent.keys() - {vote.actor for vote in self.made_up}
        return [member for member in self.silent if member not in excused]

    @property
    def is_quorate(self) -> bool | None:
        """True if enough members answered, and None if that depends on doubtful or unrecorded votes."""
        if self.quorum is None and self._run.header.rules_unknown:
            return True
        doubtful = {vote.actor for vote in self.valid if vote.id in self.paper.after_failure}
        doubtful |= self.answered & self._maybe_late
        # A vote without a value may be one that could not be read, or no answer at all.
        doubtful |= {vote.actor for vote in self.unreadable if self.quorum and not (vote.text or vote.source)}
        if self.quorum is None:
            spare = -len(self.missing) if self._run.header.charter else len(self.answered) - 1
        else:
            spare = len(self.answered) - max(self.quorum, 1)
        if spare >= 0 and self.answered:
            return None if spare < len(doubtful) else True
        return None if self.in_doubt.intersection(self.silent) else False

    @cached_property
    def _required_answers(self) -> dict[str, list[Vote | Message]]:
        """The answers of each actor that the charter says must be heard."""
        if not self.charter.heard:
            return {}
        unreal = set(map(id, (*self.no_answers, *self.made_up)))
        answers: list[Vote | Message] = [vote for vote in (*self.valid, *self.cast) if id(vote) not in unreal]
        earlier = (vote for each in self.earlier_papers for vote in each.cast)
        answers += (vote for vote in earlier if not (vote.made_up or self.is_no_answer(vote)))
        answers += (turn for turn, _ in self.papers.turns if not has_failed(turn, self.charter))
        return {actor: [each for each in answers if each.actor == actor] for actor in self.charter.heard}

    @property
    def unheard(self) -> list[str]:
        """The actors who must be heard, but have no answer on this wording in the log."""
        return [actor for actor, own in self._required_answers.items() if not self.wording.was_answered(own)]

    def unread_answer(self, actor: str) -> Unread | None:
        gaps = (each for each in self._run.of(Unread) if each.about in ("answer", "vote", "round"))
        return next((each for each in gaps if each.only_actors is None or actor in each.only_actors), None)

    @property
    def surely_unheard(self) -> list[str]:
        """The `unheard` actors whose answer the source would have shown, had they given one."""
        is_complete = self._run.records("order") and self._run.records("ballots")
        return [
            actor
            for actor in (self.unheard if is_complete else ())
            if not (
                self.unread_answer(actor) or any(map(self.wording.predates, self._required_answers[actor]))
            )
        ]

    @property
    def silent_veto_holders(self) -> list[str]:
        return [actor for actor in self.silent if actor in self.charter.veto_holders]

    @property
    def has_required_answers(self) -> bool:
        """True if the ballot has its quorum and every required answer, and no vote in an unknown word."""
        return bool(self.is_quorate) and not (self.silent_veto_holders or self.unheard or self.unknown_words)

    @property
    def strangers_in_charter(self) -> list[str]:
        """The actors who have a veto or must approve, but are not members. A name may be misspelt."""
        holders = (actor for actor in self.charter.veto_holders if actor not in self.barred_authors)
        named = (*holders, *self.charter.required) if self.papers.has_motions else ()
        return [actor for actor in named if actor not in self.members]

    @cached_property
    def has_unapplied_rule(self) -> bool:
        """True if the record sets a threshold in words, which no charter gives as data."""
        convening = self.paper.convening if self.papers.has_motions else None
        in_words = convening and convening.threshold is not None and not self.charter.passes
        return not self._run.header.charter_from and bool(
            in_words or self._run.unread("threshold", item=self.item)
        )

    @property
    def may_need_no_vote(self) -> bool:
        """True if the group's rules are known only from a charter, which sets no `pass`."""
        header = self._run.header
        return header.rules_unknown and header.charter is not None and not self.charter.passes

    def _rules(self, *, is_choice: bool) -> Sequence[PassRule]:
        if self.has_unapplied_rule:
            return STRICTEST_AND_LAXEST
        if self.may_need_no_vote:
            return [0] if self.charter.asks_of_individuals else ["unanimous", 0]
        return [self.charter.passes] if self.charter.passes else ["plurality"] if is_choice else CUSTOMS

    def _reasons_stopped(self, sure: Sequence[Vote], agreeing: set[str], doubted: set[str]) -> Iterator[str]:
        charter = self.charter
        vetoing = [v.actor for v in sure if self.is_against(v) and v.actor not in agreeing]
        settled = set(self.members) - doubted
        reasons = {
            "{} vetoed it": [
                each for each in vetoing if charter.veto == "any" or each in charter.veto_holders
            ],
            "{} has a veto, and gave no answer": [
                each for each in self.silent_veto_holders if each in settled
            ],
            "the approval of {} is required": [
                e for e in charter.required if e in settled and e not in agreeing
            ],
            "{} had not been heard on it": self.surely_unheard,
        }
        return (reason.format(names(actors)) for reason, actors in reasons.items() if actors)

    def standing(self, option: str | None = None, also: Sequence[Vote] = ()) -> Support:
        """Returns the support for `option`, or else for the motion, with its lower and upper bounds.

        Three kinds of vote raise only the upper bound: one that cannot be read for certain (doubted), an
        approval that may be of an earlier wording (undated), and one that names two options (hedged).
        `also` adds votes that do not count, to find out whether a claimed result relied on them.
        """
        if also:
            return self._support(option, also)
        if option not in self._support_by_option:  # most rules ask for it
            self._support_by_option[option] = self._support(option, ())
        return self._support_by_option[option]

    @cached_property
    def _support_by_option(self) -> dict[str | None, Support]:
        return {}

    def _support(self, option: str | None, also: Sequence[Vote]) -> Support:
        charter, votes = self.charter, [vote for vote in (*self.valid, *also) if not self.abstains(vote)]
        doubted = set(self.in_doubt)
        if option is None:
            doubted.update(v.actor for v in votes if v.alternative or not self.stance_of(v.choice))

        def agrees(vote: Vote) -> bool:
            return self.choice_of(vote) == option if option else self.is_in_favour(vote)

        votes = [v for v in votes if v.actor not in doubted and not (agrees(v) and self.wording.is_stale(v))]
        undated = {v.actor for v in votes if agrees(v) and self.wording.predates(v)}
        votes = [vote for vote in votes if vote.actor not in undated]
        sure, hedged = [v for v in votes if not v.alternative], [v for v in votes if v.alternative]
        agreeing = [vote.actor for vote in sure if agrees(vote)]
        rivals = Counter(option and self.choice_of(vote) for vote in sure if not agrees(vote))
        maybe = Counter(each for v in hedged for each in {self.choice_of(v), v.alternative})
        may_agree = maybe.pop(option, 0) + len(undated)
        has_a_say = {*charter.veto_holders, *charter.required, *(doubted if charter.veto == "any" else ())}
        may_lack_approval = doubted & has_a_say or undated.intersection(charter.required)
        applies = self.papers.has_motions
        return Support(
            in_favour=len(agreeing),
            against=max(rivals.values(), default=0),
            most_in_favour=len(agreeing) + may_agree + len(doubted),
            most_against=max((rivals + maybe).values(), default=0) + len(doubted),
            others=rivals.total(),
            base=len(votes) + len(doubted) + len(undated)
            if charter.of == "cast"
            else len(self.members) + len(self.possible_members),
            stopped=list(self._reasons_stopped(sure, set(agreeing), doubted | undated)) if applies else [],
            may_be_stopped=applies and bool(may_lack_approval or self.strangers_in_charter or self.unheard),
            rules=self._rules(is_choice=bool(option)),
            is_choice=bool(option),
        )

    @cached_property
    def outcome(self) -> Result:
        """The result that the votes give, whatever anybody claims."""
        if self.paper.ballot.void or self.is_quorate is False:
            return "unresolved"
        if self.is_quorate is None or self.unknown_words or not (self.is_motion or self.is_decisive):
            return "unknown"
        if not self.is_motion and self.winner is None:
            return "unresolved"
        carried = self.standing(None if self.is_motion else self.winner).carried
        results: tuple[Result, Result] = (
            ("rejected", "approved") if self.is_motion else ("unresolved", "resolved")
        )
        return "unknown" if carried is None else results[carried]
