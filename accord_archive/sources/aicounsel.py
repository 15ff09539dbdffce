"""ai-counsel's result: the JSON that its `deliberate` tool returns, read as a board."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import PureWindowsPath
from typing import Any

from accord_archive.model.base import Source, actor_id, shown
from accord_archive.model.errors import AccordError
from accord_archive.model.events import Event
from accord_archive.model.events.common import Claim, Item, Message, Option, Unread
from accord_archive.model.events.voting import Ballot, Consensus, Convening, Resolution, Round, Tally, Vote
from accord_archive.model.header import FORMAT, Actor, Evidence, Header
from accord_archive.model.run import Run, stable_id
from accord_archive.model.stances import is_abstention, stance_of
from accord_archive.model.vendors import vendor_of
from accord_archive.sources.files import Input
from accord_archive.sources.jsonfiles import dict_of, dicts_of, dig, key_pattern, parse, text_of, texts_of
from accord_archive.sources.times import moment

_TOOL = "ai-counsel"
_OWN_KEY = key_pattern(
    "rounds_completed|full_debate|transcript_path|voting_result|convergence_info|participants|mode"
)
_FAILED, _MADE_UP = "[ERROR", "[Auto-generated]"
# An id is public for good, so an option is its own id only if it is a few short words.
_FEW_WORDS = re.compile(r"[^\W_]{1,16}(?:[ _-][^\W_]{1,16}){0,4}")

Entry = tuple[str, dict[str, Any], Source]
"""A member's response or vote: its actor, its fields and its place."""


def recognises(file: Input, head: bytes) -> bool:
    keys = set(_OWN_KEY.findall(head)) if head.lstrip().startswith(b"{") else set()
    return len(keys) > 2 and not keys.isdisjoint({b"rounds_completed", b"full_debate"})


def _member_id(name: str, seen: Counter[str]) -> str:
    """Returns a member's id. A model that is listed several times gets "#2", "#3" and so on."""
    seen[actor_id(name)] += 1
    return actor_id(name if (number := seen[actor_id(name)]) == 1 else f"{name[:190]}#{number}")


def _option_key(option: str) -> str:
    return " ".join(option.casefold().split()).rstrip(".!")


def _are_different(first: Option, second: Option) -> bool:
    """True if no word of either wording is part of the other."""
    one, other = (_option_key(shown(each.label)) for each in (first, second))
    return not any(word in b for a, b in ((one, other), (other, one)) for word in re.findall(r"\w{3,}", a))


