"""One record in each source format, and a way to plant a marker in every field that it has.

A source is a dict of files by name. A `.json` file is its value, a `.jsonl` file is a list of values,
a database is a list of rows under each table's name, and any other file is its text.
To cover another format, add a line to `sources`.
"""

import json
import re
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from accord_archive import AccordError, Recorder, runlog
from support import EXAMPLES, ROOT, contents, github, hosts, json_lines, minutes, sittings, write
from support.logs import DRAFTS, LAWFUL

MARKER = "Quarrington"
IN_A_NAME = f"old{MARKER}Account"
"""Only its case makes it a word here, so this is the spelling that an id loses most easily."""
SPELLINGS = [MARKER, MARKER.upper(), f"**{MARKER}**", IN_A_NAME, f"{MARKER.lower()}_2"]
_DATABASES = (".db", ".sqlite3")
_OF_A_READING = ("reading", "cite")
"""These fields must fit a run's documents, so only the sources with documents have them."""

_CHARTERED = """---
protocol: board
title: Ship the importer
amends: release-4-2
charter: {members: [Ann, Bob], veto: [Bob], words: {shipit: for}, failed-if: [timeout]}
---
| Member | Model | Vote |
|---|---|---|
| Ann | opus-4 | shipit |
| Bob | gpt-5 | approve |

Decision: approved
"""
_GATE = "# The gate\n\nAnn and Bob sit, and Bob has a veto.\n"
_GATE_READING = [
    {"format": "accord-reading/1", "protocol": "board", "title": "Gate", "by": "a test"}
    | {"actors": [{"id": "ann", "name": "Ann"}, {"id": "bob", "name": "Bob"}]}
    | {"charter": {"veto": ["bob"], "cite": minutes.cite("gate.md", 3, "Bob has a veto")}},
    minutes.fact("document", minutes.cite("gate.md", 1, "# The gate"), kinds=["overview"]),
    minutes.fact("convening", minutes.cite("gate.md", 3, "Ann and Bob sit"), seats=["ann", "bob"]),
]
_REVIEWS = [
    github.review("ann", "APPROVED", body="Fine by me."),
    github.review("bob", "CHANGES_REQUESTED", github.OLD, body="It leaks.", comments=[{"body": "Here."}]),
    github.review("checker", "COMMENTED", body="Nothing found."),
]
_LLM_COUNCIL = {
    "id": "7f3a",
    "created_at": "2026-01-05T10:00:00",
    "title": "Queues",
    "messages": [
        {"role": "user", "content": "Which queue?"},
        {
            "role": "assistant",
            "stage1": [{"model": "one", "response": "Take SQS."}, {"model": "two", "response": "A table."}],
            "stage2": [{"model": "one", "ranking": "Mine.", "parsed_ranking": ["Response A", "Response B"]}],
            "stage3": {"model": "chair", "response": "Use SQS."},
        },
    ],
}
_MASSGEN_STEPS = [
    *(
        ("context_received", who, {"available_answer_labels": [], "answer_count": 0})
        for who in ("ann", "bob")
    ),
    ("new_answer", "ann", {"label": "agent1.1"}),
    ("agent_error", "bob", {}),
    ("context_received", "ann", {"available_answer_labels": ["agent1.1"], "answer_count": 1}),
    ("vote_cast", "ann", {"voted_for": "ann", "voted_for_label": "agent1.1", "reason": "It is simplest."}),
    ("final_agent_selected", "ann", {}),
]
_MASSGEN = {
    "session_metadata": {
        "user_prompt": "Which queue?",
        "agent_ids": ["ann", "bob"],
        "start_time": 1767268800.25,
        "final_winner": "ann",
    },
    "events": [
        {
            "timestamp": 1767268801 + n,
            "event_type": kind,
            "agent_id": who,
            "details": "It is noted.",
            "context": context,
        }
        for n, (kind, who, context) in enumerate(_MASSGEN_STEPS)
    ],
}


def holds(value):
    return MARKER.lower() in str(value).lower()


