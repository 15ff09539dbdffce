"""Writes one session in the layout of each host, old and new. A session is a list of steps."""

import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import count

from support import EXAMPLES, contents, json_lines, write

START = 1_790_000_000
SYNTHESIS = json.loads((EXAMPLES / "decide/job-queue.json").read_text())["transcript"]["final_output"]
SPACE = (
    "**Decision:** Where do jobs go?\n\n**Options:**\n- `pg`: Postgres. A table.\n- `sqs`: SQS. Managed.\n"
    "- `redis`: Redis. Streams.\n"
)
PAPERS = {name: data.decode() for name, data in contents(EXAMPLES / "counsel").items()}


@dataclass
class Call:
    tool: str
    arguments: dict
    output: str = ""
    failed: bool = False
    child: list = field(default_factory=list)
    model: str = "claude-opus-4-8"


def user(text):
    return ("user", text)


def said(text):
    return ("assistant", text)


def wrote(path, text):
    return Call("write", {"file_path": path, "content": text})


def outside(tool, reply, **arguments):
    return Call(f"mcp__agentcouncil__{tool}", arguments, json.dumps(reply))


def decide(session="s1", before="", winner="pg"):
    return [
        user("Get an outside view on the queue."),
        outside("get_outside_backend_info", {"workspace_access": "native", "model": "gpt-5.5"}),
        said(f"{SPACE}\n{before}"),
        outside(
            "outside_start",
            {"session_id": session, "response": "All three would work."},
            prompt=f"{SPACE}\nEvaluate ONLY these options.",
        ),
        outside(
            "outside_reply",
            {"response": SYNTHESIS},
            session_id=session,
            prompt="Return JSON with winner_option_id.",
        ),
        outside("outside_close", {}, session_id=session),
        said(f"## Decision Result\n\n**Outcome:** decided\n**Winner:** {winner}"),
    ]


def seat(name, number, *first, model="claude-opus-4-8"):
    report = f"/w/counsel/search/review-{name}-r{number}.md"
    prompt = (
        f"You are one seat of a counsel. Read /w/counsel/search/proposal-v{number}.md. Write the report "
        f"to {report}"
    )
    steps = [*first, wrote(report, PAPERS[report.rpartition("/")[2]]), said("Written.")]
    return Call(
        "task", {"description": f"{name} seat", "prompt": prompt}, "Written.", child=steps, model=model
    )


def counsel(*peeking):
    rounds = [
        [
            wrote(f"/w/counsel/search/proposal-v{n}.md", PAPERS[f"proposal-v{n}.md"]),
            seat("openai", n, model="gpt-5.5"),
            seat("anthropic", n, *(peeking if n == 1 else ())),
        ]
        for n in (1, 2)
    ]
    return [
        user("Hold a counsel."),
        *rounds[0],
        *rounds[1],
        said(PAPERS["record.md"].rpartition("---\n\n")[2]),
    ]


OTHER_WORK = [
    user("Fix the private payroll bug."),
    Call("bash", {"command": "cat payroll.py"}, "SALARY = 1"),
    said("The private payroll bug is fixed."),
]


def _time(tick):
    return datetime.fromtimestamp(START + tick, UTC).isoformat()


def claude(steps, layout="subagents", name="p/session"):
    """`layout` says where sub-agents' lines go: subagents, beside, or inline."""
    files, ticks = {}, count()

    def lines(steps, model, side):
        out, parent = [], None

        def add(role, content, **extra):
            nonlocal parent
            tick = next(ticks)
            out.append(
                {
                    "parentUuid": parent,
                    "isSidechain": side,
                    "type": role,
                    "uuid": f"u{tick}",
                    "timestamp": _time(tick),
                    "message": {"model": model, "content": content},
                    **extra,
                }
            )
            parent = f"u{tick}"

        for step in steps:
            if not isinstance(step, Call):
                add(step[0], step[1] if step[0] == "user" else [{"type": "text", "text": step[1]}])
                continue
            call, details = f"toolu_{next(ticks)}", {}
            add(
                "assistant",
                [
                    {
                        "type": "tool_use",
                        "id": call,
                        "name": step.tool if "__" in step.tool else step.tool.title(),
                        "input": step.arguments,
                    }
                ],
            )
            if step.child:
                own = lines([user(step.arguments["prompt"]), *step.child], step.model, True)
                out += own if layout == "inline" else []
                details = {} if layout == "inline" else {"agentId": call}
                folder = f"{name}/subagents" if layout == "subagents" else "p"
                files.update({} if layout == "inline" else {f"{folder}/agent-{call}.jsonl": json_lines(own)})
            add(
                "user",
                [
                    {
                        "type": "tool_result",
                        "tool_use_id": call,
                        "content": step.output,
                        "is_error": step.failed,
                    }
                ],
                toolUseResult=details,
            )
        return out

    main = json_lines(lines(steps, "claude-opus-4-8", False))
    return {f"{name}.jsonl": main, **files}