class _Result:
    def __init__(self, fields: dict[str, Any], path: str) -> None:
        self.fields, self.path, self.voting = fields, path, dict_of(fields.get("voting_result"))
        seen = Counter[str]()
        self.models = {_member_id(name, seen): name for name in texts_of(fields.get("participants"))}
        self.responses: dict[int, list[Entry]] = {}  # `_by_round` reads this while it builds it
        self.responses = self._by_round(fields.get("full_debate"), "/full_debate")
        self.votes = self._by_round(self.voting.get("votes_by_round"), "/voting_result/votes_by_round")
        self.options: dict[str, Option] = {}
        for _, entry, _ in (each for own in self.votes.values() for each in own):
            self._option_id(text_of(dig(entry, "vote", "option")))

    def _at(self, pointer: str) -> Source:
        return Source(path=self.path, pointer=pointer)

    def _by_round(self, entries: Any, pointer: str) -> dict[int, list[Entry]]:
        rounds: dict[int, list[Entry]] = {}
        for index, entry in enumerate(dicts_of(entries)):
            number, name = entry.get("round"), text_of(entry.get("participant"))
            if not isinstance(number, int | float) or not 0 <= number < 1000 or not name:
                raise AccordError(f'{pointer}/{index} needs a "round" and a "participant"', self.path)
            rounds.setdefault(int(number), []).append((actor_id(name), entry, self._at(f"{pointer}/{index}")))
        return {number: list(self._with_members(number, own, pointer)) for number, own in rounds.items()}

    def _with_members(self, number: int, entries: list[Entry], pointer: str) -> Iterator[Entry]:
        """Yields each entry with its member's id, telling apart the members that share a model.

        An entry goes to the member whose response has the same time, or else to the next one not yet used.
        """
        members: dict[str, list[str]] = {}
        for member, name in self.models.items():
            members.setdefault(actor_id(name), []).append(member)
        # The tool keeps the end of the debate, so a round that it cut has lost its first speakers.
        if pointer == "/full_debate" and self.fields.get("full_debate_truncated"):
            left = Counter(model for model, _, _ in entries)
            members = {model: own[-left[model] :] for model, own in members.items()}
        for model, entry, source in entries:
            # A vote has the time of the response that it was taken from.
            spoke = (
                member
                for member, said, _ in self.responses.get(number, ())
                if said.get("timestamp") == entry.get("timestamp")
            )
            free = members.get(model, [])
            member = next((each for each in spoke if each in free), free[0] if free else model)
            members[model] = [each for each in free if each != member]
            yield member, entry, source

    def _option_id(self, written: str) -> str | None:
        if not written.strip() or is_abstention(written):
            return None
        if _option_key(written) not in self.options:
            name = written if _FEW_WORDS.fullmatch(written) else f"#{len(self.options) + 1}"
            self.options[_option_key(written)] = Option(
                id=name, label=written, stance=stance_of(written), declared=False
            )
        return self.options[_option_key(written)].id

    def _vote(self, actor: str, entry: dict[str, Any], source: Source) -> Vote:
        written, why = text_of(dig(entry, "vote", "option")), text_of(dig(entry, "vote", "rationale"))
        made_up = why.startswith(_MADE_UP)
        return Vote(
            actor=actor,
            option=self._option_id(written),
            abstains=is_abstention(written),
            made_up=made_up,
            text=None if made_up else why or None,
            source=source,
        )

    def _rounds(self) -> Iterator[Event]:
        for number in sorted({*self.responses, *self.votes}):
            responses, votes = self.responses.get(number, []), self.votes.get(number, [])
            yield Round(round=number, source=(responses or votes)[0][2])
            for actor, entry, source in responses:
                text = text_of(entry.get("response"))
                yield Message(
                    actor=actor, text=text, round=number, failed=text.startswith(_FAILED), source=source
                )
            if self.votes:  # a round in which nobody voted is still the last ballot
                yield Ballot(item="1", round=number, source=(votes or responses)[0][2])
            yield from (self._vote(*each) for each in votes)

    def _tally(self) -> Iterator[Event]:
        """Yields the tool's tally, which sums all rounds, or doubts if the tool merged options in it."""
        source, stated = self._at("/voting_result/final_tally"), dict_of(self.voting.get("final_tally"))
        merged = self.options.keys() - set(map(_option_key, stated))
        if merged or not all(type(n) in (int, float) and 0 <= n < 10**6 for n in stated.values()):
            hint = "the tally merges options that are worded differently, and does not say which"
            yield Unread(about="tally", hint=hint, source=source)
            if not all(option.stance for option in self.options.values()):
                yield Unread(about="options", hint=hint, source=source)
            return
        counts = Counter[str | None]()
        for written, votes in stated.items():
            counts[self._option_id(written)] += int(votes)
        abstentions = counts.pop(None, None)
        yield Tally(counts={str(o): n for o, n in counts.items()}, abstentions=abstentions, source=source)

    def _may_have_won_in_other_words(self, winner: str) -> bool:
        """True if the winner does not lead the last round, but its rivals may be rewordings of it."""
        last = self.votes[max(self.votes)]
        votes = Counter(self._option_id(text_of(dig(entry, "vote", "option"))) for _, entry, _ in last)
        options = {each.id: each for each in self.options.values()}
        rivals = [
            options[each]
            for each, number in votes.items()
            if each and each != winner and number >= votes[winner]
        ]
        own = options[winner]
        return (
            bool(rivals)
            and not any(votes[rival.id] > votes[winner] and _are_different(own, rival) for rival in rivals)
            and not all(each.stance for each in (own, *rivals))
        )

    def _ending(self) -> Iterator[Event]:
        source, status = self._at("/voting_result"), dig(self.fields, "convergence_info", "status")
        if not self.votes:
            agreed = dig(self.fields, "convergence_info", "detected") is True
            yield Claim(outcome="resolved" if agreed else "unresolved", source=self._at("/convergence_info"))
            return
        yield from self._tally()
        if self.voting.get("consensus_reached") is not True:
            sides = [each.stance for each in self.options.values() if each.stance]
            if len(set(sides)) < len(sides):
                hint = "the tool counts wordings, so it may have split the votes of one side"
                yield Unread(about="options", hint=hint, source=source)
            yield Claim(outcome="unresolved", source=source)
            return
        winner = self._option_id(text_of(self.voting.get("winning_option")))
        if winner and self._may_have_won_in_other_words(winner):
            hint = "the models word their options freely, and these may be one option"
            yield Unread(about="options", hint=hint, source=source)
        yield Resolution(option=winner, source=source) if winner else Claim(outcome="resolved", source=source)
        if status == "unanimous_consensus":
            yield Consensus(word="unanimous", source=self._at("/convergence_info/status"))

    def run(self) -> Run:
        happened = [*self._rounds(), *self._ending()]
        summary = text_of(dig(self.fields, "summary", "final_recommendation"))
        name = PureWindowsPath(text_of(self.fields.get("transcript_path"))).stem
        entries = [each for rounds in (self.votes, self.responses) for own in rounds.values() for each in own]
        began = text_of(entries[0][1].get("timestamp")) if entries else ""
        models = self.models | {actor: entry["participant"] for actor, entry, _ in entries}
        # The tool cuts the debate short in its reply, and never the votes.
        whole: list[Evidence] = [] if self.fields.get("full_debate_truncated") else ["rounds", "messages"]
        whole += ["ballots"] if self.votes else []
        header = Header(
            format=FORMAT,
            id=stable_id("board", name, began, *self.models),
            protocol="board",
            title=re.sub(r"^\d{8}_\d{6}_", "", name).replace("_", " ") or "An ai-counsel deliberation",
            actors=[Actor(id=_TOOL, role="facilitator"), *(_actor(*each) for each in models.items())],
            records=["order", "vendors", *whole],
            basis="observed",
            date=moment(began),
            tool=_TOOL,
        )
        events = [
            Convening(seats=list(self.models), source=self._at("/participants")),
            Item(options=list(self.options.values()), source=self._at("/voting_result")),
            *happened,
            *[Message(actor=_TOOL, text=summary, source=self._at("/summary"))] * bool(summary),
        ]
        return Run(header, events, self.path)


def _actor(member: str, name: str) -> Actor:
    model = (name.rpartition("@")[0] or name)[:200] or None
    return Actor(id=member, model=model, vendor=vendor_of(model))


def read(files: Sequence[Input], protocols: Sequence[str]) -> Iterator[Run]:
    for file in files:
        fields = dict_of(parse(file.read(), file.name))
        if not texts_of(fields.get("participants")) or not isinstance(fields.get("full_debate"), list):
            raise AccordError(
                'an ai-counsel result is an object with "participants" and "full_debate"', file.name
            )
        yield _Result(fields, file.name).run()
