"""The least that each job could cost: python -m benchmarks.baselines JOB PATH"""

import json
import sys
from hashlib import sha256
from pathlib import Path


def parse(path):
    for file in sorted(path.iterdir()) if path.is_dir() else [path]:
        with file.open("rb") as lines:
            for line in lines:
                json.loads(line)


def parse_whole(folder):
    for file in sorted(folder.iterdir()):
        json.loads(file.read_bytes())


def markdown(folder):
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark").enable("table")
    for file in folder.rglob("*.md"):
        parser.parse(file.read_text("utf-8"))


def verify(archive):
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    key, message = Ed25519PrivateKey.generate(), bytes(800)
    public, signature = key.public_key(), key.sign(message)
    for file in archive.rglob("*.*"):
        sha256(file.read_bytes())
        if file.suffix == ".json" and file.stem.isdecimal():
            public.verify(signature, message)


def markdown_pages(logs, project, count):
    """For stock Material: each run's decision and transcript, paged as the site pages them."""
    (project / "docs").mkdir(parents=True)
    (project / "docs/index.md").write_text("# Decisions")
    (project / "mkdocs.yml").write_text(
        "site_name: Stock\ntheme: {name: material, font: false}\nnav: [index.md]\nnot_in_nav: '*'\n"
    )
    for file in sorted(logs.iterdir())[:count]:
        header, *events = map(json.loads, file.read_text().splitlines())
        told = [
            (
                f"**{event.get('actor', '')}** {event['type']}\n\n"
                f"{event.get('text', '') if event['type'] != 'draft' else ''}"
            )
            for event in events
        ]
        decided = [
            text
            for event, text in zip(events, told, strict=True)
            if event["type"] in ("version", "resolution", "proposal", "dissent", "ruling")
        ]
        pages = [decided, *(told[start : start + 100] for start in range(0, len(told), 100))]
        for number, page in enumerate(pages):
            (project / f"docs/{file.stem}-{number}.md").write_text(
                "\n\n".join([f"# {header['title']}", *page])
            )


if __name__ == "__main__":
    {"parse": parse, "parse_whole": parse_whole, "markdown": markdown, "verify": verify}[sys.argv[1]](
        Path(sys.argv[2])
    )
