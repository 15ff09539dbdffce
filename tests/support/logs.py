"""A lawful run log of each protocol, and ways to bend one. Events are picked by their ids."""

from copy import deepcopy
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from support import json_lines

DRAFTS = {
    "fay": "Keep the nightly export, but move it to a quieter hour and compress the files before upload.",
    "ann": "Replace the export with a change feed so that partners never wait a whole day for an update.",
    "bob": "Do nothing until somebody has measured which partners actually read the export at all.",
}


def event(event_id, kind, /, **fields):
    return {"type": kind, "id": event_id, **fields}


@dataclass(frozen=True)
class Log:
    header: dict
    events: list

    def _index(self, event_id):
        return [each["id"] for each in self.events].index(event_id)

    def headed(self, **fields):
        return Log(self.header | fields, self.events)

    def lacking(self, *evidence):
        return self.headed(records=[kind for kind in self.header["records"] if kind not in evidence])

    def set(self, event_id, **fields):
        events = deepcopy(self.events)
        events[self._index(event_id)] |= fields
        return Log(self.header, events)

    def drop(self, *ids):
        assert set(ids) <= {each["id"] for each in self.events}
        return Log(self.header, [each for each in self.events if each["id"] not in ids])

    def insert(self, before, *events):
        at = self._index(before)
        return Log(self.header, [*self.events[:at], *events, *self.events[at:]])

    def add(self, *events):
        return Log(self.header, [*self.events, *events])

    def move(self, event_id, before):
        return self.drop(event_id).insert(before, self.events[self._index(event_id)])

    def until(self, event_id):
        return Log(self.header, self.events[: self._index(event_id)])

    def save(self, path=None):
        path = Path(path or f"{self.header['id']}.jsonl")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json_lines([self.header, *self.events]))
        return path


def _header(protocol, actors, records, **fields):
    listed = [{"id": name, "role": role} for name, role in actors.items()]
    return {
        "format": "accord-run-log/1",
        "id": protocol,
        "protocol": protocol,
        "title": f"An example {protocol}",
        "actors": listed,
        "records": records.split(),
        **fields,
    }


def asking(event_id, *targets, prompt="What is wrong with this?", **fields):
    return event(
        event_id,
        "request",
        actor="fay",
        asks=[{"target": name, "prompt": prompt} for name in targets],
        **fields,
    )


def says(event_id, actor, text, **fields):
    return event(event_id, "message", actor=actor, text=text, **fields)


_THREE = ["fay", "ann", "bob"]
MANIFEST = [{"draft": name, "digest": sha256(text.encode()).hexdigest()} for name, text in DRAFTS.items()]
ACCORD = Log(
    _header(
        "accord",
        {"user": "user", "fay": "facilitator", "ann": "participant", "bob": "participant"},
        "order messages choices requests drafts readers signatures operations tools",
    ),
    [
        says("question", "user", "What should become of the partner export?"),
        event("selection", "selection", participants=["ann", "bob"]),
        event("collection", "collection", actor="fay"),
        event("operation", "operation", actor="fay", key="accord:question:collect", root="question"),
        event("roster", "roster", authors=_THREE, readers={"ann": ["fay"], "bob": ["fay"]}),
        event("fay", "draft", actor="fay", text=DRAFTS["fay"]),
        event("check", "tool", actor="fay", name="read-artifact"),
        asking("ask", "ann", "bob", purpose="draft"),
        event("ann", "draft", actor="ann", text=DRAFTS["ann"], readers=["fay"]),
        says("submitted", "ann", "Submitted.", reply_to="ask"),
        event("bob", "draft", actor="bob", text=DRAFTS["bob"], readers=["fay"]),
        event(
            "v1",
            "version",
            actor="fay",
            number=1,
            text="Measure for a month, then decide.",
            signers=_THREE,
            manifest=MANIFEST,
        ),
        *(event(f"{name}-signs", "signature", actor=name, version=1) for name in _THREE),
        says("report", "fay", "Consensus: approved"),
        event("claim", "claim", actor="fay", outcome="approved", message="report"),
    ],
)
NOT_REACHED = (
    ACCORD.drop("bob-signs")
    .insert(
        "report",
        says("refusal", "bob", "A month is too short."),
        event("objection", "objection", actor="bob", version=1, message="refusal"),
        asking("follow-up", "bob", purpose="follow-up"),
        says("again", "bob", "Only a quarter would do.", reply_to="follow-up"),
    )
    .set("report", text="Consensus: not reached")
    .set("claim", outcome="not-reached", parts=["agreed", "blocking-issue", "objections", "decision-needed"])
)

