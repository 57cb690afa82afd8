"""Merges sorted tables into joined rows."""

import contextlib
import functools
from collections.abc import Iterator, Sequence
from typing import Protocol

import attrs

from hadoopy.conf import Configuration
from hadoopy.core import Source
from hadoopy.formats.join.tables import Compare, Row, TableReader
from hadoopy.formats.join.tuples import TupleWritable
from hadoopy.io import NullWritable, Writable, WritableComparator
from hadoopy.io.writables._serializer import Serializer, new_instance
from hadoopy.util import ReflectionUtils

JOIN_COMPARATOR = "mapreduce.join.keycomparator"


class Rows(Protocol):
    """A table or a join, standing on one key."""

    def has_rows(self) -> bool: ...
    def rows(self) -> Iterator[Row]: ...
    def blank(self) -> Writable: ...


@attrs.frozen
class OuterJoin:
    """Every combination of the children's rows for the current key. A child that has none leaves its place empty."""

    children: Sequence[Rows]
    tuple_class: type[TupleWritable]

    def has_rows(self) -> bool:
        return any(child.has_rows() for child in self.children)

    def blank(self) -> Writable:
        return self.tuple_class([child.blank() for child in self.children])

    def rows(self) -> Iterator[Row]:
        present = [index for index, child in enumerate(self.children) if child.has_rows()]
        parts: list[Row] = [child.blank for child in self.children]
        # An odometer, whose last wheel turns fastest. itertools.product would hold every row in memory.
        wheels = [self.children[present[0]].rows()]
        while wheels:
            if (part := next(wheels[-1], None)) is None:
                wheels.pop()
                continue
            parts[present[len(wheels) - 1]] = part
            if len(wheels) < len(present):
                wheels.append(self.children[present[len(wheels)]].rows())
            else:
                yield functools.partial(self._make_tuple, tuple(parts), present)

    def _make_tuple(self, parts: tuple[Row, ...], present: list[int]) -> TupleWritable:
        row = self.tuple_class([part() for part in parts])
        for index in present:
            row.setWritten(index)
        return row


class InnerJoin(OuterJoin):
    def has_rows(self) -> bool:
        return all(child.has_rows() for child in self.children)


class Override(OuterJoin):
    """The rows of the last child that has the current key, as they are."""

    def blank(self) -> Writable:
        blanks = (child.blank() for child in reversed(self.children))
        return next((blank for blank in blanks if not isinstance(blank, NullWritable)), NullWritable.get())

    def rows(self) -> Iterator[Row]:
        return next(child for child in reversed(self.children) if child.has_rows()).rows()


JOINS = {"inner": InnerJoin, "outer": OuterJoin, "override": Override}


class JoinSource(Source):
    """The rows of `root`, a tree of joins over `tables`. Each is read to its end, so disorder is never missed."""

    def __init__(self, root: Rows, tables: list[TableReader], conf: Configuration) -> None:
        self._root = root
        self._tables = tables
        self._conf = conf
        self._key_class = _common_key_class(tables)
        self._rows = self._join()

    def advance(self) -> bool:
        row = next(self._rows, None)
        if row is not None:
            self.key, self.value = row
        return row is not None

    def _join(self) -> Iterator[tuple[Writable, Writable]]:
        if self._key_class is None:
            return
        compare, serializer = self._comparison(self._key_class), Serializer(self._key_class, self._conf)
        while keys := [table.source.key for table in self._tables if table.has_next]:
            # A copy, since a reader of the user's own may fill the same key again.
            key = serializer.loads(key_bytes := serializer.dumps(_least(keys, compare)))
            for table in self._tables:
                table.gather(key, compare)
            if self._root.has_rows():
                for row in self._root.rows():
                    yield serializer.loads(key_bytes), row()

    def _comparison(self, key_class: type) -> Compare:
        comparator_class = self._conf.getClass(JOIN_COMPARATOR, None)
        if comparator_class:
            return ReflectionUtils.newInstance(comparator_class, self._conf).compare
        return WritableComparator.get(key_class, self._conf).compare

    def new_key(self) -> Writable:
        return new_instance(self._key_class or NullWritable, self._conf)

    def new_value(self) -> Writable:
        return self._root.blank()

    def progress(self) -> float:
        return min(table.source.progress() if table.has_next else 1.0 for table in self._tables)

    def bytes_read(self) -> int:
        return sum(table.source.bytes_read() for table in self._tables)

    def where(self) -> str | None:
        return None if self.key is None else f"the join's key {self.key}"

    def close(self) -> None:
        self._rows = iter(())
        with contextlib.ExitStack() as closing:
            for table in self._tables:
                closing.callback(table.close)


def _least(keys: list[object], compare: Compare) -> object:
    least = keys[0]
    for key in keys[1:]:
        if compare(key, least) < 0:
            least = key
    return least


def _common_key_class(tables: list[TableReader]) -> type | None:
    """None when every table is empty."""
    classes = {type(table.source.key): table.name for table in tables if table.has_next}
    if len(classes) > 1:
        found = ", ".join(f"{key_class.__name__} in {name}" for key_class, name in classes.items())
        raise OSError(f"A join's tables must have keys of one class, but these have {found}.")
    return next(iter(classes), None)
