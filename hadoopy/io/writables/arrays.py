"""Arrays of Writables of one class."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, TypeVar

from hadoopy.io.streams._data import DataInput, DataOutput
from hadoopy.io.writables._serializer import Serializer
from hadoopy.io.writables._text import Text
from hadoopy.io.writables._writable import NullWritable, Writable, to_string
from hadoopy.io.writables.nesting import one_level_deeper, read_writable
from hadoopy.io.writables.utils import counted
from hadoopy.java.classes import class_name

E = TypeVar("E")

# Every other kind of element takes bytes, so a corrupt count soon meets the end of the data.
_MOST_NULLS = 1_000_000


class _Array(Writable, Generic[E]):
    _values: Sequence[E] = ()

    def __init__(self, valueClass: type[Writable] | None = None, values: Iterable[E] | None = None) -> None:
        if not isinstance(valueClass, type):
            name = type(self).__name__
            raise TypeError(
                f"{name} needs the class of its elements. For a job or a file to make one, subclass it, "
                "with an __init__(self) that calls super().__init__(IntWritable) or the like"
            )
        self._value_class = valueClass
        if values is not None:
            self.set(values)

    def getValueClass(self) -> type:
        return self._value_class

    def get(self) -> list[E]:
        """The elements themselves, not a copy."""
        if not isinstance(self._values, list):
            self._values = list(self._values)
        return self._values

    def set(self, values: Iterable[E]) -> None:
        self._values = values if isinstance(values, list) else list(values)

    def _typed(self, values: Iterable[object]) -> Iterable[Writable]:
        """Plain values are converted. An element of another class could not be read back, so it is refused."""
        for item in values:
            if not isinstance(item, self._value_class):
                item = Serializer(self._value_class, None, "an array of {declared} holds a {got}").coerce(item)
            yield item

    def _read_rows(self, inp: DataInput, rows: Sequence[range]) -> list[list[Writable]]:
        if self._value_class is NullWritable and sum(map(len, rows)) > _MOST_NULLS:
            raise OSError(f"the data claims more than {_MOST_NULLS:,} NullWritables in one array")
        with one_level_deeper:
            return [[read_writable(self._value_class, inp, None) for _ in row] for row in rows]


class ArrayWritable(_Array[Any]):
    """A list of Writables of one class. As a job's value, it needs a subclass whose constructor names that class."""

    def __init__(
        self,
        valueClass: type[Writable] | list[str] | tuple[str, ...] | None = None,
        values: Iterable[object] | None = None,
    ) -> None:
        """Also takes just a list of strings."""
        if isinstance(valueClass, list | tuple):
            super().__init__(Text, map(Text, valueClass))
        else:
            super().__init__(valueClass, values)

    def toArray(self) -> list[Any]:
        return list(self._values)

    def toStrings(self) -> list[str]:
        return [to_string(item) for item in self._values]

    def write(self, out: DataOutput) -> None:
        out.writeInt(len(self._values))
        for item in self._typed(self._values):
            item.write(out)

    def readFields(self, inp: DataInput) -> None:
        [self._values] = self._read_rows(inp, [counted(inp.readInt())])

    def toString(self) -> str:
        values = ", ".join(self.toStrings())
        return f"ArrayWritable [valueClass=class {class_name(self._value_class)}, values=[{values}]]"


class TwoDArrayWritable(_Array[Any]):
    """A list of rows, of any lengths, of Writables of one class."""

    def toArray(self) -> list[list[Any]]:
        return [list(row) for row in self._values]

    def write(self, out: DataOutput) -> None:
        out.writeInt(len(self._values))
        for row in self._values:
            out.writeInt(len(row))
        for row in self._values:
            for item in self._typed(row):
                item.write(out)

    def readFields(self, inp: DataInput) -> None:
        self._values = self._read_rows(inp, [counted(inp.readInt()) for _ in counted(inp.readInt())])
