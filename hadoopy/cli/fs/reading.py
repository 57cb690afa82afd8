"""The commands that print files: cat, text, head and tail."""

import sys
import time
from collections.abc import Iterator
from typing import BinaryIO

from hadoopy.cli.fs.call import IS_FOLDER, Call, Command, Item, UsageError
from hadoopy.conf import Configuration
from hadoopy.fs.fileutil import pour

_GLIMPSE = 1024
_PIECE = 1 << 20


def open_file(item: Item) -> BinaryIO:
    if item.status.isDirectory():
        raise item.error(IS_FOLDER)
    return item.fs.open_binary(item.path)


def _print_from(item: Item, offset: int = 0) -> int:
    with open_file(item) as file:
        file.seek(offset)
        pour(file, sys.stdout.buffer)
        return file.tell()


def _cat(call: Call, *args: str) -> None:
    call.each(call.existing(args), _print_from)


def _text(call: Call, *args: str) -> None:
    call.each(call.existing(args), lambda item: _print_as_text(call, item))


def _print_as_text(call: Call, item: Item) -> None:
    with open_file(item) as file:
        try:
            for piece in _decoded(file, item, call.conf):
                sys.stdout.buffer.write(piece)
        except BrokenPipeError:
            raise
        # A user's own Writable may raise anything.
        except Exception as error:
            reason = str(error) if isinstance(error, OSError | ValueError) else f"{type(error).__name__}: {error}"
            reason = " ".join(reason.split())
            raise OSError(reason) if item.path.getName() in reason else item.error(reason) from None


def _decoded(file: BinaryIO, item: Item, conf: Configuration) -> Iterator[bytes]:
    from hadoopy.formats.feeds import codec_of
    from hadoopy.formats.rows.printing import format_by_magic, json_lines
    from hadoopy.formats.signatures import is_sequence_file
    from hadoopy.io import SequenceFile
    from hadoopy.io.compress import GzipCodec

    start = file.read(64)
    file.seek(0)
    if is_sequence_file(start):
        with SequenceFile.Reader(item.fs, item.path, conf) as reader:
            yield from (f"{key}\t{value}\n".encode("utf-8", "surrogateescape") for key, value in reader)
    elif format_by_magic(start):
        yield from json_lines(item.path, conf)
    else:
        codec = GzipCodec() if start[:2] == b"\x1f\x8b" else codec_of(item.path, conf)
        source = codec.open_reader(file, item.shown) if codec else file
        yield from iter(lambda: source.read(_PIECE), b"")


def _head(call: Call, arg: str) -> None:
    with open_file(call.one(arg)) as file:
        sys.stdout.buffer.write(file.read(_GLIMPSE))


def _tail(call: Call, arg: str) -> None:
    pause = call.flags.get("-s", "5000")
    if not pause.isdecimal():
        raise UsageError(f"-s takes milliseconds, not {pause!r}")
    item = call.one(arg)
    offset = _print_from(item, max(item.status.getLen() - _GLIMPSE, 0))
    while call.has("-f"):
        sys.stdout.flush()
        time.sleep(int(pause) / 1000)
        offset = _print_from(item, min(offset, item.fs.getLength(item.path)))


COMMANDS = {
    "cat": Command(_cat, "[-ignoreCrc] <src> ...", "Prints files as they are."),
    "head": Command(_head, "<file>", "Prints the first kilobyte.", most=1),
    "tail": Command(_tail, "[-f] [-s <milliseconds>] <file>", "Prints the last kilobyte; -f follows the file.", most=1),
    "text": Command(_text, "[-ignoreCrc] <src> ...", "Prints compressed, Sequence, Parquet and Avro files as text."),
}
