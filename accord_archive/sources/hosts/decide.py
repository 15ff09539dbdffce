"""Decide runs, from a session's calls to AgentCouncil."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Literal

from accord_archive.model.base import shown
from accord_archive.model.events import Event
from accord_archive.model.events.common import Cut, Item, Message, Option, Tool, Unread
from accord_archive.model.header import FORMAT, Actor, Evidence, Header
from accord_archive.model.run import Run, stable_id
from accord_archive.model.vendors import vendor_of
from accord_archive.protocols.decide.events import Backend, Decision, Inquiry, InquiryPart, Opinion, Synthesis
from accord_archive.readings.blocks import Blocks
from accord_archive.readings.forms.decide import EVALUATOR, ORCHESTRATOR
from accord_archive.sources.decisions import options_of, question_of, result_events
from accord_archive.sources.hosts.decide_spans import (
    ONLY_THESE,
    SYNTHESIS,
    DecideSteps,
    reply_of,
    shown_result,
    spans_in,
)
from accord_archive.sources.hosts.steps import Session, Step
from accord_archive.sources.jsonfiles import text_of
from accord_archive.sources.prose import NamesInProse, negated, sentences
from accord_archive.sources.synthesis import decision_of, json_in, synthesis_of

_OPINION = re.compile(
    r"\bmy (?:own )?(?:recommendation|pick|preference|assessment|view|take|choice|vote|lean|instinct"
    r"|money)\b(?: is| would be|:)"
    r"|\bi(?:'d| would| strongly| personally|'m| am)* (?:recommend|prefer|lean\w*|favou?r|go with"
    r"|pick|choose)\b"
    r"|\b(?:is|looks|seems)(?: like| to be)? (?:clearly |obviously |by far |probably )?the (?:better"
    r"|best|right|obvious|strongest|clear) (?:choice|option|fit|one|pick|winner)"
    r"|\bi (?:think|believe) .{0,80}\b(?:best|better|wins?|should)\b",
    re.I,
)
_UNREAD_OPTIONS = (
    "the options could not be read; a list of `id: label. description` under Options would settle it"
)
_UNKEPT = "the host did not keep what the orchestrator said here, between tool calls"
_CODED_ID = re.compile(r"(?<!`)`([\w.-]{1,40})`")
_UNDECIDED = re.compile(r"\b(?:which|whether|if|unless|after|until|once)\b", re.I)


def _opinions(step: Step, options: Sequence[Option], message: str | None) -> Iterator[Opinion]:
    names = NamesInProse(
        {name: option.id for option in options for name in (option.id, shown(option.label)) if len(name) > 1}
    )
    letters = re.compile(
        rf"\b(?:{'|'.join(re.escape(o.id) for o in options if len(o.id) == 1) or '(?!)'})\b(?! [a-z]{{3}})"
    )
    for _, sentence in sentences(Blocks("message", _CODED_ID.sub(r"\1", step.text)).lines):
        said = _OPINION.search(sentence)
        if (
            said
            and not negated(sentence[: said.end()])
            and not _UNDECIDED.search(sentence[: said.start()])
            and (names.find(sentence) or letters.search(sentence))
        ):
            yield Opinion(actor=ORCHESTRATOR, message=message, **{**step.began, "basis": "inferred"})
            return


def _names_every_option(step: Step, options: Sequence[Option]) -> bool:
    return all(option.id in step.text or shown(option.label) in step.text for option in options)


def _inquiry(step: Step, options: Sequence[Option], was_shown: bool | None) -> Inquiry:
    given: dict[InquiryPart, object] = {
        "question": "?" in step.text or re.search("decision|question", step.text, re.I),
        "options": _names_every_option(step, options),
        "only-these": ONLY_THESE.search(step.text),
    }
    files: Literal["contents", "paths"] | None = (
        "contents"
        if "```" in step.text
        else "paths"
        if re.search(r"\w/[\w.-]{1,80}\.\w{1,5}\b", step.text)
        else None
    )
    first = step.name == "outside_start"
    return Inquiry(
        actor=ORCHESTRATOR,
        asks="synthesis" if SYNTHESIS.search(step.text) else "assessment" if first else "other",
        text=step.text,
        parts=[part for part, there in given.items() if there] if first else None,
        files=files if first else None,
        shown=was_shown if first and options else None,
        **step.began,
    )


def _answer(step: Step, options: Sequence[Option], wants_synthesis: bool) -> Iterator[Event]:
    reply = reply_of(step)
    text = text_of(reply.get("response")) if reply else step.output or ""
    if step.failed or reply.get("error") or reply.get("status") in ("error", "failed"):
        yield Message(
            actor=EVALUATOR, text=text_of(reply.get("error")) or step.output or "", failed=True, **step.ended
        )
    elif text.lstrip().startswith("<persisted-output>"):
        yield from (Message(actor=EVALUATOR, text=text, **step.ended), Cut(sign="damaged-line", **step.ended))
    elif text and (wants_synthesis or json_in(text)):
        yield synthesis_of(text, options, actor=EVALUATOR, **step.ended)
    elif text:
        yield Message(actor=EVALUATOR, text=text, **step.ended)


def _events(span: DecideSteps, options: list[Option]) -> Iterator[Event]:
    wants_synthesis = replied = was_shown = is_in_doubt = False
    synthesis = None
    # An unkept step takes no number, so a message's id does not depend on it.
    numbers = accumulate(not step.is_unkept for step in span.steps)
    for number, step in zip(numbers, span.steps, strict=True):
        if step.cut:
            is_in_doubt = True
            yield step.cut
        elif step.is_unkept:
            is_in_doubt = True
            yield from [Unread(about="blindness", hint=_UNKEPT, source=step.source)] * (not replied)
        elif result := shown_result(step):
            yield from result_events(result, options, synthesis)
        elif step.kind != "outside" and step.text:
            yield Message(
                id=f"m{number}",
                actor=ORCHESTRATOR if step.kind == "said" else "user",
                text=step.text,
                **step.began,
            )
            was_shown |= _names_every_option(step, options)
            yield from (_opinions(step, options, f"m{number}") if step.kind == "said" and not replied else ())
        elif step.name == "get_outside_backend_info":
            access = reply_of(step).get("workspace_access")
            yield Backend.model_validate(
                {"access": access if access in ("native", "assisted", "none") else None, **step.ended}
            )
        elif step.name == "outside_close":
            yield Tool(actor=ORCHESTRATOR, name="close", **step.began)
        elif step.kind == "outside":
            if step.text:
                yield from _opinions(step, options, None) if not replied else ()
                yield (inquiry := _inquiry(step, options, was_shown or (None if is_in_doubt else False)))
                wants_synthesis = inquiry.asks == "synthesis"
            answers = list(_answer(step, options, wants_synthesis))
            replied |= step.is_reply_unkept or any(not getattr(answer, "failed", False) for answer in answers)
            synthesis = next((answer for answer in answers if isinstance(answer, Synthesis)), synthesis)
            yield from answers


def _last_decision(span: DecideSteps) -> Decision | None:
    """Returns the evaluator's last decision, with the options named as it named them."""
    replies = (step for step in reversed(span.steps) if step.kind == "outside")
    found = (json_in(text_of(reply_of(step).get("response")) or step.output or "") for step in replies)
    return next((decision_of(data, ()) for data in found if data), None)


