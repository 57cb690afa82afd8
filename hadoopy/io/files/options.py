"""Turns the arguments of every constructor, with options or by position, into one object."""

import os
from collections.abc import Callable, Iterable
from typing import Any, BinaryIO

import attrs

from hadoopy.conf import Configuration
from hadoopy.fs import FileSystem, Path
from hadoopy.fs.path import AnyPath
from hadoopy.io.compress.base import CompressionCodec
from hadoopy.io.compress.files import Writeable
from hadoopy.io.files.header import CompressionType, Metadata
from hadoopy.io.streams._data import DataInput, DataOutput
from hadoopy.io.writables.comparators import RawComparator, WritableComparator

SYNC_INTERVAL = 102400


class Option:
    """One argument of a Reader or a Writer, made by one of their static methods."""

    def __init__(self, **values: object) -> None:
        self.values = values


@attrs.frozen(kw_only=True, eq=False, repr=False)
class Options:
    """All that a constructor was given. It may itself be a constructor's argument."""

    conf: Configuration
    fs: FileSystem | None = None
    file: AnyPath | None = None
    stream: DataInput | DataOutput | BinaryIO | None = None
    start: int = 0
    length: int | None = None
    numbers: tuple[int, ...] = ()
    key_class: type | None = None
    value_class: type | None = None
    comparator: WritableComparator | None = None
    compression: CompressionType | None = None
    default_compression: CompressionType = CompressionType.NONE
    codec: CompressionCodec | None = None
    metadata: Metadata | None = None
    sync_interval: int = SYNC_INTERVAL
    append: bool = False
    create_parent: bool = True
    # Makes the file, where a job's output format has its own way to.
    open: Callable[[Path], Writeable] | None = None
    # Whether the classes are a job's output classes, so that an error can name the setter.
    declared_by_job: bool = False

    def locate(self) -> tuple[FileSystem, Path]:
        if self.file is None or self.stream is not None:
            raise ValueError("give either a file or a stream, as in SequenceFile.Reader.file(path)")
        path = Path(self.file)
        return self.fs or path.getFileSystem(self.conf), path

    def stream_file(self) -> BinaryIO | None:
        """The stream as a binary file, or None when `locate` has to be asked."""
        stream = self.stream if self.file is None else None
        return stream.as_file() if isinstance(stream, DataInput | DataOutput) else stream


_KINDS: dict[str, tuple[type, ...]] = {
    "conf": (Configuration,),
    "fs": (FileSystem,),
    "file": (Path, str, os.PathLike),
    "stream": (DataInput, DataOutput),
    "compression": (CompressionType,),
    "codec": (CompressionCodec,),
    "metadata": (Metadata,),
    "comparator": (RawComparator,),
    "create_parent": (bool,),
}


def parse_options(arguments: Iterable[object]) -> Options:
    found = _by_name(arguments)
    if "conf" not in found:
        raise TypeError("one of the arguments must be a Configuration")
    return Options(**found)


def _by_name(arguments: Iterable[object]) -> dict[str, Any]:
    """Hadoop's constructors never take two arguments of one kind, but for classes and numbers, so kinds suffice."""
    found: dict[str, object] = {}
    numbers = []
    for argument in arguments:
        if isinstance(argument, Options):
            found = attrs.asdict(argument, recurse=False) | found
        elif isinstance(argument, Option):
            found = argument.values | found
        elif isinstance(argument, list | tuple):
            found = _by_name(argument) | found
        elif type(argument) is int:
            numbers.append(argument)
        elif isinstance(argument, type):
            found["value_class" if found.keys() & {"key_class", "comparator"} else "key_class"] = argument
        elif name := next((name for name, kinds in _KINDS.items() if isinstance(argument, kinds)), None):
            found[name] = argument
        elif not (argument is None or hasattr(argument, "progress") or callable(argument)):
            raise TypeError(f"{argument!r} is not an argument that a SequenceFile or a MapFile takes")
    return found | {"numbers": tuple(numbers)}
