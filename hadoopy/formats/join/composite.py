"""Plans a join's splits and opens them: what both APIs' CompositeInputFormat and its split are made of."""

import contextlib
from typing import Any, Protocol

from hadoopy.conf import Configuration
from hadoopy.core.protocol import Input
from hadoopy.core.scope import JobScope, Task
from hadoopy.formats.input_paths import InputPaths
from hadoopy.formats.join import expression
from hadoopy.formats.join.expression import Join, Table
from hadoopy.formats.join.source import JOIN_COMPARATOR, JOINS, JoinSource, Rows
from hadoopy.formats.join.tables import TableReader
from hadoopy.formats.settings import JobOrConf, conf_of
from hadoopy.io import DataInput, DataOutput, Text, Writable, WritableUtils
from hadoopy.java.classes import class_name, find_loaded_class
from hadoopy.util import ReflectionUtils


class ChildSplit(Protocol):
    def getLength(self) -> int: ...
    def getLocations(self) -> list[str]: ...
    def write(self, out: DataOutput, /) -> None: ...
    def readFields(self, inp: DataInput, /) -> None: ...


class SplitGroup:
    """The splits that one task joins: one for each child of the join."""

    def __init__(self, capacity: int | None = None) -> None:
        self._capacity = capacity
        self._splits: list[ChildSplit] = []

    def add(self, s: ChildSplit) -> None:
        """Appends a child's split."""
        if self._capacity is None:
            raise OSError("Uninitialized InputSplit: make it with the number of splits that it will hold.")
        if len(self._splits) == self._capacity:
            raise OSError(f"Too many splits: this one was made for {self._capacity}.")
        self._splits.append(s)

    def get(self, i: int) -> Any:
        """The split of child `i`."""
        return self._splits[i]

    def getLength(self, i: int | None = None) -> int:
        """The length of child `i`'s split, or of all together."""
        return sum(split.getLength() for split in self._splits) if i is None else self.get(i).getLength()

    def getLocations(self) -> list[str]:
        """The hosts of all the children's splits."""
        return list(dict.fromkeys(host for split in self._splits for host in split.getLocations() or ()))

    def getLocation(self, i: int) -> list[str]:
        """The hosts of child `i`'s split."""
        return self.get(i).getLocations()

    def write(self, out: DataOutput) -> None:
        WritableUtils.writeVInt(out, len(self._splits))
        for split in self._splits:
            Text.writeString(out, class_name(type(split)))
        for split in self._splits:
            split.write(out)

    def readFields(self, inp: DataInput) -> None:
        self._capacity = WritableUtils.readVInt(inp)
        self._splits = [_empty_split(Text.readString(inp)) for _ in range(self._capacity)]
        for split in self._splits:
            split.readFields(inp)

    def toString(self) -> str:
        return f"[{', '.join(map(str, self._splits))}]"


def _empty_split(name: str) -> Any:
    split_class = find_loaded_class(name)
    if not issubclass(split_class, Writable):
        raise OSError(f"A CompositeInputSplit names the class {name}, which is not a Writable split.")
    return split_class()


class Joiner:
    """Joins tables whose n-th files hold the same keys, each file in key order."""

    JOIN_EXPR = "mapreduce.join.expr"
    JOIN_COMPARATOR = JOIN_COMPARATOR

    _split_class: type[SplitGroup]
    _tuple_class: type
    _root: Join | Table

    compose = staticmethod(expression.compose)

    def setFormat(self, conf: JobOrConf) -> None:
        """Reads the join expression from the settings."""
        text = conf_of(conf).get(self.JOIN_EXPR)
        if not text:
            raise OSError(
                f"The job has no join expression. Set {self.JOIN_EXPR} to CompositeInputFormat.compose(...), "
                "before the Job is made from that conf."
            )
        self._root = expression.parse(text)

    def _plan_join(self, conf: Configuration, wanted_maps: int = 1) -> list[Any]:
        self.setFormat(conf)
        return self._splits_of(self._root, conf, wanted_maps)

    def _splits_of(self, node: Join | Table, conf: Configuration, wanted_maps: int) -> list[ChildSplit]:
        if isinstance(node, Table):
            table_format, table_conf = _format_of(node, conf)
            table_conf.setInt("mapreduce.job.maps", wanted_maps)
            return list(table_format._plan_splits(JobScope(table_conf)))
        children = [self._splits_of(child, conf, wanted_maps) for child in node.children]
        for index, splits in enumerate(children):
            if len(splits) != len(children[0]):
                raise OSError(
                    f"Inconsistent split cardinality from child {index} ({len(splits)}/{len(children[0])}) of "
                    f"{node.operation}. Write every table with the same partitioner and number of reducers."
                )
        return [self._group(splits) for splits in zip(*children, strict=True)]

    def _group(self, splits: tuple[ChildSplit, ...]) -> SplitGroup:
        group = self._split_class(len(splits))
        for split in splits:
            group.add(split)
        return group

    def _open_join(self, split: SplitGroup, task: Task) -> JoinSource:
        self.setFormat(task.conf)
        tables: list[TableReader] = []
        with contextlib.ExitStack() as on_error:

            def open_node(node: Join | Table, node_split: Any) -> Rows:
                if isinstance(node, Join):
                    children = [open_node(child, node_split.get(i)) for i, child in enumerate(node.children)]
                    return JOINS[node.operation](children, self._tuple_class)
                table_format, table_conf = _format_of(node, task.conf)
                source = table_format._open_source(node_split, task.view(table_conf, node_split))
                on_error.callback(source.close)
                tables.append(TableReader(source, node.path, task.conf))
                return tables[-1]

            joined = JoinSource(open_node(self._root, split), tables, task.conf)
            on_error.pop_all()
            return joined


def _format_of(table: Table, conf: Configuration) -> tuple[Input, Configuration]:
    """The table's InputFormat, and the settings under which it reads each of the table's files whole."""
    format_class = conf.getClassByName(table.format_name)
    if not issubclass(format_class, Input):
        raise OSError(f"The join expression names {table.format_name}, which is not an InputFormat.")
    table_conf = Configuration(conf)
    InputPaths.setInputPaths(table_conf, table.path)
    InputPaths.setMinInputSplitSize(table_conf, 2**63 - 1)
    return ReflectionUtils.newInstance(format_class, table_conf), table_conf
