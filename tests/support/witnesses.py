"""A witness written from C2SP's tlog-witness and tlog-cosignature. It uses none of the product."""

import time
from base64 import b64decode, b64encode
from contextlib import contextmanager
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey


def vkey(name, kind, material):
    key_id = sha256(name.encode() + b"\n" + bytes([kind]) + material).digest()[:4]
    return f"{name}+{key_id.hex()}+{b64encode(bytes([kind]) + material).decode()}"


def is_consistent(first, second, first_hash, second_hash, path):
    """RFC 9162, section 2.1.4.2."""
    if first in (0, second):
        return not path and (first == 0 or first_hash == second_hash)
    if not path:
        return False
    path = [first_hash, *path] if first & (first - 1) == 0 else path
    fn, sn = first - 1, second - 1
    while fn & 1:
        fn, sn = fn >> 1, sn >> 1
    fr = sr = path[0]
    for node in path[1:]:
        if sn == 0:
            return False
        if fn & 1 or fn == sn:
            fr, sr = sha256(b"\1" + node + fr).digest(), sha256(b"\1" + node + sr).digest()
            while fn and not fn & 1:
                fn, sn = fn >> 1, sn >> 1
        else:
            sr = sha256(b"\1" + sr + node).digest()
        fn, sn = fn >> 1, sn >> 1
    return (fr, sr, sn) == (first_hash, second_hash, 0)


class Witness:
    def __init__(self, name, log_key=None):
        self.name, self.log_key, self.key = name, log_key, Ed25519PrivateKey.generate()
        self.vkey = vkey(name, 4, self.key.public_key().public_bytes_raw())
        self.size, self.root, self.statuses, self.clock = 0, None, [], time.time

    def cosignature(self, body):
        now = int(self.clock())
        signature = self.key.sign(f"cosignature/v1\ntime {now}\n{body}".encode())
        data = bytes.fromhex(self.vkey.split("+")[1]) + now.to_bytes(8, "big") + signature
        return f"— {self.name} {b64encode(data).decode()}\n"

    answer_to_a_fork = ""

    def _is_by_the_log(self, body, lines):
        name, key_id, material = self.log_key.split("+", 2)
        own = [b64decode(line.split(" ")[2]) for line in lines.splitlines() if line.split(" ")[1] == name]
        try:
            (signature,) = (each[4:] for each in own if each[:4].hex() == key_id)
            Ed25519PublicKey.from_public_bytes(b64decode(material)[1:]).verify(signature, body.encode())
        except (InvalidSignature, ValueError):
            return False
        return True

    def add_checkpoint(self, request):
        head, body, signatures = request.split("\n\n")
        (old, *proof), (origin, size, root) = head.split("\n"), body.split("\n")[:3]
        old, size, root = int(old.removeprefix("old ")), int(size), b64decode(root)
        if not self.log_key or origin != self.log_key.split("+")[0]:
            return 404, ""
        if not self._is_by_the_log(body + "\n", signatures):
            return 403, ""
        if old > size:
            return 400, ""
        if old != self.size:
            return 409, f"{self.size}\n"
        if old == size and root != self.root:
            return 409, self.answer_to_a_fork
        if not is_consistent(old, size, self.root, root, [*map(b64decode, proof)]):
            return 422, ""
        self.size, self.root = size, root
        return 200, self.cosignature(body + "\n")


@contextmanager
def listening(witness):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = self.rfile.read(int(self.headers["Content-Length"])).decode()
            status, answer = (
                witness.add_checkpoint(request) if self.path == "/w/add-checkpoint" else (404, "")
            )
            witness.statuses.append(status)
            self.send_response(status)
            self.send_header("Content-Type", "text/x.tlog.size" if status == 409 else "text/plain")
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(answer.encode())

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/w"
        finally:
            server.shutdown()
