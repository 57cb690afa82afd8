"""Reads a job's output, whatever its format."""

import contextlib
import os
import zipfile
from collections.abc import Iterator

from hadoopy.conf import Configuration
from hadoopy.formats.feeds import codec_of
from hadoopy.formats.input_paths import InputPaths, list_input
from hadoopy.formats.rows._source_and_sink import plain
from hadoopy.formats.rows.printing import format_by_magic
from hadoopy.formats.rows.shared_api import RowInput, load_format
from hadoopy.formats.signatures import is_sequence_file
from hadoopy.formats.splits import FileRange
from hadoopy.formats.text import open_key_values
from hadoopy.fs import Path
from hadoopy.io import SequenceFile
from hadoopy.java.classes import is_stock

_FORMAT_OF_SUFFIX = {".csv": "csv", ".tsv": "csv", ".jsonl": "json_lines", ".ndjson": "json_lines"}
_FORMAT_OF_SUFFIX |= {".json": "json_lines", ".parquet": "parquet", ".avro": "avro"}
_MAP_FILE_INDEXES = ("index", "bloom")


def read(
    path: Path | str | os.PathLike[str], conf: Configuration | None, columns: list[str] | None, types: object
) -> Iterator[object]:
    """Lists the files at once, so that a wrong path fails at the call."""
    conf = Configuration() if conf is None else Configuration(conf)
    if columns is not None:
        RowInput.setColumns(conf, columns)
    if types is not None:
        RowInput.setTypes(conf, types)
    InputPaths.setInputPaths(conf, Path(path))
    InputPaths.setInputDirRecursive(conf, True)
    files = dict.fromkeys(status.getPath() for status in list_input(conf) if status.getLen())
    return (record for file in files if not _is_index(file, files) for record in _records(file, conf))


def _is_index(file: Path, files: dict[Path, None]) -> bool:
    return file.getName() in _MAP_FILE_INDEXES and Path(file.getParent(), "data") in files


def _records(path: Path, conf: Configuration) -> Iterator[object]:
    fs = path.getFileSystem(conf)
    with fs.open_binary(path) as file:
        opening = file.read(64)
    if is_sequence_file(opening):
        with SequenceFile.Reader(fs, path, conf) as reader:
            yield from ((_as_plain(key), _as_plain(value)) for key, value in reader)
        return
    whole = FileRange(path, 0, fs.getLength(path))
    row_format = _FORMAT_OF_SUFFIX.get(_plain_suffix(path, conf)) or format_by_magic(opening)
    if row_format:
        with contextlib.closing(load_format(row_format).open_source(whole, conf)) as source:
            yield from (row for _, row in source)
    else:
        with contextlib.closing(open_key_values(whole, conf, conf)) as source:
            yield from ((str(key), str(value)) for key, value in source)


def _plain_suffix(path: Path, conf: Configuration) -> str:
    """The suffix of the file once it is unpacked. A zip goes by its first file."""
    name = path.getName().lower()
    if name.endswith(".zip"):
        with path.getFileSystem(conf).open_binary(path) as file, contextlib.suppress(zipfile.BadZipFile):
            members = (each for each in zipfile.ZipFile(file).namelist() if not each.endswith("/"))
            return os.path.splitext(next(members, "").lower())[1]
    return os.path.splitext(os.path.splitext(name)[0] if codec_of(path, conf) else name)[1]


def _as_plain(item: object) -> object:
    """A stock Writable's value. Python's own values, and objects of the user's classes, stay as they are."""
    return plain(item) if is_stock(type(item)) else item
