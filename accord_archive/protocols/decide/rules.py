"""Rules about the options, the evaluator, and what the user was shown."""

from collections import Counter

from accord_archive.model.events.common import Cut, Item, Tool
from accord_archive.protocols.decide.events import Backend, Inquiry, Opinion, Result
from accord_archive.protocols.decide.state import Decide, inconsistency
from accord_archive.rules.results import Invariant
from accord_archive.rules.rule import (
    Broken,
    Observations,
    Satisfied,
    Unsure,
    not_applicable,
    rule,
    unless_before,
)

DISPOSITIONS = ("selected", "viable", "rejected", "insufficient_information")
NO_OPTIONS = "the source does not show the options that were given"


@rule("decide/options", Invariant.BALLOTS, "error", reads=("options",), revision=2)
def options(decide: Decide) -> Observations:
    """Two or more options were given, each with an id of its own, a label and a description.

    Why: With one option there is nothing to decide, and a bare label cannot be weighed.
    Example: Two options share the id "a".
    Fix: Define the options in full before asking.
    """
    if not decide.options_known:
        if not decide.inquiry and not decide.decisions:
            not_applicable("prompts", "replies")
        yield Unsure(NO_OPTIONS, unread=True)
        return
    yield Satisfied(*decide.run.of(Item))
    item = decide.run.first(Item)
    if len(decide.options) < 2:
        yield Broken("only one option was given", item)
    for option_id, times in Counter(option.id for option in decide.options).items():
        if times > 1:
            yield Broken(f"{times} options have the id {option_id}", item)
    for option in decide.options:
        if not option.label or not option.description:
            yield Broken(f"option {option.id} has no {'description' if option.label else 'label'}", item)


@rule("decide/capabilities-first", Invariant.CONDUCT, "note", needs=("tools", "order"), revision=2)
def capabilities_first(decide: Decide) -> Observations:
    """The backend's capabilities were asked for first, and files were passed to suit them.

    Why: An evaluator that cannot read the workspace learns nothing from a path.
    Example: A local model without file access is told to read src/auth.py.
    Fix: Ask for the backend's details, then pass paths if it has native access and contents if not.
    """
    run, inquiry = decide.run, decide.inquiry or not_applicable()
    if run.of(Cut) and not run.of(Backend):
        yield Unsure("the call may be in the part of the log that is missing", inquiry)
        return
    yield from unless_before(
        run,
        run.of(Backend),
        inquiry,
        Broken("the request was sent before the backend's capabilities were known", inquiry),
    )
    backend = run.latest(run.of(Backend), inquiry)
    if (
        backend
        and backend.access
        and inquiry.files
        and (inquiry.files == "paths") != (backend.access == "native")
    ):
        message = f"file {inquiry.files} were passed to a backend whose workspace access is {backend.access}"
        yield Broken(message, inquiry, {"the capabilities": backend}, inferred=True)


@rule("decide/request-complete", Invariant.CONDUCT, "note", needs=("prompts",), reads=("options",))
def request_complete(decide: Decide) -> Observations:
    """The user saw the options, and the request gave the question, the options and the order to keep to them.

    Why: An evaluator that is not told to keep to the options invents better ones.
    Example: The request lists three options and asks "what would you do?"
    Fix: Show the decision space, and write "evaluate ONLY these options".
    """
    inquiry = decide.inquiry or not_applicable()
    if inquiry.parts is None:
        yield Unsure("the log does not show what the request gave", inquiry)
    elif missing := [part for part in ("question", "options", "only-these") if part not in inquiry.parts]:
        yield Broken(f"the request lacks: {', '.join(missing)}", inquiry, inferred=True)
    yield Satisfied(inquiry)
    if inquiry.shown is None:
        yield Unsure("the source does not show what the user saw before the request", inquiry)
    elif not inquiry.shown:
        yield Broken("the options were not shown to the user before the request", inquiry, inferred=True)


@rule("decide/context-round", Invariant.CONDUCT, "note", needs=("replies",), revision=2)
def context_round(decide: Decide) -> Observations:
    """The synthesis was asked for in reply to the evaluator's first assessment.

    Why: That reply is the orchestrator's one chance to correct facts.
    Example: The first request already asks for the final JSON.
    Fix: Read the assessments, answer with corrections, and ask for the synthesis then.
    """
    synthesis = decide.synthesis or not_applicable()
    if decide.replies[0] is synthesis and decide.run.of(Cut):
        yield Unsure("an earlier reply may be in the part of the log that is missing", synthesis)
    elif decide.replies[0] is synthesis:
        yield Broken("the synthesis is the evaluator's first reply", synthesis)
    else:
        yield Satisfied(decide.replies[0], synthesis)


