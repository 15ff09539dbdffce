"""Turns a run into a sealed record, and reads a record back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from pydantic import TypeAdapter, ValidationError

from accord_archive import runlog
from accord_archive.archive import layout
from accord_archive.archive.errors import TamperError
from accord_archive.archive.ledger import History
from accord_archive.archive.salts import Secret
from accord_archive.archive.statement import Disclosure, Record, refuse_newer_format
from accord_archive.archive.texts import Salted, parse_texts, texts_file
from accord_archive.model.base import LogLine, WhyHidden
from accord_archive.model.errors import AccordError
from accord_archive.model.run import Run
from accord_archive.model.texts import Slot
from accord_archive.rules.results import REPORT_FORMAT, Report
from accord_archive.runlog import slots
from accord_archive.signatures.judging import RULE
from accord_archive.text import jsonio

_MALFORMED = (ValueError, KeyError, TypeError, AttributeError, IndexError)


@cache
def report_adapter() -> TypeAdapter[Report]:
    return TypeAdapter(Report)


def report_file(report: Report) -> bytes:
    """Returns the report as JSON with one result to a line, so that it diffs well."""
    fields = report_adapter().dump_python(report, mode="json")
    fields = {"format": fields.pop("format"), **fields}
    results = b",\n".join(jsonio.line(result)[:-1] for result in fields.pop("results"))
    return b'%b,"results":[\n%b\n]}\n' % (jsonio.line(fields)[:-2], results)


def seal_texts(
    records: Sequence[LogLine], private: Mapping[str, WhyHidden], secret: Secret
) -> dict[str, Salted]:
    """Replaces each text in `records` with its digest. Returns all the texts by id, private ones too."""
    run_id, texts = records[0]["id"], dict[str, Salted]()
    for name, _, holder, key in slots(records):
        if isinstance(text := holder[key], str):
            if name not in texts:
                texts[name] = Salted(name, secret.salt(run_id, name, text), text)
            holder[key] = {"id": name, "sha256": texts[name].digest}
            if name in private:
                holder[key]["withheld"] = private[name]
        else:
            holder[key] = {"withheld": text.get("withheld") or "requested"}
    return texts


def mark_withheld(records: Sequence[LogLine], private: Mapping[str, WhyHidden]) -> None:
    """Marks the `private` texts as withheld, in a log whose texts are already replaced by digests."""
    for slot in (each for each in slots(records) if each.id in private and "sha256" in each.value):
        slot.value["withheld"] = private[slot.id]


def mark_erased(records: Sequence[LogLine], entries: Mapping[str, int]) -> None:
    """Marks each text in `entries` with the index of the entry that erased it, in a sealed log."""
    for slot in (each for each in (slots(records) if entries else ()) if each.id in entries):
        slot.value["erased_by"] = entries[slot.id]


def read_log(files: layout.Files, index: int) -> list[LogLine]:
    path = layout.log_path(index)
    try:
        records = [jsonio.loads(line) for line in files(path).split(b"\n")[:-1]]
    except jsonio.JsonError as error:
        raise TamperError(str(error), path) from None
    runlog.refuse_newer_format(next(iter(records), None), path, 1)
    return records


def checked_texts(
    files: layout.Files, index: int, sealed: Mapping[str, str], history: History, *, as_written: bool = False
) -> dict[str, Salted]:
    """Returns an entry's texts by digest. Raises TamperError unless they are `sealed` less the erased.

    `sealed` maps text ids to digests. With `as_written`, the file must also match byte for byte.
    """
    path, erased = layout.texts_path(index), history.erased
    data = files(path)
    found: dict[str, Salted] = {}
    for number, salted in enumerate(parse_texts(data, path), 1):
        value = salted.digest
        if sealed.get(salted.id) != value:
            raise TamperError("this text is not one that was sealed here", path, number)
        if value in erased:
            raise TamperError(
                f"entry {erased[value].index} erased this text, but it is still here; run seal again "
                "to remove it",
                path,
                number,
            )
        found[value] = salted
    expected = [value for value in sealed.values() if value not in erased]
    if missing := next(
        (name for name, value in sealed.items() if value not in found and value not in erased), None
    ):
        raise TamperError(f"the text {missing} is missing, and no entry erases it", path)
    if as_written and texts_file(found[value] for value in expected) != data:
        raise TamperError("the file is not as it was written", path)
    return found


def disclosed_texts(files: layout.Files, disclosure: Disclosure, history: History) -> dict[str, Salted]:
    return checked_texts(
        files, disclosure.index, {text.id: text.sha256 for text in disclosure.texts}, history, as_written=True
    )


@dataclass
class Opened:
    """A sealed record, read lazily. Each public text is checked against its digest in the run log."""

    files: layout.Files
    entry: Record
    history: History

    @cached_property
    def log(self) -> list[LogLine]:
        """The run log as it was sealed, with digests in place of texts."""
        return read_log(self.files, self.entry.index)

    @cached_property
    def _unfilled(self) -> list[LogLine]:
        """A second copy of the log, which `records` fills with texts."""
        return read_log(self.files, self.entry.index)

    @cached_property
    def _slots(self) -> list[Slot]:
        try:
            found = slots(self._unfilled)
            if all(
                isinstance(slot.value, dict)
                and (slot.value.get("withheld") or (slot.value["id"] + slot.value["sha256"]))
                for slot in found
            ):
                return found
        except _MALFORMED:
            pass
        raise TamperError("not a sealed run log", layout.log_path(self.entry.index))

    @cached_property
    def sealed(self) -> dict[str, dict[str, str]]:
        """Each text's placeholder, by id."""
        return {
            slot.value["id"]: slot.value
            for slot in self._slots
            if "id" in slot.value and "sha256" in slot.value
        }

    @cached_property
    def texts(self) -> dict[str, Salted]:
        """The run's public texts, by digest."""
        return self.check_texts()

    def check_texts(self) -> dict[str, Salted]:
        own = {name: text["sha256"] for name, text in self.sealed.items() if "withheld" not in text}
        found = checked_texts(
            self.files, self.entry.index, own, self.history, as_written=bool(self.history.erasures)
        )
        for disclosure in self.history.disclosures:
            found |= disclosed_texts(self.files, disclosure, self.history)
        return found

    @cached_property
    def records(self) -> list[LogLine]:
        """The run log with its public texts in place."""
        texts, erased = self.texts, self.history.erased
        for slot in self._slots:
            value = slot.value.get("sha256")
            slot.holder[slot.key] = (
                texts[value].text
                if value in texts
                else slot.value | ({"withheld": "erased"} if value in erased else {})
            )
        return self._unfilled

    @cached_property
    def run(self) -> Run:
        path = layout.log_path(self.entry.index)
        records = self.records
        try:
            run = runlog.from_records(records, path)
        except AccordError as error:
            raise TamperError(error.cause, path, error.line) from None
        if (run.id, run.protocol) != (self.entry.run, self.entry.protocol):
            raise TamperError("it is not the run that its entry names", path)
        if run.signed_steps:
            run.faulted = {f.line for each in self.report.results if each.rule == RULE for f in each.findings}
        return run

    @cached_property
    def report(self) -> Report:
        path = layout.report_path(self.entry.index)
        data = self.files(path)
        try:
            return report_adapter().validate_json(data)
        except ValidationError:
            refuse_newer_format(data, "format", REPORT_FORMAT, path)
            raise TamperError("not a sealed report", path) from None
