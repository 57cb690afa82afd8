"""The components that hand a job's work to its Pipes program."""

import copy
import functools
from collections.abc import Sequence

from hadoopy.conf import Configuration
from hadoopy.core import Sink, Source, settings
from hadoopy.core.protocol import Input, MapStep, ReduceStep
from hadoopy.core.scope import JobScope, Task
from hadoopy.core.shuffle._groups import Groups
from hadoopy.core.shuffle._routing import router_for
from hadoopy.core.splits import Split
from hadoopy.formats.splits import FileRange
from hadoopy.fs import FileSystem, Path
from hadoopy.io import Text
from hadoopy.io.writables._serializer import Serializer, to_bytes
from hadoopy.java.classes import class_name
from hadoopy.mapred import FileOutputFormat, JobConf, Partitioner, RecordWriter
from hadoopy.mapreduce.writing import SinkRecordWriter
from hadoopy.pipes._wire import ProgramRouter
from hadoopy.pipes.conversation import Conversation, current, on_disk
from hadoopy.pipes.messages import Down
from hadoopy.util import ReflectionUtils

EXECUTABLE = "mapreduce.pipes.executable"
INTERPRETER = "mapreduce.pipes.executable.interpretor"
FRAMEWORK_MAPS = "mapreduce.pipes.isjavamapper"
FRAMEWORK_REDUCES = "mapreduce.pipes.isjavareducer"
FRAMEWORK_READS = "mapreduce.pipes.isjavarecordreader"
FRAMEWORK_WRITES = "mapreduce.pipes.isjavarecordwriter"
# The job's own classes, which the ones here stand in front of.
PARTITIONER = "mapreduce.pipes.partitioner"
INPUT_FORMAT = "mapreduce.pipes.inputformat"


def _command(conf: Configuration) -> list[str]:
    path, _, link = conf.getTrimmed(EXECUTABLE).partition("#")
    name, interpreter = link or Path(path).getName(), conf.get(INTERPRETER)
    return [interpreter, f"./{name}"] if interpreter else [name]


class _OfTheProgram:
    @classmethod
    def _program_name(cls, conf: Configuration) -> str:
        """What explain shows in place of the class."""
        return Path(_command(conf)[-1]).getName()


class PipesMapper(_OfTheProgram, MapStep):
    """Runs the program's mapper, with its combiner, partitioner and record reader if it has them."""

    def _run_map(self, task: Task, source: Source, sink: Sink) -> None:
        conf = task.conf
        conversation = Conversation(
            task, sink, settings.map_output_key_class(conf), settings.map_output_value_class(conf)
        )
        encoder = conversation.encoder
        piped = conf.getBoolean(FRAMEWORK_READS, False)
        encoder.add(Down.RUN_MAP, _split_for_program(task), settings.reduces(conf), piped)
        if not piped:
            task.progress = lambda: conversation.fraction
            conversation.run(_command(conf), None)
        elif source.pull():
            encoder.add(Down.SET_INPUT_TYPES, _type_name(source.key), _type_name(source.value))
            conversation.run(_command(conf), functools.partial(encoder.add_records, source))
        else:
            conversation.run(_command(conf), lambda: False)


def _type_name(item: object) -> str:
    return class_name(type(item) if hasattr(item, "write") else Text)


def _split_for_program(task: Task) -> bytes:
    split = task.split
    if isinstance(split, FileRange):
        split = copy.copy(split)
        split._path = on_disk(split.getPath(), task)
    return to_bytes(split) if hasattr(split, "write") else b""


class PipesReducer(_OfTheProgram, ReduceStep):
    """Runs the program's reducer, with its record writer if it has one."""

    def _run_reduce(self, task: Task, groups: Groups, sink: Sink) -> None:
        conf = task.conf
        has_input = groups.next_group()
        # As in Hadoop, a reducer with no input still runs, so that its own writer makes a file, but cannot emit.
        output = sink if has_input else _Discard()
        conversation = Conversation(task, output, settings.output_key_class(conf), settings.output_value_class(conf))
        encoder = conversation.encoder
        encoder.add(Down.RUN_REDUCE, task.attempt.getTaskID().getId(), conf.getBoolean(FRAMEWORK_WRITES, False))
        if has_input:
            encoder.add(Down.REDUCE_KEY, groups.key)
        conversation.run(_command(conf), functools.partial(encoder.add_groups, groups))


class PipesPartitioner(_OfTheProgram, Partitioner):
    """Gives the partition that the program sent with the record, and asks the job's partitioner if it sent none."""

    def configure(self, job: JobConf) -> None:
        self._own = ReflectionUtils.newInstance(job.getClass(PARTITIONER), job)

    @classmethod
    def _program_name(cls, conf: Configuration) -> str:
        return f"{super()._program_name(conf)}, or else {conf.getClass(PARTITIONER).__name__}"

    def _router(self, partitions: int, keys: Serializer) -> ProgramRouter:
        return ProgramRouter(current, router_for(self._own, partitions, keys))


class PipesNonJavaInputFormat(_OfTheProgram, Input):
    """Cuts the input as the job's format does, and leaves the reading to the program."""

    @classmethod
    def _program_name(cls, conf: Configuration) -> str:
        return f"{conf.getClass(INPUT_FORMAT).__name__}, read by {super()._program_name(conf)}"

    def _plan_splits(self, job: JobScope) -> Sequence[Split]:
        return ReflectionUtils.newInstance(job.conf.getClass(INPUT_FORMAT), job.conf)._plan_splits(job)

    def _open_source(self, split: Split, task: Task) -> Source:
        return _NothingToRead()


class _NothingToRead(Source):
    def advance(self) -> bool:
        return False


class PipesNonJavaOutputFormat(_OfTheProgram, FileOutputFormat):
    """Checks and commits the output folder, if there is one, and leaves the writing to the program."""

    def checkOutputSpecs(self, ignored: FileSystem | None, job: JobConf) -> None:
        if self.getOutputPath(job) is not None:
            super().checkOutputSpecs(ignored, job)

    def getRecordWriter(self, ignored: object, job: JobConf, name: str, progress: object) -> RecordWriter:
        return SinkRecordWriter(_Discard())


class _Discard(Sink):
    def put(self, key: object, value: object) -> None:
        pass