def loaded(files):
    """Makes a source of files that are given as text or bytes."""
    texts = {name: data.decode() if isinstance(data, bytes) else data for name, data in sorted(files.items())}
    parsers = {".json": json.loads, ".jsonl": lambda text: [*map(json.loads, text.splitlines())]}
    return {name: parsers.get(Path(name).suffix, str)(text) for name, text in texts.items()}


def _save(source, folder):
    for name, value in source.items():
        if name.endswith(_DATABASES):
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(Path(folder, name))) as database, database:
                database.executescript("pragma synchronous = off; pragma journal_mode = off")
                for table, rows in value.items():
                    columns = [*{column: None for row in rows for column in row}]
                    database.execute(f'create table "{table}" ({", ".join(map(json.dumps, columns))})')
                    insert = f'insert into "{table}" values ({", ".join("?" * len(columns))})'
                    database.executemany(insert, [[*map(row.get, columns)] for row in rows])
        else:
            writers = {".json": json.dumps, ".jsonl": json_lines}
            write({name: writers.get(Path(name).suffix, str)(value)}, folder)
    return Path(folder)


def _embedded(text):
    """Gives the JSON object or list that a string holds, if it holds one."""
    try:
        return json.loads(text) if text[:1] in ("{", "[") else None
    except ValueError:
        return None


def mapped(value, change, field=""):
    """Copies `value`, with `change(field, string)` in place of each string and line of text.

    An object's last key is passed too. If that is changed, the object has its value under both keys.
    """
    if isinstance(value, dict):
        kinds = [value[key] for key in ("type", "tool", "role") if isinstance(value.get(key), str)]
        field += f"<{kinds[0]}>" if kinds else ""
        copy = {key: mapped(inner, change, f"{field}.{key}") for key, inner in value.items()}
        return copy | {change(f"{field} key", key): copy[key] for key in [*copy][-1:]}
    if isinstance(value, list):
        return [mapped(inner, change, field) for inner in value]
    if not isinstance(value, str):
        return value
    if inner := _embedded(value):
        return json.dumps(mapped(inner, change, field))
    if "\n" in value:
        value = "\n".join(line and change(f"line {line}", line) for line in value.split("\n"))
    return change(field, value)


def _changed(source, change):
    """The same for a whole source, with the names of its files and folders."""
    return {
        "/".join(change(f"name {step}", step) for step in f"record/{name}".split("/")): mapped(
            value, change, Path(name).suffix
        )
        for name, value in source.items()
    }


def placed(source, plants, folder):
    """Writes a source with the marker in it, and gives the path by which a user would name it."""
    (record,) = _save(planted(source, plants), folder).iterdir()
    files = [file for file in record.iterdir() if not file.name.endswith(".md.reading.jsonl")]
    return files[0] if len(files) == 1 else record


def fields_of(source):
    found = {}
    _changed(source, lambda field, text: found.setdefault(field, text) and text)
    return list(found)


def _marked(text, random):
    """An id stays one word, a file keeps its suffix, and a table's row keeps its cells."""
    if re.fullmatch(r"\|.*\|", text):
        cells = text.split("|")
        cells[random.randrange(1, len(cells) - 1)] += f"{random.choice(SPELLINGS)} "
        return "|".join(cells)
    if " " in text:
        return f"{text} {random.choice(SPELLINGS)}"
    return re.sub(r"(?=\.[a-z][a-z\d]+$)|$", f"-{IN_A_NAME}", text, count=1)


@dataclass(frozen=True)
class Plant:
    """The marker in one field or, if `word` is given, in that word wherever the source has it."""

    field: str
    word: str = ""

    def __str__(self):
        return f'{self.field}, by renaming "{self.word}"' if self.word else self.field

    def change(self, field, text):
        if self.word and self.word.lower() in text.lower():
            word = rf"(?i)(?<![\w-]){re.escape(self.word)}(?![\w-])"
            return re.sub(word, rf"\g<0>-{IN_A_NAME}", text)
        return _marked(text, Random(field)) if field == self.field else text


def planted(source, plants):
    def change(field, text):
        for plant in plants:
            text = plant.change(field, text)
        return text

    return _changed(source, change)


