"""AgentCouncil's journal: one JSON file for each run of its library."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from accord_archive.model.base import Source
from accord_archive.model.errors import AccordError
from accord_archive.model.events import Event
from accord_archive.model.events.common import Item, Message, Option, Unread
from accord_archive.model.header import FORMAT, Actor, Header
from accord_archive.model.run import Run, stable_id
from accord_archive.model.vendors import vendor_of
from accord_archive.protocols.decide.events import Decision, Inquiry, InquiryPart, Result
from accord_archive.sources.files import FileNote, Input
from accord_archive.sources.jsonfiles import dict_of, dicts_of, key_pattern, parse, text_of
from accord_archive.sources.times import moment

_LEAD, _OUTSIDE = "lead", "evaluator"
_OWN_KEY = key_pattern("protocol_type|session_id|schema_version|artifact|input_prompt|outside_initial")
_QUESTION = re.compile(r"\n## Decision Question\s*\n(.*?)\n## Options", re.S)


def recognises(file: Input, head: bytes) -> bool:
    if not head.lstrip().startswith((b"{", b"[")) or file.filename.endswith((".tmp", ".lock")):
        return False
    keys = set(_OWN_KEY.findall(head))
    return len(keys) > 2 or (len(keys) == 2 and b"protocol_type" in keys)


def _options(prompt: str) -> list[Option]:
    """Returns the prompt's options. The library does not escape them, so they may hold any Markdown."""
    listed = re.split(r"\n## Options\s*\n", prompt, maxsplit=1)[1:]
    if not listed:
        from accord_archive.sources.decisions import options_of

        return options_of(prompt)
    body = re.split(r"\n## (?:Criteria|Constraints)\b|\nEvaluate ONLY", listed[0], maxsplit=1)[0]
    pieces = re.split(r"(?:\A|\n\n)### ([^\n:]{1,200}):(?: ([^\n]*))?(?=\n|\Z)", body)
    return [
        Option(id=name, label=(label or "").strip() or None, description=description.strip() or None)
        for name, label, description in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True)
    ]


def _actor(actor: str, meta: dict[str, Any], side: str) -> Actor:
    model = text_of(meta.get(f"{side}_model"))[:200] or None
    return Actor(
        id=actor, role="facilitator" if actor == _LEAD else "evaluator", model=model, vendor=vendor_of(model)
    )


def _conversation(transcript: dict[str, Any], path: str) -> Iterator[Event]:
    said = [
        (_OUTSIDE, "outside_initial", transcript.get("outside_initial")),
        (_LEAD, "lead_initial", transcript.get("lead_initial")),
    ]
    for index, turn in enumerate(dicts_of(transcript.get("exchanges"))):
        said.append(
            (_LEAD if turn.get("role") == "lead" else _OUTSIDE, f"exchanges/{index}", turn.get("content"))
        )
    for actor, key, text in said:
        if text_of(text):
            yield Message(
                actor=actor, text=text_of(text), source=Source(path=path, pointer=f"/transcript/{key}")
            )


def _ending(journal: dict[str, Any], options: list[Option], path: str) -> Iterator[Event]:
    from accord_archive.sources.synthesis import decision_of, synthesis_of

    artifact, final = (
        dict_of(journal.get("artifact")),
        text_of(dict_of(journal.get("transcript")).get("final_output")),
    )
    shown: dict[str, Any] = {
        "source": Source(path=path, pointer="/artifact"),
        "at": moment(journal.get("end_time")),
    }
    summary = text_of(artifact.get("decision_summary"))
    if final:
        yield synthesis_of(
            final, options, actor=_OUTSIDE, source=Source(path=path, pointer="/transcript/final_output")
        )
    # When a run fails, the library makes up an artifact and fills every string with the error.
    made_up = not artifact.get("option_assessments") and summary == artifact.get("next_action")
    if journal.get("status") == "partial_failure" and not final and (made_up or not artifact):
        yield Message(actor=_OUTSIDE, text=summary or "The call failed.", failed=True, **shown)
    elif made_up and artifact:
        yield Result(
            actor=_LEAD,
            decision=Decision(outcome="deferred", defer_reason=summary or None),
            raw_shown=bool(final),
            **shown,
        )
    elif artifact:
        yield Result(actor=_LEAD, decision=decision_of(artifact, options), raw_shown=True, **shown)


def _run(journal: dict[str, Any], path: str) -> Run:
    transcript = dict_of(journal.get("transcript"))
    prompt, meta = text_of(transcript.get("input_prompt")), dict_of(transcript.get("meta"))
    asked = _QUESTION.search(prompt) if "\n## Options" in prompt else None
    question, options = asked[1].strip() if asked else None, _options(prompt)
    start: dict[str, Any] = {
        "source": Source(path=path, pointer="/transcript/input_prompt"),
        "at": moment(journal.get("start_time")),
    }
    given: dict[InquiryPart, object] = {
        "question": question,
        "options": options,
        "only-these": "Evaluate ONLY" in prompt,
    }
    events: list[Event] = [
        Item(title=question, options=options, **start)
        if options
        else Unread(about="options", hint="the journal's prompt lists no options", **start),
        Inquiry(
            actor=_LEAD,
            asks="assessment",
            text=prompt,
            parts=[part for part, there in given.items() if there],
            **start,
        ),
        *_conversation(transcript, path),
        *_ending(journal, options, path),
    ]
    header = Header(
        format=FORMAT,
        id=stable_id("decide", text_of(journal.get("session_id")) or prompt),
        protocol="decide",
        title=(question or "Decision").partition("\n")[0][:200],
        question=question,
        actors=[_actor(_LEAD, meta, "lead"), _actor(_OUTSIDE, meta, "outside")],
        records=["order", "prompts", "replies"],
        basis="observed",
        tool="AgentCouncil",
    )
    return Run(header, events, path)


def read(files: Sequence[Input], protocols: Sequence[str]) -> Iterator[Run | FileNote]:
    for file in files:
        content = parse(file.read(), file.name)
        for journal in content if isinstance(content, list) else [content]:
            kind = dict_of(journal).get("protocol_type")
            if not isinstance(kind, str) or not isinstance(journal.get("transcript"), dict):
                raise AccordError(
                    'an AgentCouncil journal is an object with "protocol_type" and "transcript"', file.name
                )
            yield (
                _run(journal, file.name)
                if kind == "decide"
                else FileNote(
                    file.name, f'skipped: a journal of AgentCouncil\'s "{kind[:40]}" protocol, not of decide'
                )
            )
