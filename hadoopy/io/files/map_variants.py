"""MapFiles with only values, and with only keys."""

from typing import Any

from hadoopy.fs import FileSystem
from hadoopy.io.files.map_file import MapFile
from hadoopy.io.files.options import Option
from hadoopy.io.writables._numbers import LongWritable
from hadoopy.io.writables._writable import NullWritable, Writable


class ArrayFile(MapFile):
    """A MapFile whose keys count from 0, so that values are found by number."""

    class Writer(MapFile.Writer):
        """`Writer(conf, fs, name, valueClass)`, and optionally a CompressionType and a Progressable."""

        def __init__(self, *arguments: object) -> None:
            super().__init__(LongWritable, *arguments)

        def append(self, value: object) -> None:  # type: ignore[override]
            """Adds a value under the next number."""
            super().append(self._index.count, value)

    class Reader(MapFile.Reader):
        """`Reader(fs, name, conf)`."""

        _number = 0

        def seek(self, n: object) -> bool:
            """Moves past value number `n`, which is where Hadoop's leaves it."""
            self._number = self._data._keys.coerce(n).get()
            return super().seek(n)

        def next(self, *targets: Writable | None) -> Any:
            """Reads the next value into the argument and returns it, or None at the end."""
            if len(targets) == 2 and targets[0] is not None:
                return super().next(targets[0], targets[1])
            key = LongWritable()
            if not super().next(key, targets[0]):
                return None
            self._number = key.get()
            return targets[0]

        def key(self) -> int:
            """The number of the value that was last read or sought."""
            return self._number

        def get(self, n: object, value: Writable | None = None) -> Any:
            """Reads value number `n` into `value`, or a new one, and returns it. None when there is none."""
            return self._data.getCurrentValue(value) if self.seek(n) else None


class SetFile(MapFile):
    """A MapFile of keys alone."""

    class Writer(MapFile.Writer):
        """`Writer(conf, fs, name, keyClass or comparator, compressionType)`, or `Writer(fs, name, keyClass)`."""

        def __init__(self, *arguments: object) -> None:
            if len(arguments) == 3 and isinstance(arguments[0], FileSystem):
                arguments += (arguments[0].getConf(),)
            super().__init__(*arguments, Option(value_class=NullWritable))

        def append(self, key: object, value: object = None) -> None:
            """Adds a key, which may not sort before the last one."""
            super().append(key, NullWritable.get())

    class Reader(MapFile.Reader):
        """`Reader(fs, name, conf)`, or with a comparator before `conf`."""

        def next(self, key: Writable, value: Writable | None = None) -> bool:
            """Reads the next key into `key`. False at the end."""
            return super().next(key, value)

        def get(self, key: object, value: Writable | None = None) -> Any:
            """None unless `key` is in the set. Otherwise `key`, which as in Hadoop now holds the key after it."""
            found = self._data._keys.coerce(key)
            if not self.seek(found):
                return None
            self.next(found)
            return found