def _filled(node, schema, name=""):
    """Gives a value for a node of the run log's schema, with every field that it may have."""
    if "$ref" in node:
        return _filled(schema["$defs"][node["$ref"].rpartition("/")[2]], schema, name)
    if choices := node.get("anyOf") or node.get("oneOf"):
        return _filled(choices[0], schema, name)
    if "const" in node or "enum" in node:
        return node.get("const") or node["enum"][0]
    if "properties" in node:
        values = {key: _filled(inner, schema, key) for key, inner in node["properties"].items()}
        return {key: value for key, value in values.items() if value is not None and key not in _OF_A_READING}
    if node.get("type") == "object":
        inner = node.get("additionalProperties") or next(iter(node.get("patternProperties", {}).values()), 0)
        return {"ann": _filled(inner, schema)} if isinstance(inner, dict) else None
    if node.get("type") == "array":
        return None if (inner := _filled(node.get("items", {}), schema)) is None else [inner]
    if node.get("type") == "string":
        value = "5a" * 16 if name == "salt" else "ann"
        return value if re.search(node.get("pattern", ""), value) else None
    return {"integer": 1, "number": 1, "boolean": False}.get(node.get("type"))


def _is_a_log(records):
    try:
        return bool(runlog.from_records(json.loads(json.dumps(records)), "log"))
    except AccordError:
        return False


def _fullest(full, needed, before):
    """Gives `needed` with as many of the other fields of `full` as a log takes after `before`."""
    if _is_a_log([*before, full | needed]):
        return full | needed
    for key, value in full.items():
        if key not in needed and _is_a_log([*before, needed | {key: value}]):
            needed = needed | {key: value}
    return needed


def schema_logs():
    """Makes logs that follow no protocol, but have the events and fields that the schema has today."""
    schema = json.loads((ROOT / "schemas/run-log.schema.json").read_text())
    kinds = [each for each in schema["$defs"].values() if "type" in each.get("properties", ())]
    kinds = [kind for kind in kinds if "cite" not in kind["required"]]
    header, logs = _filled(schema["$defs"]["Header"], schema), {}
    latest = schema["$defs"]["Header"]["properties"]["format"]["enum"][-1]
    for protocol in schema["$defs"]["Header"]["properties"]["protocol"]["enum"]:
        own = {"format": latest, "id": f"all-of-{protocol}", "protocol": protocol, "title": "Every field"}
        log = [_fullest(header, own | {"actors": header["actors"], "records": []}, [])]
        for kind in list(kinds):
            full = _filled(kind, schema)
            needed = {key: full.get(key) for key in kind["required"]} | {"id": f"the-{full['type']}"}
            if _is_a_log([log[0], event := _fullest(full, needed, log[:1])]):
                log.append(event)
                kinds.remove(kind)
        logs[f"run log, all of {protocol}"] = {"run.jsonl": log}
    return logs, [kind["properties"]["type"]["const"] for kind in kinds]


def _ai_counsel():
    options = {"opus@claude": "SQS", "gpt-5@codex": "SQS", "gemini@gemini": "Keep Redis, for the time being"}
    turns = [{"round": 1, "participant": name, "timestamp": "2026-03-15T11:31:00"} for name in options]
    votes = [t | {"vote": {"option": options[t["participant"]], "rationale": "It is cheap."}} for t in turns]
    return {
        "status": "complete",
        "mode": "conference",
        "rounds_completed": 1,
        "participants": [*options],
        "summary": {"consensus": "Some.", "key_agreements": ["Cost."], "final_recommendation": "Go ahead."},
        "transcript_path": "transcripts/20260315_113345_Which_queue.md",
        "full_debate": [turn | {"response": "This is my view."} for turn in turns],
        "convergence_info": {"detected": True, "status": "majority_decision"},
        "voting_result": {
            "final_tally": {"SQS": 2, options["gemini@gemini"]: 1},
            "votes_by_round": votes,
            "consensus_reached": True,
            "winning_option": "SQS",
        },
    }


