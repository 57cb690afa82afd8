"""What both APIs' row formats share: their setters, and the way to the module that does the work."""

import importlib.util
import json
import os
from collections.abc import Callable, Iterable, Mapping
from types import ModuleType
from typing import ClassVar

from hadoopy.conf import Configuration
from hadoopy.core import Sink, Source
from hadoopy.core.splits import OneFileSplit
from hadoopy.formats.input_paths import InputPaths, list_input
from hadoopy.formats.rows import settings
from hadoopy.formats.rows.folders import with_field_folders
from hadoopy.formats.settings import JobOrConf, conf_of
from hadoopy.formats.text import TextInput
from hadoopy.fs import FileStatus, Path

_EXTRAS = {"parquet": ("Parquet", "pyarrow", "arrow"), "avro": ("Avro", "fastavro", "avro")}


def _require_extra(name: str) -> None:
    if name in _EXTRAS and not importlib.util.find_spec(_EXTRAS[name][1]):
        kind, package, extra = _EXTRAS[name]
        raise ModuleNotFoundError(
            f'{kind} needs the {extra} extra. In hadoopy\'s folder, run: pip install ".[{extra}]"', name=package
        )


def load_format(name: str) -> ModuleType:
    """The module of `csv`, `json_lines`, `parquet` or `avro`. Each has `open_source` and `Writer`."""
    _require_extra(name)
    return importlib.import_module(f"hadoopy.formats.rows.{name}")


def _set_fields(job: JobOrConf, setting: str, declaration: object) -> None:
    from hadoopy.formats.rows.types import fields_text, row_type_of

    conf_of(job).set(setting, fields_text(row_type_of(declaration)))


def _set_names(job: JobOrConf, setting: str, names: tuple[str | Iterable[str], ...]) -> None:
    from hadoopy.formats.rows.types import names_text

    flat = [name for item in names for name in ([item] if isinstance(item, str) else item)]
    conf_of(job).set(setting, names_text(flat))


def _avro_text(schema: object) -> str | None:
    """The JSON of a schema that is given in Avro's own terms, and otherwise None."""
    if isinstance(schema, os.PathLike):
        with open(schema, encoding="utf-8-sig") as file:
            return file.read()
    if isinstance(schema, Mapping) and schema.get("type") == "record" and "fields" in schema:
        return json.dumps({key: item for key, item in schema.items() if not key.startswith("__")})
    return schema if isinstance(schema, str) and schema.lstrip().startswith("{") else None


class RowInput(InputPaths):
    _format: ClassVar[str]

    COLUMNS = settings.COLUMNS
    TYPES = settings.TYPES

    @staticmethod
    def setColumns(job: JobOrConf, *names: str | Iterable[str]) -> None:
        """Reads only these fields, in this order."""
        _set_names(job, settings.COLUMNS, names)

    @staticmethod
    def setTypes(job: JobOrConf, types: object) -> None:
        """Converts the fields that it names, as in `{"amount": float, "day": date}`. The others stay as they are."""
        _set_fields(job, settings.TYPES, types)

    @staticmethod
    def setDictionaryColumns(job: JobOrConf, *names: str | Iterable[str]) -> None:
        """Has these columns reach a BatchMapper as Arrow dictionaries. Parquet's text is then not even expanded."""
        _set_names(job, settings.DICTIONARIES, names)

    def listStatus(self, job: JobOrConf) -> list[FileStatus]:
        """The input's files, with those in its `key=value` folders."""
        return list(with_field_folders(list_input(conf_of(job)), conf_of(job)))

    def _check_settings(self, conf: Configuration) -> None:
        load_format(self._format).check_input(conf)

    def _open_rows(self, split: OneFileSplit, conf: Configuration) -> Source:
        return load_format(self._format).open_source(split, conf)


class TextRowInput(TextInput, RowInput):
    _splits_compressed = True
    _reads_blocks = False

    def _check_settings(self, conf: Configuration) -> None:
        TextInput._check_settings(self, conf)
        RowInput._check_settings(self, conf)


