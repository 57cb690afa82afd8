"""Sorting and partitioning by a key's fields, described by options like those of Unix `sort`."""

import re
from collections.abc import Iterator
from typing import Any, Generic

import attrs

from hadoopy.conf import Configuration
from hadoopy.core.type_parameters import K, V
from hadoopy.formats.settings import JobOrConf, as_bytes, conf_of
from hadoopy.io import Text, WritableComparator
from hadoopy.io.writables._serializer import Serializer
from hadoopy.io.writables._writable import to_string
from hadoopy.java.hashing import hashCode
from hadoopy.java.object_model import Parameterized, fast_path
from hadoopy.library._key_fields import KeyFieldOrder, KeyFieldRouter, KeyFields

SEPARATOR = "mapreduce.map.output.key.field.separator"
COMPARATOR_OPTIONS = "mapreduce.partition.keycomparator.options"
PARTITIONER_OPTIONS = "mapreduce.partition.keypartitioner.options"
PARTITION_FIELDS = "num.key.fields.for.partition"

_POSITION = r"(\d{1,9})(?:\.(\d{1,9}))?([nr]*)"
_KEY = re.compile(f"-k{_POSITION}(?:,{_POSITION})?", re.ASCII)
_INT_MAX = 2**31 - 1


@attrs.frozen
class KeySpec:
    """One `-k`. Fields and characters count from 1; a last one of 0 means "to the end"."""

    first_field: int = 1
    first_char: int = 1
    last_field: int = 0
    last_char: int = 0
    numeric: bool = False
    reverse: bool = False


def parse_options(options: str | None) -> list[KeySpec]:
    """The specs in `options`. A bare `-n` or `-r` goes for each `-k` that has neither letter of its own."""
    if not options:
        return []
    words = list(_words(options))
    letters = "".join(word for word in words if word in ("-n", "-r", "-nr"))
    specs = [_parse_key(word) for word in words if word.startswith("-k")] or [KeySpec()]
    return [
        spec if spec.numeric or spec.reverse else attrs.evolve(spec, numeric="n" in letters, reverse="r" in letters)
        for spec in specs
    ]


def _words(options: str) -> Iterator[str]:
    words = iter(options.split())
    for word in words:
        yield word + next(words, "") if word == "-k" else word


def _parse_key(word: str) -> KeySpec:
    if match := _KEY.fullmatch(word):
        field, char, letters, last_field, last_char, more = match.groups("")
        letters += more
        spec = KeySpec(
            int(field), int(char or 1), int(last_field or 0), int(last_char or 0), "n" in letters, "r" in letters
        )
        if spec.first_field and spec.first_char:
            return spec
    raise ValueError(
        f"Invalid -k argument {word!r}. Write -kFIELD[.CHAR][nr][,FIELD[.CHAR][nr]], counting from 1, as in -k2,2nr."
    )


def comparator_specs(conf: Configuration) -> list[KeySpec]:
    return parse_options(conf.get(COMPARATOR_OPTIONS))


def partitioner_specs(conf: Configuration) -> list[KeySpec]:
    if conf.get(PARTITION_FIELDS) is None:
        return parse_options(conf.get(PARTITIONER_OPTIONS))
    count = conf.getInt(PARTITION_FIELDS, 0)
    return [KeySpec(last_field=count)] if count > 0 else []


def _key_fields(specs: list[KeySpec], conf: Configuration) -> KeyFields:
    return KeyFields(specs, as_bytes(conf.get(SEPARATOR, "\t")))


class KeyFieldComparing(WritableComparator):
    COMPARATOR_OPTIONS = COMPARATOR_OPTIONS
    _key_class = Text
    _order = KeyFieldOrder(KeyFields([], b"\t"))

    def setConf(self, conf: Configuration) -> None:
        self._conf = conf
        self._order = KeyFieldOrder(_key_fields(comparator_specs(conf), conf))

    def compare(self, b1: bytes, s1: int, l1: int, b2: bytes, s2: int, l2: int) -> int:
        """Compares two serialized keys by their fields. Given two Texts, it compares them whole."""
        first, second = self._order.sort_key(bytes(b1[s1 : s1 + l1])), self._order.sort_key(bytes(b2[s2 : s2 + l2]))
        return (first > second) - (first < second)

    def _native_order(self) -> KeyFieldOrder:
        return self._order

    @staticmethod
    def setKeyFieldComparatorOptions(job: JobOrConf, keySpec: str) -> None:
        """Sets the fields to sort by, as in `-k2,2nr -k1,1`."""
        parse_options(keySpec)
        conf_of(job).set(COMPARATOR_OPTIONS, keySpec)

    @staticmethod
    def getKeyFieldComparatorOption(job: JobOrConf) -> str | None:
        return conf_of(job).get(COMPARATOR_OPTIONS)


class KeyFieldPartitioning(Parameterized, Generic[K, V]):
    PARTITIONER_OPTIONS = PARTITIONER_OPTIONS
    _conf: Any = None
    _fields: KeyFields | None = None

    def setConf(self, conf: Configuration) -> None:
        self._conf = conf
        specs = partitioner_specs(conf)
        self._fields = _key_fields(specs, conf) if specs else None

    def getConf(self) -> Configuration:
        return self._conf

    def getPartition(self, key: Any, value: Any, numPartitions: int | None = None, /) -> int:
        """Hashes the chosen fields of the key's text. `getPartition(hash, numPartitions)` is the last step alone."""
        if numPartitions is None:
            return (key & _INT_MAX) % value
        text = as_bytes(to_string(key)).decode(errors="replace")
        if self._fields is None:
            return (hashCode(text) & _INT_MAX) % numPartitions
        data, code = text.encode(), 0
        for first, last in self._fields.stretches(data):
            code = self.hashCode(data, first, last, code)
        return (code & _INT_MAX) % numPartitions

    def hashCode(self, b: bytes, start: int, end: int, currentHash: int) -> int:
        """Folds the bytes from `start` to `end`, both included, into `currentHash`."""
        for byte in memoryview(b).cast("b")[start : max(end + 1, 0)]:
            currentHash = (31 * currentHash + byte) & 0xFFFFFFFF
        return currentHash - 2**32 if currentHash > _INT_MAX else currentHash

    def _router(self, partitions: int, keys: Serializer) -> KeyFieldRouter | None:
        if self._fields and keys.writable_class is Text and fast_path(self, "_router", "hashCode"):
            return KeyFieldRouter(self._fields, partitions)
        return None

    @staticmethod
    def setKeyFieldPartitionerOptions(job: JobOrConf, keySpec: str) -> None:
        """Sets the fields that choose a key's reducer, as in `-k1,2`."""
        parse_options(keySpec)
        conf_of(job).set(PARTITIONER_OPTIONS, keySpec)

    @staticmethod
    def getKeyFieldPartitionerOption(job: JobOrConf) -> str | None:
        return conf_of(job).get(PARTITIONER_OPTIONS)
