"""What the four writers share."""

import contextlib
import io
from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar

from hadoopy.conf import Configuration
from hadoopy.formats.errors import InvalidJobConfException
from hadoopy.formats.output_files import OutputFile, OutputPaths, output_codec
from hadoopy.formats.rows import settings
from hadoopy.formats.rows.conversion import WRONG_ENCODING, Misfit, convert_rows
from hadoopy.formats.rows.inference import infer_rows
from hadoopy.formats.rows.reading import fields_in
from hadoopy.formats.rows.types import Row, Type
from hadoopy.fs import Path
from hadoopy.io.compress import CompressionCodec, DefaultCodec, GzipCodec
from hadoopy.util import ReflectionUtils

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer
    from pyarrow import RecordBatch, Schema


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


def parquet_codec(conf: Configuration) -> str:
    known = {name: name for name in ("none", "snappy", "gzip", "zstd", "lz4", "brotli")}
    known |= {"uncompressed": "none", "default": "gzip", "deflate": "gzip", "zstandard": "zstd", "lz4_raw": "lz4"}
    return codec_name(conf, settings.PARQUET_CODEC, known, "snappy")
