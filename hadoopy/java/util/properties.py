"""Hashtable, ConcurrentHashMap and Properties, each of which iterates in an order of its own."""

from __future__ import annotations

import re
from collections import abc
from typing import TextIO, TypeVar

from hadoopy.io.streams._data import DataInput
from hadoopy.java._values import equals, hash_code, joined, units
from hadoopy.java.exceptions import NullPointerException
from hadoopy.java.io.printing import ByteSink
from hadoopy.java.io.readers import BufferedReader, InputStreamReader, Reader
from hadoopy.java.io.writers import OutputStreamWriter, Writer
from hadoopy.java.util._table import Entry
from hadoopy.java.util.hashed import HashMap
from hadoopy.java.util.interfaces import Enumeration, Iterator, Set, read_only
from hadoopy.java.util.maps import AbstractMap, Map
from hadoopy.java.util.queues import Snapshot

K = TypeVar("K")
V = TypeVar("V")


class _Chained(AbstractMap[K, V]):
    """Buckets of entries. A subclass says where a key goes, and how the table grows."""

    _buckets: list[list[Entry[K, V]]]
    _count = 0

    def _index(self, key: object) -> int:
        raise NotImplementedError

    def _insert(self, entry: Entry[K, V]) -> None:
        raise NotImplementedError

    def _in_order(self) -> list[Entry[K, V]]:
        return [entry for bucket in self._buckets for entry in bucket]

    def _entry(self, key: object, /) -> Entry[K, V] | None:
        if key is None:
            raise NullPointerException()
        return next((entry for entry in self._buckets[self._index(key)] if equals(key, entry.key)), None)

    def _delete(self, key: object, /) -> Entry[K, V] | None:
        if entry := self._entry(key):
            self._buckets[self._index(key)].remove(entry)
            self._count -= 1
        return entry

    def _cursor(self) -> Iterator[Entry[K, V]]:
        left = self._in_order()
        return Snapshot(left, lambda index, following: self._delete(left.pop(index).key))

    def size(self) -> int:
        return self._count

    def put(self, key: K, value: V, /) -> V | None:
        if value is None:
            raise NullPointerException()
        if entry := self._entry(key):
            return entry.setValue(value)
        self._count += 1
        self._insert(Entry(key, value))
        return None

    contains = Map.containsValue

    def keys(self) -> Enumeration[K]:
        return read_only(self._keys())

    def elements(self) -> Enumeration[V]:
        return read_only(self._values())


class Hashtable(_Chained[K, V]):
    def __init__(self, content: Map[K, V] | abc.Mapping[K, V] | int = 11, loadFactor: float = 0.75) -> None:
        size = max(content, 1) if isinstance(content, int) else max(2 * len(content), 11)
        self._buckets, self._load_factor = [[] for _ in range(size)], loadFactor
        if not isinstance(content, int):
            self.putAll(content)

    def _index(self, key: object) -> int:
        return (hash_code(key) & 0x7FFFFFFF) % len(self._buckets)

    def _in_order(self) -> list[Entry[K, V]]:
        return super()._in_order()[::-1]

    def _insert(self, entry: Entry[K, V]) -> None:
        moved = []
        if self._count > int(len(self._buckets) * self._load_factor):
            moved, self._buckets = self._in_order(), [[] for _ in range(2 * len(self._buckets) + 1)]
        for each in (*moved, entry):
            self._buckets[self._index(each.key)].append(each)


