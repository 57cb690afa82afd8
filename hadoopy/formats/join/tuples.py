"""A joined row."""

from collections.abc import Sequence
from typing import Any

from hadoopy.io import DataInput, DataOutput, Text, Writable, WritableUtils
from hadoopy.java.classes import class_name, find_loaded_class
from hadoopy.java.object_model import JavaIterator

_WORD_BITS = 64
_WORD_MASK = 2**_WORD_BITS - 1
MAX_WIDTH = 65536


class TupleWritable(Writable):
    """One value from each of a join's inputs. A position whose input lacks the key is empty: ask `has` first."""

    def __init__(self, vals: Sequence[Writable] = ()) -> None:
        self._values = list(vals)
        self._written = 0

    def has(self, i: int) -> bool:
        """Whether position `i` holds a value."""
        return bool(self._written >> i & 1)

    def get(self, i: int) -> Any:
        """The value at position `i`, or an empty Writable where there is none."""
        return self._values[i]

    def size(self) -> int:
        """The number of positions, empty ones included."""
        return len(self._values)

    def setWritten(self, i: int) -> None:
        """Marks position `i` as holding a value."""
        self._written |= 1 << i

    def iterator(self) -> JavaIterator[Writable]:
        """The values that are present, in order."""
        return JavaIterator(value for i, value in enumerate(self._values) if self.has(i))

    def __iter__(self) -> JavaIterator[Writable]:
        return self.iterator()

    def equals(self, other: object) -> bool:
        return isinstance(other, TupleWritable) and self._written == other._written and list(self) == list(other)

    def hashCode(self) -> int:
        """Depends only on which positions are present, as in Hadoop, so a tuple makes a poor key."""
        code = 1234
        for word, shift in enumerate(range(0, self._written.bit_length(), _WORD_BITS), start=1):
            code ^= (self._written >> shift) * word & _WORD_MASK
        return _signed(code >> 32 ^ code, 32)

    def toString(self) -> str:
        return f"[{','.join(str(value) if self.has(i) else '' for i, value in enumerate(self._values))}]"

    def write(self, out: DataOutput) -> None:
        WritableUtils.writeVInt(out, self.size())
        WritableUtils.writeVLong(out, _signed(self._written, _WORD_BITS))
        for shift in range(_WORD_BITS, self.size(), 8):
            out.writeByte(_signed(self._written >> shift, 8))
        for value in self._values:
            Text.writeString(out, class_name(type(value)))
        for value in self:
            value.write(out)

    def readFields(self, inp: DataInput) -> None:
        size = WritableUtils.readVInt(inp)
        if not 0 <= size <= MAX_WIDTH:
            raise OSError(f"A TupleWritable claims {size} positions, and the limit is {MAX_WIDTH}.")
        self._written = WritableUtils.readVLong(inp) & _WORD_MASK
        for shift in range(_WORD_BITS, size, 8):
            self._written |= inp.readUnsignedByte() << shift
        self._values = [_empty_value(Text.readString(inp)) for _ in range(size)]
        for value in self:
            value.readFields(inp)


def _empty_value(name: str) -> Writable:
    value_class = find_loaded_class(name)
    if not issubclass(value_class, Writable):
        raise OSError(f"A TupleWritable names the class {name}, which is not a Writable.")
    return value_class()


def _signed(number: int, bits: int) -> int:
    half = 1 << bits - 1
    return (number + half) % (2 * half) - half
