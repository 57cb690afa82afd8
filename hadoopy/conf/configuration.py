"""Configuration: typed access to a job's settings."""

import enum
import io
import os
import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, overload

from hadoopy.conf import values
from hadoopy.conf.configurable import configured
from hadoopy.conf.resources import find_by_name
from hadoopy.conf.store import SettingStore
from hadoopy.java.classes import ClassNotFoundException, load_class
from hadoopy.java.exceptions import NumberFormatException
from hadoopy.java.floats import JAVA_BLANKS, double_to_string, float_to_string, to_float32
from hadoopy.java.numbers import parse_int

if TYPE_CHECKING:
    from hadoopy.io.streams._data import DataInput, DataOutput
    from hadoopy.io.streams._streams import DataInputStream

T = TypeVar("T")
D = TypeVar("D")
E = TypeVar("E", bound=enum.Enum)

_BOOLEANS = {"true": True, "false": False}


def _listed(arguments: tuple[object, ...]) -> Any:
    """Java's varargs, which take either the items or one array of them."""
    if len(arguments) == 1 and (arguments[0] is None or isinstance(arguments[0], list | tuple)):
        return arguments[0]
    return list(arguments)


class Configuration(SettingStore):
    """Named settings, read from XML resources and set by the program, that travel with a job to its tasks.

    `Configuration()` starts from the defaults and the site files in `HADOOP_CONF_DIR`, `Configuration(False)` starts
    empty, and `Configuration(other)` is an independent copy.
    """

    def _read(self, name: str, default: D, parse: Callable[[str], T]) -> T | D:
        text = self.get(name)
        if text is None:
            return default
        try:
            return parse(text)
        except ValueError as error:
            kind = type(error) if isinstance(error, ClassNotFoundException | NumberFormatException) else ValueError
            raise kind(self._masked(f"setting {name}: {error}")) from error.__cause__

    def _masked(self, message: str) -> str:
        from hadoopy.conf.secrets import scrubber

        return scrubber(self)(message)

    @overload
    def getTrimmed(self, name: str, defaultValue: str) -> str: ...
    @overload
    def getTrimmed(self, name: str, defaultValue: str | None = None) -> str | Any: ...  # None if it is not set
    def getTrimmed(self, name: str, defaultValue: str | None = None) -> str | None:
        """The value without the blanks around it."""
        text = self.get(name)
        return defaultValue if text is None else text.strip(JAVA_BLANKS)

    def getInt(self, name: str, defaultValue: int) -> int:
        """A 32-bit whole number, in decimal or as `0x1F`. Anything else is a ValueError."""
        return self._read(name, defaultValue, values.read_int)

    def getInts(self, name: str) -> list[int]:
        """A comma-separated list of whole numbers; empty if it is not set."""
        return self._read(name, [], lambda text: list(map(parse_int, values.split_and_trim(text))))

    def getLong(self, name: str, defaultValue: int) -> int:
        """A 64-bit whole number, in decimal or hexadecimal."""
        return self._read(name, defaultValue, values.read_long)

    def getLongBytes(self, name: str, defaultValue: int) -> int:
        """A size that may end in k, m, g, t, p or e, each 1024 times the one before."""
        return self._read(name, defaultValue, values.read_size)

    def getFloat(self, name: str, defaultValue: float) -> float:
        """A number, rounded to 32 bits as Java's `float` is."""
        number = self._read(name, None, values.read_float)
        if number is None:
            return None if defaultValue is None else to_float32(defaultValue)
        return number

    def getDouble(self, name: str, defaultValue: float) -> float:
        """A number."""
        return self._read(name, float(defaultValue) if type(defaultValue) is int else defaultValue, values.read_double)

    def getBoolean(self, name: str, defaultValue: bool) -> bool:
        """`true` or `false`, in any case. As in Hadoop, any other value gives the default."""
        text = self.get(name)
        return defaultValue if text is None else _BOOLEANS.get(text.strip(JAVA_BLANKS).lower(), defaultValue)

    def getEnum(self, name: str, defaultValue: E) -> E:
        """The constant of the default's enum that the value names."""
        constants = type(defaultValue).__members__
        text = self.getTrimmed(name)
        if text is not None and text not in constants:
            raise ValueError(self._masked(f"setting {name}: {text!r} is not one of {', '.join(constants)}"))
        return defaultValue if text is None else constants[text]

    def getPattern(self, name: str, defaultValue: re.Pattern[str] | None) -> re.Pattern[str] | Any:  # or None
        """The value, compiled with the meaning that it has in Java."""
        from hadoopy.java.regex import compile_java

        return self._read(name, defaultValue, lambda text: compile_java(text) if text else defaultValue)

    def getStringCollection(self, name: str) -> list[str]:
        """The comma-separated pieces, untrimmed and without the empty ones; empty if it is not set."""
        return values.split_at_commas(self.get(name))

    def getStrings(self, name: str, *defaultValue: str | Sequence[str] | None) -> Any:
        """Like `getStringCollection`, but gives the defaults if it is not set, and None in place of an empty list."""
        text = self.get(name)
        if text is None and defaultValue:
            return _listed(defaultValue)
        return values.split_at_commas(text) or None

    def getTrimmedStrings(self, name: str, *defaultValue: str | Sequence[str] | None) -> list[str]:
        """The pieces between commas or line ends, each trimmed; the defaults if it is not set."""
        text = self.get(name)
        return _listed(defaultValue) if text is None else values.split_and_trim(text)

    def getTrimmedStringCollection(self, name: str) -> list[str]:
        """The trimmed pieces, without empty ones and repeats."""
        return [piece for piece in dict.fromkeys(self.getTrimmedStrings(name)) if piece]

    def getPropsWithPrefix(self, confPrefix: str) -> dict[str, str]:
        """The settings whose names start with the prefix, keyed by the rest of the name."""
        return {name[len(confPrefix) :]: self.get(name, "") for name in self._values if name.startswith(confPrefix)}

    def getValByRegex(self, regex: str) -> dict[str, str]:
        """The settings in whose names the Java pattern is found."""
        from hadoopy.java.regex import compile_java

        return {name: self.get(name, "") for name in filter(compile_java(regex).search, self._values)}

    def getClassByName(self, name: str) -> type:
        """The class with this dotted or Hadoop name. Raises ClassNotFoundException, a ValueError."""
        name = name.strip()
        cls = self._classes.get(name) or load_class(name)
        self._remember_class(name, cls)
        return cls

    def getClassByNameOrNull(self, name: str) -> type | None:
        """The class with this name, or None."""
        try:
            return self.getClassByName(name)
        except ClassNotFoundException:
            return None

    def getClass(self, name: str | None = None, defaultValue: type | None = None, xface: type | None = None) -> Any:
        """The class that the setting names, which must extend `xface`. With no arguments, this object's own class."""
        if name is None:
            return type(self)
        cls = self._read(name, defaultValue, self.getClassByName)
        if cls is not None:
            _check_subclass(name, cls, xface)
        return cls

    def getClasses(self, name: str, *defaultValue: type | Sequence[type] | None) -> list[type]:
        """The classes in a comma-separated list of names."""
        return self._read(
            name, _listed(defaultValue), lambda text: list(map(self.getClassByName, values.split_and_trim(text)))
        )

    def getInstances(self, name: str, xface: type[T]) -> list[T]:
        """A new, configured object of each class that the setting lists."""
        classes = self.getClasses(name)
        for cls in classes:
            _check_subclass(name, cls, xface)
        return [configured(cls(), self) for cls in classes]

    def setInt(self, name: str, value: int) -> None:
        """Sets a whole number."""
        self.set(name, _whole(name, value))

    def setLong(self, name: str, value: int) -> None:
        """Sets a whole number."""
        self.set(name, _whole(name, value))

    def setFloat(self, name: str, value: float) -> None:
        """Sets a number, rounded to 32 bits."""
        self.set(name, float_to_string(value))

    def setDouble(self, name: str, value: float) -> None:
        """Sets a number."""
        self.set(name, double_to_string(value))

    def setBoolean(self, name: str, value: bool) -> None:
        """Sets `true` or `false`."""
        self.set(name, value if isinstance(value, str) else bool(value))

    def setBooleanIfUnset(self, name: str, value: bool) -> None:
        """Sets `true` or `false`, only if the setting has no value."""
        if name not in self:
            self.setBoolean(name, value)

    def setEnum(self, name: str, value: enum.Enum) -> None:
        """Sets the name of an enum's constant."""
        self.set(name, value)

    def setPattern(self, name: str, pattern: re.Pattern[str] | str) -> None:
        """Sets a pattern: a compiled one, or its text in Java's syntax."""
        from hadoopy.java.regex import java_source

        self.set(name, pattern if isinstance(pattern, str) else java_source(pattern))

    def setStrings(self, name: str, *values: object) -> None:
        """Sets the values, joined by commas."""
        self.set(name, _listed(values))

    def setClass(self, name: str, theClass: type, xface: type | None = None) -> None:
        """Sets the name of a class, which must extend `xface`."""
        _check_subclass(name, theClass, xface)
        self.set(name, theClass)

    def getResource(self, name: str) -> str | None:
        """The `file:` URL of a file that is looked for as by `addResource`, or None if there is none."""
        from urllib.parse import quote

        path = find_by_name(name)
        return None if path is None else "file:" + quote(os.fsencode(os.path.abspath(path)))

    def getConfResourceAsInputStream(self, name: str) -> "DataInputStream | None":
        """Opens the file that `getResource` finds, or gives None."""
        from hadoopy.io.streams._streams import DataInputStream

        path = find_by_name(name)
        return None if path is None else DataInputStream(open(path, "rb"))

    def writeXml(self, *arguments: Any) -> None:
        """`writeXml(out)` writes every setting to a text or binary stream as XML; `writeXml(name, out)` writes one."""
        from hadoopy.conf.xml_files import Property, to_xml

        only, out = arguments[0] if len(arguments) == 2 else None, arguments[-1]
        if only and only not in self:
            raise ValueError(f"setting {only} is not set")
        document = to_xml(
            Property(name, self.getRaw(name), name in self._final, *self.getPropertySources(name) or [""])
            for name in ([only] if only else self._values)
        )
        out.write(document if isinstance(out, io.TextIOBase) else document.encode())

    def write(self, out: "DataOutput") -> None:
        """Writes the settings in Hadoop's wire form."""
        from hadoopy.io.writables._text import Text
        from hadoopy.io.writables.utils import WritableUtils

        WritableUtils.writeVInt(out, self.size())
        for name, value in self:
            Text.writeString(out, name)
            Text.writeString(out, value)
            WritableUtils.writeCompressedStringArray(out, [self._source(name)])

    def readFields(self, inp: "DataInput") -> None:
        """Replaces the settings with those that `write` wrote."""
        from hadoopy.io.writables._text import Text
        from hadoopy.io.writables.utils import WritableUtils

        self.clear()
        for _ in range(WritableUtils.readVInt(inp)):
            name, value = Text.readString(inp), Text.readString(inp)
            self.set(name, value, *(WritableUtils.readCompressedStringArray(inp) or ())[-1:])


def _whole(name: str, value: float) -> int:
    if value != int(value):
        raise ValueError(f"setting {name} takes a whole number, not {value!r}")
    return int(value)


def _check_subclass(name: str, cls: type, base: type | None) -> None:
    if not isinstance(cls, type):
        raise TypeError(f"setting {name} takes a class, but got {cls!r}; pass the class itself, with no parentheses")
    if base is not None and not issubclass(cls, base):
        raise ValueError(f"setting {name}: {cls.__qualname__} does not extend {base.__qualname__}")
