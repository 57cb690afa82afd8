"""Writables that wrap one value and record its type."""

import enum
from collections.abc import Sequence
from typing import Any

from hadoopy.io.streams._data import DataInput, DataOutput, unboxed
from hadoopy.io.streams.unicode import encode_modified_utf8
from hadoopy.io.writables._writable import Writable, WritableComparable, to_string
from hadoopy.io.writables.nesting import ConfiguredWritable, class_in_data, one_level_deeper, read_writable
from hadoopy.io.writables.utils import counted
from hadoopy.java.classes import ClassNotFoundException, class_name
from hadoopy.java.floats import float_to_string

_STRING = "java.lang.String"
_WRITABLE = "org.apache.hadoop.io.Writable"
_NULL = "org.apache.hadoop.io.ObjectWritable$NullInstance"
_COMPACT_ARRAY = "org.apache.hadoop.io.ArrayPrimitiveWritable$Internal"

# Java's name for a type, the Python type of its values, and what follows `read` and `write` in its methods' names.
_SIMPLE_TYPES: dict[str, tuple[type, str]] = {
    "boolean": (bool, "Boolean"),
    "char": (str, "Char"),
    "byte": (int, "Byte"),
    "short": (int, "Short"),
    "int": (int, "Int"),
    "long": (int, "Long"),
    "float": (float, "Float"),
    "double": (float, "Double"),
    _STRING: (str, "UTF"),
}
_JAVA_NAMES: dict[type, str] = {bool: "boolean", int: "int", float: "double", str: _STRING, bytes: "[B"}
_ARRAY_CODES = dict(zip("ZCBSIJFD", _SIMPLE_TYPES, strict=False))


class GenericWritable(ConfiguredWritable):
    """Holds a Writable of any one of the classes that `getTypes` lists, at the cost of one byte."""

    _instance: Writable | None = None

    def getTypes(self) -> Sequence[type[Writable]]:
        """The classes that may be held. Their order is part of the wire form."""
        raise NotImplementedError(f"{type(self).__name__} must define getTypes(self)")

    def set(self, instance: Writable) -> None:
        if type(instance) not in self.getTypes():
            raise TypeError(f"{type(self).__name__}.getTypes() does not list {type(instance).__name__}")
        self._instance = instance

    def get(self) -> Any:
        return self._instance

    def write(self, out: DataOutput) -> None:
        if self._instance is None:
            raise OSError(f"this {type(self).__name__} holds nothing; call set() first")
        out.writeByte(list(self.getTypes()).index(type(self._instance)))
        self._instance.write(out)

    def readFields(self, inp: DataInput) -> None:
        index, types = inp.readUnsignedByte(), self.getTypes()
        if index >= len(types):
            raise OSError(f"the data holds type number {index}, but {type(self).__name__} lists {len(types)} types")
        with one_level_deeper:
            self._instance = read_writable(types[index], inp, self._conf)

    def toString(self) -> str:
        if self._instance is None:
            return "GW[null]"
        return f"GW[class={class_name(type(self._instance))},value={to_string(self._instance)}]"


def _array_of(element: str) -> str:
    codes = {name: code for code, name in _ARRAY_CODES.items()}
    return "[" + (element if element.startswith("[") else codes.get(element, f"L{element};"))


def _element_of(array: str) -> str:
    inner = array[1:]
    return inner if inner.startswith("[") else _ARRAY_CODES.get(inner, inner[1:-1])


def _java_type(declared: type | str, value: Any) -> str:
    """Java's name for a declared class. `int` and `list` say too little, so the value settles them."""
    if isinstance(declared, str):
        return declared
    if declared is int and value is not None and not -(2**31) <= value < 2**31:
        return "long"
    if declared in (list, tuple):
        names = {_java_type(type(item), item) for item in map(unboxed, value or ()) if item is not None}
        return _array_of("long" if names == {"int", "long"} else names.pop() if len(names) == 1 else _WRITABLE)
    return _JAVA_NAMES.get(declared) or class_name(declared)


def _python_type(name: str) -> type:
    if name in _SIMPLE_TYPES:
        return _SIMPLE_TYPES[name][0]
    if name.startswith("["):
        return bytes if name == "[B" else list
    try:
        return class_in_data(name, Writable)
    except ClassNotFoundException as error:
        try:
            return class_in_data(name, enum.Enum)
        except ClassNotFoundException:
            raise error from None


def _write_value(out: DataOutput, value: Any, name: str, compact: bool = False) -> None:
    if value is None:
        for text in (_WRITABLE, _NULL, name):
            out.writeUTF(text)
    elif compact and name[0] == "[" and name[1:] in _ARRAY_CODES:
        out.writeUTF(_COMPACT_ARRAY)
        out.writeUTF(_element_of(name))
        out.writeInt(len(value))
        for item in value:
            _write_content(out, item, _element_of(name), compact)
    else:
        out.writeUTF(name)
        _write_content(out, value, name, compact)


