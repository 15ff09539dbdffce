"""A list of signers gives a key where ssh-keygen's does, and nowhere else."""

import subprocess
import sys
from pathlib import Path

from support import program, shell, write
from support.signing import LOG, checked, lines_of, make_keys, open_board, said, step_of, vote

LINES = [
    "ann {ann}",
    " \tann\t{ann}\ta comment",
    '"ann"{ann}',
    'zed,"ann" {ann}',
    '"zed",ann {ann}',
    '"ann {ann}',
    "ann, {ann}",
    "ann\u00a0{ann}",
    "\u00a0ann\u00a0 {ann}\u00a0",
    "ann {ann}#comment",
    "ann {ann}=",
    "{ann}",
    "ann",
    "<<<<<<< HEAD\nann {ann}",
    "bob ssh-ed25519 AAAA\nann {ann}",
    "ann ssh-ed25519 AAAA\nann {ann}",
    "ann expires=soon {ann}",
    "ann no-touch-required {ann}\nann {ann}",
    "ann CERT-AUTHORITY {ann}",
    "ann namespaces=accord-archive {ann}",
    'ann NAMESPACES="accord-archive" {ann}',
    'ann namespaces="" {ann}',
    'ann namespaces="git, accord-archive" {ann}',
    'ann namespaces="a b,accord-archive" {ann}',
    'ann namespaces="a\\"b,accord-archive" {ann}',
    'ann namespaces="*,!accord-archive" {ann}',
    'ann namespaces="git",namespaces="accord-archive" {ann}',
    'ann namespaces="*", {ann}',
    'ann ,namespaces="*",,valid-after="20200101" {ann}',
    'ann namespaces="*" valid-after="20200101" {ann}',
    'ann valid-before="20200101",valid-before="20990101" {ann}',
    'ann valid-after="20990101",valid-after="20200101" {ann}',
    'ann valid-after="20990101",valid-before="20200101" {ann}',
    'ann valid-after="19700101Z" {ann}',
    'ann valid-after="19600101Z" {ann}',
    'ann valid-after="20200230z" {ann}',
    'ann valid-after="20200232" {ann}',
    'ann valid-after="20201301" {ann}',
    'ann valid-after="20200101235960utc" {ann}',
    'ann valid-after="202001012400" {ann}',
    'ann valid-after="2020010112" {ann}',
]


def keys():
    return dict(each.split(" ", 1) for each in Path("allowed_signers").read_text().splitlines())


def test_the_same_lines_give_a_key_as_for_ssh_keygen():
    make_keys()
    open_board()
    vote("ann")
    signed = step_of(lines_of(), "vote")["signed"]
    write({"sig": f"-----BEGIN SSH SIGNATURE-----\n{signed['signature']}\n-----END SSH SIGNATURE-----\n"})
    command = [program("ssh-keygen"), "-Y", "verify", "-f", "list", "-I", "ann", "-n", "accord-archive"]
    ours, theirs = {}, {}
    for line in LINES:
        write({"list": f"{line}\ncy {{cy}}\n".format(**keys())})
        done = subprocess.run(
            [*command, "-s", "sig"], input=signed["statement"].encode(), capture_output=True
        )
        theirs[line] = done.returncode == 0
        ours[line] = said(checked("--signers", "list"))[0] == "holds"
    assert ours == theirs
    assert set(theirs.values()) == {True, False}


def test_a_skipped_line_is_named_once():
    make_keys()
    open_board()
    vote("ann")
    write({"allowed_signers": "bob ssh-ed25519 AAAA\nann {ann}\n".format(**keys())})
    output = shell(f"{sys.executable} -m accord_archive check {LOG} --fail-on never")
    assert output.count("allowed_signers:1: the key is damaged; the line is skipped") == 1