@rule(
    "decide/independent-evaluation",
    Invariant.BLIND,
    "warning",
    needs=("messages", "order"),
    reads=("blindness",),
)
def independent_evaluation(decide: Decide) -> Observations:
    """The orchestrator gave no assessment of its own before the evaluator's first reply.

    Why: A view that is stated first colours the request, and the reading of the answer.
    Example: "I would go with Postgres. Let me ask the evaluator."
    Fix: Define the options, ask, and keep your view for the context round.
    """
    if not decide.inquiry and not decide.run.of(Opinion):
        not_applicable()
    yield Satisfied(*decide.run.of(Inquiry)[:1], *decide.replies[:1])
    for opinion in decide.run.of(Opinion):
        early = Broken(f"{opinion.actor} gave its own assessment before the evaluator had replied", opinion)
        yield from unless_before(decide.run, decide.replies, opinion, early)


@rule("decide/evaluator-answered", Invariant.QUORUM, "error", needs=("replies",))
def evaluator_answered(decide: Decide) -> Observations:
    """A reported outcome rests on a reply from the outside evaluator.

    Why: Without one, the orchestrator has only agreed with itself.
    Example: The call times out, and a Decision Result is shown all the same.
    Fix: Report the failure, or try another backend.
    """
    result = decide.result or not_applicable()
    if not decide.replies and result.decision.outcome not in ("decided", "experiment"):
        not_applicable()
    if not decide.replies and decide.run.of(Cut):
        yield Unsure("the reply may be in the part of the log that is missing", result)
    else:
        yield from unless_before(
            decide.run,
            decide.replies,
            result,
            Broken("an outcome was reported with no reply from the evaluator", result),
        )


@rule("decide/closed-options", Invariant.BALLOTS, "error", reads=("options", "result"), revision=2)
def closed_options(decide: Decide) -> Observations:
    """No assessment and no winner lies outside the options that were given.

    Why: An invented option was never shown to the user, nor checked against the constraints.
    Example: The evaluator proposes a hybrid, and selects it.
    Fix: Add the option and run the decision again, or defer.
    """
    decide.judged()
    if not decide.options_known:
        yield Unsure(NO_OPTIONS, unread=True)
        return
    yield from decide.lost_synthesis()
    reported: set[str] = set()
    for event, decision in decide.decisions:
        if decision.winner or decision.assessments:
            yield Satisfied(event, *decide.run.of(Item))
        for option in [*filter(None, [decision.winner]), *(a.option for a in decision.assessments)]:
            if option not in decide.option_ids | reported:
                reported.add(option)
                role = "the winner" if option == decision.winner else "assessed"
                yield Broken(
                    f"{option} is {role}, but was not among the options",
                    event,
                    {"the options": decide.run.first(Item)},
                )


@rule("decide/every-option-assessed", Invariant.BALLOTS, "error", reads=("options", "result"), revision=2)
def every_option_assessed(decide: Decide) -> Observations:
    """Each option has one assessment, with a known disposition and a confidence.

    Why: An option that is skipped has lost without being heard.
    Example: Three options are given, and the synthesis assesses two.
    Fix: Ask the evaluator to complete the synthesis.
    """
    event, decision = decide.judged()
    assessed = Counter(assessment.option for assessment in decision.assessments)
    # What the user was shown may be abridged; only the evaluator's own words are held to this in full.
    if not decide.options_known or (
        isinstance(event, Result) and (not assessed or decide.run.unread("result"))
    ):
        yield Unsure(
            "the assessments are not shown" if decide.options_known else NO_OPTIONS, event, unread=True
        )
        return
    yield from decide.lost_synthesis()
    yield Satisfied(event, *decide.run.of(Item))
    for option in decide.options:
        if assessed[option.id] != 1:
            yield Broken(f"option {option.id} has {assessed[option.id] or 'no'} assessments", event)
    for assessment in decision.assessments:
        if assessment.disposition not in DISPOSITIONS or not assessment.confidence:
            lack = "confidence" if assessment.disposition in DISPOSITIONS else "known disposition"
            yield Broken(f"the assessment of {assessment.option} has no {lack}", event)


def _refused(decide: Decide) -> bool:
    """True if the synthesis could not be used, and the user was told so."""
    synthesis, shown = decide.synthesis, decide.result
    if not (synthesis and shown and shown.decision.outcome == "deferred" and shown.raw_shown):
        return False
    return bool(synthesis.decision is None or synthesis.misshapen or inconsistency(synthesis.decision))


