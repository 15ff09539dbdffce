"""A report as sections of sentences and tables, and the two forms that it is written in."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from html import escape

from accord_archive.model.display import one_line

_STYLE = (
    "body{font:16px/1.5 system-ui,sans-serif;max-width:62rem;margin:2rem auto;padding:0 1rem;color:#1b1b1b;"
    "background:#fff;overflow-wrap:break-word}h2{margin-top:2rem;border-bottom:1px solid #ccc}"
    "table{border-collapse:collapse;width:100%;font-size:.9em}div{overflow-x:auto}"
    "th,td{text-align:left;vertical-align:top;padding:.3rem .6rem;border-bottom:1px solid #ddd}"
)
_NOTHING_FETCHED = "default-src 'none'; style-src 'unsafe-inline'"
# No Markdown, and none of its extensions, acts on these alone.
_INERT = re.compile(r"(?:[^\W_]|[ ,;'/-]|[.:](?= |$)|(?<=\d):(?=\d))*")


@dataclass(frozen=True)
class Quoted:
    """Words from the archive, which must stay text."""

    text: str


Piece = str | Quoted
Sentence = Sequence[Piece]


@dataclass
class Section:
    title: str
    points: list[Sentence] = field(default_factory=list)
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[object]] = ()
    """Every cell is taken for words from the archive."""
    if_empty: str = "None."


@dataclass
class Document:
    title: str
    lead: Sentence
    sections: list[Section]


def _html(pieces: Sentence) -> str:
    return "".join(
        f"<bdi>{escape(one_line(each.text))}</bdi>" if isinstance(each, Quoted) else escape(each)
        for each in pieces
    )


def _html_of(section: Section) -> Iterator[str]:
    yield f"<h2>{escape(section.title)}</h2>"
    if section.points:
        yield from ("<ul>", *(f"<li>{_html(point)}</li>" for point in section.points), "</ul>")
    if section.rows:
        head = "".join(f'<th scope="col">{escape(column)}</th>' for column in section.columns)
        yield f'<div tabindex="0"><table><tr>{head}</tr>'
        for row in section.rows:
            yield "<tr>" + "".join(f"<td>{_html([Quoted(str(cell))])}</td>" for cell in row) + "</tr>"
        yield "</table></div>"
    if not (section.points or section.rows):
        yield f"<p>{escape(section.if_empty)}</p>"


def as_html(document: Document) -> str:
    lines = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_NOTHING_FETCHED}">',
        f"<title>{escape(document.title)}</title><style>{_STYLE}</style>",
        f"<main><h1>{escape(document.title)}</h1><p><strong>{_html(document.lead)}</strong></p>",
        *(line for section in document.sections for line in _html_of(section)),
        "</main></html>",
    ]
    return "\n".join(lines) + "\n"


def _literal(text: str) -> str:
    line = one_line(text).replace("|", "¦")
    fence = "`" * (max(map(len, re.findall("`+", line)), default=0) + 1)
    return line if _INERT.fullmatch(line) else f"{fence} {line} {fence}"


def _markdown(pieces: Sentence) -> str:
    return "".join(_literal(each.text) if isinstance(each, Quoted) else each for each in pieces)


def as_markdown(document: Document) -> str:
    lines = [f"# {document.title}", "", _markdown(document.lead)]
    for section in document.sections:
        lines += ["", f"## {section.title}"]
        lines += ["", *(f"- {_markdown(point)}" for point in section.points)] if section.points else []
        if section.rows:
            rows = ([_literal(str(cell)) for cell in row] for row in section.rows)
            lines += [
                "",
                *(
                    f"| {' | '.join(row)} |"
                    for row in (section.columns, ["---"] * len(section.columns), *rows)
                ),
            ]
        lines += [] if section.points or section.rows else ["", section.if_empty]
    return "\n".join(lines) + "\n"
