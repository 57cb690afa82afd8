"""The new API's ChainMapper and ChainReducer."""

import contextlib

from hadoopy.core import Sink, Source
from hadoopy.core.scope import Task
from hadoopy.core.type_parameters import K1, K2, V1, V2
from hadoopy.core.user_code import names_used_by
from hadoopy.formats.settings import conf_of
from hadoopy.java.object_model import fast_path
from hadoopy.library import chains
from hadoopy.library._relay import CallingSink
from hadoopy.mapreduce import MapContext, Mapper, ReduceContext, Reducer
from hadoopy.mapreduce.job import Job


class _Pushed(Source):
    def advance(self) -> bool:
        raise TypeError("This link of the chain is handed its records. To pull them instead, override its run method.")


def push_to(mapper: object, task: Task, sink: Sink) -> Sink | None:
    """The chain's Pusher for this API's mappers."""
    if not isinstance(mapper, Mapper) or not fast_path(mapper, "_map_all", "run"):
        return None
    if "nextKeyValue" in names_used_by(type(mapper)):
        return None
    current = _Pushed()
    context: MapContext = MapContext(task, sink, current)
    mapper.setup(context)
    return CallingSink(mapper, (context,), lambda: mapper.cleanup(context), current)


class ChainMapper(Mapper[K1, V1, K2, V2]):
    """Runs several mappers in one map task, each reading what the one before it wrote."""

    @staticmethod
    def addMapper(job: Job, klass: type, *declared: object) -> None:
        """Adds a mapper to the end of the chain.

        After it come `inputKeyClass, inputValueClass, outputKeyClass, outputValueClass, mapperConf`. The last holds
        settings that only this mapper sees, or is None.
        """
        chains.add_mapper(conf_of(job), chains.MAP_SIDE, klass, declared)
        job.setMapperClass(ChainMapper)

    def setup(self, context: MapContext, /) -> None:
        self._links = chains.make_links(context.getConfiguration(), chains.MAP_SIDE)

    def run(self, context: MapContext, /) -> None:
        self.setup(context)
        first, task = self._links[0], context._scope
        with contextlib.ExitStack() as stack:
            sink = chains.open_tail(self._links, task, context._sink, push_to, stack)
            first.step._run_map(task.view(first.conf), context._source, sink)


class ChainReducer(Reducer[K1, V1, K2, V2]):
    """Runs a reducer and then several mappers in one reduce task."""

    @staticmethod
    def setReducer(job: Job, klass: type, *declared: object) -> None:
        """Starts the chain. After the reducer come its four classes and its own settings, as in ChainMapper."""
        chains.set_reducer(conf_of(job), klass, declared)
        job.setReducerClass(ChainReducer)

    @staticmethod
    def addMapper(job: Job, klass: type, *declared: object) -> None:
        """Adds a mapper after the reducer, with the arguments of `ChainMapper.addMapper`."""
        chains.add_mapper(conf_of(job), chains.REDUCE_SIDE, klass, declared)

    def setup(self, context: ReduceContext, /) -> None:
        self._links = chains.make_links(context.getConfiguration(), chains.REDUCE_SIDE)

    def run(self, context: ReduceContext, /) -> None:
        self.setup(context)
        first, task = self._links[0], context._scope
        # The reducer's own API decides this.
        context._groups.key_follows_values = False
        with contextlib.ExitStack() as stack:
            sink = chains.open_tail(self._links, task, context._sink, push_to, stack)
            first.step._run_reduce(task.view(first.conf), context._groups, sink)