def old_codex(steps):
    """From before item_completed."""
    out = [("session_meta", {"id": "thread"})]
    for number, step in enumerate(steps):
        if not isinstance(step, Call):
            out.append(
                (
                    "event_msg",
                    {"type": "user_message" if step[0] == "user" else "agent_message", "message": step[1]},
                )
            )
        elif "__" in step.tool:
            invocation = {
                "server": "agentcouncil",
                "tool": step.tool.rpartition("__")[2],
                "arguments": step.arguments,
            }
            out.append(
                (
                    "response_item",
                    {
                        "type": "function_call",
                        "name": step.tool,
                        "call_id": f"c{number}",
                        "arguments": json.dumps(step.arguments),
                    },
                )
            )
            out.append(
                (
                    "event_msg",
                    {
                        "type": "mcp_tool_call_end",
                        "call_id": f"c{number}",
                        "invocation": invocation,
                        "result": {"Ok": {"content": [{"type": "text", "text": step.output}]}},
                    },
                )
            )
    return {
        "rollout-thread.jsonl": json_lines(
            {"timestamp": _time(n), "type": kind, "payload": payload} for n, (kind, payload) in enumerate(out)
        )
    }


def _opencode_rows(steps, session, parent, ticks):
    yield "session", {"id": session, "parentID": parent, "time": {"created": 0}}
    for step in steps:
        tick = next(ticks)
        now, message = (START + tick) * 1000, f"msg_{tick:04}"
        yield (
            "message",
            {
                "id": message,
                "sessionID": session,
                "role": "assistant" if isinstance(step, Call) else step[0],
                "time": {"created": now},
            },
        )
        part = {"id": f"prt_{tick:04}", "messageID": message, "sessionID": session}
        if not isinstance(step, Call):
            yield "part", part | {"type": "text", "text": step[1]}
            continue
        yield from _opencode_rows(step.child, f"ses_{tick}", session, ticks) if step.child else ()
        state = {
            "status": "error" if step.failed else "completed",
            "input": step.arguments,
            "output": step.output,
            "time": {"start": now, "end": (START + next(ticks)) * 1000},
        }
        yield (
            "part",
            part
            | {
                "type": "tool",
                "tool": step.tool,
                "callID": f"call_{tick}",
                "state": state | {"metadata": {"sessionId": f"ses_{tick}", "model": {"modelID": step.model}}},
            },
        )


def old_opencode(steps):
    folders = {
        "session": lambda row: "project",
        "message": lambda row: row["sessionID"],
        "part": lambda row: row["messageID"],
    }
    return {
        f"storage/{kind}/{folders[kind](row)}/{row['id']}.json": json.dumps(row, indent=2)
        for kind, row in _opencode_rows(steps, "ses_root", None, count())
    }


def opencode_database(steps, path):
    """Left open, so that its rows are still in the write-ahead log."""
    write({f"{path.parent}/.keep": ""})
    database = sqlite3.connect(path, isolation_level=None)
    database.executescript(
        "pragma journal_mode = wal; create table session (id, parent_id, time_created); create table "
        "message (id, session_id, time_created, data);"
        "create table part (id, message_id, session_id, data); create table credential (secret)"
    )
    for kind, row in _opencode_rows(steps, "ses_root", None, count()):
        values = {
            "session": [row["id"], row.get("parentID"), 0],
            "message": [row["id"], row.get("sessionID"), row["id"], json.dumps(row)],
            "part": [row["id"], row.get("messageID"), row.get("sessionID"), json.dumps(row)],
        }[kind]
        database.execute(f"insert into {kind} values ({', '.join('?' * len(values))})", values)
    return closing(database)


