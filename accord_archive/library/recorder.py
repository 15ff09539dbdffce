"""The `Recorder` class, through which a program records a run."""

import asyncio
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from accord_archive.library.config import Config, StrPath, settings_for
from accord_archive.model.base import LogLine
from accord_archive.model.errors import AccordError
from accord_archive.model.events.voting import Vote
from accord_archive.pipeline.recording import writer_in
from accord_archive.protocols import audit, story_of
from accord_archive.recorder.writer import Recorded, start_log
from accord_archive.rules.results import CLAIM_RULES

if TYPE_CHECKING:
    from accord_archive.library.asking import Answer, Member


class Recorder:
    """Appends to a run log while the run goes on. Any number of processes may record to one log at once."""

    def __init__(self, path: StrPath, *, config: Config = None) -> None:
        """Opens a log. Its steps are checked against the charter and the signers in the settings."""
        self.path = Path(path)
        self._writer = writer_in(settings_for(config), self.path)

    @classmethod
    def start(
        cls,
        path: StrPath,
        *,
        protocol: str,
        title: str,
        actors: Sequence[Mapping[str, str]],
        config: Config = None,
        **header: Any,
    ) -> Self:
        """Begins a new log. `header` may give `id`, `question`, `charter`, and links such as `amends`."""
        recorder = cls(path, config=config)
        start_log(recorder.path, protocol, title, actors, header)
        return recorder

    def add(self, type: str, /, **fields: Any) -> Recorded:
        """Appends one event, with the fields that the run log's schema gives its type."""
        added = [recorded for _, recorded in self._writer.add_all([{**fields, "type": type}])]
        return Recorded(added[0].id, [advice for each in added for advice in each.advice])

    def status(self) -> list[str]:
        """Returns what the protocol still needs. The list is empty once the run is complete."""
        return self._writer.needs()

    async def ask_async(
        self,
        members: "Mapping[str, Member]",
        prompt: str,
        *,
        motion: str | None = None,
        options: Sequence[str] = (),
        timeout: float | None = None,
        keys: Mapping[str, StrPath] | None = None,
    ) -> "dict[str, Answer]":
        """Holds one round: calls every member at once with `prompt`, and records what each gives.

        `motion` is the wording to vote on, and a changed one is a new version. `options` are the choices,
        if the vote is not for or against. `timeout` is in seconds. A member in `keys` signs its vote.
        """
        from accord_archive.library.asking import Asking, RoundPlan

        plan = RoundPlan(prompt, motion, options, timeout, keys or {})
        return await Asking(self._writer, members, plan).answers()

    def ask(
        self,
        members: "Mapping[str, Member]",
        prompt: str,
        *,
        motion: str | None = None,
        options: Sequence[str] = (),
        timeout: float | None = None,
        keys: Mapping[str, StrPath] | None = None,
    ) -> "dict[str, Answer]":
        """Runs `ask_async` from code that has no running event loop. Members may still be async."""
        try:
            asyncio.get_running_loop()
        except RuntimeError:
            pass
        else:
            raise AccordError("an event loop is running, so use `await recorder.ask_async(...)`")
        return asyncio.run(
            self.ask_async(members, prompt, motion=motion, options=options, timeout=timeout, keys=keys)
        )

    def conclude(self) -> str:
        """Records the outcome that the votes give, and returns it. Raises if they confirm none."""
        run = self._writer.run()
        if not run.of(Vote):
            raise AccordError("no outcome was recorded, since nobody has voted", self.path)
        winners = [each.winner for each in audit(run).outcome.items[-1:] if each.winner]
        endings: list[LogLine] = [{"type": "claim", "outcome": "approved"}]
        # A motion that fails only because members were out of reach is undecided, and not rejected.
        if any(each.stood == "against" for item in story_of(run).items for each in item.positions):
            endings.append({"type": "claim", "outcome": "rejected"})
        endings += [{"type": "resolution", "option": winner} for winner in winners]
        why = None
        for ending in (*endings, {"type": "claim", "outcome": "unresolved"}):
            report = audit(self._writer.run(ending))
            doubts = [each.gaps[0].message for each in report.having("unproven") if each.rule in CLAIM_RULES]
            is_supported = report.outcome.claimed == report.outcome.recomputed != "unknown"
            # "unresolved" must itself be proven. It is not the fallback for a result that is in doubt.
            if is_supported and not (doubts and report.outcome.claimed == "unresolved"):
                self._writer.add_all([ending])
                return report.outcome.claimed
            why = why or next(iter(doubts), None)
        cause = "no outcome was recorded, since the votes give none for certain"
        raise AccordError(f"{cause}: {why}" if why else cause, self.path)