def _run(session: Session, span: DecideSteps) -> Run:
    starts = span.calls("outside_start")
    spaces = [*reversed(starts), *(step for step in reversed(span.steps) if step.kind == "said")]
    answered = _last_decision(span)
    listed, options = next(
        ((step, found) for step in spaces if (found := options_of(step.text, answered))),
        (spaces[0] if spaces else span.steps[0], []),
    )
    question = next(filter(None, (question_of(step.text) for step in spaces)), None) or next(
        (s.text for s in span.steps if s.kind != "said" and s.text), None
    )
    first: Event = (
        Item(title=question, options=options, source=listed.source)
        if options
        else Unread(about="options", hint=_UNREAD_OPTIONS, source=listed.source)
    )
    model = (
        next(
            (text_of(reply_of(step).get("model"))[:200] for step in span.calls("get_outside_backend_info")),
            "",
        )
        or None
    )
    own = next((step.model[:200] for step in span.steps if step.model), None)
    began_elsewhere = span.calls("outside_reply") and not starts
    replies: list[Evidence] = (
        [] if began_elsewhere or any(s.is_reply_unkept for s in span.steps) else ["replies"]
    )
    header = Header(
        format=FORMAT,
        id=stable_id(
            "decide", next((step.id for step in (*starts, *span.steps) if step.id), str(span.steps[0].start))
        ),
        protocol="decide",
        title=(question or "Decision").strip().partition("\n")[0][:200],
        question=question,
        actors=[
            Actor(id=ORCHESTRATOR, role="facilitator", model=own, vendor=vendor_of(own)),
            Actor(id=EVALUATOR, role="evaluator", model=model, vendor=vendor_of(model)),
            Actor(id="user", role="user"),
        ],
        records=["order", "messages", "tools", "prompts", *replies],
        basis="observed",
        tool=session.host,
    )
    return Run(header, [first, *_events(span, options)], session.path)


def decide_runs(session: Session) -> Iterator[Run]:
    return (_run(session, span) for span in spans_in(session.steps) if span.is_decide)
