"""Any JSON, JSON Lines, YAML or CSV file, read as boards by a mapping in the settings."""

from accord_archive.model.run import Run
from accord_archive.settings.mappings import DataMapping
from accord_archive.sources.files import Input
from accord_archive.sources.mapped.board import MappedBoard
from accord_archive.sources.mapped.lookup import LocatedValue, Lookup


def _rows_by_id(lookup: Lookup) -> dict[tuple[str, ...], list[LocatedValue]]:
    """Returns the rows by run id. Rows share a run if each is one vote, or the mapping has rounds."""
    mapping, runs = lookup.mapping, dict[tuple[str, ...], list[LocatedValue]]()
    found = lookup.get("runs", lookup.top) if mapping.runs else lookup.top.value
    lookup.refuse_what_found_nothing()
    for number, value in enumerate(found if isinstance(found, list) else [found] * bool(found), 1):
        row = lookup.place(value, f"{'run' if mapping.votes else 'row'} {number}", lookup.top)
        identity = tuple(lookup.texts("id", row))
        if not (identity and all(identity)):
            raise lookup.not_found("id", row)
        if identity in runs and mapping.votes and not mapping.round:
            advice = 'make it a list of values that tell them apart, or set "round" if they are one run'
            raise lookup.error("id", f"gives two runs the same id; {advice}", row)
        runs.setdefault(identity, []).append(row)
    return runs


def read(file: Input, name: str, mapping: DataMapping) -> list[Run]:
    """Returns the file's runs all at once, since a misspelt expression would make every one of them wrong."""
    lookup = Lookup(file, name, mapping)
    runs = [MappedBoard(lookup, identity, rows).run() for identity, rows in _rows_by_id(lookup).items()]
    lookup.refuse_what_found_nothing()
    return runs
