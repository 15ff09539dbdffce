"""Runs the command that a user gave to `read --with`. Nothing else starts a model or sends a document."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO

from accord_archive.model.errors import AccordError
from accord_archive.pipeline.authoring.presets import PRESETS, Preset
from accord_archive.readings.prompt import with_plain_signs

_NOT_FOUND = 127
_POLL_SECONDS = 0.1
_MAX_QUERY_BYTES = 50_000_000


def _empty_folder() -> "TemporaryDirectory[str]":
    return TemporaryDirectory(prefix="accord-archive-", ignore_cleanup_errors=True)


def _last_line(stream: IO[bytes]) -> str:
    stream.seek(max(stream.seek(0, os.SEEK_END) - 2000, 0))
    lines = stream.read().decode(errors="replace").strip().splitlines()
    return f": {lines[-1][:300]}" if lines else ""


def _stop(process: "subprocess.Popen[bytes]") -> None:
    """Kills the process and, except on Windows, its children, since it may be a shell or a launcher."""
    with suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


@dataclass(frozen=True)
class ModelCommand:
    command: str
    """The name of a preset, or else a shell command."""
    seconds: float
    most_bytes: int

    @property
    def preset(self) -> Preset | None:
        return PRESETS.get(self.command.strip())

    @property
    def bypassed_preset(self) -> str | None:
        """The name of a preset's program, if the command starts it without the preset's arguments."""
        name = Path(next(iter(self.command.split()), "")).name
        return name if name in PRESETS and not self.preset else None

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

    def _run(self, command: str | Sequence[str], prompt: str, environment: Mapping[str, str]) -> str:
        """Runs the command with `prompt` as its input, and returns its output. A string goes to the shell.

        It runs in an empty folder, since agent programs obey the settings files that they find.
        """
        # Files, not pipes: a command that never reads its input, or leaves a child behind, cannot block us.
        with (
            _empty_folder() as folder,
            TemporaryFile() as given,
            TemporaryFile() as answer,
            TemporaryFile() as errors,
        ):
            given.write(prompt.encode())
            given.seek(0)
            try:
                process = subprocess.Popen(
                    command,
                    shell=isinstance(command, str),
                    cwd=folder,
                    env={**os.environ, **environment, "PWD": folder},
                    stdin=given,
                    stdout=answer,
                    stderr=errors,
                    start_new_session=True,
                )
            except OSError as error:
                raise self.error(f"could not be started: {error.strerror}") from None
            try:
                status = self._wait(process, [answer, errors])
            except BaseException:
                _stop(process)
                raise
            if status:
                cause = "was not found" if status == _NOT_FOUND else f"failed with status {status}"
                raise self.error(cause + (_last_line(errors) or _last_line(answer)) + self._path_advice())
            answer.seek(0)
            return answer.read(self.most_bytes).decode("utf-8-sig", "replace")

    def _path_advice(self) -> str:
        """Returns a hint if the command names a file by a relative path, or else an empty string."""
        with suppress(ValueError):
            for word in () if self.preset else shlex.split(self.command):
                if os.path.isfile(word) and not Path(word).is_absolute():  # noqa: PTH113 (it never raises)
                    return f" (it runs in an empty folder, so give the full path of {word})"
        return ""

    def _run_preset(self, preset: Preset, prompt: str) -> str:
        if not (found := shutil.which(self.command.strip())):
            raise self.error("was not found; install it, or put its folder on PATH")
        program = str(Path(found).absolute())
        # The limit is meant for answers, and may be too low for a query such as the list of models.
        with_higher_limit = replace(self, most_bytes=max(self.most_bytes, _MAX_QUERY_BYTES))

        def query(arguments: Sequence[str]) -> str:
            return with_higher_limit._run([program, *arguments], "", preset.environment)

        with _empty_folder() as folder:
            try:
                more = preset.prepare(query, Path(folder))
            except ValueError as error:
                raise self.error(f"was not given the record, as {error}") from None
            return self._run([program, *preset.arguments, *more], prompt, preset.environment)

    def ask(self, prompt: str) -> str:
        preset = self.preset
        answer = self._run_preset(preset, prompt) if preset else self._run(self.command, prompt, {})
        return with_plain_signs(answer)
