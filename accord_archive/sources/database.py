"""Reads another program's SQLite file without disturbing it."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from accord_archive.model.errors import AccordError
from accord_archive.sources.files import Input

MAGIC = b"SQLite format 3\0"
_BUSY_SECONDS = 2

Row = dict[str, Any]


class Database:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.tables = {
            row["name"] for row in self.rows("select name from sqlite_master where type = 'table'")
        }

    def rows(self, query: str, *parameters: Any) -> Iterator[Row]:
        return map(dict, self._connection.execute(query, parameters))

    def where(self, table: str, column: str, value: Any) -> list[Row]:
        """Returns the matching rows, or none if the database is too old to have the table."""
        if table not in self.tables:
            return []
        return list(self.rows(f"select * from {table} where {column} = ?", value))


def _uri(file: Input, cleanup: ExitStack) -> str:
    """Returns a SQLite URI that sees every commit, and creates no file next to the original."""
    path = file.path.resolve()
    with path.open("rb") as raw:
        header = raw.read(20)
    wal, index = (path.with_name(path.name + suffix) for suffix in ("-wal", "-shm"))
    if header.startswith(MAGIC):
        if header[18:19] != b"\2" or (wal.exists() and index.exists()):
            return f"{path.as_uri()}?mode=ro"
        if not wal.exists():
            return f"{path.as_uri()}?immutable=1"
    copy = Path(cleanup.enter_context(TemporaryDirectory())) / "copy.db"
    with file.open() as content, copy.open("wb") as target:
        shutil.copyfileobj(content, target)
    if wal.exists():
        shutil.copyfile(wal, copy.with_name("copy.db-wal"))
    return copy.as_uri()


@contextmanager
def open_database(file: Input) -> Iterator[Database]:
    """Opens the database in one read transaction, so that a running app cannot change what is seen."""
    try:
        with ExitStack() as cleanup:
            connection = sqlite3.connect(
                _uri(file, cleanup), uri=True, timeout=_BUSY_SECONDS, isolation_level=None
            )
            cleanup.enter_context(closing(connection))
            connection.row_factory = sqlite3.Row
            connection.text_factory = lambda data: data.decode(errors="replace")
            connection.execute("pragma trusted_schema = off")
            connection.execute("begin")
            yield Database(connection)
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if "locked" in str(error):
            raise AccordError(
                "the database is locked by another program; try again, or check a copy", file.name
            ) from None
        raise AccordError(f"the database is damaged or of an unknown layout ({error})", file.name) from None
    except OSError as error:
        raise AccordError.from_os(error, file.name) from None


def has_columns(file: Input, head: bytes, table: str, *columns: str) -> bool:
    """True if `file` is a SQLite database whose `table` has all of `columns`."""
    if not head.startswith(MAGIC):
        return False
    with open_database(file) as database:
        return {row["name"] for row in database.rows("select name from pragma_table_info(?)", table)} >= set(
            columns
        )
