"""Maps whose keys and values are Writables of any classes."""

import functools
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, MutableMapping
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

import attrs

from hadoopy.io.streams._data import DataInput, DataOutput, unboxed
from hadoopy.io.writables._serializer import PLAIN_TYPES, copy_into, writable_name
from hadoopy.io.writables._writable import Writable, WritableComparable, to_string
from hadoopy.io.writables.nesting import ConfiguredWritable, class_in_data, one_level_deeper, read_writable
from hadoopy.io.writables.utils import WritableUtils, counted
from hadoopy.java.classes import HADOOP_PREFIX, class_name
from hadoopy.java.exceptions import NoSuchElementException
from hadoopy.java.hashing import to_int32

if TYPE_CHECKING:
    from hadoopy.java.util.lists import ArrayList

K = TypeVar("K", bound=Writable)
V = TypeVar("V", bound=Writable)
C = TypeVar("C", bound=WritableComparable)
T = TypeVar("T")

_first = operator.itemgetter(0)
_MOST_CLASSES = 127
_FIRST_KNOWN_ID = -127
# Every map knows these classes, by consecutive ids. It spells out the name of any other.
_KNOWN_NAMES = (
    "ArrayWritable BooleanWritable BytesWritable FloatWritable IntWritable LongWritable MapWritable MD5Hash "
    "NullWritable ObjectWritable SortedMapWritable Text TwoDArrayWritable VIntWritable VLongWritable"
)


@functools.cache
def _stock_class(name: str) -> type:
    return class_in_data(f"{HADOOP_PREFIX}io.{name}", Writable)


@functools.cache
def _known_classes() -> dict[int, type]:
    return dict(enumerate(map(_stock_class, _KNOWN_NAMES.split()), _FIRST_KNOWN_ID))


@functools.cache
def _known_ids() -> dict[type, int]:
    return {cls: number for number, cls in _known_classes().items()}


def _as_writable(item: object) -> Any:
    if isinstance(item, Writable):
        return item
    item = unboxed(item)
    if not isinstance(item, tuple(PLAIN_TYPES)):
        raise TypeError(f"a map's keys and values must be Writables, not {type(item).__name__}")
    cls = _stock_class(writable_name(item))
    return cls() if item is None else cls(item)


@attrs.define(eq=False, repr=False)
class Entry(Generic[K, V]):
    """One key of a map with its value. It also unpacks as a pair."""

    _owner: "AbstractMapWritable[K, V]"
    _key: K
    _value: V

    def getKey(self) -> K:
        return self._key

    def getValue(self) -> V:
        return self._value

    def setValue(self, value: object) -> V:
        self._value = _as_writable(value)
        return self._owner.put(self._key, self._value)

    def __iter__(self) -> Iterator[K | V]:
        return iter((self._key, self._value))

    def __repr__(self) -> str:
        return f"{to_string(self._key)}={to_string(self._value)}"


def _snapshot(items: Iterable[T]) -> "ArrayList[T]":
    """A map's keys, values or entries at one moment, in a list that has Java's methods."""
    from hadoopy.java.util.lists import ArrayList

    return ArrayList(items)


