"""What the fuzzer runs and the tests replay. A case is a file's name, a line feed, and its content."""

import re
import shutil
from contextlib import suppress
from datetime import date
from functools import cache
from hashlib import sha256

import accord_archive
from accord_archive.archive.keys import load_signing_key
from accord_archive.archive.record import Opened
from accord_archive.archive.statement import Record
from accord_archive.archive.store import writing
from accord_archive.pipeline.finding.runs import ReadRequest
from accord_archive.pipeline.sealing.batch import Batch
from accord_archive.pipeline.sealing.planner import Planner, Ready, apply
from accord_archive.privacy import Wishes
from accord_archive.publish.decision import Publisher, pages_of
from accord_archive.publish.summary import summary_of
from accord_archive.publish.view import RunView
from accord_archive.settings import default_project
from support import EXAMPLES, ROOT, contents, json_lines, write
from support.hosts import claude, council, counsel, decide, old_codex, old_opencode
from support.logs import LAWFUL

FROZEN, FROZEN_2 = ROOT / "tests/frozen/1", ROOT / "tests/frozen/2"
# The targets that run `readers`, each with the files that it starts from.
READ_FROM = {
    "readers": r"(?!read-|chartered-|signed-).*",
    "minutes": r"(?:council|counsel|decide|minutes|chartered-\w+)/.*\.md",
    "readings": r".*reading\.jsonl",
    "charters": r"chartered-.*",
    "signatures": r"signed-.*",
}
_OF_TRUST = ("allowed_signers", "witnesses.policy", "archive/cosigned.jsonl", "accord-archive.toml")
SETTINGS = """signers = "allowed_signers"
require-signatures = true
[charters.release]
applies-to = ["runs/*"]
members = ["ann", "bob", "cy"]
quorum = "2/3"
pass = 2
veto = ["cy"]
"""
CHARTERED = """---
charter: {members: [ann, bob, cy], quorum: 2/3, pass: majority, veto: [cy], max-rounds: 2}
---
# Release board

| Member | Vote |
|---|---|
| ann | approve |
| bob | approve with conditions |
| cy | abstain |

Outcome: approved
"""


@cache
def _groups():
    groups = {name: contents(EXAMPLES / name) for name in ("council", "counsel", "decide", "minutes")}
    groups |= {
        f"log-{name}": {"run.jsonl": json_lines([log.header, *log.events])} for name, log in LAWFUL.items()
    }
    groups |= {
        "claude-decide": claude(decide()),
        "claude-counsel": claude(counsel()),
        "claude-council": claude(council()),
    }
    read = contents(FROZEN_2 / "documents")
    for name in ("council", "counsel", "result", "changelog"):
        groups[f"read-{name}"] = {path: data for path, data in read.items() if re.match(rf"{name}\b", path)}
    for kind, folder in (("chartered", "boards"), ("signed", "signed"), ("signed", "corrected")):
        logs = contents(FROZEN_2 / folder / "runs")
        groups |= {f"{kind}-{name.removesuffix('.jsonl')}": {name: data} for name, data in logs.items()}
    groups["chartered-minutes"] = {"minutes.md": CHARTERED}
    groups |= {"codex": old_codex(decide()), "opencode": old_opencode(decide())}
    return {
        group: {name: data if isinstance(data, bytes) else data.encode() for name, data in files.items()}
        for group, files in groups.items()
    }


def _sealed():
    return {name: data for name, data in contents(FROZEN).items() if name.startswith(("archive/", "proof"))}


def _trusted():
    return contents(FROZEN_2 / "signed") | {"accord-archive.toml": SETTINGS.encode()}


def seeds(target):
    if target in READ_FROM:
        return [
            f"{group}/{name}\n".encode() + data
            for group, files in _groups().items()
            for name, data in files.items()
            if re.fullmatch(READ_FROM[target], f"{group}/{name}")
        ]
    if target == "policies":
        return [f"{name}\n".encode() + data for name, data in _trusted().items() if name in _OF_TRUST]
    resigned = {f"resigned/{name}": data for name, data in contents(FROZEN / "archive/records/000/4").items()}
    return [f"{name}\n".encode() + data for name, data in (_sealed() | resigned).items()]


