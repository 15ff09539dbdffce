"""Copies a published site to a folder, where it is verified like any other."""

import http.client
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote, unquote, urlsplit, urlunsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from accord_archive.archive import layout
from accord_archive.archive.checkpoint import Checkpoint
from accord_archive.archive.errors import TamperError
from accord_archive.archive.ledger import read_ledger
from accord_archive.archive.site_list import is_dot_file, signed_files
from accord_archive.archive.verification import sealed_files
from accord_archive.model.errors import AccordError, NewerFormatError
from accord_archive.model.limits import Limits

_AT_ONCE = 8
_BATCH = 256


class _WithinSite(HTTPRedirectHandler):
    def __init__(self, base: str) -> None:
        self._bases = (base, base.replace("http://", "https://", 1))

    def redirect_request(
        self, req: Request, fp: Any, code: int, msg: str, headers: Any, newurl: str
    ) -> Request | None:
        if not newurl.startswith(self._bases) or ".." in unquote(newurl).replace("\\", "/").split("/"):
            raise AccordError(f"it redirects out of the site, to {newurl[:200]}", req.full_url)
        return super().redirect_request(req, fp, code, msg, headers, newurl)


class _Download:
    def __init__(self, url: str, folder: Path, limits: Limits) -> None:
        parts = urlsplit(url)
        self.base = urlunsplit(
            (parts.scheme, parts.netloc, parts.path.removesuffix("index.html").rstrip("/") + "/", "", "")
        )
        self._folder, self._limits = folder, limits
        self._opener = build_opener(_WithinSite(self.base))
        self._total = 0

    def _content(self, url: str) -> bytes:
        limits, started, chunks, size = self._limits, time.monotonic(), [], 0
        with self._opener.open(
            Request(url, headers={"User-Agent": "accord-archive"}), timeout=limits.download_seconds
        ) as response:
            while chunk := response.read1(65536):
                chunks.append(chunk)
                size, self._total = size + len(chunk), self._total + len(chunk)
                limits.enforce("file_bytes", size, url)
                limits.enforce("download_bytes", self._total, url)
                limits.enforce("download_seconds", int(time.monotonic() - started), url)
        return b"".join(chunks)

    def fetch(self, path: str) -> bool:
        """False if the site does not have it, which verification will then report."""
        url, target = self.base + quote(path), self._folder / path
        is_optional = is_dot_file(path) or path.endswith(f"/{layout.COSIGNED}")
        if target.exists():
            return True
        try:
            data = self._content(url)
        except HTTPError as error:
            error.close()
            if error.code in (404, 410) or (error.code == 403 and is_optional):
                return False
            raise AccordError(f"the server answered {error.code}", url) from None
        except (OSError, ValueError, http.client.HTTPException) as error:
            raise AccordError(f"it could not be fetched: {getattr(error, 'reason', error)}", url) from None
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(data)
        return True

    def fetch_all(self, paths: Iterable[str], *, stop_at_a_gap: bool = False) -> None:
        remaining = iter(paths)
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            while batch := list(islice(remaining, _BATCH)):
                if not all(list(pool.map(self.fetch, batch))) and stop_at_a_gap:
                    return


def download(url: str, folder: Path, limits: Limits, *, pages: bool) -> None:
    """Asks only for paths that signed entries, or the signed list, call for."""
    site = _Download(url, folder, limits)
    prefix = f"{layout.SITE_ARCHIVE}/"
    if not site.fetch(prefix + layout.CHECKPOINT):
        raise AccordError(
            f"there is no {prefix}{layout.CHECKPOINT} here, so it is not the address of a site", site.base
        )
    files = layout.Folder(folder / layout.SITE_ARCHIVE)
    # Many hosts serve no dotfile, and this one is the same in every archive.
    (files.root / layout.ATTRIBUTES).write_bytes(layout.ATTRIBUTES_TEXT)
    with suppress(TamperError, NewerFormatError):  # verification will report either
        size = Checkpoint.parse(files(layout.CHECKPOINT), layout.CHECKPOINT).size
        site.fetch_all((prefix + layout.entry_path(index) for index in range(size)), stop_at_a_gap=True)
        ledger = read_ledger(files)[0]
        site.fetch_all(prefix + path for path in (*sealed_files(ledger), layout.COSIGNED))
        if pages and site.fetch(layout.SITE_LIST):
            site.fetch_all(signed_files(layout.Folder(folder)(layout.SITE_LIST), ledger))
