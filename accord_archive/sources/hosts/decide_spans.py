"""Finds the steps of each decide run in a session."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from accord_archive.sources.decisions import options_of, result_in
from accord_archive.sources.hosts.steps import Step
from accord_archive.sources.jsonfiles import dict_of, embedded, text_of
from accord_archive.sources.page import Page

_SKILLS = re.compile(r"(?:^|[:/-])(decide|brainstorm|review|challenge|inspect|autopilot)$")
SYNTHESIS = re.compile(r"winner_option_id|option_assessments|decision synthesis", re.I)
ONLY_THESE = re.compile(
    r"\bonly\b.{0,40}\boptions?\b|\bonly these\b|(?:not|n't|never) (?:invent|propose|add|suggest|introduce)",
    re.I,
)


def shown_result(step: Step) -> Page | None:
    """Returns the Decision Result that a step shows, from its first line on."""
    if step.kind != "said" or "outcome" not in step.text.lower():
        return None
    text = result_in(step.text)
    return Page("", text, step.source, step.start) if text else None


def reply_of(step: Step) -> dict[str, object]:
    data = dict_of(embedded(step.output))
    return dict_of(embedded(data.get("result"))) or data


@dataclass
class DecideSteps:
    skill: str | None
    steps: list[Step] = field(default_factory=list)
    shown: bool = False

    def calls(self, name: str) -> list[Step]:
        return [step for step in self.steps if step.kind == "outside" and step.name == name]

    @property
    def conversations(self) -> set[str]:
        return {
            text_of(reply_of(step).get("session_id")) or step.id * step.is_reply_unkept
            for step in self.calls("outside_start")
            if not step.failed and not reply_of(step).get("error")
        } - {""}

    @property
    def is_decide(self) -> bool:
        if self.calls("decide") or self.skill not in (None, "decide"):
            return False  # the library's own tool writes a journal
        prompts = [step.text for step in self.steps if step.kind == "outside"]
        if self.skill:
            return bool(self.calls("outside_start") or self.shown)
        return any(
            SYNTHESIS.search(text) or (ONLY_THESE.search(text) and options_of(text)) for text in prompts
        )


def spans_in(steps: Sequence[Step]) -> list[DecideSteps]:
    spans: list[DecideSteps] = []
    turn: list[Step] = []  # what was said since the last step that surely belongs to a run
    for step in steps:
        span = spans[-1] if spans and not spans[-1].shown else None
        if step.kind == "skill" and (skill := _SKILLS.search(step.name)):
            spans.append(
                DecideSteps(skill[1], [*(s for s in turn[:1] if s.kind == "user" and step.arguments), step])
            )
            turn = []
        elif step.kind == "outside":
            own = next(
                (
                    each
                    for each in reversed(spans)
                    if text_of(step.arguments.get("sessionid")) in each.conversations
                ),
                None,
            )
            answered = (
                span
                and span.conversations
                and any(SYNTHESIS.search(s.text) for s in span.calls("outside_reply"))
            )
            if (
                own is None
                and step.name in ("outside_start", "get_outside_backend_info")
                and (span is None or (answered and turn[:1] and turn[0].kind == "user"))
            ):
                spans.append(span := DecideSteps(None))
            if owner := own or span:
                owner.steps += [step] if owner.shown else [*turn, step]
                turn = []
        elif span and (step.cut or ((span.skill or span.conversations) and shown_result(step))):
            span.steps += [*turn, step]
            span.shown, turn = step.cut is None, []
        elif step.kind in ("user", "said"):
            if step.kind == "user" and span and turn and turn[0].kind == "said":
                span.steps += turn  # the rest of a turn of the run
            turn = [step] if step.kind == "user" else [*turn, step]
    if spans and not spans[-1].shown and turn and turn[0].kind == "said":
        spans[-1].steps += turn
    return spans
