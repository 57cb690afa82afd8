"""Typed bytes as Python values, and the Writable that carries one value."""

import contextlib
import enum
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, Self

from hadoopy import io
from hadoopy.core.type_parameters import K, V
from hadoopy.io.writables._serializer import to_bytes
from hadoopy.io.writables._writable import to_string
from hadoopy.java.classes import class_name
from hadoopy.java.floats import float_to_string
from hadoopy.java.object_model import JavaEnum
from hadoopy.typedbytes._scan import read_raw


class Type(JavaEnum):
    """The byte in front of each value. Codes from 50 to 200 are an application's own, and read as bytes."""

    BYTES = 0
    BYTE = 1
    BOOL = 2
    INT = 3
    LONG = 4
    FLOAT = 5
    DOUBLE = 6
    STRING = 7
    VECTOR = 8
    LIST = 9
    MAP = 10
    WRITABLE = 50
    MARKER = 255

    @enum.property
    def code(self) -> int:
        return self.value


_WRITER_OF = {
    io.BooleanWritable: "writeBool",
    io.ByteWritable: "writeByte",
    io.IntWritable: "writeInt",
    io.VIntWritable: "writeInt",
    io.LongWritable: "writeLong",
    io.VLongWritable: "writeLong",
    io.FloatWritable: "writeFloat",
    io.DoubleWritable: "writeDouble",
    io.ArrayWritable: "writeVector",
}


class TypedBytesOutput:
    """Writes typed bytes to a DataOutput."""

    def __init__(self, out: io.DataOutput) -> None:
        self._out = out

    @classmethod
    def get(cls, out: io.DataOutput) -> Self:
        return cls(out)

    def write(self, value: object) -> None:
        """Writes bytes, a bool, a number, a str, a list, a dict or a Writable. An int takes 4 bytes if it fits."""
        match value:
            case bool():
                self.writeBool(value)
            case int():
                (self.writeInt if -(2**31) <= value < 2**31 else self.writeLong)(value)
            case float():
                (self.writeFloat if isinstance(value, _Float32) else self.writeDouble)(value)
            case str() | io.Text():
                self.writeString(str(value))
            case bytes() | bytearray():
                self.writeBytes(value)
            case list() | tuple():
                self.writeVector(value)
            case Mapping():
                self.writeMap(value)
            case TypedBytesWritable():
                self.writeRaw(value.copyBytes())
            case io.BytesWritable():
                self.writeBytes(value.copyBytes())
            case _:
                self._write_writable(value)

    def _write_writable(self, item: Any) -> None:
        if writer := next((name for cls, name in _WRITER_OF.items() if isinstance(item, cls)), None):
            return getattr(self, writer)(item.get())
        if not hasattr(item, "readFields"):
            raise TypeError(f"typed bytes cannot hold a {type(item).__name__}")
        name = class_name(type(item)).encode()
        self.writeBytes(len(name).to_bytes(4) + name + to_bytes(item), Type.WRITABLE.code)

    def writeRaw(self, data: bytes, offset: int = 0, length: int | None = None) -> None:
        """Copies bytes that are typed already."""
        self._out.write(data[offset:][:length])

    def writeBytes(self, data: bytes | bytearray, code: int = 0, length: int | None = None) -> None:
        """Writes bytes, under an application's own `code` if one is given."""
        self._start(code).writeInt(len(data[:length]))
        self._out.write(data[:length])

    def writeByte(self, number: int) -> None:
        self._start(Type.BYTE.code).writeByte(number)

    def writeBool(self, flag: bool) -> None:
        self._start(Type.BOOL.code).writeBoolean(flag)

    def writeInt(self, number: int) -> None:
        self._start(Type.INT.code).writeInt(number)

    def writeLong(self, number: int) -> None:
        self._start(Type.LONG.code).writeLong(number)

    def writeFloat(self, number: float) -> None:
        self._start(Type.FLOAT.code).writeFloat(number)

    def writeDouble(self, number: float) -> None:
        self._start(Type.DOUBLE.code).writeDouble(number)

    def writeString(self, text: str) -> None:
        self.writeBytes(text.encode(errors="surrogateescape"), Type.STRING.code)

    def writeVector(self, items: Collection[object]) -> None:
        """Writes the number of items, and then each."""
        self.writeVectorHeader(len(items))
        self._write_each(items)

    def writeVectorHeader(self, length: int) -> None:
        self._start(Type.VECTOR.code).writeInt(length)

    def writeList(self, items: Iterable[object]) -> None:
        """Writes each item, and then an end marker."""
        self.writeListHeader()
        self._write_each(items)
        self.writeListFooter()

    def writeListHeader(self) -> None:
        self._start(Type.LIST.code)

    def writeListFooter(self) -> None:
        self._start(Type.MARKER.code)

    def writeMap(self, entries: Mapping[K, V]) -> None:
        self.writeMapHeader(len(entries))
        for entry in entries.items():
            self._write_each(entry)

    def writeMapHeader(self, length: int) -> None:
        self._start(Type.MAP.code).writeInt(length)

    def _write_each(self, items: Iterable[object]) -> None:
        for item in items:
            self.write(item)

    def _start(self, code: int) -> io.DataOutput:
        self._out.writeByte(code)
        return self._out