class CsvInput(TextRowInput):
    _format = "csv"

    @staticmethod
    def setSeparator(job: JobOrConf, separator: str) -> None:
        """Names the character between cells. Otherwise each file shows whether it is a comma, semicolon, tab or bar."""
        conf_of(job).set(settings.CSV_SEPARATOR, separator)

    @staticmethod
    def setHeaderLine(job: JobOrConf, line: int) -> None:
        """Names the header's line, counted from 1. The lines above it are passed over."""
        conf_of(job).setInt(settings.CSV_HEADER_LINE, line)

    @staticmethod
    def setFieldNames(job: JobOrConf, *names: str | Iterable[str]) -> None:
        """Names the fields of files that have no header. With `setHeaderLine`, these replace the header's names."""
        _set_names(job, settings.CSV_FIELDS, names)

    @staticmethod
    def setQuotes(job: JobOrConf, quotes: bool) -> None:
        """With False, a quote is a character like any other, as in many tab-separated files."""
        conf_of(job).setBoolean(settings.CSV_QUOTES, quotes)

    @staticmethod
    def setNulls(job: JobOrConf, *words: str | Iterable[str]) -> None:
        """Names the cells, such as NA, that are None in a field whose declared type is not text."""
        _set_names(job, settings.CSV_NULLS, words)


class JsonLinesInput(TextRowInput):
    _format = "json_lines"


class ParquetInput(RowInput):
    """The driver leaves pyarrow alone: it starts threads, and a driver that has threads cannot be forked."""

    _format = "parquet"
    _libraries = ("hadoopy.formats.rows.parquet",)

    def _check_settings(self, conf: Configuration) -> None:
        from hadoopy.formats.rows.reading import check_input

        _require_extra(self._format)
        check_input(conf)


class AvroInput(RowInput):
    _format = "avro"

    @staticmethod
    def setSchema(job: JobOrConf, schema: object) -> None:
        """Sets a reader's schema, to which each file's own is resolved: as JSON, a dict, or an .avsc file's Path."""
        if (text := _avro_text(schema)) is None:
            raise TypeError(f"expected the schema of an Avro record, but got {schema!r}")
        conf_of(job).set(settings.AVRO_INPUT_SCHEMA, text)


class RowOutput:
    _format: ClassVar[str]

    SCHEMA = settings.SCHEMA

    @staticmethod
    def setSchema(job: JobOrConf, schema: object, namedOutput: str | None = None) -> None:
        """Declares the fields: as a dict of types, a list of names, a record class or an Arrow schema.

        With `namedOutput`, it holds only for that output of MultipleOutputs.
        """
        _set_fields(job, _for_output(settings.SCHEMA, namedOutput), schema)

    def _check_rows(self, conf: Configuration) -> None:
        load_format(self._format).Writer.check(conf)

    def _open_rows(self, conf: Configuration, path_with: Callable[[str], Path]) -> Sink:
        from hadoopy.formats.rows.parts import open_sink

        return open_sink(load_format(self._format).Writer, conf, path_with)


def _for_output(setting: str, name: str | None) -> str:
    return f"{setting}.{name}" if name else setting


class CsvOutput(RowOutput):
    _format = "csv"

    @staticmethod
    def setSeparator(job: JobOrConf, separator: str) -> None:
        """Sets the character between cells, which is otherwise a comma."""
        conf_of(job).set(settings.CSV_OUTPUT_SEPARATOR, separator)


class JsonLinesOutput(RowOutput):
    _format = "json_lines"


class ParquetOutput(RowOutput):
    _format = "parquet"
    _libraries = ParquetInput._libraries

    def _check_rows(self, conf: Configuration) -> None:
        from hadoopy.formats.rows.writing import FileWriter, parquet_codec

        _require_extra(self._format)
        FileWriter.check(conf)
        parquet_codec(conf)


class AvroOutput(RowOutput):
    _format = "avro"

    @staticmethod
    def setSchema(job: JobOrConf, schema: object, namedOutput: str | None = None) -> None:
        """As for every row format, or in Avro's own terms: as JSON, a dict, or an .avsc file's Path."""
        if (text := _avro_text(schema)) is None:
            RowOutput.setSchema(job, schema, namedOutput)
        else:
            conf_of(job).set(_for_output(settings.AVRO_OUTPUT_SCHEMA, namedOutput), text)
