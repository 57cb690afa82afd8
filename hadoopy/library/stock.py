"""The stock mappers, reducers and partitioner. A face in each API only adapts how records are emitted."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar, Generic

from hadoopy.conf import Configuration
from hadoopy.core import Sink, Source, copy_records
from hadoopy.core.shuffle._groups import Groups
from hadoopy.core.shuffle._routing import HashRouter, hash_partition
from hadoopy.core.type_parameters import K, V
from hadoopy.io import LongWritable, Text
from hadoopy.io.writables._serializer import Serializer
from hadoopy.java.object_model import Parameterized
from hadoopy.library._stock import copy_groups, count_tokens, sum_groups, swap_records
from hadoopy.util import StringTokenizer

Emit = Callable[..., None]


class StockMapper(Parameterized):
    """`_emit_for` maps one record, for a subclass's `super().map`; `_map_all` maps a whole task."""

    def _emit_for(self, key: object, value: object, emit: Emit) -> None:
        raise NotImplementedError


class Identity(StockMapper):
    def _emit_for(self, key: object, value: object, emit: Emit) -> None:
        emit(key, value)

    def _map_all(self, source: Source, sink: Sink) -> None:
        copy_records(source, sink)


class Inverse(StockMapper):
    def _emit_for(self, key: object, value: object, emit: Emit) -> None:
        emit(value, key)

    def _map_all(self, source: Source, sink: Sink) -> None:
        swap_records(source, sink)


class TokenCount(StockMapper):
    _count_class: ClassVar[type]

    def _emit_for(self, key: object, value: object, emit: Emit) -> None:
        for word in StringTokenizer(str(value)):
            emit(Text(word), self._count_class(1))

    def _map_all(self, source: Source, sink: Sink) -> None:
        count_tokens(source, sink, self._count_class(1))


class RegexCount(StockMapper):
    PATTERN = "mapreduce.mapper.regex"
    GROUP = "mapreduce.mapper.regexmapper..group"

    def _read_settings(self, conf: Configuration) -> None:
        from hadoopy.java.regex import compile_java

        if (pattern := conf.get(self.PATTERN)) is None:
            raise ValueError(f"RegexMapper has no pattern; set {self.PATTERN}")
        self._pattern, self._group = compile_java(pattern), conf.getInt(self.GROUP, 0)

    def _emit_for(self, key: object, value: object, emit: Emit) -> None:
        for match in self._pattern.finditer(str(value)):
            emit(Text(match.group(self._group)), LongWritable(1))


class StockReducer(Parameterized):
    """`_emit_for` reduces one group, for a subclass's `super().reduce`; `_reduce_all` reduces a whole task."""

    def _emit_for(self, key: object, values: Iterable[object], emit: Emit) -> None:
        raise NotImplementedError


class PassThrough(StockReducer):
    def _emit_for(self, key: object, values: Iterable[object], emit: Emit) -> None:
        for value in values:
            emit(key, value)

    def _reduce_all(self, groups: Groups, sink: Sink) -> None:
        copy_groups(groups, sink)


class Sum(StockReducer):
    _sum_class: ClassVar[type]

    def _emit_for(self, key: object, values: Iterable[Any], emit: Emit) -> None:
        total = sum(value.get() for value in values)
        emit(key, self._sum_class(total))

    def _reduce_all(self, groups: Groups, sink: Sink) -> None:
        sum_groups(groups, sink, self._sum_class)


class HashPartitioning(Parameterized, Generic[K, V]):
    def getPartition(self, key: K, value: V, numPartitions: int, /) -> int:
        """The key's `hashCode()`, without its sign, modulo the number of reducers."""
        return hash_partition(key, numPartitions)

    def _router(self, partitions: int, keys: Serializer) -> HashRouter:
        return HashRouter(partitions, keys)
