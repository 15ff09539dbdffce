"""MassGen's `coordination_events.json`, read as a board that chooses among its agents' answers.

Each new answer makes a new version of what is on offer, and MassGen then asks everybody to vote again.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime
from textwrap import shorten
from typing import Any

from accord_archive.model.base import Source, actor_id
from accord_archive.model.charter import Charter
from accord_archive.model.errors import AccordError
from accord_archive.model.events import Event
from accord_archive.model.events.common import Item, Message, Option, Read, Topic, Unread
from accord_archive.model.events.drafting import Draft, Version
from accord_archive.model.events.voting import Ballot, Convening, Resolution, Tally, Vote
from accord_archive.model.header import FORMAT, Actor, Header
from accord_archive.model.run import Run, stable_id
from accord_archive.sources.files import FileNote, Input, Skipped
from accord_archive.sources.jsonfiles import dict_of, dig, embedded, parse, text_of, texts_of
from accord_archive.sources.times import moment

_TOOL, _LOG = "massgen", "coordination_events.json"
_STATUS, _MAPPINGS = "status.json", "snapshot_mappings.json"
# The folders in which MassGen keeps what an agent wrote, whether answers, traces or a whole workspace.
_SNAPSHOT = re.compile(r".+/\d{8}_\d{6}_\d+|final/.+")
_OPENING = re.compile(
    rb'"session_metadata"\s*:\s*\{\s*"(?:user_prompt|agent_ids)"|"details"\s*:\s*"Started with agents'
)
# An id is public for good, so a label is one only if it has MassGen's own form.
_LABEL = re.compile(r"agent\d{1,6}\.\d{1,6}")


def _is_companion(file: Input) -> bool:
    """True for another file of a run's folder, which could be taken for a record of its own."""
    if file.filename in (_STATUS, _MAPPINGS):
        return any(file.path.parent.glob(f"{_LOG}*"))
    # A sub-agent has a run of its own in its parent's workspace, and the user may name any document there.
    if file.filename == _LOG or (file.named and file.filename not in ("vote.json", "answer.txt")):
        return False
    above = file.path.absolute().parents
    folders = (each.parent.parent for each in above if _SNAPSHOT.fullmatch(f"{each.parent.name}/{each.name}"))
    return any((each / _MAPPINGS).exists() or any(each.glob(f"attempt_*/{_MAPPINGS}")) for each in folders)


def recognises(file: Input, head: bytes) -> bool:
    return _is_companion(file) or bool(head.lstrip().startswith(b"{") and _OPENING.search(head))


def _beside(log: Input, name: str) -> bytes:
    """Returns the bytes of a file in the run's folder, or none if the path has a link or ".."."""
    folder = log.path.parent.resolve()
    try:
        path = folder / name
        is_inside = path.is_relative_to(folder) and path.resolve() == path and path.is_file()
    except (OSError, ValueError, RuntimeError):
        return b""
    return log.beside(path).read() if is_inside else b""


