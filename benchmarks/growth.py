"""Inputs that grow in one direction. Each function writes one, and gives the arguments to time."""

import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import partial
from hashlib import sha256
from pathlib import Path

from benchmarks.corpus import Maker, run_log

_COUNCIL = Path(__file__).parents[1] / "examples/council"
_SEATS = ("Legal", "Product", "Sales", "Support", "Security")
_TABLES = """
    create table conversations (id, kind, created_at, payload_json);
    create table conversation_messages (conversation_id, sequence, message_id, payload_json);
    create table artifacts (id, conversation_id, name, owner, required_signers_json, created_at);
    create table artifact_versions (artifact_id primary key, version, content, author, created_at);
    create table artifact_signatures (artifact_id, version, signer, signed_at, unique (artifact_id, signer));
    insert into conversations values ('chat', 'chat', '2026-01-01T00:00:00Z', '{}')"""


def write_councils(folder, count):
    """The example council, each time with another id and other seats, so that no cache flatters it."""
    for file in _COUNCIL.rglob("*.md"):
        example = file.read_text("utf-8")
        for number in range(count):
            suffix = "".join("bcdfghjklm"[int(digit)] for digit in str(number))
            text = re.sub(r"\b(?:Legal|Product|Community|Security|Sales)\b", rf"\g<0>{suffix}", example)
            path = folder / f"{number:05}" / file.relative_to(_COUNCIL)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(re.sub(r"(?m)^id: .*", f"id: council-{number}", text), "utf-8")
    return folder


def _accord_rows(number):
    maker, artifact = Maker(number), sha256(b"%d" % number).hexdigest()[:32]
    start = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(hours=number)
    talk = [(name, maker.text(400)) for name in ("ada", "rex") * 9]
    ending = f"Consensus: approved. [resolution](#artifact:{artifact})"
    for place, (name, text) in enumerate([("", f"@ada /accord {maker.sentence()}"), *talk, ("ada", ending)]):
        message = {
            "id": f"{number}-{place}",
            "role": "participant" if name else "user",
            "participantId": name,
            "participantLabel": name,
            "content": text,
            "createdAt": (start + timedelta(minutes=place)).isoformat(),
            "metadata": {"threadId": f"{number}-0", "workedMs": 50_000},
        }
        yield "conversation_messages", ("chat", 20 * number + place, message["id"], json.dumps(message))
    made = (start + timedelta(seconds=70)).isoformat()
    yield "artifacts", (artifact, "chat", f"Resolution {number}", "ada", '["ada", "rex"]', made)
    yield "artifact_versions", (artifact, 1, maker.text(400), "ada", made)
    yield from (("artifact_signatures", (artifact, 1, name, made)) for name in ("ada", "rex"))


def accords(folder, count):
    folder.mkdir(parents=True)
    with closing(sqlite3.connect(folder / "chat.db")) as database, database:
        database.executescript(_TABLES)
        for table, row in (each for number in range(count) for each in _accord_rows(number)):
            database.execute(f"insert into {table} values ({', '.join('?' * len(row))})", row)
    return "check", folder, "--fail-on", "never"


def items(folder, count):
    def table(column, value):
        return f"| Seat | {column} |\n|---|---|\n" + "".join(f"| {seat} | {value} |\n" for seat in _SEATS)

    agenda = (
        f"## Item {n}: topic{n}\n\n### Options\n\n- O1: red{n}\n- O2: blue{n}\n\n### Final vote\n\n"
        f"{table('Vote', 'O1')}\nTally: O1 5\n\n**Adopted:** O1\n"
        for n in range(1, count + 1)
    )
    folder.mkdir(parents=True)
    (folder / "council.md").write_text(
        "\n".join(["---\nprotocol: council\n---\n# Council\n\n## Seats\n", table("Role", "voting"), *agenda])
    )
    return "check", folder, "--fail-on", "never"


def _agenda(protocol, count):
    """A run log in which each item has a round, a version, a failed call, a split vote and its dissent."""
    options = ("approve", "block") if protocol == "board" else ("A", "B")
    yield {
        "format": "accord-run-log/2",
        "id": "agenda",
        "protocol": protocol,
        "title": "A long agenda",
        "actors": [{"id": "chair", "role": "facilitator"}, *({"id": seat} for seat in _SEATS)],
        "records": ["order", "ballots"],
        "charter": {"members": _SEATS, "quorum": 4, "pass": 3},
    }
    *voters, failing = _SEATS
    for number in range(1, count + 1):
        item = {"item": str(number)}
        yield {"type": "item", "title": f"Topic {number}", "options": [{"id": e} for e in options]} | item
        yield {"type": "round", "round": number}
        yield {"type": "version", "actor": "chair", "number": number, "text": f"Wording {number}."}
        yield {"type": "message", "actor": failing, "text": "Timed out.", "failed": True}
        yield {"type": "ballot"}
        yield from ({"type": "vote", "actor": s, "option": options[s == voters[0]]} for s in voters)
        yield {"type": "tally", "counts": dict(zip(options, (len(voters) - 1, 1), strict=True))}
        yield {"type": "resolution", "option": options[0], "text": f"Do thing {number}."}
        yield {"type": "consensus", "word": "consensus", "dissent_stated": True} | item
        yield {"type": "dissent", "actor": voters[0], "text": "It is too soon."} | item


def logged_items(protocol, folder, count):
    folder.mkdir(parents=True)
    (log := folder / "run.jsonl").write_text("".join(f"{json.dumps(e)}\n" for e in _agenda(protocol, count)))
    return "check", log, "--fail-on", "never"


def erasures(folder, count):
    """Sealing a run again, of whose messages every tenth was erased."""
    maker, header = Maker(count), run_log(1).partition("\n")[0]
    actor = json.loads(header)["actors"][1]["id"]
    texts = ("The client " * (number % 10 == 0) + maker.text(400) for number in range(10 * count))
    lines = (json.dumps({"type": "message", "actor": actor, "text": text}) for text in texts)
    folder.mkdir(parents=True)
    (log := folder / "run.jsonl").write_text("\n".join([header, *lines, ""]))
    using = ("--archive", folder / "archive", "--key", folder / "key")
    for words in (
        ("keygen", folder / "key"),
        ("seal", log, *using),
        ("redact", "--matching", "The client", "--reason", "Asked to.", *using),
    ):
        subprocess.run([sys.executable, "-m", "accord_archive", *words], check=True, capture_output=True)
    return "seal", log, *using


def grown_after_erasures(folder, count):
    """Planning the seal of such a run after it has grown, so that every text is searched again."""
    command = erasures(folder, count)
    with (folder / "run.jsonl").open("a") as log:
        log.write(json.dumps({"type": "message", "actor": "user", "text": "One more thing."}) + "\n")
    return *command, "--dry-run"


CASES = {
    "accords in one chat": (200, accords),
    "items in a council": (90, items),
    "items in a board's log": (300, partial(logged_items, "board")),
    "items in a council's log": (300, partial(logged_items, "council")),
    "erased texts in a run": (300, erasures),
    "erased texts in a run that has grown": (100, grown_after_erasures),
}