def _write_content(out: DataOutput, value: Any, name: str, compact: bool) -> None:
    if name == _STRING:
        content = encode_modified_utf8(value).replace(b"\xc0\x80", b"\0")  # Here Hadoop keeps NUL in one byte.
        out.writeShort(len(content))
        out.write(content)
    elif name in _SIMPLE_TYPES:
        getattr(out, "write" + _SIMPLE_TYPES[name][1])(value)
    elif name.startswith("["):
        out.writeInt(len(value))
        for item in value:
            _write_value(out, item, _element_of(name), compact)
    elif isinstance(value, enum.Enum):
        out.writeUTF(value.name)
    elif isinstance(value, Writable):
        out.writeUTF(class_name(type(value)))
        value.write(out)
    else:
        raise OSError(f"an ObjectWritable cannot write {type(value).__name__} as {name}")


def _read_value(inp: DataInput, conf: object) -> tuple[str, object]:
    name = inp.readUTF()
    with one_level_deeper:
        if name == _COMPACT_ARRAY:
            element = inp.readUTF()
            return _as_array(_array_of(element), [_read_simple(inp, element) for _ in counted(inp.readInt())])
        if name.startswith("["):
            return _as_array(name, [_read_value(inp, conf)[1] for _ in counted(inp.readInt())])
        if name in _SIMPLE_TYPES:
            return name, _read_simple(inp, name)
        return _read_object(inp, name, conf)


def _read_simple(inp: DataInput, name: str) -> object:
    if name not in _SIMPLE_TYPES:
        raise OSError(f"the data claims an array of the primitive type {name!r}, so it is corrupt")
    return getattr(inp, "read" + _SIMPLE_TYPES[name][1])()


def _as_array(name: str, items: list[Any]) -> tuple[str, object]:
    return name, bytes(item & 0xFF for item in items) if name == "[B" else items


def _read_object(inp: DataInput, declared: str, conf: object) -> tuple[str, object]:
    cls, name = _python_type(declared), inp.readUTF()
    if issubclass(cls, enum.Enum):
        if name not in cls.__members__:
            raise ValueError(f"{cls.__name__} has no constant {name!r}")
        return declared, cls[name]
    if name == _NULL:
        return inp.readUTF(), None
    return declared, read_writable(class_in_data(name, Writable), inp, conf)


class ObjectWritable(ConfiguredWritable):
    """Holds a Writable, a plain value, an enum or a list of those, and writes the name of its type with it.

    A declared class is a Python class, or Java's name for a type that Python lacks, such as "short" or "[J".
    """

    _declared = _WRITABLE
    _instance: object = None

    def __init__(self, *arguments: Any) -> None:
        """Takes nothing, `(instance)` or `(declaredClass, instance)`."""
        if len(arguments) == 1:
            self.set(*arguments)
        elif arguments:
            declared, self._instance = arguments
            self._declared = _java_type(declared, self._instance)

    def get(self) -> Any:
        return self._instance

    def set(self, instance: object) -> None:
        instance = unboxed(instance)
        self._declared = _WRITABLE if instance is None else _java_type(type(instance), instance)
        self._instance = instance

    def getDeclaredClass(self) -> type:
        return _python_type(self._declared)

    def write(self, out: DataOutput) -> None:
        _write_value(out, self._instance, self._declared)

    def readFields(self, inp: DataInput) -> None:
        self._declared, self._instance = _read_value(inp, self._conf)

    def toString(self) -> str:
        name, value = self._declared, self._instance
        interfaces = (_WRITABLE, class_name(WritableComparable))
        sort = "" if name in _ARRAY_CODES.values() else "interface " if name in interfaces else "class "
        shown = value.name if isinstance(value, enum.Enum) else to_string(value)
        if name == "float" and isinstance(value, int | float):
            shown = float_to_string(value)
        return f"OW[class={sort}{name},value={shown}]"

    @staticmethod
    def writeObject(
        out: DataOutput,
        instance: object,
        declaredClass: type | str,
        conf: object = None,
        allowCompactArrays: bool = False,
    ) -> None:
        _write_value(out, instance, _java_type(declaredClass, instance), allowCompactArrays)

    @staticmethod
    def readObject(inp: DataInput, *arguments: Any) -> Any:
        """Takes `(inp, conf)`, or `(inp, objectWritable, conf)` to fill that too."""
        declared, instance = _read_value(inp, arguments[-1] if arguments else None)
        if len(arguments) == 2 and arguments[0] is not None:
            arguments[0]._declared, arguments[0]._instance = declared, instance
        return instance

    @staticmethod
    def loadClass(conf: object, className: str) -> type:
        """The stock or already defined class that data calls `className`."""
        return _python_type(className)
