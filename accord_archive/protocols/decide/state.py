"""A decide run: its options, and what was made of them."""

from accord_archive.model.events.common import Item, Message
from accord_archive.model.run import Run
from accord_archive.protocols.decide.events import Decision, Inquiry, Result, Synthesis
from accord_archive.rules.results import Outcome
from accord_archive.rules.rule import Observations, not_applicable, unrecorded
from accord_archive.text.display import names

OUTCOMES = ("decided", "deferred", "experiment")


class Decide:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.options = [option for item in run.of(Item) for option in item.options]
        self.option_ids = {option.id for option in self.options}
        self.inquiry = run.first(Inquiry)
        self.synthesis = run.last(Synthesis)
        self.result = run.last(Result)
        self.turns = [message for message in run.of(Message) if message.actor in run.actors("evaluator")]
        replies: list[Message | Synthesis] = [
            *(turn for turn in self.turns if not turn.failed),
            *run.of(Synthesis),
        ]
        self.replies = sorted(replies, key=run.position)
        self.decisions = [
            (event, event.decision) for event in (self.synthesis, self.result) if event and event.decision
        ]

    @property
    def options_known(self) -> bool:
        return bool(self.options) and not self.run.unread("options")

    def judged(self) -> tuple[Synthesis | Result, Decision]:
        """Returns the evaluator's decision, or else the one shown in its name.

        Ends the rule if there is none to judge.
        """
        if not self.decisions:
            not_applicable("replies", "text")
        if self.synthesis and self.synthesis.decision is None and self.decisions[0][1].outcome == "deferred":
            not_applicable()
        return self.decisions[0]

    def lost_synthesis(self) -> Observations:
        """Yields a doubt if the log shows the exchange, but may have lost the evaluator's own synthesis."""
        if (self.inquiry or self.turns) and not self.synthesis:
            yield from unrecorded(self.run, "replies")


def inconsistency(decision: Decision) -> str | None:
    selected = [a.option for a in decision.assessments if a.disposition == "selected"]
    if decision.outcome not in OUTCOMES:
        return "the outcome is not one of decided, deferred and experiment"
    if decision.outcome == "decided" and decision.winner is None:
        return "the outcome is decided, but there is no winner"
    if decision.outcome == "decided" and decision.assessments and selected != [decision.winner]:
        return (
            f"the winner is {decision.winner}, but {names(selected) if selected else 'no option'} is "
            "marked as selected"
        )
    if decision.outcome == "deferred" and not decision.defer_reason:
        return "the outcome is deferred, but no reason is given"
    if decision.outcome == "experiment" and not decision.experiment_plan:
        return "the outcome is experiment, but no plan is given"
    return None


def outcome(decide: Decide) -> Outcome:
    failed = bool(decide.turns and decide.turns[-1].failed and not decide.synthesis)
    shown = decide.result.decision.outcome if decide.result else None
    claimed = (
        str(shown)
        if shown in OUTCOMES
        else "failed"
        if failed
        else "unknown"
        if decide.result
        else "in-progress"
    )
    # A saved result that was read in full is evidence, as a council's own documents are.
    read_in_full = decide.run.records("text") and decide.options_known and not decide.run.unread("result")
    evidence = decide.synthesis or (decide.result if read_in_full else None)
    if evidence is None:
        return Outcome(claimed, "failed" if failed else "unknown" if decide.result else "in-progress")
    decision = evidence.decision
    if decision is None:
        return Outcome(claimed, "deferred")
    outside = (
        decide.options_known and decision.outcome == "decided" and decision.winner not in decide.option_ids
    )
    return Outcome(claimed, "unknown" if outside or inconsistency(decision) else str(decision.outcome))
