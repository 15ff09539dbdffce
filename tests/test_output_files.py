"""--output writes a file whole or not at all, and still reaches devices, pipes and links."""

from pathlib import Path

import pytest
from support import cli, shell, write
from support.logs import ACCORD

CHECK = "accord-archive check accord.jsonl --format json --output"


@pytest.mark.parametrize(
    "script",
    [
        f"{CHECK} /dev/stdout | cat > report",
        f"{CHECK} /dev/stdout > report",
        f"mkfifo pipe; timeout 60 cat pipe > report & {CHECK} pipe; wait; test -p pipe",
        f"ln -s report link; {CHECK} link; test -L link",
    ],
)
def test_it_reaches_what_the_path_leads_to(script):
    expected = cli("check", ACCORD.save(), "--format", "json").stdout
    shell(script)
    assert Path("report").read_text() == expected


def test_a_failed_write_keeps_the_earlier_file():
    ACCORD.save()
    write({"out/report": "earlier"})
    assert "out/report" in shell(f"ulimit -f 1; {CHECK} out/report", status=2)
    assert [path.read_text() for path in Path("out").iterdir()] == ["earlier"]