def _accordagents():
    def at(minute):
        return f"2026-09-01T10:{minute:02}:00Z"

    def message(minute, who, content, **metadata):
        author = {"role": "participant", "participantId": f"p-{who}", "participantLabel": f"@{who}"}
        data = {"id": f"m{minute}", "content": content, "createdAt": at(minute), "status": "done"}
        data |= {"role": "user"} if who == "user" else author
        data["metadata"] = {"threadId": "m0", "sourceMessageId": "m0", "workedMs": 50_000} | metadata
        row = {"conversation_id": "chat-1", "message_id": data["id"], "sequence": minute}
        return row | {"payload_json": json.dumps(data)}

    def rows(minute, *each):
        return [{"artifact_id": "art-1", "created_at": at(minute)} | row for row in each]

    names = json.dumps([*DRAFTS])
    members = [{"id": f"p-{n}", "handle": n, "kind": "claude-code", "model": "opus-4"} for n in DRAFTS]
    asks = [{"targetParticipantId": f"p-{n}", "targetHandle": n, "prompt": "Draft it."} for n in DRAFTS][1:]
    card = {"title": "The hour", "question": "Which hour?", "status": "selected", "note": "Not later."}
    card |= {"selectedOptionId": "o1", "options": [{"id": "o1", "label": "At two", "description": "Quiet."}]}
    chat = {"id": "chat-1", "kind": "chat", "title": "Partner export", "created_at": at(0)}
    resolution = (
        "Move the export to two.\n\n## Dispositions\n\n- Raised by: bob\n- Concern: Nobody measured it.\n"
        "- Disposition: rejected\n- Reason: It costs little.\n- Impact: None at all.\n"
    )
    return {
        "conversations": [chat | {"payload_json": json.dumps({"metadata": {"participants": members}})}],
        "conversation_messages": [
            message(0, "user", "@fay /accord What becomes of the export? Ask @ann and @bob."),
            message(1, "fay", "I need an hour.", pendingChoice=card),
            message(
                2, "fay", "Asking.", participantRequest={"id": "b1", "status": "answered", "items": asks}
            ),
            message(3, "ann", "It is in.", activityEvents=[{"label": "Used app_artifact_read"}]),
            message(4, "bob", "Mine is in."),
            message(5, "fay", "Consensus: approved by @ann and @bob. See #artifact:art-1"),
        ],
        "artifacts": rows(
            1,
            {"id": "art-1", "conversation_id": "chat-1", "owner": "fay", "name": "The export"}
            | {"required_draft_authors_json": names, "required_signers_json": names}
            | {"audience_policy_json": json.dumps({"ann": {"allowedReaders": ["fay"]}})},
        ),
        "artifact_operations": rows(
            1, {"operation_kind": "create_collecting", "operation_id": "accord:m0:collect", "actor": "fay"}
        ),
        "artifact_drafts": rows(
            3,
            *(
                {
                    "id": f"d-{n}",
                    "author": n,
                    "content": text,
                    "readers_json": '["fay"]',
                    "submitted_at": at(3),
                }
                for n, text in DRAFTS.items()
            ),
        ),
        "artifact_versions": rows(
            4, {"version": 1, "author": "fay", "content": resolution, "note": "A start."}
        ),
        "artifact_version_sources": rows(
            4,
            *(
                {"version": 1, "draft_id": f"d-{n}", "content_hash": sha256(text.encode()).hexdigest()}
                for n, text in DRAFTS.items()
            ),
        ),
        "artifact_signatures": rows(5, *({"version": 1, "signer": n, "signed_at": at(5)} for n in DRAFTS)),
        "artifact_event_outbox": rows(5, {"content": "Signed v1 (fully approved)"}),
    }


def _codex(steps):
    """Writes the layout of today, in which each step is a completed item."""

    def item(step):
        if not isinstance(step, hosts.Call):
            kind = "UserMessage" if step[0] == "user" else "AgentMessage"
            return {"type": kind, "content": [{"type": "text", "text": step[1]}]}
        _, server, tool = step.tool.split("__")
        call = {"type": "McpToolCall", "server": server, "tool": tool, "arguments": step.arguments}
        return call | {"result": {"content": [{"type": "text", "text": step.output}]}}

    items = [{"type": "item_completed", "item": item(s) | {"id": f"item_{n}"}} for n, s in enumerate(steps)]
    lines = [("session_meta", {"id": "thread", "cwd": "/w"}), ("turn_context", {"model": "gpt-5.5"})]
    lines += [("event_msg", each) for each in items]
    return {
        "rollout-thread.jsonl": [
            {"timestamp": f"2026-09-01T10:00:{n:02}Z", "type": kind, "payload": payload}
            for n, (kind, payload) in enumerate(lines)
        ]
    }