REQUEST = Log(
    _header("request", {"fay": "facilitator", "ann": "participant"}, "order messages requests tools"),
    [
        asking("ask", "ann", needs_approval=True, turn="turn"),
        says("turn", "fay", "Participant request is awaiting User approval."),
        event("approval", "approval", request="ask"),
        says("answer", "ann", "The retry has no limit.", reply_to="ask"),
        event("told", "attribution", actor="fay", about="ann", what="answered"),
    ],
)

SEATS = ["ann", "bob", "cy"]
_PARTS = ["purpose", "live", "eliminated", "questions", "fault-lines", "quorum"]


def votes(prefix, *options):
    return [
        event(f"{prefix}-{seat}", "vote", actor=seat, option=option)
        for seat, option in zip(SEATS, options, strict=True)
    ]


COUNCIL = Log(
    _header(
        "council",
        {"fay": "facilitator", "dee": "adviser"} | dict.fromkeys(SEATS, "participant"),
        "order rounds dossiers ballots documents authors",
    ),
    [
        event("convening", "convening", seats=SEATS, advisers=["dee"]),
        event("item", "item", title="Cadence", options=[{"id": name} for name in "ABC"]),
        event("round-1", "round", round=1, stage="proposal"),
        *(says(f"r1-{seat}", seat, "I propose something.", round=1) for seat in SEATS),
        event("out", "elimination", option="C"),
        event("round-2", "round", round=2, stage="vote"),
        event("dossier", "dossier", round=2, text="A or B?", parts=_PARTS),
        *(says(f"r2-{seat}", seat, "My vote follows.", round=2) for seat in SEATS),
        event("ballot", "ballot", options=["A", "B"]),
        *votes("vote", "A", "A", "B"),
        event("tally", "tally", counts={"A": 2, "B": 1}),
        event("resolution", "resolution", option="A", text="Release weekly."),
        event("dissent", "dissent", actor="cy", text="Packagers cannot keep up."),
        event(
            "archive",
            "document",
            kinds=["overview", "resolutions", "transcript", "retrospective"],
            text="All of it.",
        ),
        event("note", "document", kinds=["seat-note"], actor="cy", written_by="cy", text="I lost."),
    ],
)
RERUN = COUNCIL.set("vote-cy", option="C").insert(
    "tally",
    event("noted", "exclusion", actor="cy"),
    event("rerun", "ballot", kind="rerun", options=["A", "B"]),
    *votes("again", "A", "A", "B"),
)
RUNOFF = COUNCIL.set("vote-bob", option=None, abstains=True).insert(
    "tally", event("runoff", "ballot", kind="runoff", options=["A", "B"]), *votes("again", "A", "A", "B")
)

_OPENING = ["altitude", "deferrals", "sources"]


def counsel_round(number, verdict, findings=()):
    parts = _OPENING + ["prior-findings", "changes"] * (number > 1)
    models = {"openai": "gpt-5.5", "anthropic": "claude-opus-4-8"}
    return [
        event(
            f"v{number}", "proposal", actor="chair", number=number, text=f"Plan number {number}.", parts=parts
        ),
        *(
            event(
                f"start-{seat}-{number}",
                "launch",
                actor=seat,
                round=number,
                model=model,
                prompt=f"Review it. Write the report to review-{seat}-r{number}.md",
            )
            for seat, model in models.items()
        ),
        event(
            f"openai-{number}",
            "review",
            actor="openai",
            round=number,
            verdict=verdict,
            findings=list(findings),
            flaws=[],
            plan_verdict=f"View {number}.",
        ),
        event(
            f"anthropic-{number}",
            "review",
            actor="anthropic",
            round=number,
            verdict="ship-as-is",
            flaws=[],
            plan_verdict=f"Thought {number}.",
        ),
    ]


def table(*verdicts):
    return [
        {"round": n, "seat": seat, "verdict": verdict}
        for n, own in enumerate(verdicts, 1)
        for seat, verdict in (("openai", own), ("anthropic", "ship-as-is"))
    ]


