"""Boards whose members sign, made through the recorder."""

import json
from functools import wraps
from pathlib import Path

from support import cli, contents, json_lines, write

MEMBERS = ("ann", "bob", "cy")
LOG = "board.jsonl"
VERSION = "Ship 4.2 to the Okapi region on Tuesday."


def made_once(steps):
    """Runs `steps` once for the same arguments and files. Later tests get a copy of what it wrote."""
    made = {}

    @wraps(steps)
    def make(*arguments, **options):
        before = contents(".")
        case = (arguments, frozenset(options.items()), frozenset(before.items()))
        if case in made:
            for name, data, mode in made[case]:
                write({name: data})
                Path(name).chmod(mode)
        else:
            steps(*arguments, **options)
            changed = contents(".").items() - before.items()
            made[case] = [(name, data, Path(name).stat().st_mode) for name, data in changed]

    return make


@made_once
def make_keys(*names):
    lines = [cli("keygen", f"{name}.key", "--signer", name).stdout for name in names or (*MEMBERS, "fay")]
    write({"allowed_signers": "".join(lines), "accord-archive.toml": 'signers = "allowed_signers"\n'})


def record(step, *arguments, log=LOG, status=0):
    return cli("record", step, log, *arguments, status=status).output


@made_once
def open_board(*terms, log=LOG, run="ship"):
    members = [word for name in MEMBERS for word in ("--participant", name)]
    charter = [
        word
        for term in (f"members={','.join(MEMBERS)}", "quorum=2", "pass=2", *terms)
        for word in ("--charter", term)
    ]
    record(
        "start",
        "--protocol",
        "board",
        "--title",
        "Ship 4.2",
        "--id",
        run,
        "--facilitator",
        "fay",
        *members,
        *charter,
        log=log,
    )
    record(
        "item",
        "--title",
        "The release",
        "--options",
        "approve|Ship it",
        "--options",
        "block|Hold it",
        log=log,
    )
    record("version", "--actor", "fay", "--number", 1, "--text", VERSION, log=log)
    record("ballot", "--round", 1, log=log)


def vote(name, option="approve", *more, key=True, **options):
    signing = ("--key", f"{name if key is True else key}.key") if key else ()
    return record(
        "vote",
        "--actor",
        name,
        "--option",
        option,
        "--text",
        f"The reason of {name}.",
        *signing,
        *more,
        **options,
    )


def claim(**options):
    return record("claim", "--outcome", "approved", **options)


@made_once
def signed_board(*terms, log=LOG, **options):
    open_board(*terms, log=log, **options)
    for name, option in zip(MEMBERS, ("approve", "approve", "block"), strict=True):
        vote(name, option, log=log)
    claim(log=log)


@made_once
def blind_board(*terms, log=LOG, run="ship"):
    open_board("blind=true", *terms, log=log, run=run)
    for name, option in zip(MEMBERS, ("approve", "approve", "block"), strict=True):
        vote(name, option, "--commit", f"{run}-{name}.vote", log=log)
    for name in MEMBERS:
        record("reveal", f"{run}-{name}.vote", "--key", f"{name}.key", log=log)
    claim(log=log)


def lines_of(log=LOG):
    return [json.loads(line) for line in Path(log).read_text().splitlines()]


def step_of(lines, kind, actor=None):
    return next(each for each in lines if each.get("type") == kind and actor in (None, each.get("actor")))


def save(lines, log=LOG):
    Path(log).write_text(json_lines(lines))


def checked(*arguments, log=LOG):
    (run,) = json.loads(cli("check", log, "--format", "json", "--fail-on", "never", *arguments).stdout)[
        "runs"
    ]
    return run


def said(run, rule="log/signed-by-actor"):
    """A rule's verdict, and all its messages."""
    result = next(each for each in run["results"] if each["rule"] == rule)
    return result["verdict"], " | ".join(each["message"] for each in result["findings"] or result["missing"])
