"""`verify URL` is gentle with a server, and keeps its guards."""

import os
import ssl
import subprocess
import sys
from base64 import b64encode
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from support import PUBLIC_KEY, Quiet, cli, program, serving, shell
from support.logs import ACCORD

from accord_archive.archive import remote


@pytest.fixture(autouse=True)
def _archive(key, monkeypatch):
    cli("seal", ACCORD.save())
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(remote, "time", SimpleNamespace(sleep=taken.append, monotonic=lambda: 0))
    return taken


def verify(url, *more, **options):
    return cli("verify", url, "--trust", PUBLIC_KEY, "--archive-only", *more, **options).output


def answering(*answers):
    """A server that gives these answers first, and then the files. With None, it hangs up."""
    left = list(answers)

    class Handler(Quiet):
        protocol_version = "HTTP/1.1"
        ports = []

        def do_GET(self):  # noqa: N802
            self.ports.append(self.client_address[1])
            if not left:
                return super().do_GET()
            if (answer := left.pop(0)) is None:
                self.close_connection = True
                return None
            self.send_response(answer[0])
            for name, value in ({"Content-Length": "4"} | answer[1]).items():
                self.send_header(name, value)
            self.end_headers()
            return self.wfile.write(b"busy")

    return Handler


def test_connections_are_kept_open():
    cli("site")
    handler = answering()
    with serving("build/site", handler) as url:
        cli("verify", url, "--trust", PUBLIC_KEY)
    # This server hangs up after a 404, which the missing list of cosignatures gets.
    assert len(set(handler.ports)) <= 9 < len(handler.ports)


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ([(429, {"Retry-After": "7"}), (503, {"Retry-After": "2"})], [7, 2]),
        ([(429, {"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"})], [0]),
        ([(429, {}), (502, {}), (429, {"Retry-After": "soon"})], [0.5, 1, 2]),
        ([None], []),
        ([(301, {"Location": "checkpoint?again"})], []),
    ],
)
def test_a_server_is_asked_again(pauses, answers, expected):
    with serving(".", answering(*answers)) as url:
        verify(url)
    assert pauses == expected


@pytest.mark.parametrize(
    ("answers", "expected", "message"),
    [
        ([(429, {"Retry-After": "86400"})], [], "--limit download_seconds=N"),
        ([(429, {"Retry-After": "20"})] * 2, [20], "more than 30 s"),
        ([(429, {"Retry-After": "0"})] * 6, [0] * 5, "the server answered 429"),
        ([(500, {})], [], "the server answered 500"),
        ([None] * 6, [], "could not be fetched"),
        ([(302, {"Location": "checkpoint"})] * 11, [], "redirects more than 10 times"),
        ([(302, {"Location": "%2e%2e/%2e%2e/private"})], [], "out of the site"),
    ],
)
def test_patience_has_an_end(pauses, answers, expected, message):
    with serving(".", answering(*answers)) as url:
        assert message in verify(url, status=2)
    assert pauses == expected


def test_a_site_that_is_too_large_is_left():
    with serving(".") as url:
        assert "download_bytes" in verify(url, "--limit", "download_bytes=1000", status=2)


def test_the_proxy_is_used_unless_the_host_is_exempt():
    logins = []

    class Proxy(Quiet):
        def do_GET(self):  # noqa: N802
            logins.append(self.headers["Proxy-Authorization"])
            self.path = urlsplit(self.path).path
            super().do_GET()

    Path("empty").mkdir()
    with serving("empty") as url, serving(".", Proxy) as proxy:
        settings = {"http_proxy": proxy.replace("http://", "ann:p%40ss@").rstrip("/")}
        verify(url, env=settings)
        assert "not the address" in verify(url, env=settings | {"no_proxy": "127.0.0.1"}, status=2)
    assert set(logins) == {f"Basic {b64encode(b'ann:p@ss').decode()}"}


def test_check_does_not_load_the_client():
    command = [sys.executable, "-X", "importtime", "-m", "accord_archive", "check", "accord.jsonl"]
    imports = subprocess.run(command, capture_output=True, text=True).stderr
    assert ("pydantic" in imports, "urllib3" in imports) == (True, False)


def test_a_certificate_must_be_trusted():
    shell(
        f"{program('openssl')} req -x509 -newkey ed25519 -nodes -keyout tls.key -out tls.pem "
        "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("tls.pem", "tls.key")

    def secure(connection, *arguments, **options):
        with suppress(OSError), context.wrap_socket(connection, server_side=True) as wrapped:
            Quiet(wrapped, *arguments, **options)

    with serving(".", secure) as url:
        url = url.replace("http:", "https:")
        assert "certificate verify failed" in verify(url, status=2)
        verify(url, env={"SSL_CERT_FILE": "tls.pem"})
