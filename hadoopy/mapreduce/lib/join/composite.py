"""The new API's map-side join."""

from typing import Any, Generic

from hadoopy.core import Source
from hadoopy.core.scope import Task
from hadoopy.core.type_parameters import K, V
from hadoopy.formats.join.composite import Joiner, SplitGroup
from hadoopy.formats.join.tuples import TupleWritable
from hadoopy.formats.settings import conf_of
from hadoopy.io import Writable
from hadoopy.mapreduce.context import JobContext, TaskAttemptContext
from hadoopy.mapreduce.reading import InputFormat, InputSplit, RecordReader, SourceRecordReader


class ComposableRecordReader(RecordReader[K, V]):
    """A reader whose keys come in order, so that it can take part in a join."""


class ComposableInputFormat(InputFormat[K, V]):
    """An InputFormat whose `createRecordReader` returns a ComposableRecordReader."""


class CompositeInputSplit(SplitGroup, InputSplit, Writable):
    """The splits that one task joins: one for each child of the join."""


class _JoinReader(SourceRecordReader, ComposableRecordReader):
    def __init__(self, joiner: Joiner) -> None:
        self._joiner = joiner

    def _open(self, split: CompositeInputSplit, task: Task) -> Source:
        return self._joiner._open_join(split, task)


class CompositeInputFormat(Joiner, ComposableInputFormat, Generic[K]):
    """Joins sorted tables before the map, by the expression in `JOIN_EXPR`. The n-th files of all make one split."""

    _split_class = CompositeInputSplit
    _tuple_class = TupleWritable

    def getSplits(self, job: JobContext, /) -> list[Any]:
        return self._plan_join(conf_of(job))

    def createRecordReader(self, split: CompositeInputSplit, taskContext: TaskAttemptContext, /) -> RecordReader:
        return _JoinReader(self)
