"""The logs of the programs in which agents run: Claude Code, Codex and OpenCode."""

from types import ModuleType

from accord_archive.sources.database import MAGIC
from accord_archive.sources.files import Input
from accord_archive.sources.hosts import claude, codex, opencode

HOSTS = (claude, codex, opencode)


def host_of(file: Input, head: bytes) -> ModuleType | None:
    is_json = head.lstrip().startswith((b"{", b"[", b"Exporting", MAGIC))
    if not is_json and not file.filename.endswith(".jsonl"):
        return None
    if head.startswith(MAGIC):
        return opencode if opencode.recognises(file, head) else None
    found = next((host for host in HOSTS if host.recognises(file, head)), None)
    if found is None and file.filename.endswith(".jsonl") and head.count(b"\n") < 3:
        longer = file.head(file.limits.line_bytes + len(head))  # a first line may be very long, or broken
        found = next((host for host in HOSTS if host.recognises(file, longer)), None)
    return found


def recognises(file: Input, head: bytes) -> bool:
    return host_of(file, head) is not None
