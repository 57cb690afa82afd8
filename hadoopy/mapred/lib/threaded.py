"""The old API's MultithreadedMapRunner."""

import contextlib

from hadoopy.core import Source
from hadoopy.core._calls import map_records
from hadoopy.core.scope import current_task
from hadoopy.core.type_parameters import K1, K2, V1, V2
from hadoopy.library.threads import LockedSink, map_on_threads
from hadoopy.mapred.context import OutputCollector, Reporter, SinkCollector, sink_of
from hadoopy.mapred.formats import RecordReader
from hadoopy.mapred.jobconf import JobConf
from hadoopy.mapred.steps import Mapper, MapRunner
from hadoopy.util import ReflectionUtils


class MultithreadedMapRunner(MapRunner[K1, V1, K2, V2]):
    """Calls the one mapper from several threads, so its `map` must be safe for that. It pays when that mostly waits."""

    def configure(self, job: JobConf, /) -> None:
        super().configure(job)
        self._job = job

    def run(self, input: RecordReader, output: OutputCollector, reporter: Reporter, /) -> None:
        mapper, task, sink = self.getMapper(), current_task(), LockedSink(sink_of(output))
        collector = SinkCollector(task, sink)

        def share_mapper(share: Source) -> None:
            map_records(mapper, share, sink, collector, reporter)

        def own_mapper(share: Source) -> None:
            ReflectionUtils.newInstance(type(mapper), self._job)._run_map(task, share, sink)

        # A chain and a new-API mapper keep state that threads cannot share, so each thread gets one of its own.
        if isinstance(mapper, Mapper) and type(mapper)._map_and_close is Mapper._map_and_close:
            with contextlib.closing(mapper):
                map_on_threads(self._job, input._as_source(), share_mapper)
        else:
            map_on_threads(self._job, input._as_source(), own_mapper)