class _Session:
    def __init__(self, file: Input, about: dict[str, Any], steps: list[dict[str, Any]]) -> None:
        self.file, self.about, self.steps = file, about, steps
        self.members = [actor_id(name) for name in texts_of(about.get("agent_ids"))]
        self.start = about.get("start_time") or (steps[0].get("timestamp") if steps else None)
        self.snapshots = embedded(_beside(file, _MAPPINGS))
        self.texts: dict[str, Any] = {}
        for step in steps:
            self.texts |= dict_of(dig(step, "context", "answers_for_context"))
        self.at: datetime | None = None
        self.source = Source(path=file.name, pointer="/session_metadata")
        self.versions: dict[str, int] = {}  # by the label of the answer that made it
        self.answers: dict[str, list[str]] = {}  # each agent's labels, oldest first
        self.shown: dict[str, set[str]] = {}  # the labels that each agent was shown
        self.updated: dict[str, int] = {}  # the version at which each agent was last interrupted with news
        self.votes: dict[str, Vote] | None = None  # those of the open ballot, if one is open
        self.unplaced: list[Vote] = []  # the votes whose version is not certain
        self.failed: set[str] = set()
        self.doubts: dict[Topic, Unread] = {}
        self.winner = ""
        self.has_voted = False
        self.keeps_reads = self.is_summable = True

    @property
    def _place(self) -> dict[str, Any]:
        return {"at": self.at, "source": self.source}

    def _doubt(self, about: Topic, hint: str) -> None:
        self.doubts.setdefault(about, Unread(about=about, hint=hint, source=self.source))

    def _shown(self, agent: str, context: dict[str, Any]) -> Iterator[Event]:
        labels = texts_of(context.get("available_answer_labels"))
        known = [label for label in labels if label in self.versions]
        if agent not in self.answers:
            self.keeps_reads &= context.get("answer_count", len(labels) or None) == len(known)
            if known and agent in self.shown:
                hint = "some releases of MassGen restart an agent that has not answered; a charter says"
                self._doubt("blindness", f"{hint} whether it may then see the others' answers")
        seen = self.shown.setdefault(agent, set())
        for label in (each for each in known if each not in seen):
            yield Read(actor=agent, of=f"answer-{self.versions[label]}", **self._place)
        seen.update(known)

    def _answer(self, agent: str, context: dict[str, Any]) -> Iterator[Event]:
        label, number = text_of(context.get("label")), len(self.versions) + 1
        if not _LABEL.fullmatch(label) or label in self.versions:
            label = f"answer{number}"
        text, path = text_of(self.texts.get(label)), text_of(dig(self.snapshots, label, "path"))
        if not text and path.endswith("/answer.txt"):
            text = _beside(self.file, path).decode(errors="replace")
        self.versions[label], self.votes = number, None
        self.answers.setdefault(agent, []).append(label)
        # A resumed run starts with answers that were given elsewhere.
        self.keeps_reads &= agent in self.shown
        fields = {"id": f"answer-{number}", "actor": agent, "text": text, **self._place}
        nth = len(self.answers[agent])
        yield Draft(**fields) if nth == 1 and not self.shown.get(agent) else Message(round=nth, **fields)
        yield Item(options=[Option(id=label, author=agent)], **self._place)
        on_offer = f"The answers on offer: {', '.join(own[-1] for own in self.answers.values())}."
        yield Version(actor=agent, number=number, text=on_offer, **self._place)

    def _ballot(self) -> Iterator[Event]:
        if self.votes is None:
            self.votes, self.unplaced = {}, []
            yield Ballot(options=[own[-1] for own in self.answers.values()] or None, **self._place)

    def _vote(self, agent: str, context: dict[str, Any]) -> Iterator[Event]:
        """Yields a vote for the author's latest answer, as MassGen counts it, whichever the voter saw."""
        yield from self._ballot()
        label, author = text_of(context.get("voted_for_label")), actor_id(text_of(context.get("voted_for")))
        own = self.answers.get(author) or next((o for o in self.answers.values() if label in o), [])
        vote = Vote(actor=agent, text=text_of(context.get("reason")) or None, **self._place)
        vote.option, votes = own[-1] if own else None, self.votes or {}
        if label in own[:-1] and self.updated.get(agent, 0) < self.versions[own[-1]]:
            vote.version = self.versions[label]
        elif label != vote.option:
            self.unplaced.append(vote)
        self.is_summable &= label == vote.option and agent not in votes
        self.votes, self.has_voted = votes | {agent: vote}, True
        yield vote

    def _failure(self, agent: str, step: dict[str, Any]) -> Iterator[Event]:
        if agent in (self.votes or ()) or self.winner:
            return
        self.failed.add(agent)
        if step["event_type"] != "agent_error":
            self._doubt("vote", "the run was stopped early, and MassGen then picks a winner by other rules")
        yield Message(actor=agent, text=text_of(step.get("details")), failed=True, **self._place)

    def _tally(self) -> Iterator[Event]:
        """Yields the tally in `status.json`, if it is final and comparable: it sums every vote ever cast."""
        status = embedded(_beside(self.file, _STATUS))
        counts = dict_of(dig(status, "results", "votes"))
        is_final = dig(status, "meta", "start_time") == self.start and dig(status, "results", "winner")
        is_plain = all(
            each in self.versions and type(n) is int and 0 <= n < 10**6 for each, n in counts.items()
        )
        if counts and is_final and is_plain and self.is_summable:
            path = self.file.name.removesuffix(self.file.path.name) + _STATUS
            yield Tally(counts=counts, source=Source(path=path, pointer="/results/votes"))

    def _resolution(self, winner: str) -> Iterator[Event]:
        if winner == self.winner:
            return
        yield from self._ballot()
        yield from () if self.winner else self._tally()
        self.winner, votes = winner, self.votes or {}
        option = self.answers[winner][-1] if winner in self.answers else None
        if not self.has_voted or (not votes and self.failed.issuperset(self.members)):
            self._doubt("vote", "MassGen named a winner without a vote, as some of its modes do")
        if not self.shown.keys() | self.failed >= set(self.members):
            self._doubt("quorum", "an agent was never called, and the log does not say whether it had a vote")
        if self.unplaced:
            self._doubt("version", "a vote does not show for certain which answer its agent had seen")
        tally = Counter(vote.option for vote in votes.values())
        leaders = [each for each in tally if tally[each] == max(tally.values())]
        text = text_of(self.texts.get(option or "")) or None
        resolution = Resolution(option=option, text=text, **self._place)
        if option in leaders and len(leaders) > 1:
            self._doubt("threshold", "MassGen breaks a tie by the order of its agents")
            resolution.actor, resolution.reason = _TOOL, "MassGen breaks a tie by the order of its agents."
        yield resolution

    def _events_of(self, step: dict[str, Any], agent: str) -> Iterator[Event]:
        context, kind = dict_of(step.get("context")), text_of(step.get("event_type"))
        if kind == "context_received":
            yield from self._shown(agent, context)
        elif kind == "new_answer":
            yield from self._answer(agent, context)
        elif kind == "vote_cast":
            yield from self._vote(agent, context)
        elif kind == "restart_triggered":
            self.votes = None  # MassGen also drops a vote that arrived together with the new answer
        elif kind in ("agent_error", "agent_timeout", "agent_cancelled"):
            yield from self._failure(agent, step)
        elif kind in ("final_round_start", "final_agent_selected", "final_answer"):
            yield from self._resolution(agent)
        elif kind == "update_injected":  # the log does not say which answers the update held
            self.updated[agent] = len(self.versions)
            self.keeps_reads &= agent in self.answers
        elif kind.startswith("broadcast"):
            self.keeps_reads &= self.answers.keys() >= set(self.members)
        elif kind.startswith("checkpoint"):
            self._doubt("vote", "in checkpoint mode the votes do not choose the final answer")
            self.keeps_reads = False

    def run(self) -> Run:
        events: list[Event] = [Convening(seats=self.members, source=self.source)] if self.members else []
        if not self.members:
            self._doubt("seats", 'the log has no "agent_ids"')
        agents, latest = dict.fromkeys(self.members), None
        for index, step in enumerate(self.steps):
            # The order of the list is certain, so a time that runs backwards is left out.
            at = moment(step.get("timestamp"))
            self.at = at if at and (latest is None or at >= latest) else None
            latest, self.source = self.at or latest, Source(path=self.file.name, pointer=f"/events/{index}")
            agent = actor_id(text_of(step.get("agent_id")))
            if found := list(self._events_of(step, agent)):
                if not text_of(step.get("agent_id")):
                    self._doubt("vote", 'an event has no "agent_id"')
                    self.keeps_reads = False
                events += found
                agents[agent] = None
        self.source = Source(path=self.file.name, pointer="/session_metadata/final_winner")
        if winner := text_of(self.about.get("final_winner")):
            events += self._resolution(actor_id(winner))
        question = text_of(self.about.get("user_prompt"))
        header = Header(
            format=FORMAT,
            id=stable_id("board", _TOOL, str(self.start or question), *self.members),
            protocol="board",
            title=shorten(question, 100, placeholder="…") or "A MassGen run",
            question=question or None,
            actors=[
                Actor(id=each, role="participant" if each in agents else "facilitator")
                for each in {_TOOL: None} | agents
            ],
            records=["order", "ballots", "reads"] if self.keeps_reads else ["order", "ballots"],
            basis="observed",
            date=moment(self.start),
            tool="MassGen",
            charter=Charter(blind=True),
        )
        return Run(header, [*events, *self.doubts.values()], self.file.name)


def read(files: Sequence[Input], protocols: Sequence[str]) -> Iterator[Run | FileNote | Skipped]:
    for file in files:
        if _is_companion(file):
            yield (
                FileNote(file.name, f"skipped: its run is read from {_LOG}")
                if file.named
                else Skipped(file.name)
            )
            continue
        fields = dict_of(parse(file.read(), file.name))
        if not isinstance(steps := fields.get("events"), list):
            raise AccordError('a MassGen log is an object with a list of "events"', file.name)
        session = _Session(file, dict_of(fields.get("session_metadata")), [dict_of(each) for each in steps])
        if len(set(session.members)) < len(session.members):
            raise AccordError('two of its "agent_ids" are the same, or differ only in letter case', file.name)
        yield session.run()
