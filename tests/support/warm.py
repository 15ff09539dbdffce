"""Starts `accord-archive` and `mkdocs` without the wait for their imports, for scripts of many commands.

A server imports both once. Each command is then a fork of it, with the caller's arguments, folder, variables
and standard streams. Signals and limits are not passed on, so a test of those must not use this.
"""

import gc
import json
import os
import socket
import subprocess
import sys
import traceback
from contextlib import chdir, contextmanager
from importlib import import_module
from pathlib import Path
from socketserver import BaseRequestHandler, ForkingMixIn, UnixStreamServer
from tempfile import TemporaryDirectory

from support import EXAMPLES, ROOT, cli, theme

PROGRAMS = {"accord-archive": ("accord_archive.cli", "main"), "mkdocs": ("mkdocs.__main__", "cli")}
LAUNCHER = """#!{python} -IS
import json, os, socket, sys

if os.environ.get("PYTHONPATH") != {path!r} or "serve" in sys.argv:  # other code, or one that a signal ends
    os.execv({program!r}, [{program!r}, *sys.argv[1:]])
with socket.socket(socket.AF_UNIX) as server:
    server.connect({address!r})
    socket.send_fds(server, [b"!"], [0, 1, 2])
    server.sendall(json.dumps([sys.argv, os.getcwd(), dict(os.environ)]).encode() + b"\\n")
    sys.exit(int(server.recv(16)))
"""


@contextmanager
def launchers():
    """Gives a folder to put first on the PATH."""
    with TemporaryDirectory() as folder:
        address, python = f"{folder}/socket", Path(sys.executable)
        for name in PROGRAMS:
            own = {"program": str(python.with_name(name)), "path": os.environ.get("PYTHONPATH")}
            Path(folder, name).write_text(LAUNCHER.format(python=python, address=address, **own))
            Path(folder, name).chmod(0o755)
        command = [python, "-m", __name__, address]
        with subprocess.Popen(command, cwd=ROOT / "tests", stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout.readline() == b"ready\n"
                yield folder
            finally:
                server.kill()


def exit_status(program):
    module, function = PROGRAMS[program]
    try:
        getattr(import_module(module), function)()
    except SystemExit as stop:
        return stop.code or 0
    except Exception:
        traceback.print_exc()
        return 1
    return 0


class Command(BaseRequestHandler):
    def handle(self):
        for number, stream in enumerate(socket.recv_fds(self.request, 1, 3)[1]):
            os.dup2(stream, number)
            os.close(stream)
        sys.stdin = os.fdopen(0, closefd=False)
        sys.stdout, sys.stderr = (os.fdopen(number, "w", 1, closefd=False) for number in (1, 2))
        sys.argv, folder, variables = json.loads(self.request.makefile().readline())
        os.chdir(folder)
        os.environ.clear()
        os.environ.update(variables)
        sys.modules["__main__"].__package__ = None  # or click would call the program `python -m support.warm`
        status = exit_status(Path(sys.argv[0]).name)
        sys.stdout.flush()
        sys.stderr.flush()
        self.request.sendall(b"%d" % status)


class Server(ForkingMixIn, UnixStreamServer):
    pass


def serve(address):
    with TemporaryDirectory(dir=Path(address).parent) as work, chdir(work):
        theme.load_once(Path(address).parent)
        for words in (["--help"], ["init"], ["build", EXAMPLES]):  # these load most that is loaded on demand
            cli(*words)
    for module in ("accord_archive.mcp.server", "accord_archive.publish.plugin", "mkdocs.__main__"):
        import_module(module)
    gc.freeze()
    with Server(address, Command) as server:
        os.write(1, b"ready\n")
        server.serve_forever()


if __name__ == "__main__":
    serve(sys.argv[1])