class TypedBytesInput:
    """Reads typed bytes from a DataInput."""

    def __init__(self, inp: io.DataInput) -> None:
        self._inp = inp

    @classmethod
    def get(cls, inp: io.DataInput) -> Self:
        return cls(inp)

    def read(self) -> Any:
        """The next value, or None at the end. Vectors and lists come as lists, and maps as dicts in key order."""
        raw = self.readRaw()
        return raw and _decode(_over(raw))

    def readRaw(self) -> bytes | None:
        """The next value's bytes with its type code, or None at the end."""
        return read_raw(self._inp)


class TypedBytesWritable(io.BytesWritable):
    """One typed bytes value. It sorts and hashes by its bytes, and prints as the value."""

    def setValue(self, value: object) -> None:
        """Takes whatever `TypedBytesOutput.write` does."""
        out = io.DataOutputBuffer()
        TypedBytesOutput(out).write(value)
        self.set(out.getData()[: out.getLength()])

    def getValue(self) -> Any:
        return TypedBytesInput(_over(self.copyBytes())).read()

    def getType(self) -> Type | None:
        """None when it is empty, or has an application's own code."""
        return next((kind for kind in Type if self.copyBytes().startswith(bytes([kind.code]))), None)

    def toString(self) -> str:
        return _spell(self.getValue())


class _Float32(float):
    """Remembers that it came as 4 bytes, which changes how it prints."""


def _over(data: bytes) -> io.DataInput:
    inp = io.DataInputBuffer()
    inp.reset(data, len(data))
    return inp


def _decode(inp: io.DataInput) -> object:
    """Decodes bytes that `read_raw` has checked. Gives None for the end of a list."""
    code = inp.readUnsignedByte()
    return _DECODERS.get(code, _sized_bytes)(inp)


def _sized_bytes(inp: io.DataInput) -> bytes:
    return inp.read_exactly(inp.readInt())


def _map(inp: io.DataInput) -> dict[object, object]:
    entries = [(_hashable(_decode(inp)), _decode(inp)) for _ in range(inp.readInt())]
    with contextlib.suppress(TypeError):  # Keys of several types have no order.
        entries = sorted(entries, key=lambda entry: entry[0])
    return dict(entries)


def _hashable(key: object) -> Any:
    if isinstance(key, list | tuple | dict):
        return tuple(map(_hashable, key.items() if isinstance(key, dict) else key))
    return key


_DECODERS: dict[int, Callable[[io.DataInput], object]] = {
    Type.BYTE.code: io.DataInput.readByte,
    Type.BOOL.code: io.DataInput.readBoolean,
    Type.INT.code: io.DataInput.readInt,
    Type.LONG.code: io.DataInput.readLong,
    Type.FLOAT.code: lambda inp: _Float32(inp.readFloat()),
    Type.DOUBLE.code: io.DataInput.readDouble,
    Type.STRING.code: lambda inp: _sized_bytes(inp).decode(errors="surrogateescape"),
    Type.VECTOR.code: lambda inp: [_decode(inp) for _ in range(inp.readInt())],
    Type.LIST.code: lambda inp: list(iter(lambda: _decode(inp), None)),
    Type.MAP.code: _map,
    Type.MARKER.code: lambda inp: None,
}


def _spell(value: object) -> str:
    match value:
        case bytes():
            return value.hex()
        case _Float32():
            return float_to_string(value)
        case list() | tuple():
            return f"[{', '.join(map(_spell, value))}]"
        case dict():
            return "{" + ", ".join(f"{_spell(key)}={_spell(item)}" for key, item in value.items()) + "}"
    return to_string(value)
