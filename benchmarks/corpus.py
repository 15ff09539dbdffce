"""Seeded run logs of about 50 kB: all protocols, half with few long messages, half with many short."""

import json
import random
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from itertools import accumulate
from pathlib import Path

RUN_BYTES = 50_000
NAMES = ["architect", "security", "operations", "product", "legal", "support", "finance", "design", "data"]
DOSSIER = ["purpose", "live", "eliminated", "questions", "fault-lines", "quorum"]

_letters = random.Random(0)
_WORDS = [
    "".join(_letters.choices("eeettaaooiinnsshrdlcumwfgypb", k=2 + min(rank.bit_length() // 2, 6) + rank % 2))
    for rank in range(8000)
]
_WEIGHTS = list(accumulate(1 / (rank + 2) for rank in range(len(_WORDS))))  # as words are spread in English


class Maker:
    def __init__(self, number):
        self.number, self.rng = number, random.Random(number)
        self.chair, *self.seats = self.rng.sample(NAMES, 4)
        self.events = []
        self.now = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(hours=number)

    def sentence(self, words=12):
        chosen = self.rng.choices(_WORDS, cum_weights=_WEIGHTS, k=words)
        if self.rng.random() < 0.3:
            chosen[-2] = self.rng.choice(["**{}**", "`{}()`", "{} —", "{},"]).format(chosen[-2])
        return " ".join(chosen).capitalize() + "."

    def text(self, size):
        pieces = []
        while sum(map(len, pieces)) < size:
            pieces.append(
                self.rng.choice([" ", " ", " ", "\n\n", "\n- "]) + self.sentence(self.rng.randint(6, 20))
            )
        return "".join(pieces).strip()

    def add(self, kind, /, **fields):
        self.now += timedelta(seconds=self.rng.randint(2, 40))
        self.events.append({"type": kind, "at": self.now.isoformat(), **fields})

    def talk(self, size, speakers, **fields):
        """About `size` bytes of messages, with a turn for every speaker."""
        each = 250 if self.number // 4 % 2 else 3500
        count = max(size // (each + 130), len(speakers))
        for turn in range(count):
            self.add(
                "message", actor=speakers[turn % len(speakers)], text=self.text(size // count - 130), **fields
            )

    def accord(self):
        everyone = [self.chair, *self.seats]
        drafts = {name: self.text(1500) for name in everyone}
        self.add("selection", participants=self.seats)
        self.add("collection", actor=self.chair)
        self.add("roster", authors=everyone)
        for name, text in drafts.items():
            self.add("draft", id=name, actor=name, text=text, readers=[self.chair])
            if name == self.chair:
                self.add("tool", actor=name, name="read-artifact")
                self.add(
                    "request",
                    actor=name,
                    purpose="draft",
                    asks=[{"target": seat, "prompt": self.sentence()} for seat in self.seats],
                )
        manifest = [
            {"draft": name, "digest": sha256(text.encode()).hexdigest()} for name, text in drafts.items()
        ]
        resolution = self.text(2000)
        self.add("version", actor=self.chair, number=1, text=resolution, signers=everyone, manifest=manifest)
        self.talk(RUN_BYTES - 13_000, everyone)
        self.add("objection", actor=self.seats[0], version=1, text=self.text(200))
        self.add("version", actor=self.chair, number=2, text=f"{resolution}\n\n{self.sentence()}")
        for name in everyone[: 3 if self.rng.random() < 0.1 else 4]:  # one in ten has a breach
            self.add("signature", actor=name, version=2)
        self.add("claim", actor=self.chair, outcome="approved")
        return "order messages choices requests drafts readers signatures operations tools"

    def council(self):
        self.add("convening", seats=self.seats)
        self.add(
            "item", title=self.sentence(4), options=[{"id": name, "label": self.sentence(3)} for name in "AB"]
        )
        for number, stage in enumerate(("proposal", "critique", "vote"), 1):
            self.add("round", round=number, stage=stage)
            if number > 1:
                self.add("dossier", round=number, text=self.text(700), parts=DOSSIER)
            self.talk((RUN_BYTES - 4000) // 3, self.seats, round=number)
        self.add("ballot", options=["A", "B"])
        for seat, option in zip(self.seats, "ABA", strict=True):
            self.add("vote", actor=seat, option=option)
        self.add("tally", counts={"A": 2, "B": 1})
        self.add("resolution", option="A", text=self.text(600))
        self.add("dissent", actor=self.seats[1], text=self.text(200))
        return "order rounds dossiers ballots"

    def counsel(self):
        self.seats = ["openai", "anthropic"]
        proposal = self.text(3000)
        for number, verdict in enumerate(("ship-with-changes", "ship-as-is"), 1):
            proposal += f"\n\n{self.sentence()}"
            self.add(
                "proposal",
                actor=self.chair,
                number=number,
                text=proposal,
                parts=["altitude", "deferrals", "sources", "prior-findings", "changes"],
            )
            for seat in self.seats:
                findings = [{"id": seat, "severity": "major", "text": self.sentence()}] * (number == 1)
                self.add(
                    "review",
                    actor=seat,
                    round=number,
                    verdict=verdict,
                    text=self.text(2000),
                    plan_verdict=self.text(300),
                    findings=findings,
                    flaws=[],
                )
            for seat in self.seats * (number == 1):
                self.add("disposition", finding=seat, raised_by=seat, round=1, decision="accepted")
            self.talk((RUN_BYTES - 18_000) // 2, [self.chair], round=number)
        self.add("ruling", actor=self.chair, status="converged", rounds=2, text=self.text(700))
        return "order rounds"

    def decide(self):
        self.seats = ["evaluator"]
        self.add(
            "item",
            options=[
                {"id": name, "label": self.sentence(3), "description": self.sentence()} for name in "abc"
            ],
        )
        self.add("inquiry", actor=self.chair, asks="assessment", text=self.text(1000))
        self.talk(RUN_BYTES - 5000, ["evaluator", self.chair])
        assessments = [
            {
                "option": name,
                "disposition": "selected" if name == "a" else "viable",
                "confidence": "high",
                "pros": [self.sentence()],
                "cons": [self.sentence()],
            }
            for name in "abc"
        ]
        decision = {
            "outcome": "decided",
            "winner": "a",
            "summary": self.text(300),
            "assessments": assessments,
            "triggers": [self.sentence()],
        }
        self.add("synthesis", actor="evaluator", decision=decision, misshapen=[])
        self.add("result", actor=self.chair, decision=decision)
        return "order replies"


def run_log(number):
    maker, protocol = Maker(number), ("accord", "council", "counsel", "decide")[number % 4]
    records = getattr(maker, protocol)().split()
    actors = [
        {"id": maker.chair, "role": "facilitator"},
        *(
            {"id": seat, "role": "evaluator" if protocol == "decide" else "participant"}
            for seat in maker.seats
        ),
    ]
    header = {
        "format": "accord-run-log/1",
        "id": f"run-{number}",
        "protocol": protocol,
        "title": maker.sentence(6),
        "question": maker.sentence(),
        "actors": actors,
        "records": records,
    }
    return "".join(f"{json.dumps(line, ensure_ascii=False)}\n" for line in (header, *maker.events))


def write_runs(folder: Path, count):
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        if not (path := folder / f"{number:05}.jsonl").exists():
            path.write_text(run_log(number), "utf-8")
    return folder


def write_host_log(path: Path, size):
    """A Claude Code session of other work, with one decide run in the middle."""
    maker = Maker(0)

    def line(number, role, content):
        record = {
            "parentUuid": f"u{number - 1}",
            "isSidechain": False,
            "type": role,
            "uuid": f"u{number}",
            "timestamp": "2026-01-01T00:00:00Z",
            "cwd": "/work/shop",
        }
        return (
            json.dumps(
                record
                | {
                    "message": {
                        "role": role,
                        "model": "claude-opus-4-8",
                        "content": content,
                        "usage": {"input_tokens": number},
                    }
                }
            )
            + "\n"
        )

    def call(number, name, arguments, result):
        use = {"type": "tool_use", "id": f"toolu_{number}", "name": name, "input": arguments}
        return line(number, "assistant", [use]) + line(
            number + 1, "user", [{"type": "tool_result", "tool_use_id": use["id"], "content": result}]
        )

    outputs = [maker.text(maker.rng.choice([80, 300, 2000, 12_000])) for _ in range(200)]
    prompt = (
        "Decision: which?\n\nOptions:\n- a: One. The first.\n- b: Two. The second.\n\nEvaluate ONLY "
        "these options."
    )
    run = call(
        -10,
        "mcp__agentcouncil__outside_start",
        {"prompt": prompt},
        json.dumps({"session_id": "s", "response": "Both would do."}),
    )
    with path.open("w") as log:
        number = 0
        while log.tell() < size:
            for output in outputs:
                log.write(
                    line(number, "assistant", [{"type": "text", "text": output[:200]}])
                    + call(number + 1, "Bash", {"command": "make test"}, output)
                )
                number += 3
            if run and log.tell() > size // 2:
                log.write(line(-12, "user", "Get an outside view.") + run)
                run = ""
    return path


def write_pulls(folder, count):
    """As `fetch` saves them, with up to six reviews of about 1 kB on up to three commits."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(1, count + 1):
        maker = Maker(number)
        commits = [sha256(f"{number}/{n}".encode()).hexdigest()[:40] for n in range(3)]
        times = [(maker.now + timedelta(minutes=n)).isoformat() for n in range(1, 10)]
        reviews = [
            {
                "author": {"login": maker.rng.choice(maker.seats)},
                "state": maker.rng.choice(["APPROVED", "APPROVED", "COMMENTED", "CHANGES_REQUESTED"]),
                "submittedAt": times[n],
                "body": maker.sentence(150),
                "commit": {"oid": commits[min(n, 2)]},
                "comments": [],
            }
            for n in range(number % 7)
        ]
        pull = {
            "number": number,
            "url": f"https://github.com/example/tool/pull/{number}",
            "title": maker.sentence(6),
            "author": {"login": maker.chair},
            "mergedAt": times[-1],
            "headRefOid": commits[-1],
            "reviews": reviews,
            "comments": [],
            "reactions": [],
        }
        (folder / f"{number}.json").write_text(json.dumps(pull, indent=1))
    return folder
