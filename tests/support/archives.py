"""Looks into archives and sites without the program's help."""

import gzip
import json
from base64 import b64decode
from pathlib import Path

from support import contents


def entries(archive="archive"):
    files = sorted(Path(archive, "entries").rglob("*.json"), key=lambda path: int(path.stem))
    return [json.loads(b64decode(json.loads(file.read_bytes())["payload"]))["predicate"] for file in files]


def report_of(index):
    results = json.loads(Path(f"archive/records/000/{index}/report.json").read_bytes())["results"]
    return {result["rule"]: result["verdict"] for result in results}


def everything(*folders):
    """All their bytes. The search index is compressed, so it is unpacked."""
    files = [data for folder in folders for data in contents(folder).values()]
    return b"\n".join(gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data for data in files)
