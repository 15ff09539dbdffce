"""What the evaluator chose, and when to look again. With one evaluator, nobody objects."""

from typing import Any

from accord_archive.model.events import Event
from accord_archive.model.story import (
    AnswerPart,
    ItemStory,
    Position,
    Story,
)
from accord_archive.protocols.decide.events import Decision
from accord_archive.protocols.decide.state import Decide
from accord_archive.text.display import counted

_DID = {
    "decided": "chose it",
    "deferred": "put the choice off",
    "experiment": "asked for an experiment first",
}


def _answer(decide: Decide, event: Event, decision: Decision) -> list[AnswerPart]:
    label = next((option.label for option in decide.options if option.id == decision.winner), None)
    parts = {"Chosen": label or decision.winner, "Summary": decision.summary}
    further = {
        "Why it was deferred": decision.defer_reason,
        "Experiment": decision.experiment_plan,
        "Next action": decision.next_action,
    }
    parts |= {name: text for name, text in further.items() if text != decision.summary}
    return [AnswerPart(name, text, event) for name, text in parts.items() if text]


def story(decide: Decide) -> Story:
    blind = [(decide.inquiry, decide.replies[0])] if decide.inquiry and decide.replies else []
    if not decide.decisions:
        return Story(blind_periods=blind)
    event, decision = decide.decisions[0]
    judges, did = decide.run.actors("evaluator"), _DID.get(str(decision.outcome), "gave no clear result")
    among = f" among {counted(len(decide.options), 'option')}" if decide.options_known else ""
    is_chosen = decision.outcome == "decided"
    item = ItemStory(
        None,
        _answer(decide, event, decision),
        [Position(judge, "agreed", event) for judge in judges[:1] if is_chosen],
        result=f"One AI model {did}{among * is_chosen}, on its own.",
    )
    return Story(
        [item],
        revisit_triggers=[(event, each) for each in decision.triggers],
        blind_periods=blind,
    )


def panel(decide: Decide) -> dict[str, Any]:
    decision = decide.decisions[0][1] if decide.decisions else None
    assessed = {each.option: each for each in decision.assessments} if decision else {}
    options = {option.id: option for option in decide.options}
    return {
        "options": [(key, options.get(key), assessed.get(key)) for key in {**options, **assessed}],
        "winner": decision.winner if decision else None,
        "listed": bool(options),
    }
