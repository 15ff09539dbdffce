"""The theme's frame is rendered once for each place in the site, and filled many times."""

import re
from dataclasses import dataclass
from html import escape

from accord_archive.model.errors import AccordError
from accord_archive.publish import glossary, urls
from accord_archive.text.display import one_line

TITLE, BODY, STEP = "ACCORDARCHIVETITLE", "ACCORDARCHIVEBODY", "accordarchiveframe"

INNER = tuple(
    f"{section}{STEP}/{deeper}" for section in ("decisions/", "participants/") for deeper in ("", f"{STEP}/")
) + tuple(f"{section}{STEP}/" for section in ("dissent/", "revisit/", "corrections/", "rules/"))
INNER += (glossary.URL,)
"""The addresses of further frames. Their links are relative, so each section needs one at each depth."""

_BODY = re.compile(rf"<h1[^>]*>{BODY}</h1>")


@dataclass(frozen=True)
class Frames:
    rendered: dict[str, str]
    """The HTML of each frame, by the address at which it was rendered."""

    def fill(self, url: str, title: str, body: str) -> bytes:
        place = (
            url if url in urls.SECTIONS else f"{url.partition('/')[0]}/" + f"{STEP}/" * (url.count("/") - 1)
        )
        pieces = _BODY.split(self.rendered[place])
        if len(pieces) != 2:
            raise AccordError("the site's theme does not show a page's content exactly once")
        root = "../" * url.count("/")
        # Material takes a link whose rel is just "alternate" for a translation, and asks it for a sitemap.
        head = (
            f'<link rel="stylesheet" href="{root}{urls.ASSETS}archive.css">'
            f'<link rel="stylesheet" href="{root}{urls.ASSETS}registers.css"><link rel="feed alternate" '
            f'type="application/atom+xml" title="Decisions" href="{root}feed.xml">'
            f'<script type="module" src="{root}{urls.ASSETS}page.js"></script>'
        )
        # The site's own navigation may lead to the front page alone.
        links = "".join(f'<a href="{root}{own or "./"}">{name}</a>' for own, name in urls.SECTIONS.items())
        body += f'<nav class="aa-jump aa-sections" aria-label="The records">{links}</nav>'
        # Markers are replaced before logged text goes in, so that no text can pose as one.
        before, after = (piece.replace(place, url) if place != url else piece for piece in pieces)
        before = before.replace("</head>", f"{head}</head>", 1)
        name = escape(one_line(title, 200))
        return (
            f'{before.replace(TITLE, name)}<div class="aa">{body}</div>{after.replace(TITLE, name)}'.encode()
        )
