"""A task's part file: its rows are held to a declared schema, or one is inferred and widened as they come."""

import contextlib
import json
import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from hadoopy.conf import Configuration
from hadoopy.core import Sink
from hadoopy.formats.rows import notes, settings
from hadoopy.formats.rows._source_and_sink import RowSink
from hadoopy.formats.rows.conversion import Misfit, convert_rows
from hadoopy.formats.rows.inference import complete, merge_rows, settle
from hadoopy.formats.rows.types import NO_FIELDS, Row, Type, fields_text, names_text
from hadoopy.formats.rows.writing import FileWriter, TextWriter
from hadoopy.fs import Path

if TYPE_CHECKING:
    from pyarrow import RecordBatch

_TASK_NUMBER = re.compile(r"(-[mr])?-\d{5,}.*")
# What the commit needs in order to write a part again.
_WRITER_SETTINGS = r"^(hadoopy\.csv\.|avro\.output\.|parquet\.|mapreduce\.output\.fileoutputformat\.compress)"


def open_sink(writer_class: type[FileWriter], conf: Configuration, path_with: Callable[[str], Path]) -> Sink:
    path = path_with(writer_class.extension(conf))
    conf = _for_output(conf, _TASK_NUMBER.sub("", path.getName()), writer_class.schema_settings)
    declared = writer_class.declared(conf)
    part = Part(writer_class, path, declared, conf)
    if not conf.getBoolean(settings.OUTPUT_AS_LINES, False):
        return RowSink(part)
    from hadoopy.formats.rows.json_lines import line_reader

    return RowSink(part, line_reader(declared or NO_FIELDS, issubclass(writer_class, TextWriter)))


def _for_output(conf: Configuration, name: str, schema_settings: tuple[str, ...]) -> Configuration:
    own = {setting: conf.getRaw(f"{setting}.{name}") or "" for setting in schema_settings}
    if any(own.values()):
        conf = Configuration(conf)
        for setting, value in own.items():
            conf.set(setting, value)
    return conf


def rewrite(
    writer_class: type[FileWriter], drafts: dict[Path, Type], path: Path, row_type: Type, conf: Configuration
) -> None:
    """Joins `drafts`, each of its own type, into one file of a type that holds them all, and removes them."""
    with contextlib.closing(writer_class(path, row_type, conf)) as writer:
        for draft, draft_type in drafts.items():
            for rows in writer_class.read_back(draft, draft_type, conf):
                if rows:
                    writer.copy(rows)
            draft.getFileSystem(conf).delete(draft)


def beside(path: Path, name: str) -> Path:
    return (path.getParent() or path).child(name)


def set_aside(path: Path, number: int, conf: Configuration) -> Path:
    draft = beside(path, f"_{number}-{path.getName()}")
    path.getFileSystem(conf).rename_new(path, draft)
    return draft


@contextlib.contextmanager
def blaming(file: str) -> Iterator[None]:
    try:
        yield
    except Misfit as error:
        raise ValueError(f"A row cannot be written to {file}: {error}.") from None


class Part:
    """When a row needs a wider type, the file so far is set aside as a draft. Closing joins the drafts.

    It may change the rows that it is given.
    """

    def __init__(self, writer_class: type[FileWriter], path: Path, declared: Type | None, conf: Configuration) -> None:
        self._class, self._path, self._declared, self._conf = writer_class, path, declared, conf
        self._infers = writer_class.needs_schema and not (declared and writer_class.is_declared_in_full(declared, conf))
        self._found = NO_FIELDS
        self._drafts: dict[Path, Type] = {}
        self._writer: FileWriter | None = None

    def write(self, rows: list[Row]) -> None:
        with blaming(self._path.getName()):
            if self._declared:
                self._check_names(set().union(*rows), self._declared)
                convert_rows(rows, self._declared)
            writer = self._writer_for(self._class.infer(rows) if self._infers else NO_FIELDS)
            if self._infers:
                convert_rows(rows, writer.row_type)
            writer.write(rows)

    def write_batch(self, batch: "RecordBatch") -> None:
        from hadoopy.formats.rows.arrow import check_text, conformed

        with blaming(self._path.getName()):
            check_text(batch)
            if len(set(batch.schema.names)) < batch.num_columns:
                raise Misfit(f"two of its fields have one name: {names_text(batch.schema.names)}")
            if self._declared:
                self._check_names(set(batch.schema.names), self._declared)
                batch = conformed(batch, self._declared)
            writer = self._writer_for(self._class.infer_batch(batch.schema) if self._infers else NO_FIELDS)
            writer.write_batch(conformed(batch, writer.row_type) if self._infers else batch)

    @staticmethod
    def _check_names(names: set[str], declared: Type) -> None:
        if extra := names.difference(declared.names):
            raise Misfit(
                f"it has the field {min(extra)!r}, and the declared schema has only {names_text(declared.names)}"
            )

    def _inferred(self) -> Type:
        return complete(self._declared, self._found) if self._declared else self._found

    def _row_type(self) -> Type:
        return settle(self._inferred()) if self._infers else self._declared or NO_FIELDS

    def _writer_for(self, found: Type) -> FileWriter:
        self._found = merge_rows(self._found, found)
        row_type = self._row_type()
        if self._infers and not row_type.names:
            raise Misfit("it has no fields")
        if self._writer and self._writer.row_type != row_type:
            self._set_aside(self._writer)
        self._writer = self._writer or self._class(self._path, row_type, self._conf)
        return self._writer

    def _set_aside(self, writer: FileWriter) -> None:
        self._writer = None
        writer.close()
        self._drafts[set_aside(self._path, len(self._drafts), self._conf)] = writer.row_type

    def close(self) -> None:
        row_type = self._row_type()
        writer = self._writer or self._class(self._path, row_type, self._conf)
        if self._drafts:
            self._set_aside(writer)
            with blaming(self._path.getName()):
                rewrite(self._class, self._drafts, self._path, row_type, self._conf)
        else:
            writer.close()
        if self._infers:
            self._leave_note()

    def _leave_note(self) -> None:
        note = {"format": self._class.format, "fields": fields_text(self._inferred())}
        path = beside(self._path, f"_{self._path.getName()}{notes.SUFFIX}")
        with path.getFileSystem(self._conf).create_binary(path, overwrite=True) as file:
            file.write(json.dumps(note | {"settings": self._conf.getValByRegex(_WRITER_SETTINGS)}).encode())