def council(**changes):
    """The example council as a session. `changes` replaces a task's prompt or answer."""
    pages = {name: data.decode() for name, data in contents(EXAMPLES / "council").items()}

    def written(*names):
        return [wrote(f"/w/council/{name}", pages[name]) for name in names]

    def tasks(label, prompt, answers):
        for seat, answer in zip(("legal", "product", "community", "security"), answers, strict=True):
            own = changes.get(f"{seat}_{label.split()[-1]}", {})
            arguments = {
                "description": f"{label}: {seat}",
                "subagent_type": seat,
                "prompt": own.get("prompt", prompt),
            }
            yield Call("task", arguments, own.get("answer", answer), failed=own.get("failed", False))

    first = [
        f"Item 1: {licence}\nItem 2: {docs}"
        for licence, docs in (("L2", "D2"), ("L2", "D2"), ("L3", "D1"), ("L1", "D1"))
    ]
    return [
        user("Convene the council."),
        *written("README.md"),
        *tasks("Round 1", "You hold a seat on the council. Propose.", ["Something."] * 4),
        Call(
            "task",
            {"description": "Round 1: sales", "prompt": "You may propose, but hold no vote."},
            "A wiki.",
        ),
        *written("dossiers/round-2.md"),
        *tasks("Round 2", "Read dossiers/round-2.md and answer.", ["Drop L3."] * 4),
        *written("dossiers/round-3.md"),
        *tasks("Round 3", "Final vote. Read dossiers/round-3.md and answer.", first),
        *tasks(
            "Round 3 rerun",
            "Rerun of item 1. Answer with exactly one id: L1 or L2.",
            ["L2", "I vote for L2.", "**L1**", "Vote: L2"],
        ),
        *tasks(
            "Round 3 runoff",
            "Runoff on item 2. Answer with exactly one id: D1 or D2.",
            ["D1", "D2, still.", "D1", "D1"],
        ),
        *written(*(name for name in pages if not name.startswith(("README", "dossiers")))),
    ]


def _content_2(step, tick, how):
    if not isinstance(step, Call):
        return {"type": "text", "text": step[1]}
    name, given, output, more = step.tool, step.arguments, step.output, {}
    if name == "task":
        is_running = how == "background"
        name, more = (
            "subagent",
            {"sessionID": f"ses_{tick}", "status": "running" if is_running else "completed"},
        )
        output = "Started." if is_running else f'<subagent sessionID="ses_{tick}">\n{output}\n</subagent>'
    elif "__" in name:
        path = ".".join(name.split("__")[1:])
        call = f"await tools.{path}({json.dumps(given)})"
        more = {"toolCalls": [{"tool": path, "status": "completed", "input": given}]}
        code, output = (f"{call}; return 'ok'", "ok") if how == "terse" else (f"return {call}", output)
        name, given = "execute", {"code": code}
    state = {
        "status": "completed",
        "input": given,
        "content": [{"type": "text", "text": output}],
        "metadata": more,
    }
    return {"type": "tool", "id": f"call_{tick}", "name": name, "state": state}


def opencode_2(steps, database, how="", session="ses_root", parent=None, ticks=None, model="claude-opus-4-8"):
    """As 2.2.5 writes it. Sub-agents may run in the "background", and a "terse" script drops its reply."""
    ticks = ticks or count()
    database.executescript(
        "create table if not exists session_v2 (id, parent_id, model, time_created);"
        "create table if not exists session_message (id, session_id, type, seq, data)"
    )
    database.execute(
        "insert into session_v2 values (?, ?, ?, 0)", (session, parent, json.dumps({"id": model}))
    )

    def add(kind, tick, data):
        row = (
            f"msg_{tick}",
            session,
            kind,
            tick,
            json.dumps({"time": {"created": (START + tick) * 1000}} | data),
        )
        database.execute("insert into session_message values (?, ?, ?, ?, ?)", row)

    for step in steps:
        tick, is_call = next(ticks), isinstance(step, Call)
        if is_call and step.child:
            opencode_2(step.child, database, how, f"ses_{tick}", session, ticks, step.model)
        time = {"created": (START + tick) * 1000, "completed": (START + next(ticks)) * 1000}
        if is_call or step[0] == "assistant":
            add(
                "assistant",
                tick,
                {"model": {"id": model}, "content": [_content_2(step, tick, how) | {"time": time}]},
            )
        else:
            add("user", tick, {"text": step[1]})
        if is_call and step.tool == "task" and how == "background":
            text = f'<subagent sessionID="ses_{tick}">\n{step.output}\n</subagent>'
            add(
                "synthetic",
                next(ticks),
                {"text": text, "metadata": {"childID": f"ses_{tick}", "state": "completed"}},
            )


SEATS = ("architect", "skeptic", "operator")
ITEMS = {
    "Release cadence": {"A": "Weekly train", "B": "On every merge", "C": "Monthly"},
    "Docs home": {"X": "In the repository", "Y": "Hosted portal", "Z": "The wiki"},
}