class ConcurrentHashMap(_Chained[K, V]):
    """For one thread at a time. Its order is Java's while no bucket holds more than eight keys."""

    def __init__(self, content: Map[K, V] | abc.Mapping[K, V] | int = 8, loadFactor: float = 0.75) -> None:
        size = 1 << int((content if isinstance(content, int) else 8) / loadFactor).bit_length()
        self._buckets = [[] for _ in range(size)]
        if not isinstance(content, int):
            self.putAll(content)

    def _index(self, key: object) -> int:
        code = hash_code(key) & 0xFFFFFFFF
        return (code ^ code >> 16) & len(self._buckets) - 1

    def putAll(self, source: Map[K, V] | abc.Mapping[K, V]) -> None:
        while self._threshold() < 1 << (len(source) * 3 // 2).bit_length():
            self._double()
        super().putAll(source)

    def _threshold(self) -> int:
        return len(self._buckets) - len(self._buckets) // 4

    def _insert(self, entry: Entry[K, V]) -> None:
        self._buckets[self._index(entry.key)].append(entry)
        while self._count >= self._threshold():
            self._double()

    def _double(self) -> None:
        """The last keys of a bucket that move together keep their order, and the others come before them, reversed."""
        old, self._buckets = self._buckets, [[] for _ in range(2 * len(self._buckets))]
        for bucket in filter(None, old):
            places = [self._index(entry.key) for entry in bucket]
            run = max((index + 1 for index, place in enumerate(places) if place != places[-1]), default=0)
            for index in (*reversed(range(run)), *range(run, len(bucket))):
                self._buckets[places[index]].append(bucket[index])


ConcurrentMap = ConcurrentHashMap

_ESCAPES = {"t": "\t", "n": "\n", "r": "\r", "f": "\f"}


def _unescape(text: str) -> str:
    def plain(match: re.Match[str]) -> str:
        if match[1] == "u":
            raise ValueError("Malformed \\uxxxx encoding.")
        return chr(int(match[1][1:], 16)) if len(match[1]) == 5 else _ESCAPES.get(match[1], match[1])

    return joined(re.sub(r"(?s)\\(u[0-9a-fA-F]{4}|.?)", plain, text))


def _escape(text: str, is_key: bool, as_ascii: bool) -> str:
    text = re.sub(r"[\\=:#! ]" if is_key else r"[\\=:#!]|^ ", r"\\\g<0>", text)
    text = text.translate({ord(char): f"\\{letter}" for letter, char in _ESCAPES.items()})
    return re.sub("[^ -~]", lambda match: f"\\u{ord(match[0]):04X}", units(text)) if as_ascii else text


class Properties(ConcurrentHashMap[object, object]):
    def __init__(self, defaults: Properties | int | None = None) -> None:
        super().__init__(defaults if isinstance(defaults, int) else 8)
        self.defaults = defaults if isinstance(defaults, Properties) else None

    def getProperty(self, key: str, default: str | None = None) -> str | None:
        value = self.get(key)
        if isinstance(value, str):
            return value
        return default if self.defaults is None else self.defaults.getProperty(key, default)

    def setProperty(self, key: str, value: str) -> object:
        return self.put(key, value)

    def _gather(self, into: Map[object, object]) -> Map[object, object]:
        if self.defaults is not None:
            self.defaults._gather(into)
        for key, value in self.items():
            if isinstance(key, str) and isinstance(value, str):
                into.put(key, value)
        return into

    def stringPropertyNames(self) -> Set[object]:
        return self._gather(HashMap()).keySet()

    def propertyNames(self) -> Enumeration[object]:
        return read_only(self._gather(Hashtable())._keys())

    def load(self, source: Reader | TextIO | DataInput) -> None:
        """Takes a Reader or a Python text file; or a stream of bytes, which is read as ISO 8859-1."""
        if isinstance(source, DataInput):
            source = InputStreamReader(source, "ISO-8859-1")
        lines = iter(BufferedReader(source))
        for first in lines:
            line = last = first.lstrip(" \t\f")
            if line in ("", "\\") or line[0] in "#!":
                continue
            while (len(last) - len(last.rstrip("\\"))) % 2:
                last = next(lines, "").lstrip(" \t\f")
                line = line[:-1] + last
            if parts := line and re.fullmatch(r"(?s)((?:\\.|[^\\=: \t\f])*)[ \t\f]*[=:]?[ \t\f]*(.*)", line):
                self.put(_unescape(parts[1]), _unescape(parts[2]))

    def store(self, target: Writer | ByteSink, comments: str | None) -> None:
        from hadoopy.java.util.dates import Date

        as_ascii = not isinstance(target, Writer)
        writer = target if isinstance(target, Writer) else OutputStreamWriter(target, "ISO-8859-1")
        if comments is not None:
            writer.write("#" + re.sub(r"(?:\r\n|[\r\n])(?![#!\n])", "\n#", comments) + "\n")
        writer.write(f"#{Date()}\n")
        for key, value in self.items():
            writer.write(f"{_escape(str(key), True, as_ascii)}={_escape(str(value), False, as_ascii)}\n")
        writer.flush()