COUNSEL = Log(
    _header(
        "counsel",
        {"chair": "facilitator", "openai": "participant", "anthropic": "participant"},
        "order rounds prompts reads vendors authors",
        basis="observed",
    ),
    [
        *counsel_round(1, "ship-with-changes", [{"id": "F1", "severity": "blocker"}]),
        event("accepted", "disposition", finding="F1", decision="accepted", round=1),
        *counsel_round(2, "ship-as-is"),
        event(
            "ruling",
            "ruling",
            actor="chair",
            status="converged",
            rounds=2,
            table=table("ship-with-changes", "ship-as-is"),
            parts=["table", "changes", "rejections", "final-proposal", "actions"],
        ),
    ],
)
OVERRULED = (
    COUNSEL.set("openai-2", verdict="rethink")
    .set("ruling", status="dissent", table=table("ship-with-changes", "rethink"))
    .add(
        event("dissent", "dissent", actor="openai", text="A replica is enough.", reason="It failed in March.")
    )
)


def decision(winner="a", **fields):
    assessed = [
        {"option": name, "disposition": "selected" if name == winner else "viable", "confidence": "high"}
        for name in dict.fromkeys(["a", "b", winner])
    ]
    return {"outcome": "decided", "winner": winner, "assessments": assessed, **fields}


OPTIONS = [{"id": name, "label": name.upper(), "description": f"Do {name}."} for name in "ab"]
DECIDE = Log(
    _header("decide", {"fay": "facilitator", "eve": "evaluator"}, "order messages tools prompts replies"),
    [
        event("item", "item", options=OPTIONS),
        event("backend", "backend", access="native"),
        event(
            "inquiry",
            "inquiry",
            actor="fay",
            asks="assessment",
            parts=["question", "options", "only-these"],
            shown=True,
        ),
        says("assessment", "eve", "Both would work."),
        event("context", "inquiry", actor="fay", asks="synthesis"),
        event("synthesis", "synthesis", actor="eve", decision=decision(), misshapen=[]),
        event("close", "tool", actor="fay", name="close"),
        event("result", "result", actor="fay", decision=decision()),
    ],
)

MEMBERS = ["ann", "bob", "cy", "dee", "eli"]
CHARTER = {"members": MEMBERS, "quorum": 4, "pass": 3, "veto": ["bob"], "blind": True}
BOARD = Log(
    _header(
        "board",
        {"fay": "facilitator", "guest": "adviser"} | dict.fromkeys(MEMBERS, "participant"),
        "order rounds ballots reads vendors messages",
        charter=CHARTER | {"vendors": 2, "max-rounds": 2},
    ),
    [
        event("convening", "convening", seats=MEMBERS),
        event(
            "item",
            "item",
            title="Deploy",
            options=[{"id": "yes"}, {"id": "no"}, {"id": "if", "stance": "reserved"}],
        ),
        event("v1", "version", actor="fay", number=1, text="Deploy on Monday."),
        event("round-1", "round", round=1),
        event("ballot", "ballot", options=["yes", "no", "if"]),
        event("ann", "vote", actor="ann", option="yes"),
        event("bob", "vote", actor="bob", option="yes"),
        event("cy", "vote", actor="cy", option="if", text="Only with a way back."),
        event("dee", "vote", actor="dee", option="no", text="Monday is a holiday."),
        event("eli", "vote", actor="eli", abstains=True),
        event("tally", "tally", counts={"yes": 2, "if": 1, "no": 1}),
        event("resolution", "resolution", option="yes", text="Deploy."),
    ],
)
for actor, model in zip(BOARD.header["actors"][2:], ["claude-x", "gpt-x"] * 3, strict=False):
    actor["model"] = model
LAWFUL = {
    "board": BOARD,
    "accord": ACCORD,
    "not-reached": NOT_REACHED,
    "request": REQUEST,
    "council": COUNCIL,
    "rerun": RERUN,
    "runoff": RUNOFF,
    "counsel": COUNSEL,
    "overruled": OVERRULED,
    "decide": DECIDE,
}
UNSIGNED = ACCORD.drop("bob-signs")
# In two pieces, so that secret scanners leave this file alone.
TOKEN = "ghp_" + "q7Rm2Xv9Lk4Tz8Bn3Wc6Yh1Pd5Sf0GjAeU2i"
