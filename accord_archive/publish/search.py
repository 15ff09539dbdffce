"""The search index. It is made in parts, since Pagefind's memory grows fast and old parts seldom change."""

import os
import re
import subprocess
from collections.abc import Iterator, Mapping
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from accord_archive.model.errors import AccordError
from accord_archive.publish.summary import Summary
from accord_archive.text.display import visible

# Pagefind splits words by one language for each page, and a record may mix them. So each Chinese or
# Japanese character is a word, here and in search.js, and a word is searched for as a phrase.
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff]")
_END_OF_CONTENT = '<h2 id="verify">'
_TAG, _WORD = re.compile("(<[^<>]*>)"), re.compile(r"\S+")
_FILE_NAME = re.compile(r"/([\w-]{1,80}(?:\.\w{1,20}){1,3})")
_UNUSED = ("-ui.", "highlight", "component", "modular")


def part_size(transcripts: bool) -> int:
    """Returns how many archive entries one part of the index covers."""
    return 100 if transcripts else 250


def _with_file_names(word: re.Match[str]) -> str:
    """Returns a path followed by its file's name, since Pagefind takes a whole path for one word."""
    return " ".join([word[0], *(f"({name})" for name in _FILE_NAME.findall(word[0]))])


def searchable(summary: Summary, title: str, body: str) -> str:
    """Returns the HTML to index for a page: its own body, with the filters and labels for Pagefind."""
    filters = [
        ("status", summary.status),
        ("protocol", summary.protocol),
        ("outcome", summary.outcome),
        ("soundness", summary.soundness),
        ("standing", summary.standing),
        *(("participant", m.id) for m in summary.members),
    ]
    about = " · ".join(
        filter(None, (summary.status.capitalize(), summary.date[:10], summary.kind, summary.standing))
    )
    head = "".join(
        f'<meta data-pagefind-{kind}="{name}[content]" content="{escape(visible(value))}">'
        for kind, pairs in (("filter", filters), ("meta", [("title", title), ("about", about)]))
        for name, value in pairs
    )
    pieces = _TAG.split(body.partition(_END_OF_CONTENT)[0])
    pieces[::2] = (_WORD.sub(_with_file_names, text) if "/" in text else text for text in pieces[::2])
    spaced = _UNSPACED.sub(r" \g<0> ", f"<p>{escape(visible(summary.id))}</p>{''.join(pieces)}")
    return f'<html lang="en"><head>{head}</head><body>{spaced}</body></html>'


def indexed(pages: Mapping[str, str], *, with_runtime: bool) -> Iterator[tuple[str, bytes]]:
    """Runs Pagefind on pages given by address, and yields each file of that part of the index."""
    from pagefind_bin import get_executable

    with TemporaryDirectory() as folder:
        root = Path(folder)
        for url, html in pages.items():
            (root / "site" / url).mkdir(parents=True)
            (root / "site" / url / "index.html").write_text(html, "utf-8")
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("PAGEFIND_", "ACCORD_ARCHIVE_"))
        }
        command = [str(get_executable()), "--site", "site", "--output-path", "out", "--silent"]
        command += ["--include-characters", "#+"]
        done = subprocess.run(command, cwd=root, env=environment, capture_output=True, check=False)
        if done.returncode:
            raise AccordError(
                "Pagefind could not build the search index: "
                f"{done.stderr.decode(errors='replace').strip()[-300:]}"
            )
        for path in sorted((root / "out").rglob("*")):
            runtime = path.suffix == ".js"
            if (
                path.is_file()
                and not any(word in path.name for word in _UNUSED)
                and (with_runtime or not (runtime or path.name.startswith("wasm")))
            ):
                yield path.relative_to(root / "out").as_posix(), path.read_bytes()
