import json
import os
import shutil
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import PUBLIC_KEY, cli, contents, shell, write
from support.logs import ACCORD, COUNCIL, DECIDE, LAWFUL, says

import accord_archive

DAMAGE = {
    "changed": lambda data: (
        data[: len(data) // 2] + bytes([data[len(data) // 2] ^ 1]) + data[len(data) // 2 + 1 :]
        if data
        else b"x"
    ),
    "cut off": lambda data: data[:-1] if data else b"\n",
    "last line gone": lambda data: b"".join(data.splitlines(keepends=True)[:-1]) if data else b" ",
    "lengthened": lambda data: data + b"\n",
    "CRLF": lambda data: data.replace(b"\n", b"\r\n") or b"\r",
    "deleted": None,
}


@pytest.fixture
def archive(key):
    """With every kind of entry."""
    write(
        {
            "accord-archive.toml": (
                '[[waivers]]\nrun="council"\nrule="council/quorum"\nreason="Why not."\n[[edits]]\n'
                'run="decide"\nreason="A typo."'
            )
        }
    )
    cli("seal", ACCORD.save(), COUNCIL.save(), DECIDE.save())
    cli("disclose", "accord.jsonl")
    cli("redact", "council/dissent.text", "--reason", "Asked to.")
    cli("keygen", "next.key")
    cli("rotate", "next.key")
    cli("revoke", PUBLIC_KEY, "--key", "next.key", "--reason", "Retired.")
    cli("seal", DECIDE.set("assessment", text="Both will work.").save(), "--key", "next.key")
    cli("verify", "archive", "--trust", "next.key.pub")
    return contents("archive")


def refused(*options):
    return cli("verify", "archive", "--trust", "next.key.pub", *options, status=1).output


@pytest.mark.parametrize("options", [[], ["--no-recompute"]])
@pytest.mark.parametrize("how", DAMAGE)
def test_damage_to_any_file_is_named(archive, how, options):
    for name, data in archive.items():
        path = Path("archive", name)
        path.write_bytes(DAMAGE[how](data)) if DAMAGE[how] else path.unlink()
        assert name in refused(*options), name
        path.write_bytes(data)


def test_swapping_any_two_files_is_named(archive):
    for first, second in combinations(archive, 2):
        write({first: archive[second], second: archive[first]}, "archive")
        report = accord_archive.verify("archive", trust="next.key.pub")
        assert archive[first] == archive[second] or {first, second} & {
            each["path"] for each in report["problems"]
        }
        write({first: archive[first], second: archive[second]}, "archive")


@pytest.mark.parametrize(
    "name", ["README.md", "entries/000/99.json", "entries/000/01.json", "records/000/1/notes", "keys/.hidden"]
)
def test_an_added_file_is_named(archive, name):
    write({name: archive["entries/000/1.json"]}, "archive")
    assert name in refused()


def test_a_link_or_a_pipe_is_not_read(archive):
    path = Path("archive/records/000/1/run.jsonl")
    path.rename("outside")
    path.symlink_to(Path("outside").absolute())
    assert "run.jsonl: not a plain file" in refused()
    path.unlink()
    os.mkfifo(path)
    assert "run.jsonl: not a plain file" in refused()


def test_the_start_of_a_text_cannot_be_moved_into_its_salt(archive):
    name = "records/000/2/texts.jsonl"
    first, rest = archive[name].split(b"\n", 1)
    line = json.loads(first)
    line |= {"salt": line["salt"] + line["text"][:3].encode().hex(), "text": line["text"][3:]}
    write({name: json.dumps(line, separators=(",", ":")).encode() + b"\n" + rest}, "archive")
    assert name in refused()


def test_an_archive_signed_anew_with_another_key_fails(archive):
    cli("keygen", "forger.key")
    shutil.rmtree("archive")
    cli("seal", "accord.jsonl", "--key", "forger.key")
    assert "signer unconfirmed" in refused()


def test_without_trust_all_else_is_checked_and_the_fingerprint_printed(archive):
    output = cli("verify", "archive", status=1).output
    assert "every signature and digest holds" in output
    cli("verify", "archive", "--trust", output.partition("Signed by ")[2].split()[0])


def test_seal_does_not_sign_on_top_of_entries_that_do_not_match(archive):
    write(
        {"entries/000/2.json": archive["entries/000/2.json"].replace(b'"sig":"', b'"sig":"A')[:-1]}, "archive"
    )
    before = contents("archive")
    assert "entries/000/2.json" in cli("seal", LAWFUL["counsel"].save(), "--key", "next.key", status=2).output
    assert contents("archive") == before


def test_signatures_of_other_parties_on_the_checkpoint_are_ignored(archive):
    write({"checkpoint": archive["checkpoint"] + f"— witness.example {'QUJD' * 25}\n".encode()}, "archive")
    cli("verify", "archive", "--trust", "next.key.pub")


def test_a_checkout_with_windows_line_endings_keeps_the_bytes(archive):
    shell(
        "git init -q . && git add archive next.key.pub && git commit -qm Seal && git -c "
        "core.autocrlf=true clone -q . copy"
    )
    assert b"\r\n" in Path("copy/next.key.pub").read_bytes()
    cli("verify", "copy/archive", "--trust", "copy/next.key.pub")


@pytest.mark.parametrize(
    ("history", "cause"),
    [
        ([ACCORD], "rolled back"),
        ([ACCORD, DECIDE], "rewritten or forked"),
        ([ACCORD, DECIDE, COUNCIL], "rewritten or forked"),
    ],
)
def test_since_refuses_another_history_under_the_right_key(key, history, cause):
    cli("seal", ACCORD.save())
    shutil.copytree("archive", "other")
    cli("seal", COUNCIL.save())
    cli("verify", "archive", "--trust", PUBLIC_KEY, "--since", "other/checkpoint")
    cli("seal", *(log.save() for log in history), "--archive", "other")
    cli("verify", "other", "--trust", PUBLIC_KEY)
    assert (
        cause
        in cli("verify", "other", "--trust", PUBLIC_KEY, "--since", "archive/checkpoint", status=1).output
    )


@settings(max_examples=40)
@given(steps=st.lists(st.sampled_from(["seal", "grow", "redact", "rotate"]), max_size=7), data=st.data())
def test_every_honest_archive_verifies_and_no_other(steps, data):
    with TemporaryDirectory(dir=".") as folder:
        root, keys, logs = Path(folder, "archive"), [f"{folder}/0.key"], []
        cli("keygen", keys[0])
        versions = {}
        for number, step in enumerate(["seal", *steps], 1):
            using = ("--archive", root, "--key", keys[-1])
            if step == "rotate":
                keys.append(f"{folder}/{number}.key")
                cli("keygen", keys[-1])
                cli("rotate", keys[-1], *using)
            elif step == "redact":
                cli(
                    "redact",
                    f"{data.draw(st.sampled_from(logs)).header['id']}/title",
                    "--reason",
                    "Asked to.",
                    *using,
                )
            else:
                fresh = LAWFUL[data.draw(st.sampled_from(sorted(LAWFUL)))].headed(id=f"run-{number}")
                logs.append(
                    fresh if step == "seal" else logs.pop().add(says(f"more-{number}", "user", "Thanks."))
                )
                cli("seal", logs[-1].save(f"{folder}/log.jsonl"), *using)
            assert accord_archive.verify(root, trust=f"{data.draw(st.sampled_from(keys))}.pub")["verified"]
            for name, content in contents(root).items():
                versions.setdefault(name, set()).add(content)
        name, now = data.draw(st.sampled_from(sorted(contents(root).items())))
        place = data.draw(st.integers(0, max(len(now) - 1, 0)))
        flipped = (
            now[:place] + bytes([(now or b"\0")[place] ^ data.draw(st.integers(1, 255))]) + now[place + 1 :]
        )
        write({name: data.draw(st.sampled_from([flipped, *sorted(versions[name] - {now})]))}, root)
        assert not accord_archive.verify(root, trust=f"{keys[0]}.pub")["intact"]


@pytest.mark.parametrize(
    ("name", "status"),
    [
        ("w" * 1000, 0),
        ("témoin.example/証人", 0),
        ("a\x07b", 1),
        ("a\x1b[2J", 1),
        ("a\u00a0b", 1),
        ("a+b", 1),
    ],
)
def test_another_signers_name_is_held_to_the_signed_note_format(archive, name, status):
    line = f"— {name} {'A' * 6000}\n".encode()
    write({"checkpoint": archive["checkpoint"] + line * 15}, "archive")
    output = cli("verify", "archive", "--trust", "next.key.pub", status=status).output
    assert ("not a checkpoint" in output) == bool(status)


def test_a_checkpoint_is_utf8(archive):
    write({"checkpoint": archive["checkpoint"] + "— w".encode() + b"\xff AAAAAAAA\n"}, "archive")
    assert "not a checkpoint" in refused()
