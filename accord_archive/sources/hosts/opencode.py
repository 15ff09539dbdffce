"""OpenCode's database, its exports, and the JSON files of versions before 1.2.

Of the database, only the tables of sessions, messages and parts are read.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import jiter

from accord_archive.model.base import Source
from accord_archive.model.errors import AccordError
from accord_archive.model.run import DUSK
from accord_archive.sources.database import MAGIC, Database, has_columns, open_database
from accord_archive.sources.files import Input
from accord_archive.sources.hosts.opencode_2 import MessagePart, parts_of
from accord_archive.sources.hosts.steps import Session, SessionReader, Step, near_runs, tool_step, write_step
from accord_archive.sources.hosts.workspace import patch_changes
from accord_archive.sources.jsonfiles import dict_of, dicts_of, dig, embedded, parse, text_of
from accord_archive.sources.times import moment
from accord_archive.text import jsonio
from accord_archive.text.display import counted

_ID = re.compile(rb'"id"\s*:\s*"(?:ses|msg|prt)_')
_SAFE_ID = re.compile(r"\w{1,80}")
_PARTS = """
    select part.id, part.data, message.data as message from part join message on message.id = part.message_id
    where part.session_id = ? order by message.time_created, message.id, part.id"""
_CANDIDATES = """
    select id from session where parent_id is null and exists (
        select 1 from part where session_id = session.id
        and (data like '%ouncil%' or data like '%ounsel%' or data like '%outside%')
    ) order by time_created, id"""
_CANDIDATES_2 = """
    select id from session_v2 where parent_id is null and exists (
        select 1 from session_message where session_id = session_v2.id
        and (data like '%ouncil%' or data like '%ounsel%' or data like '%outside%')
    ) order by time_created, id"""
_MESSAGES_2 = "select id, type, data from session_message where session_id = ? order by seq"
_MODELS_2 = "select id, model from session_v2 where parent_id = ?"
_LAYOUTS = {"session": {"message", "part"}, "session_v2": {"session_message"}}
_OF_SESSIONS = re.compile(r"session(?:_v\d+)?")


def _session_tables(database: Database) -> list[str]:
    """Returns the session tables that have `parent_id`, which tells OpenCode's from other programs'."""
    names = sorted(filter(_OF_SESSIONS.fullmatch, database.tables))
    columns = "select 1 from pragma_table_info(?) where name = 'parent_id'"
    return [name for name in names if list(database.rows(columns, name))]


def recognises(file: Input, head: bytes) -> bool:
    if head.startswith(MAGIC):
        with open_database(file) as database:
            is_its_own = {"project", "session_message", "session_v2"} & database.tables and _session_tables(
                database
            )
        return bool(is_its_own) or has_columns(file, head, "part", "message_id", "session_id", "data")
    return (
        head.lstrip().startswith((b"{", b"[", b"Exporting")) and bool(_ID.search(head)) and b'"time"' in head
    )


def _tool(part: MessagePart) -> Step | None:
    state, name = dict_of(part.data.get("state")), text_of(part.data.get("tool"))
    start, call_id = moment(dig(state, "time", "start")), text_of(part.data.get("callID"))
    step = tool_step(name, state.get("input"), part.source, start, call_id)
    if name in ("patch", "apply_patch"):
        changes = patch_changes(text_of(dig(state, "input", "patchText")))
        step = write_step(changes, part.source, start, call_id)
    if step is None:
        return None
    output, step.is_reply_unkept = text_of(state.get("output")), state.get("unkept") is True
    if step.kind == "agent":
        step.child, step.model = (
            text_of(dig(state, "metadata", "sessionId")) or step.child,
            text_of(dig(state, "metadata", "model", "modelID")) or None,
        )
        output = (
            output.partition("<task_result>")[2].rpartition("</task_result>")[0].strip()
            if "<task_result>" in output
            else output.partition("<task_metadata>")[0].strip()
        )
    elif step.kind == "read":
        output = re.sub(r"^\d{1,7}(?:\| ?|: )", "", output, flags=re.M)
    if state.get("status") in ("completed", "error"):
        step.finish(
            output or text_of(state.get("error")),
            moment(dig(state, "time", "end")),
            part.source,
            failed=state["status"] == "error",
        )
    return step


def _steps(parts: Iterable[MessagePart]) -> list[Step]:
    steps: list[Step] = []
    for part in parts:
        if not part.data:
            steps.append(Step("damaged-line", part.source, moment(dig(part.message, "time", "created"))))
        elif part.data.get("type") == "tool":
            steps += filter(None, [_tool(part)])
        elif part.data.get("type") == "text" and not (
            part.data.get("synthetic") or part.message.get("summary") is True
        ):
            text, user = text_of(part.data.get("text")), part.message.get("role") == "user"
            at = moment(dig(part.data, "time", "start") or dig(part.message, "time", "created"))
            unquoted = text[1:-1].replace('\\"', '"') if user and text[:1] == text[-1:] == '"' else text
            steps.append(
                Step(
                    "user" if user else "said",
                    part.source,
                    at,
                    unquoted,
                    model=text_of(part.message.get("modelID")) or None,
                )
            )
    return sorted(steps, key=lambda step: step.start or DUSK)  # parts are updated in place


def _session(path: str, session_id: str, steps_of: Callable[[str], list[Step] | None]) -> Session:
    return Session(
        "OpenCode", path, list(near_runs(steps_of(session_id) or ())), lambda step: steps_of(step.child or "")
    )


def _steps_in_v1(database: Database, path: str, session_id: str) -> list[Step] | None:
    rows = database.rows(_PARTS, session_id)
    parts = (
        MessagePart(
            dict_of(embedded(row["message"])),
            dict_of(embedded(row["data"])),
            Source(path=path, pointer=f"part/{row['id']}"[:200]),
        )
        for row in rows
    )
    return _steps(parts) or None


def _steps_in_v2(database: Database, path: str, session_id: str) -> list[Step] | None:
    """Returns a session's steps from version 2's tables or, after an upgrade, from the old ones."""
    messages = (
        (
            data | {"id": row["id"], "type": row["type"]} if (data := dict_of(embedded(row["data"]))) else {},
            Source(path=path, pointer=f"session_message/{row['id']}"[:200]),
        )
        for row in database.rows(_MESSAGES_2, session_id)
    )
    models = {
        row["id"]: text_of(dig(embedded(row["model"]), "id")) for row in database.rows(_MODELS_2, session_id)
    }
    has_old = _LAYOUTS["session"] <= database.tables
    return _steps(parts_of(messages, models)) or (
        _steps_in_v1(database, path, session_id) if has_old else None
    )


def _sessions_of(database: Database, path: str) -> Iterator[Session | AccordError]:
    """Yields the sessions that may hold a run. One that an upgrade copied is yielded twice."""
    for table in _session_tables(database):
        if table not in _LAYOUTS or not _LAYOUTS[table] <= database.tables:
            if number := next(database.rows(f"select count(*) as n from {table}"))["n"]:
                cause = f"this release cannot read the layout of the {counted(number, 'session')} in {table}"
                yield AccordError(cause, path)
            continue
        query, steps_of = (_CANDIDATES, _steps_in_v1) if table == "session" else (_CANDIDATES_2, _steps_in_v2)
        for row in list(database.rows(query)):
            yield _session(path, row["id"], partial(steps_of, database, path))


def _export(file: Input) -> tuple[dict[str, Any], bool]:
    """Returns the parsed export, and whether it was cut short, as a pipe may do."""
    data = re.sub(rb"\AExporting[^\n{]*\n?", b"", file.read())
    try:
        content = jsonio.loads(data)
    except jsonio.JsonError as error:
        if not error.cut_short:
            parse(data, file.name)
        return dict_of(jiter.from_json(data.decode(errors="ignore").encode(), partial_mode=True)), True
    return dict_of(content[0] if isinstance(content, list) and content else content), False


def _steps_in_export(exports: dict[str, Input], session_id: str) -> list[Step] | None:
    if (file := exports.get(session_id)) is None:
        return None
    export, cut = _export(file)
    messages = list(enumerate(dicts_of(export.get("messages"))))
    parts = [
        MessagePart(
            dict_of(message.get("info")), part, Source(path=file.name, pointer=f"/messages/{m}/parts/{p}")
        )
        for m, message in messages
        for p, part in enumerate(dicts_of(message.get("parts")))
    ]
    parts += parts_of(((each, Source(path=file.name, pointer=f"/messages/{m}")) for m, each in messages), {})
    return [*_steps(parts), *([Step("torn-line", Source(path=file.name), None)] if cut else [])]


def _steps_in_files(session: Input, session_id: str) -> list[Step] | None:
    storage = next((folder.parent for folder in session.path.parents if folder.name == "session"), None)

    def listed(kind: str, key: str) -> Iterator[tuple[Input, dict[str, Any]]]:
        paths = sorted((storage / kind / key).glob("*.json")) if storage and _SAFE_ID.fullmatch(key) else []
        return (
            (file, dict_of(parse(file.read(), file.name)))
            for file in map(session.beside, paths)
            if not file.path.is_symlink()
        )

    parts = (
        MessagePart(message, part, Source(path=file.name))
        for _, message in listed("message", session_id)
        for file, part in listed("part", text_of(message.get("id")))
    )
    return _steps(parts) or None


def _sessions_in(
    file: Input, exports: dict[str, Input], roots: list[tuple[Input, str]]
) -> Iterator[Session | AccordError]:
    if file.head().startswith(MAGIC):
        with open_database(file) as database:
            yield from _sessions_of(database, file.name)
    elif not file.filename.startswith(("msg_", "prt_")):
        content = _export(file)[0]
        info = dict_of(content.get("info")) or content
        exports |= {text_of(info.get("id")): file} if "info" in content else {}
        if not info.get("parentID"):
            roots.append((file, text_of(info.get("id"))))


def _sessions(files: Sequence[Input]) -> Iterator[Session | AccordError]:
    exports: dict[str, Input] = {}
    roots: list[tuple[Input, str]] = []
    for file in files:
        try:
            yield from _sessions_in(file, exports, roots)
        except AccordError as error:
            yield error
    for file, session_id in roots:
        try:
            yield _session(
                file.name,
                session_id,
                partial(_steps_in_export, exports | {session_id: file})
                if session_id in exports
                else partial(_steps_in_files, file),
            )
        except AccordError as error:
            yield error


def readers(files: Sequence[Input]) -> list[SessionReader]:
    """Returns one reader for all files, since only its content tells which export is a sub-agent's."""
    return [partial(_sessions, files)]