def _tables(database):
    database.row_factory = sqlite3.Row
    names = [row["name"] for row in database.execute("select name from sqlite_master where type = 'table'")]
    tables = {name: [*map(dict, database.execute(f"select * from {name}"))] for name in names}
    return {"opencode.db": {name: rows for name, rows in tables.items() if rows}}


def _opencode(steps):
    with TemporaryDirectory() as folder, hosts.opencode_database(steps, Path(folder, "it.db")) as database:
        return _tables(database)


def _opencode_2(steps):
    with closing(sqlite3.connect(":memory:")) as database:
        hosts.opencode_2(steps, database)
        return _tables(database)


def _recorded():
    with TemporaryDirectory() as folder:
        header = {"protocol": "council", "title": "Releases", "actors": sittings.ACTORS, "id": "cadence"}
        recorder = Recorder.start(Path(folder, "run.jsonl"), **header)
        recorder._writer.add_all([step for batch in sittings.BATCHES for step in batch])
        return loaded({"run.jsonl": Path(folder, "run.jsonl").read_text()})


def _retold(source, word):
    """Makes another counsel of the example, so that two sources are not taken for one run."""
    return mapped(source, lambda _, text: re.sub("(?i)search", word, text))


def _example(folder, start=""):
    return loaded({name: data for name, data in contents(folder).items() if name.startswith(start)})


@cache
def sources():
    """Gives each source by its name. Those whose names agree up to a comma have one format."""
    frozen = ROOT / "tests/frozen/2/documents"
    return {
        **{
            f"run log, {n}": {"run.jsonl": [log.header | {"id": n}, *log.events]} for n, log in LAWFUL.items()
        },
        **schema_logs()[0],
        "run log, signed": _example(EXAMPLES / "signed-board", "drop"),
        "declared minutes, of a board": _example(EXAMPLES / "minutes", "release"),
        "declared minutes, with a charter": {"board.md": _CHARTERED},
        "declared minutes, of a council": _example(EXAMPLES / "council"),
        "reading, of a file": _example(EXAMPLES / "minutes", "changelog"),
        "reading, of a charter": {"gate.md": _GATE, "gate.md.reading.jsonl": _GATE_READING},
        "reading, of a folder": minutes.FILES | {"reading.jsonl": minutes.READING},
        "undeclared Markdown": {name: text.replace("SDK", "CLI") for name, text in minutes.FILES.items()},
        "counsel form": _example(EXAMPLES / "counsel"),
        "decide form": {"result.md": (frozen / "result.md").read_text()},
        "decide journal": _example(EXAMPLES / "decide"),
        "ai-counsel": {"result.json": _ai_counsel()},
        "pull request": {"7.json": github.pull(*_REVIEWS)},
        "llm-council": {"talk.json": _LLM_COUNCIL},
        "MassGen": {"coordination_events.json": _MASSGEN},
        "AccordAgents": {"accordagents.sqlite3": _accordagents()},
        "Claude Code, decide": loaded(hosts.claude(hosts.decide("claude"))),
        "Claude Code, counsel with its folder": _retold(
            loaded(hosts.claude(hosts.counsel()) | hosts.PAPERS), "lookup"
        ),
        "Claude Code, council": loaded(hosts.claude(hosts.scripted_council())),
        "Codex": _codex(hosts.decide("codex")),
        "Codex, old": loaded(hosts.old_codex(hosts.decide("old-codex"))),
        "OpenCode 1": _retold(_opencode([*hosts.OTHER_WORK, *hosts.counsel()]), "query"),
        "OpenCode 2": _opencode_2(hosts.scripted_council(seats=("builder", "skeptic", "pilot"))),
        "old OpenCode": loaded(hosts.old_opencode(hosts.decide("old-opencode"))),
        "run log, recorded with documents": sittings.DOCUMENTS | _recorded(),
    }
