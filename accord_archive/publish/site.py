"""Adds a verified archive to what MkDocs has built. The plugin and the `site` command both end here."""

import gzip
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from xml.sax.saxutils import escape

from accord_archive.archive import layout
from accord_archive.archive.errors import TamperError
from accord_archive.archive.keys import SigningKey
from accord_archive.archive.ledger import Ledger
from accord_archive.archive.site_list import FROM_DEPLOYMENT
from accord_archive.archive.statement import digest
from accord_archive.model.errors import AccordError
from accord_archive.publish import urls
from accord_archive.publish.builder import Builder, Site
from accord_archive.publish.exports import last_sealed
from accord_archive.publish.frames import STEP
from accord_archive.publish.output import Output
from accord_archive.publish.summary import Summary
from accord_archive.system.parallel import Progress
from accord_archive.system.spool import Spool
from accord_archive.text.display import one_line

PAGES_LIMIT = 10**9
_NEAR = 0.8
_MOST_IN_A_SITEMAP = 45_000
_SITES_OWN_SEARCH, _MOST_IN_ITS_SEARCH = "search/search_index.json", 1000
_SITEMAP_ENTRY = re.compile(r"<url>.*?</url>", re.S)


@dataclass
class Published:
    runs: int = 0
    warnings: list[str] = field(default_factory=list)
    problems: list[TamperError] = field(default_factory=list)
    """The verification failures that kept the archive from being published."""


def _sitemap(xml: str, addresses: Sequence[str], day: str) -> bytes:
    """Returns the sitemap with the decisions in place of the frames, dated `day` so that builds repeat."""
    own = _SITEMAP_ENTRY.sub(
        lambda entry: "" if STEP in entry[0] else re.sub(r"(?<=<lastmod>)[^<]*", day, entry[0]), xml
    )
    added = "".join(
        f"<url><loc>{escape(address)}</loc></url>\n" for address in addresses[:_MOST_IN_A_SITEMAP]
    )
    return own.replace("</urlset>", f"{added}</urlset>").encode()


def _with_decisions(index: bytes, prefix: str, summaries: Sequence[Summary]) -> bytes:
    """Adds the latest titles to the site's own search index. It stays small, as all visitors load it."""
    hint = f"To search within the decision records, use {prefix}search/."
    fields = json.loads(index)
    fields["docs"] = [
        *(each for each in fields["docs"] if not each["location"].startswith(prefix)),
        {"location": f"{prefix}search/", "title": "Search the decision records", "text": hint},
        *(
            {"location": prefix + urls.decision(s.id), "title": escape(one_line(s.title)), "text": hint}
            for s in summaries[:_MOST_IN_ITS_SEARCH]
        ),
    ]
    return json.dumps(fields).encode()


def size_warning(size: int) -> list[str]:
    return (
        [f"the site takes {size / 10**6:,.0f} MB, and GitHub Pages serves at most 1 GB"]
        if size > _NEAR * PAGES_LIMIT
        else []
    )


def check_key(key: SigningKey | None, ledger: Ledger) -> None:
    if key and key.public != ledger.key:
        raise AccordError(
            f"this key is {key.public.fingerprint}, but the archive is sealed with {ledger.key.fingerprint}",
            key.name,
        )


def complete(
    site: Site,
    built: Path,
    ledger: Ledger,
    key: SigningKey | None,
    workers: int,
    progress: Progress,
    ready: Spool | None = None,
) -> Published:
    """Writes the whole site. `built` holds MkDocs' output, and may be the site's folder itself."""
    theme = layout.Folder(built)
    names = sorted(theme.names(".git", layout.SITE_LIST))
    if clash := next(
        (
            name
            for name in names
            if name.startswith(f"{layout.SITE_ARCHIVE}/") and not theme.has(layout.SITE_LIST)
        ),
        None,
    ):
        raise AccordError(
            f"the site needs {layout.SITE_ARCHIVE}/ for its copy of the archive; move this page", clash
        )
    output = Output(site.root, ledger, key)
    own = tuple(site.prefix + folder for folder in (*filter(None, urls.SECTIONS), urls.DATA))
    # After `mkdocs build --dirty` the last build's pages are still there, with whatever was erased since.
    skipped = (f"{layout.SITE_ARCHIVE}/", *(own if built == site.root else ()))
    for name in (name for name in names if not name.startswith(skipped) and name not in FROM_DEPLOYMENT):
        if built == site.root:
            output.adopt({name: digest(theme(name))})
        else:
            output.write(name, theme(name))
    summaries = Builder(site, ledger, output, ready).build(workers, progress)
    if theme.has("sitemap.xml"):
        base = site.publisher.url
        sitemap = _sitemap(
            theme("sitemap.xml").decode(),
            [f"{base}{site.prefix}{urls.decision(s.id)}" for s in summaries if base],
            last_sealed(ledger)[:10],
        )
        output.write("sitemap.xml", sitemap)
        output.write("sitemap.xml.gz", gzip.compress(sitemap, mtime=0))
    if site.prefix and theme.has(_SITES_OWN_SEARCH):
        output.write(_SITES_OWN_SEARCH, _with_decisions(theme(_SITES_OWN_SEARCH), site.prefix, summaries))
    foreign = output.finish(site.archive, own)
    warnings = size_warning(output.size)
    warnings += (
        [f"{site.root / foreign[0]} is not this program's and was left, so `verify` will refuse the site"]
        if foreign
        else []
    )
    warnings += (
        []
        if key
        else [
            "without a key the pages are not signed, and `verify` accepts the site only with --archive-only"
        ]
    )
    return Published(len(summaries), warnings)