class AbstractMapWritable(ConfiguredWritable, MutableMapping[K, V]):
    """Java's Map methods and Python's mapping protocol. Plain keys and values become the nearest stock Writable."""

    _entries: MutableMapping[K, V]
    _added_ids: dict[type, int]

    def __new__(cls, *arguments: object, **options: object) -> Self:
        self = super().__new__(cls)  # State is made here, so a subclass need not call `super().__init__()`.
        self._entries, self._added_ids = self._new_entries(), {}
        return self

    def __init__(self, other: Mapping[K, V] | None = None) -> None:
        """Starts empty, or with a deep copy of another map, or with what a dict holds."""
        if isinstance(other, AbstractMapWritable):
            copy_into(other, self)
        elif other is not None:
            self.putAll(other)

    def _new_entries(self) -> MutableMapping[K, V]:
        return {}

    def _pairs(self) -> Iterable[tuple[K, V]]:
        return self._entries.items()

    def addToMap(self, cls: type) -> None:
        """Gives a class an id in this map's wire form."""
        if cls not in _known_ids() and cls not in self._added_ids:
            if len(self._added_ids) == _MOST_CLASSES:
                raise IndexError(f"a map can hold Writables of at most {_MOST_CLASSES} classes of your own")
            self._added_ids[cls] = len(self._added_ids) + 1

    def put(self, key: K, value: V) -> V:
        """Stores the objects themselves, not copies. Returns the value that was replaced, or None."""
        key, value = _as_writable(key), _as_writable(value)
        self.addToMap(type(key))
        self.addToMap(type(value))
        previous = self.get(key)
        self._entries[key] = value
        return previous

    def putAll(self, other: Mapping[K, V]) -> None:
        for key, value in other.items():
            self.put(key, value)

    def putIfAbsent(self, key: K, value: V) -> V:
        return self.get(key) if key in self else self.put(key, value)

    def get(self, key: object, default: object = None) -> Any:
        return self._entries.get(_as_writable(key), default)

    def getOrDefault(self, key: object, default: V) -> V:
        return self.get(key, default)

    def remove(self, key: object) -> V | None:
        return self._entries.pop(_as_writable(key), None)

    def clear(self) -> None:
        self._entries.clear()

    def containsKey(self, key: object) -> bool:
        return _as_writable(key) in self._entries

    def containsValue(self, value: object) -> bool:
        return _as_writable(value) in self._entries.values()

    def size(self) -> int:
        return len(self._entries)

    def isEmpty(self) -> bool:
        return not self._entries

    def keySet(self) -> "ArrayList[K]":
        return _snapshot(key for key, _ in self._pairs())

    def values(self) -> "ArrayList[V]":  # type: ignore[override]
        return _snapshot(value for _, value in self._pairs())

    def entrySet(self) -> "ArrayList[Entry[K, V]]":
        return _snapshot(Entry(self, key, value) for key, value in self._pairs())

    def forEach(self, action: Callable[[K, V], object]) -> None:
        for key, value in list(self._pairs()):
            action(key, value)

    def write(self, out: DataOutput) -> None:
        out.writeByte(len(self._added_ids))
        for cls, number in self._added_ids.items():
            out.writeByte(number)
            out.writeUTF(class_name(cls))
        out.writeInt(len(self._entries))
        ids = _known_ids() | self._added_ids
        for pair in self._pairs():
            for item in pair:
                out.writeByte(ids[type(item)])
                item.write(out)

    def readFields(self, inp: DataInput) -> None:
        self._entries.clear()
        self._added_ids = {}
        named = {inp.readByte(): class_in_data(inp.readUTF(), Writable) for _ in counted(inp.readByte())}
        for cls in named.values():
            self.addToMap(cls)
        classes = _known_classes() | named
        with one_level_deeper:
            for _ in counted(inp.readInt()):
                self.put(self._read_item(inp, classes), self._read_item(inp, classes))

    def _read_item(self, inp: DataInput, classes: dict[int, type]) -> Any:
        number = inp.readByte()
        if number not in classes:
            raise OSError(f"a map's data uses the class id {number}, which it never defined, so it is corrupt")
        return read_writable(classes[number], inp, self._conf)

    def hashCode(self) -> int:
        return to_int32(sum(key.hashCode() ^ value.hashCode() for key, value in self._entries.items()))

    def _same_entries(self, other: "AbstractMapWritable") -> bool:
        return len(self) == len(other) and all(other.get(key) == value for key, value in self._entries.items())

    def _braced(self) -> str:
        return "{" + ", ".join(map(repr, self.entrySet())) + "}"

    def __getitem__(self, key: K) -> V:
        return self._entries[_as_writable(key)]

    def __setitem__(self, key: K, value: V) -> None:
        self.put(key, value)

    def __delitem__(self, key: K) -> None:
        del self._entries[_as_writable(key)]

    def __iter__(self) -> Iterator[K]:
        return iter([key for key, _ in self._pairs()])

    def __len__(self) -> int:
        return len(self._entries)

    def __copy__(self) -> Self:
        return WritableUtils.clone(self, self._conf)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._braced()}>"


