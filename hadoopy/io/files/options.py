"""Turns the arguments of every constructor, with options or by position, into one dict."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from hadoopy.io.compress.base import CompressionCodec
from hadoopy.io.files.header import CompressionType, Metadata
from hadoopy.io.streams._data import DataInput, DataOutput
from hadoopy.io.writables.comparators import RawComparator

if TYPE_CHECKING:
    from hadoopy.fs import FileSystem, Path


class Option:
    """One argument of a Reader or a Writer, made by one of their static methods."""

    def __init__(self, **values: Any) -> None:
        self.values = values


def parse_options(arguments: Iterable[Any]) -> dict[str, Any]:
    """Hadoop's constructors never take two arguments of one kind, but for classes and numbers, so kinds suffice."""
    options: dict[str, Any] = {"numbers": []}
    for argument in arguments:
        if isinstance(argument, Option):
            options = argument.values | options
        elif isinstance(argument, list | tuple):
            options = parse_options(argument) | options
        elif type(argument) is int:
            options["numbers"].append(argument)
        elif isinstance(argument, type):
            options["value_class" if options.keys() & {"key_class", "comparator"} else "key_class"] = argument
        elif argument is not None:
            options[_kind_of(argument)] = argument
    if "conf" not in options:
        raise TypeError("one of the arguments must be a Configuration")
    return options


def _kind_of(argument: Any) -> str:
    from hadoopy.conf import Configuration
    from hadoopy.fs import FileSystem, Path

    kinds: dict[str, Any] = {
        "conf": Configuration,
        "fs": FileSystem,
        "file": Path | str | os.PathLike,
        "stream": DataInput | DataOutput,
        "compression": CompressionType,
        "codec": CompressionCodec,
        "metadata": Metadata,
        "comparator": RawComparator,
        "create_parent": bool,
    }
    for name, kind in kinds.items():
        if isinstance(argument, kind):
            return name
    if hasattr(argument, "progress") or callable(argument):
        return "progress"
    raise TypeError(f"{argument!r} is not an argument that a SequenceFile or a MapFile takes")


def locate(options: dict[str, Any]) -> tuple["FileSystem", "Path"]:
    from hadoopy.fs import Path

    if ("file" in options) == ("stream" in options):
        raise ValueError("give either a file or a stream, as in SequenceFile.Reader.file(path)")
    path = Path(options["file"])
    return options.get("fs") or path.getFileSystem(options["conf"]), path


def stream_file(options: dict[str, Any]) -> Any:
    """The `stream` option as a binary file, or None when `locate` has to be asked."""
    stream = None if "file" in options else options.get("stream")
    return stream.as_file() if isinstance(stream, DataInput | DataOutput) else stream
