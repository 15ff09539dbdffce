"""Runs the command that a user gave to `read --with`. Nothing else starts a model or sends a document."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import IO

from accord_archive.model.errors import AccordError

_NOT_FOUND = 127
_POLL_SECONDS = 0.1


def _last_words(stream: IO[bytes]) -> str:
    stream.seek(max(stream.seek(0, os.SEEK_END) - 2000, 0))
    lines = stream.read().decode(errors="replace").strip().splitlines()
    return f": {lines[-1][:300]}" if lines else ""


def _stop(process: "subprocess.Popen[bytes]") -> None:
    """With all that it started, since the command runs in a shell."""
    with suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


@dataclass(frozen=True)
class Model:
    command: str
    seconds: float
    most_bytes: int

    def error(self, cause: str) -> AccordError:
        return AccordError(f'the command "{self.command}" {cause}', "--with")

    def _wait(self, process: "subprocess.Popen[bytes]", outputs: list[IO[bytes]]) -> int:
        deadline = time.monotonic() + self.seconds
        while True:
            with suppress(subprocess.TimeoutExpired):
                return process.wait(_POLL_SECONDS)
            if any(os.fstat(output.fileno()).st_size > self.most_bytes for output in outputs):
                raise self.error(f"printed more than {self.most_bytes:,} bytes, and was stopped")
            if time.monotonic() > deadline:
                raise self.error(
                    f"did not finish in {self.seconds:g} s, and was stopped; --timeout allows more"
                )

    def ask(self, prompt: str) -> str:
        # Files, not pipes: a command that never reads its input, or leaves a child behind, cannot block us.
        with TemporaryFile() as given, TemporaryFile() as answer, TemporaryFile() as errors:
            given.write(prompt.encode())
            given.seek(0)
            process = subprocess.Popen(
                self.command, shell=True, stdin=given, stdout=answer, stderr=errors, start_new_session=True
            )
            try:
                status = self._wait(process, [answer, errors])
            except BaseException:
                _stop(process)
                raise
            if status:
                cause = "was not found" if status == _NOT_FOUND else f"failed with status {status}"
                raise self.error(cause + (_last_words(errors) or _last_words(answer)))
            answer.seek(0)
            return answer.read(self.most_bytes).decode("utf-8-sig", "replace")
