"""The new API's MultithreadedMapper."""

from hadoopy.core import Source
from hadoopy.core.protocol import MapStep
from hadoopy.core.type_parameters import K1, K2, V1, V2
from hadoopy.formats.settings import JobOrConf, conf_of
from hadoopy.library import threads
from hadoopy.library.components import check_component
from hadoopy.mapreduce import MapContext, Mapper
from hadoopy.util import ReflectionUtils


class MultithreadedMapper(Mapper[K1, V1, K2, V2]):
    """Runs an instance of another mapper on each of several threads. It pays when that mapper mostly waits."""

    NUM_THREADS = threads.NUM_THREADS
    MAP_CLASS = "mapreduce.mapper.multithreadedmapper.mapclass"

    @staticmethod
    def getNumberOfThreads(job: JobOrConf) -> int:
        """10 unless set."""
        return threads.thread_count(conf_of(job))

    @staticmethod
    def setNumberOfThreads(job: JobOrConf, count: int) -> None:
        conf_of(job).setInt(threads.NUM_THREADS, count)

    @staticmethod
    def getMapperClass(job: JobOrConf) -> type:
        return conf_of(job).getClass(MultithreadedMapper.MAP_CLASS, Mapper)

    @staticmethod
    def setMapperClass(job: JobOrConf, cls: type) -> None:
        """Sets the mapper that the threads run. The job's own mapper must be MultithreadedMapper."""
        check_component(cls, MapStep, "Mapper")
        if issubclass(cls, MultithreadedMapper):
            raise ValueError("Can't have recursive MultithreadedMapper instances.")
        conf_of(job).setClass(MultithreadedMapper.MAP_CLASS, cls)

    def run(self, context: MapContext, /) -> None:
        task, sink, cls = context._scope, threads.LockedSink(context._sink), self.getMapperClass(context)

        def work(share: Source) -> None:
            ReflectionUtils.newInstance(cls, task.conf)._run_map(task, share, sink)

        threads.map_on_threads(task.conf, context._source, work)
