"""The old API's map-side join."""

from typing import Any, Generic

from hadoopy.core.ids import TaskAttemptID
from hadoopy.core.scope import Task, current_task
from hadoopy.core.type_parameters import K, V
from hadoopy.formats.join.composite import Joiner
from hadoopy.formats.settings import conf_of
from hadoopy.mapred.context import Reporter
from hadoopy.mapred.formats import InputFormat, InputSplit, RecordReader, SourceRecordReader
from hadoopy.mapred.jobconf import JobConf
from hadoopy.mapreduce.lib import join


class TupleWritable(join.TupleWritable):
    """One value from each of a join's inputs. A position whose input lacks the key is empty: ask `has` first."""


class ComposableRecordReader(RecordReader[K, V]):
    """A reader whose keys come in order, so that it can take part in a join."""


class ComposableInputFormat(InputFormat[K, V]):
    """An InputFormat whose `getRecordReader` returns a ComposableRecordReader."""


class CompositeInputSplit(join.CompositeInputSplit, InputSplit):
    """The splits that one task joins: one for each child of the join."""


class _JoinReader(SourceRecordReader, ComposableRecordReader):
    pass


class CompositeInputFormat(Joiner, ComposableInputFormat, Generic[K]):
    """Joins sorted tables before the map, by the expression in `JOIN_EXPR`. The n-th files of all make one split."""

    _split_class = CompositeInputSplit
    _tuple_class = TupleWritable

    def getSplits(self, job: JobConf, numSplits: int, /) -> list[Any]:
        return self._plan_join(conf_of(job), numSplits)

    def getRecordReader(self, split: CompositeInputSplit, job: JobConf, reporter: Reporter, /) -> RecordReader:
        task = current_task() or Task(job, TaskAttemptID())
        return _JoinReader(self._open_join(split, task.view(job, split)))
