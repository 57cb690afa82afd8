"""A task's part file: its rows are held to a declared schema, or one is inferred and widened as they come."""

import contextlib
import io
import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, ClassVar, Protocol

from hadoopy.conf import Configuration
from hadoopy.core import Sink
from hadoopy.formats.errors import InvalidJobConfException
from hadoopy.formats.output_files import OutputFile, OutputPaths, output_codec
from hadoopy.formats.rows import notes, settings
from hadoopy.formats.rows._ends import RowSink
from hadoopy.formats.rows.conversion import WRONG_ENCODING, Misfit, convert_rows
from hadoopy.formats.rows.inference import complete, infer_rows, merge_rows, settle
from hadoopy.formats.rows.reading import fields_in
from hadoopy.formats.rows.types import Row, Type, fields_text, names_text, struct
from hadoopy.fs import Path
from hadoopy.io.compress import CompressionCodec, DefaultCodec, GzipCodec
from hadoopy.util import ReflectionUtils

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer
    from pyarrow import RecordBatch, Schema

NO_FIELDS = struct({})
_TASK_NUMBER = re.compile(r"(-[mr])?-\d{5,}.*")


class RowWriter(Protocol):
    """It may change the rows that it is given."""

    def write(self, rows: list[Row]) -> None: ...

    def write_batch(self, batch: "RecordBatch") -> None: ...

    def close(self) -> None: ...


class FileWriter:
    """Writes one file of one format, from rows that already have the type `row_type`."""

    format: ClassVar[str]
    suffix: ClassVar[str]
    needs_schema: ClassVar[bool] = True
    # The settings that choose a declared schema. Each may be followed by the name of a named output.
    schema_settings: ClassVar[tuple[str, ...]] = (settings.SCHEMA,)

    def __init__(self, path: Path, row_type: Type, conf: Configuration) -> None:
        self.row_type = row_type

    @classmethod
    def check(cls, conf: Configuration) -> None:
        """Raises for a setting that would make every task fail."""
        cls.declared(conf)

    @classmethod
    def declared(cls, conf: Configuration) -> Type | None:
        return fields_in(conf, settings.SCHEMA)

    @classmethod
    def is_declared_in_full(cls, declared: Type, conf: Configuration) -> bool:
        return not declared.is_open

    @classmethod
    def extension(cls, conf: Configuration) -> str:
        return cls.suffix

    infer = staticmethod(infer_rows)

    @staticmethod
    def infer_batch(schema: "Schema") -> Type:
        from hadoopy.formats.rows.arrow import from_arrow

        return from_arrow(schema)

    def write(self, rows: list[Row]) -> None:
        raise NotImplementedError

    def write_batch(self, batch: "RecordBatch") -> None:
        from hadoopy.formats.rows.arrow import pieces, rows_of

        for piece in pieces(batch):
            self.write(rows_of(piece))

    def close(self) -> None:
        raise NotImplementedError

    @classmethod
    def read_back(cls, path: Path, row_type: Type, conf: Configuration) -> Iterator[list[Row]]:
        """The rows of a file that this class wrote with `row_type`."""
        raise NotImplementedError

    def copy(self, rows: list[Row]) -> None:
        """Writes rows from `read_back`, whose type may be narrower."""
        convert_rows(rows, self.row_type)
        self.write(rows)

    @staticmethod
    @contextlib.contextmanager
    def _encoding() -> Iterator[None]:
        try:
            yield
        except UnicodeEncodeError as error:
            text = error.object[max(error.start - 20, 0) : error.end + 20]
            raise Misfit(f"the text {text!r} is not valid Unicode. {WRONG_ENCODING}") from None


class TextWriter(FileWriter):
    """The whole file goes through the job's codec."""

    def __init__(self, path: Path, row_type: Type, conf: Configuration) -> None:
        super().__init__(path, row_type, conf)
        self._file = OutputFile(path, conf, self._codec(conf))

    @staticmethod
    def _codec(conf: Configuration) -> CompressionCodec | None:
        codec = output_codec(conf, GzipCodec)
        # Few tools but Hadoop read its default, .deflate.
        return ReflectionUtils.newInstance(GzipCodec, conf) if type(codec) is DefaultCodec else codec

    @classmethod
    def extension(cls, conf: Configuration) -> str:
        codec = cls._codec(conf)
        return cls.suffix + (codec.getDefaultExtension() if codec else "")

    def close(self) -> None:
        self._file.close()


class _RawOutput(io.RawIOBase):
    def __init__(self, file: OutputFile) -> None:
        self._file = file

    def writable(self) -> bool:
        return True

    def write(self, data: "ReadableBuffer") -> int:
        self._file.write(content := bytes(data))
        return len(content)

    def close(self) -> None:
        if not self.closed:
            super().close()
            self._file.close()


def create_stream(path: Path, conf: Configuration) -> io.BufferedWriter:
    """An output file with all the methods that a library may ask of one."""
    return io.BufferedWriter(_RawOutput(OutputFile(path, conf)))


def codec_name(conf: Configuration, setting: str, known: dict[str, str], usual: str) -> str:
    """A format's own name for its compression: from its own setting, or else from the job's codec."""
    name = conf.get(setting)
    if not name and OutputPaths.getCompressOutput(conf):
        name = type(output_codec(conf, DefaultCodec)).__name__.removesuffix("Codec")
    if (name or usual).lower() not in known:
        choices = ", ".join(dict.fromkeys(known.values()))
        raise InvalidJobConfException(
            f"This format cannot be compressed with {name}. Set {setting} to one of {choices}."
        )
    return known[(name or usual).lower()]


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


def set_aside(path: Path, number: int, conf: Configuration) -> Path:
    draft = Path(path.getParent(), f"_{number}-{path.getName()}")
    path.getFileSystem(conf).rename_new(path, draft)
    return draft


@contextlib.contextmanager
def blaming(file: str) -> Iterator[None]:
    try:
        yield
    except Misfit as error:
        raise ValueError(f"A row cannot be written to {file}: {error}.") from None


class Part:
    """When a row needs a wider type, the file so far is set aside as a draft. Closing joins the drafts."""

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
            notes.leave(self._path, self._class.format, fields_text(self._inferred()), self._conf)