class MapWritable(AbstractMapWritable[Any, Any]):
    """A hash map of Writables. It iterates, prints and is written in the order of Java's HashMap."""

    _buckets = 16

    def put(self, key: object, value: object) -> Any:
        previous = super().put(key, value)
        if 4 * len(self._entries) > 3 * self._buckets:
            self._buckets *= 2
        return previous

    def _pairs(self) -> Iterable[tuple[Writable, Writable]]:
        return sorted(self._entries.items(), key=self._bucket_of)

    def _bucket_of(self, pair: tuple[Writable, Writable]) -> int:
        code = pair[0].hashCode() & 0xFFFFFFFF
        return (code ^ code >> 16) % self._buckets

    def equals(self, other: object) -> bool:
        return isinstance(other, MapWritable) and self._same_entries(other)

    def hashCode(self) -> int:
        return to_int32(1 + super().hashCode())

    def toString(self) -> str:
        return self._braced()


class _SortedEntries(MutableMapping[C, V]):
    """Finds keys by `compareTo` alone, as Java's TreeMap does: a key class may lack `equals` and `hashCode`."""

    def __init__(self) -> None:
        from sortedcontainers import SortedKeyList

        self.pairs = SortedKeyList(key=_first)

    def _index(self, key: C) -> int:
        index = self.pairs.bisect_key_left(key)
        if index == len(self.pairs) or self.pairs[index][0].compareTo(key):
            raise KeyError(key)
        return index

    def __getitem__(self, key: C) -> V:
        return self.pairs[self._index(key)][1]

    def __setitem__(self, key: C, value: V) -> None:
        try:
            self.pairs[self._index(key)][1] = value
        except KeyError:
            self.pairs.add([key, value])

    def __delitem__(self, key: C) -> None:
        del self.pairs[self._index(key)]

    def __iter__(self) -> Iterator[C]:
        return map(_first, self.pairs)

    def __len__(self) -> int:
        return len(self.pairs)


class SortedMapWritable(AbstractMapWritable[Any, Any]):
    """A map of Writables in the order of its keys' `compareTo`."""

    _entries: _SortedEntries

    def _new_entries(self) -> _SortedEntries:
        return _SortedEntries()

    def _pairs(self) -> Iterable[tuple[Writable, Writable]]:
        return self._entries.pairs

    def comparator(self) -> None:
        """None, which stands for the keys' own order."""

    def firstKey(self) -> Any:
        return self._key_at(0)

    def lastKey(self) -> Any:
        return self._key_at(-1)

    def _key_at(self, index: int) -> WritableComparable:
        if not self._entries:
            raise NoSuchElementException("the map is empty")
        return self._entries.pairs[index][0]

    def subMap(self, fromKey: object, toKey: object) -> "SortedMapWritable":
        """A new map of the keys from `fromKey` up to, but not including, `toKey`."""
        low, high = (None if key is None else _as_writable(key) for key in (fromKey, toKey))
        part = SortedMapWritable()
        for key, value in self._entries.pairs.irange_key(low, high, inclusive=(True, False)):
            part.put(key, value)
        return part

    def headMap(self, toKey: object) -> "SortedMapWritable":
        return self.subMap(None, toKey)

    def tailMap(self, fromKey: object) -> "SortedMapWritable":
        return self.subMap(fromKey, None)

    def equals(self, other: object) -> bool:
        return isinstance(other, SortedMapWritable) and self._same_entries(other)

    def toString(self) -> str:
        """Hadoop's spelling, which shows no entries. `repr` shows them."""
        return f"{class_name(type(self))}@{self.hashCode() & 0xFFFFFFFF:x}"
