"""Copies a published site to a folder, where it is verified like any other."""

import http.client
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from itertools import islice
from pathlib import Path
from threading import Lock
from urllib.parse import quote, unquote, urljoin, urlsplit, urlunsplit
from urllib.request import getproxies, proxy_bypass

from urllib3 import BaseHTTPResponse, PoolManager, ProxyManager, Retry, make_headers
from urllib3.exceptions import HTTPError, InvalidHeader, ProtocolError

from accord_archive.archive import layout
from accord_archive.archive.checkpoint import Checkpoint
from accord_archive.archive.errors import TamperError
from accord_archive.archive.ledger import read_ledger
from accord_archive.archive.site_list import is_dot_file, signed_files
from accord_archive.archive.verification import sealed_files
from accord_archive.model.errors import AccordError, NewerFormatError
from accord_archive.model.limits import Limits

_CONNECTIONS = 8
_BATCH = 256
_MAX_REDIRECTS, _TRIES = 10, 6
_BUSY = (429, 502, 503, 504)
_MAX_ERROR_BODY = 64 * 1024


def _pool_for(scheme: str, host: str) -> PoolManager:
    """Returns a connection pool that uses the system's proxy, which urllib3 does not look up itself."""
    proxy = getproxies().get(scheme)
    if not proxy or proxy_bypass(host):
        return PoolManager(maxsize=_CONNECTIONS)
    parts = urlsplit(proxy if "://" in proxy else f"http://{proxy}")
    login, _, address = parts.netloc.rpartition("@")
    # make_headers writes Latin-1, so the login's bytes pass through unchanged.
    headers = make_headers(proxy_basic_auth=unquote(login, "latin-1")) if login else {}
    return ProxyManager(f"{parts.scheme}://{address}", proxy_headers=headers, maxsize=_CONNECTIONS)


def _retry_delay(response: BaseHTTPResponse, attempt: int) -> float:
    """Returns the seconds to wait before a retry: Retry-After, or else an exponential backoff."""
    with suppress(InvalidHeader, ValueError, OverflowError):
        if (seconds := Retry().get_retry_after(response)) is not None:
            return seconds
    return 0.5 * (1 << attempt)


class _Client:
    """An HTTP client with its own redirects and retries, since urllib3's read bodies without a limit."""

    def __init__(self, base: str, limits: Limits) -> None:
        self._bases, self._limits = (base, base.replace("http://", "https://", 1)), limits
        self._pools: dict[str, PoolManager] = {}
        self._lock = Lock()
        self._total = 0

    def close(self) -> None:
        for pool in self._pools.values():
            pool.clear()

    @contextmanager
    def _opened(self, url: str) -> Iterator[BaseHTTPResponse]:
        parts = urlsplit(url)
        with self._lock:
            if parts.scheme not in self._pools:
                self._pools[parts.scheme] = _pool_for(parts.scheme, parts.netloc)
        response = self._pools[parts.scheme].request(
            "GET",
            url,
            headers={"User-Agent": "accord-archive"},
            timeout=self._limits.download_seconds,
            retries=False,
            redirect=False,
            preload_content=False,
            decode_content=False,
        )
        try:
            yield response
        finally:
            # A connection whose answer was read to its end is back in the pool already, and stays open.
            response.close()
            response.release_conn()

    def _get_once(self, url: str, started: float) -> tuple[BaseHTTPResponse, bytes]:
        limits, chunks, size = self._limits, [], 0
        with self._opened(url) as response:
            is_file = 200 <= response.status < 300
            while (is_file or size < _MAX_ERROR_BODY) and (chunk := response.read1(65536)):
                chunks.append(chunk)
                size += len(chunk)
                if is_file:
                    with self._lock:
                        self._total += len(chunk)
                    limits.enforce("file_bytes", size, url)
                    limits.enforce("download_bytes", self._total, url)
                limits.enforce("download_seconds", int(time.monotonic() - started), url)
        return response, b"".join(chunks)

    def _get_following_redirects(self, url: str) -> tuple[BaseHTTPResponse, bytes]:
        started = time.monotonic()
        for _ in range(_MAX_REDIRECTS + 1):
            response, data = self._get_once(url, started)
            if not (location := response.get_redirect_location()):
                return response, data
            target = urljoin(url, location)
            if not target.startswith(self._bases) or ".." in unquote(target).replace("\\", "/").split("/"):
                raise AccordError(f"it redirects out of the site, to {target[:200]}", url)
            url = target
        raise AccordError(f"it redirects more than {_MAX_REDIRECTS} times", url)

    def get(self, url: str) -> tuple[int, bytes]:
        """Returns the status and the body. Retries wait for at most `download_seconds` in all."""
        waited, longest = 0.0, self._limits.download_seconds
        for attempt in range(_TRIES - 1):
            try:
                response, data = self._get_following_redirects(url)
            except ProtocolError:  # a server may close an idle connection just as it is used again
                continue
            if response.status not in _BUSY:
                return response.status, data
            pause = _retry_delay(response, attempt)
            if (waited := waited + pause) > longest:
                raise AccordError(
                    f"the server answered {response.status}, and waiting for it would take more than "
                    f"{longest:,} s; try again later, or allow more with --limit download_seconds=N",
                    url,
                )
            time.sleep(pause)
        response, data = self._get_following_redirects(url)
        return response.status, data


class _Download:
    def __init__(self, url: str, folder: Path, limits: Limits) -> None:
        parts = urlsplit(url)
        self.base = urlunsplit(
            (parts.scheme, parts.netloc, parts.path.removesuffix("index.html").rstrip("/") + "/", "", "")
        )
        self._folder, self._client = folder, _Client(self.base, limits)

    def close(self) -> None:
        self._client.close()

    def fetch(self, path: str) -> bool:
        """Saves one file. Returns False if the site lacks it, which verification will then report."""
        url, target = self.base + quote(path), self._folder / path
        is_optional = is_dot_file(path) or path.endswith(f"/{layout.COSIGNED}")
        if target.exists():
            return True
        try:
            status, data = self._client.get(url)
        except (HTTPError, OSError, ValueError, http.client.HTTPException) as error:
            raise AccordError(f"it could not be fetched: {error.__cause__ or error}", url) from None
        if status in (404, 410) or (status == 403 and is_optional):
            return False
        if not 200 <= status < 300:
            raise AccordError(f"the server answered {status}", url)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(data)  # the folder is temporary, so nothing need outlast a crash
        return True

    def fetch_all(self, paths: Iterable[str], *, stop_at_a_gap: bool = False) -> None:
        remaining = iter(paths)
        with ThreadPoolExecutor(_CONNECTIONS) as pool:
            while batch := list(islice(remaining, _BATCH)):
                if not all(list(pool.map(self.fetch, batch))) and stop_at_a_gap:
                    return


def download(url: str, folder: Path, limits: Limits, *, pages: bool) -> None:
    """Copies a site to `folder`: the checkpoint, its entries, and only the files that signed data names."""
    with closing(_Download(url, folder, limits)) as site:
        _copy(site, folder, pages=pages)


def _copy(site: _Download, folder: Path, *, pages: bool) -> None:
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
