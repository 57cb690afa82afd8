"""A Parquet or Avro file as text."""

import contextlib
from collections.abc import Iterator

from hadoopy.conf import Configuration
from hadoopy.formats.rows.shared_api import load_format
from hadoopy.formats.rows.values import as_json
from hadoopy.fs import Path

_FORMAT_OF_MAGIC = {b"PAR1": "parquet", b"Obj\x01": "avro"}


def format_by_magic(opening: bytes) -> str | None:
    """Text may start with PAR1 too, but Parquet always goes on with bytes that text lacks."""
    found = _FORMAT_OF_MAGIC.get(opening[:4])
    return found if found and min(opening) < ord("\t") else None


def json_lines(path: Path, conf: Configuration) -> Iterator[bytes]:
    """One line of JSON for each row, several lines at a time."""
    with path.getFileSystem(conf).open_binary(path) as file:
        reader_class = load_format(_FORMAT_OF_MAGIC[file.read(4)]).Reader
    with contextlib.closing(reader_class.of_whole(path, conf)) as reader:
        for _, rows in reader.row_blocks():
            yield "".join(f"{as_json(row)}\n" for row in rows).encode()