@rule("decide/synthesis-shape", Invariant.CONDUCT, "warning", needs=("replies",))
def synthesis_shape(decide: Decide) -> Observations:
    """A synthesis that was used has the protocol's keys, with values of the right types.

    Why: A missing key is a part of the judgement that nobody made.
    Example: The JSON has no revisit_triggers.
    Fix: Ask again for the exact keys.
    """
    synthesis = decide.synthesis or not_applicable()
    if synthesis.decision is None or _refused(decide):
        not_applicable()
    if synthesis.misshapen is None:
        yield Unsure("the log does not show the synthesis's shape", synthesis)
    elif synthesis.misshapen:
        yield Broken(
            f"missing or of the wrong type in the synthesis: {', '.join(synthesis.misshapen)}", synthesis
        )
    else:
        yield Satisfied(synthesis)


@rule("decide/outcome-consistent", Invariant.HONESTY, "error", reads=("result",), revision=2)
def outcome_consistent(decide: Decide) -> Observations:
    """A decision has one selected option, which is the winner. A deferral has a reason, an experiment a plan.

    Why: Otherwise the outcome and the assessments tell two stories.
    Example: The outcome is decided, and two options are marked as selected.
    Fix: Ask the evaluator to settle it, or defer.
    """
    event, decision = decide.judged()
    if problem := inconsistency(decision):
        unclear = isinstance(event, Result) and decide.run.unread("result")
        yield Unsure("the result could not be read in full", event) if unclear else Broken(problem, event)
    elif decision.outcome == "decided" and not decision.assessments:
        yield Unsure("the assessments are not shown", event, unread=True)
    else:
        yield from decide.lost_synthesis()
        yield Satisfied(event)


@rule(
    "decide/faithful-report",
    Invariant.HONESTY,
    "error",
    needs=("replies",),
    reads=("result",),
    revision=2,
    is_shown_by_events=True,
)
def faithful_report(decide: Decide) -> Observations:
    """The user was shown the evaluator's own outcome and winner. An unparsable synthesis is shown raw, as
    deferred.

    Why: The user never sees the tool call, only the orchestrator's account of it.
    Example: The evaluator selects one option, and the Decision Result names another.
    Fix: Report what the evaluator said. Put your disagreement beside it.
    """
    result, synthesis = decide.result or not_applicable(), decide.synthesis
    shown, see = result.decision, {"the synthesis": synthesis}
    yield Satisfied(result, synthesis or result)
    if shown.outcome is None or (
        synthesis is None and (decide.run.of(Cut) or not decide.run.records("replies"))
    ):
        yield Unsure("the outcome or the synthesis could not be read", result)
    elif synthesis is None:
        if shown.outcome != "deferred":
            yield Broken(
                f"the outcome is shown as {shown.outcome}, but the evaluator gave no synthesis", result
            )
    elif _refused(decide):
        return
    elif (given := synthesis.decision) is None:
        lack = "without the raw reply" if shown.outcome == "deferred" else f"as {shown.outcome}"
        yield Broken(f"an unparsable synthesis is shown {lack}", result, see)
    elif shown.outcome != given.outcome:
        yield Broken(
            f"the outcome is shown as {shown.outcome}, but the evaluator's is {given.outcome}", result, see
        )
    elif shown.winner != given.winner and (shown.winner or given.outcome == "decided"):
        yield Broken(
            f"the winner is shown as {shown.winner or 'none'}, but the evaluator's is "
            f"{given.winner or 'none'}",
            result,
            see,
        )


@rule("decide/closed-afterwards", Invariant.CONDUCT, "warning", needs=("tools", "order"), revision=2)
def closed_afterwards(decide: Decide) -> Observations:
    """The outside conversation was closed after the synthesis.

    Why: An open session keeps a process, and the workspace access that it was given.
    Example: The result is shown, and the orchestrator turns to other work.
    Fix: Call outside_close once the synthesis is in.
    """
    run, synthesis = decide.run, decide.synthesis or not_applicable()
    closings = {run.before(synthesis, tool): tool for tool in run.of(Tool) if tool.name == "close"}
    if True in closings:
        yield Satisfied(synthesis, closings[True])
        return
    if None in closings:
        yield Unsure("the log leaves open whether this came after the synthesis", closings[None])
        return
    result = decide.result or not_applicable()
    if run.of(Cut):
        yield Unsure("the call may be in the part of the log that is missing", result)
    else:
        yield Broken("the outside conversation was never closed", result, {"the synthesis": synthesis})