def _dossier(number, purpose, items, fallen):
    options = {option: label for title in items for option, label in ITEMS[title].items()}
    live = "".join(f"- {option}: {label}\n" for option, label in options.items() if option not in fallen)
    gone = "".join(f"- {option}: {options[option]} (round 2)\n" for option in fallen) or "None yet.\n"
    questions = [
        f"{n}. {title}: vote for exactly one of {' or '.join([*ITEMS[title]][:2])}, by id.\n"
        for n, title in enumerate(items, 1)
    ]
    return (
        f"# Round {number} dossier\n\n## Round and purpose\nRound {number}: {purpose}.\n\n"
        f"## Live options\n{live}\n## Eliminated options\n{gone}\n"
        f"## Questions\n{''.join(questions) if fallen else '1. Which option should go?'}\n\n"
        "## Fault lines\n- Speed against trust.\n\n## Quorum rule\nAll voting seats must answer.\n"
    )


def scripted_council(*ballots, seats=SEATS, outcomes=("A 2, B 1",), dissent=("skeptic",)):
    """A council that never heard of the grammar. A ballot is its name, and each item's votes in a string."""
    ballots = ballots or [("final vote (locked ballot)", {"Release cadence": "ABA"})]
    items = list(ballots[0][1])
    fallen = [[*ITEMS[title]][2] for title in items]
    roles = "".join(f"| {seat} | voting |\n" for seat in seats)
    overview = (
        f"# Council: Releases\n\nQuestion: How do we release?\n\n"
        f"## Seats\n| Seat | Role |\n|---|---|\n{roles}\n"
        "Quorum: all seats in every round.\n\nThis is a routine choice, not a high-stakes one.\n"
    )
    steps, transcript = [wrote("/w/council/r/README.md", overview)], "# Transcript\n"

    def hold(number, purpose, answers):
        brief = f"Read council/r/dossiers/round-{number}.md and answer." if number > 1 else "Propose one."
        for seat, answer in zip(seats, answers, strict=True):
            prompt = f"You hold the {seat} seat. Round {number}, {purpose}. {brief}"
            arguments = {"description": f"Round {number}: {seat}", "subagent_type": seat, "prompt": prompt}
            steps.append(Call("task", arguments, answer))

    for number, purpose in ((1, "proposals"), (2, "critique and elimination")):
        steps += [wrote("/w/council/r/dossiers/round-2.md", _dossier(2, purpose, items, []))] * (number - 1)
        hold(number, purpose, ["Monthly is too slow."] * len(seats))
        turns = "".join(f"- **{seat}:** Monthly is too slow.\n" for seat in seats)
        transcript += f"\n## Round {number}: {purpose}\n{turns}"
    transcript += f"\nEliminated: {', '.join(fallen)}.\n"
    for number, (purpose, votes) in enumerate(ballots, 3):
        steps.append(
            wrote(
                f"/w/council/r/dossiers/round-{number}.md",
                _dossier(number, purpose, votes, fallen[: len(votes)]),
            )
        )
        rows = list(zip(*votes.values(), strict=True))
        labels = [f"**{title}:**" for title in votes] if len(items) > 1 else ["VOTE:"]
        lines = (map(" ".join, zip(labels, row, strict=True)) for row in rows)
        hold(number, purpose, ["\n".join([*own, "Reason: it is simple."]) for own in lines])
        table = [
            ("Seat", *votes),
            ("---",) * (len(votes) + 1),
            *((s, *row) for s, row in zip(seats, rows, strict=True)),
        ]
        transcript += f"\n## Round {number}: {purpose}\n" + "".join(
            f"| {' | '.join(row)} |\n" for row in table
        )
    resolutions = "# Resolutions\n" + "".join(
        f"\n## {n}. {title}\n\nResolved: **{tally[0]} ({ITEMS[title][tally[0]]})**, adopted by majority.\n\n"
        f"Final tally: {tally}.\n"
        for n, (title, tally) in enumerate(zip(items, outcomes, strict=True), 1)
    )
    registry = "# Dissent registry\n" + "".join(
        f"\n## {title}\n- **{seat}** voted otherwise.\n" for title, seat in zip(items, dissent, strict=False)
    )
    pages = {"transcript": transcript, "resolutions": resolutions} | (
        {"dissent": registry} if dissent else {}
    )
    return [
        user("Convene."),
        *steps,
        *(wrote(f"/w/council/r/{name}.md", text) for name, text in pages.items()),
    ]


def edited(steps, *edits):
    """Each edit gives a part of a file's path or a task's name, an old text and a new one."""
    for where, old, new in edits:
        calls = [step for step in steps if isinstance(step, Call)]
        own = [e for e in calls if where in e.arguments.get("file_path", e.arguments.get("description"))]
        assert any(old in text for step in own for text in (step.output, *step.arguments.values())), old
        for step in own:
            step.output = step.output.replace(old, new)
            step.arguments |= {
                k: v.replace(old, new) for k, v in step.arguments.items() if k in ("content", "prompt")
            }
    return steps
