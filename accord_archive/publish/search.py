"""The search index. It is made in parts, since Pagefind's memory grows fast and old parts seldom change."""

import os
import subprocess
from collections.abc import Iterator, Mapping
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from accord_archive.model.base import shown
from accord_archive.model.display import visible
from accord_archive.model.errors import AccordError
from accord_archive.publish.summary import Summary
from accord_archive.publish.view import RunView

_LONGEST_TEXT = 20_000
_UNUSED = ("-ui.", "highlight", "component", "modular")


def part_size(transcripts: bool) -> int:
    """In entries."""
    return 100 if transcripts else 250


def searchable(view: RunView, summary: Summary, transcripts: bool) -> str:
    """A bare page with all that should be found."""
    texts = [
        shown(view.run.header.question),
        *(shown(text)[:_LONGEST_TEXT] for _, text in view.resolution),
    ]
    texts += [text[:_LONGEST_TEXT] for entry in summary.dissent for text in (entry.words, entry.why)]
    texts += [shown(event.__dict__.get("text")) for event in view.run.events] if transcripts else []
    filters = [
        ("protocol", summary.protocol),
        ("outcome", summary.outcome),
        ("soundness", summary.soundness),
        *(("participant", m.id) for m in summary.members),
    ]
    head = "".join(
        f'<meta data-pagefind-filter="{name}[content]" content="{escape(value)}">' for name, value in filters
    )
    head += (
        f'<meta data-pagefind-meta="about[content]" content="{summary.date[:10]} · {summary.protocol} · '
        f'{escape(summary.outcome)}">'
    )
    body = "".join(
        f"<p>{escape(visible(text).replace('*', '').replace('#', ''))}</p>" for text in texts if text
    )
    return (
        f'<html lang="en"><head>{head}</head><body><h1>{escape(visible(summary.title))}</h1>{body}</body>'
        "</html>"
    )


def indexed(pages: Mapping[str, str], *, with_runtime: bool) -> Iterator[tuple[str, bytes]]:
    """The files of one part, from its pages by address."""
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
