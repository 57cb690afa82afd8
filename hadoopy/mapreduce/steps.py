"""The new API's Mapper, Reducer and Partitioner."""

from typing import Generic

from hadoopy.core import Sink, Source, copy_records
from hadoopy.core._calls import map_records, reduce_groups
from hadoopy.core.protocol import Component, MapStep, ReduceStep
from hadoopy.core.scope import Task
from hadoopy.core.shuffle._groups import Groups
from hadoopy.core.type_parameters import K1, K2, V1, V2, K, V, Values
from hadoopy.library._stock import copy_groups
from hadoopy.mapreduce.context import MapContext, ReduceContext

_LIFE_CYCLE = {"setup": "context", "cleanup": "context", "run": "context"}
_OLD_LIFE_CYCLE = {"configure": "setup", "close": "cleanup"}


class Mapper(MapStep, Generic[K1, V1, K2, V2]):
    """Turns each input record into any number of records. Unless `map` is overridden, it passes them through."""

    # An import, since pyright would let no alias take brackets.
    from hadoopy.mapreduce.context import MapContext as Context

    _hooks = {"map": "key, value, context", **_LIFE_CYCLE}
    _other_api_hooks = _OLD_LIFE_CYCLE

    def setup(self, context: MapContext[K1, V1, K2, V2], /) -> None:
        """Called once, before the first record."""

    def map(self, key: K1, value: V1, context: MapContext[K1, V1, K2, V2], /) -> None:
        """Called for each record; emits with `context.write`."""
        untyped: MapContext = context  # What is passed through has the classes of the input.
        untyped.write(key, value)

    def cleanup(self, context: MapContext[K1, V1, K2, V2], /) -> None:
        """Called once, after the last record."""

    def run(self, context: MapContext[K1, V1, K2, V2], /) -> None:
        """The whole task. Override it to pull records with `context.nextKeyValue()`."""
        self.setup(context)
        try:
            if isinstance(context, MapContext):
                map_records(self, context._source, context._sink, context)
            else:
                while context.nextKeyValue():
                    self.map(context.getCurrentKey(), context.getCurrentValue(), context)
        finally:
            self.cleanup(context)

    def _map_all(self, source: Source, sink: Sink) -> None:
        copy_records(source, sink)

    def _run_map(self, task: Task, source: Source, sink: Sink) -> None:
        self.run(MapContext(task, sink, source))


class Reducer(ReduceStep, Generic[K1, V1, K2, V2]):
    """Turns each key and its values into any number of records. Unless `reduce` is overridden, it passes them on."""

    from hadoopy.mapreduce.context import ReduceContext as Context

    _hooks = {"reduce": "key, values, context", **_LIFE_CYCLE}
    _other_api_hooks = _OLD_LIFE_CYCLE

    def setup(self, context: ReduceContext[K1, V1, K2, V2], /) -> None:
        """Called once, before the first key."""

    def reduce(self, key: K1, values: Values[V1], context: ReduceContext[K1, V1, K2, V2], /) -> None:
        """Called for each group. `values` can be read once, and `key` follows the current value."""
        untyped: ReduceContext = context
        for value in values:
            untyped.write(key, value)

    def cleanup(self, context: ReduceContext[K1, V1, K2, V2], /) -> None:
        """Called once, after the last key."""

    def run(self, context: ReduceContext[K1, V1, K2, V2], /) -> None:
        """The whole task. Override it to pull groups with `context.nextKey()`."""
        self.setup(context)
        try:
            if isinstance(context, ReduceContext):
                reduce_groups(self, context._groups, context._sink, context)
            else:
                while context.nextKey():
                    self.reduce(context.getCurrentKey(), context.getValues(), context)
        finally:
            self.cleanup(context)

    def _reduce_all(self, groups: Groups, sink: Sink) -> None:
        copy_groups(groups, sink)

    def _run_reduce(self, task: Task, groups: Groups, sink: Sink) -> None:
        groups.key_follows_values = True
        self.run(ReduceContext(task, sink, groups))


class Partitioner(Component, Generic[K, V]):
    """Chooses each record's reducer. It is not asked when the job has only one."""

    _hooks = {"getPartition": "key, value, numPartitions"}

    def getPartition(self, key: K, value: V, numPartitions: int, /) -> int:
        """A number from 0 to `numPartitions - 1`."""
        raise NotImplementedError(f"{type(self).__name__} needs a getPartition method")
