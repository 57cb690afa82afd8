"""Reads back the files that a job's real writer made."""

import contextlib
import itertools
import re
from collections.abc import Iterator

import hadoopy
from hadoopy.conf import Configuration
from hadoopy.conf.secrets import Scrub
from hadoopy.explain.story import Listing, Row, excerpt
from hadoopy.explain.taps import MAX_WRITTEN
from hadoopy.formats.feeds import NO_END
from hadoopy.formats.splits import FileRange
from hadoopy.formats.text import open_lines
from hadoopy.fs import Path
from hadoopy.history.units import size
from hadoopy.io import SequenceFile
from hadoopy.testing.pairs import text_of

_TASK_NUMBER = re.compile(r"-(?:([mr])-)?(\d{5,})")
_SEQUENCE_FILE = b"SEQ\x06"
_ROW_FILES = (".parquet", ".avro")
_MOST_COUNTED = 100_000


def files_by_task(folder: Path, conf: Configuration, last_kind: str) -> dict[int | None, list[Path]]:
    """The folder's files by the number of the last phase's task that wrote each; None where the name does not say."""
    file_system = folder.getFileSystem(conf)
    found: dict[int | None, list[Path]] = {}
    for status in file_system.listFiles(folder, True) if file_system.exists(folder) else ():
        if not status.getPath().getName().startswith(("_", ".")):
            numbered = _TASK_NUMBER.search(_below(folder, status.getPath()))
            number = int(numbered[2]) if numbered and numbered[1] in (None, last_kind) else None
            found.setdefault(number, []).append(status.getPath())
    return found


def read_file(folder: Path, path: Path, conf: Configuration, scrub: Scrub) -> Listing:
    listing = Listing(excerpt(_below(folder, path), scrub))
    try:
        for key, value in itertools.islice(_records(path, conf), _MOST_COUNTED):
            if len(listing.rows) < MAX_WRITTEN:
                listing.rows.append(Row(None if key is None else excerpt(key, scrub), excerpt(value, scrub)))
            else:
                listing.dropped += 1
    except Exception:
        # A job may write what it could not read: a format of its own, or a Writable that needs arguments.
        listing.note = f"{size(path.getFileSystem(conf).getLength(path))} that explain cannot read back"
    return listing


def _below(folder: Path, path: Path) -> str:
    return path.path[len(folder.path) + 1 :]


def _records(path: Path, conf: Configuration) -> Iterator[tuple[str | None, str]]:
    file_system, plain = path.getFileSystem(conf), Configuration(conf)
    # The job's settings for reading are about its input.
    for name in [name for name, _ in conf if name.startswith("hadoopy.") and ".input." in name]:
        plain.unset(name)
    with file_system.open_binary(path) as file:
        is_sequence_file = file.read(len(_SEQUENCE_FILE)) == _SEQUENCE_FILE
    if path.getName().endswith(_ROW_FILES):
        yield from ((None, repr(row)) for row in hadoopy.read(path, plain))
    elif is_sequence_file:
        with SequenceFile.Reader(file_system, path, conf) as reader:
            yield from ((text_of(key), text_of(value)) for key, value in reader)
    else:
        with contextlib.closing(open_lines(FileRange(path, 0, NO_END), plain, None, old=False)) as lines:
            yield from ((None, line.toString()) for _, line in lines)