def _fresh(files):
    shutil.rmtree("case", ignore_errors=True)
    return write(files, "case")


def _key():
    return load_signing_key(FROZEN / "test-only.key")


def readers(case):
    """Whatever can be read can be checked, sealed, verified and shown. All else is a plain error."""
    name, _, data = case.partition(b"\n")
    group, _, file = name.decode(errors="replace").partition("/")
    if group != "any" and file not in _groups().get(group, ()):
        return
    logs = _fresh(
        {
            f"logs/{path}": content
            for path, content in (
                _groups().get(group, {}) | {file if group != "any" else "log.jsonl": data}
            ).items()
        }
    )
    write({"accord-archive.toml": f'signers = "{FROZEN_2 / "signed/allowed_signers"}"'}, logs)
    accord_archive.check(logs / "logs", config=logs / "accord-archive.toml" if "signed" in group else None)
    if len(case) % 4:  # the rest is slow, and the fuzzer gets further with it for one case in four
        return
    with Batch(ReadRequest(default_project(), [logs / "logs"]), Wishes()) as batch:
        if not batch.sources:
            return
        with writing(logs / "archive", _key(), create_as="fuzz") as store:
            for run in batch:
                apply(store, Ready.of(Planner(store.files, store.ledger, store.secret).step(run)))
    assert accord_archive.verify(logs / "archive")["problems"] == []
    for history in store.ledger.runs.values():
        unseen = {entry.index: [] for entry in history.records}
        view = RunView(Opened(store.files, history.latest, history))
        assert list(
            pages_of(view, summary_of(view, []), [], Publisher("fuzz", "", None), date.today(), unseen)
        )


def _resigned(file, data):
    """A sealer with the right key can put anything in a record, and the verifier must still not crash."""
    files = contents(FROZEN / "archive/records/000/4") | {file: data}
    with writing(_fresh({}), _key(), create_as="fuzz") as store:
        entry = Record(run="accord", protocol="accord", texts=sha256(files["texts.jsonl"]).hexdigest())
        store.append(
            entry,
            {f"records/000/1/{name}": files[name] for name in ("run.jsonl", "report.json")},
            files["texts.jsonl"],
        )
    accord_archive.verify("case")


def verifier(case):
    """A changed file never verifies, unless it only gained another party's signature or a proof's spacing."""
    name, _, data = case.partition(b"\n")
    name, sealed = name.decode(errors="replace"), _sealed()
    if name in ("resigned/run.jsonl", "resigned/report.json", "resigned/texts.jsonl"):
        _resigned(name.partition("/")[2], data)
    elif name in sealed:
        try:
            report = accord_archive.verify(
                _fresh(sealed | {name: data}) / name.partition("/")[0], trust=FROZEN / "first.pub"
            )
        except accord_archive.AccordError:
            return
        harmless = name == "proof.json" or (
            name == "archive/checkpoint" and data.startswith(sealed[name].partition(b"\n\n")[0])
        )
        assert harmless or report["verified"] == (data == sealed[name])


def policies(case):
    """Whatever the files that say whom to trust hold, the answer is a result or a plain error."""
    name, _, data = case.partition(b"\n")
    if (name := name.decode(errors="replace")) not in _OF_TRUST:
        return
    home = _fresh(_trusted() | {name: data})
    with suppress(accord_archive.AccordError):
        if name.endswith(".toml"):
            accord_archive.check(home / "runs", config=home / name)
        else:
            lists = {"signers": home / "allowed_signers", "policy": home / "witnesses.policy"}
            accord_archive.verify(home / "archive", trust=FROZEN_2 / "first.pub", **lists)


minutes = readings = charters = signatures = readers
