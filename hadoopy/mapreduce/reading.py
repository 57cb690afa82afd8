"""The new API's base classes for input, and how the engine drives each."""

import contextlib
from collections.abc import Sequence
from typing import Any, Generic

from hadoopy.core import Source
from hadoopy.core.protocol import Input
from hadoopy.core.scope import JobScope, Task, current_meters
from hadoopy.core.splits import Split
from hadoopy.core.type_parameters import K, V
from hadoopy.io.streams.closing import Closeable
from hadoopy.java.object_model import JavaObject, fast_path
from hadoopy.mapreduce.context import JobContext, JobContextImpl, TaskAttemptContext, TaskAttemptContextImpl


class InputSplit(JavaObject):
    """The share of the input that one map task reads."""

    def getLength(self) -> int:
        """The split's size, by which tasks are ordered."""
        raise NotImplementedError(f"{type(self).__name__} needs a getLength method")

    def getLocations(self) -> list[str]:
        """The hosts that hold the split's data."""
        return []


class RecordReader(Closeable, Generic[K, V]):
    """Turns a split into records."""

    def initialize(self, split: Any, context: TaskAttemptContext, /) -> None:
        """Called once, before the first record is asked for."""

    def nextKeyValue(self) -> bool:
        """Moves to the next record; False when there is none."""
        raise NotImplementedError(f"{type(self).__name__} needs a nextKeyValue method")

    def getCurrentKey(self) -> K:
        raise NotImplementedError(f"{type(self).__name__} needs a getCurrentKey method")

    def getCurrentValue(self) -> V:
        raise NotImplementedError(f"{type(self).__name__} needs a getCurrentValue method")

    def getProgress(self) -> float:
        """How much of the split has been read, from 0 to 1."""
        return 0.0

    def _as_source(self) -> Source:
        direct = fast_path(self, "_direct_source", "nextKeyValue", "getCurrentKey", "getCurrentValue", "close")
        return direct() if direct else _ReaderSource(self)


class SourceRecordReader(RecordReader[K, V]):
    """The new API's face of a Source. A subclass implements `_open`."""

    _source: Any = None

    def _open(self, split: Any, task: Task) -> Source:
        raise NotImplementedError

    def initialize(self, split: Any, context: TaskAttemptContext, /) -> None:
        self._source = self._open(split, context._scope)

    def nextKeyValue(self) -> bool:
        if self._source.pull():
            return True
        self._source.key = self._source.value = None
        return False

    def getCurrentKey(self) -> K:
        return self._source.key

    def getCurrentValue(self) -> V:
        return self._source.value

    def getProgress(self) -> float:
        return self._source.progress() if self._source else 0.0

    def close(self) -> None:
        if self._source:
            self._source.close()

    def _direct_source(self) -> Source:
        return self._source


class UserReaderSource(Source):
    """What the Sources over either API's RecordReaders share."""

    # A user's getProgress may touch the reader's stream, so it is called between records, never from another thread.
    PROGRESS_INTERVAL = 256

    def __init__(self, reader: Any) -> None:
        self._reader = reader
        self._ended = False
        self._progress = 0.0
        self._meter, _ = current_meters()

    def _read(self) -> bool:
        raise NotImplementedError

    def advance(self) -> bool:
        self._ended = self._ended or not self._meter.call(self._read)
        if not self._ended and not self.records % self.PROGRESS_INTERVAL:
            # Java's division of floats by zero raises nothing.
            with contextlib.suppress(ZeroDivisionError):
                self._progress = self._reader.getProgress() or 0.0
        return not self._ended

    def _stock_source(self) -> Source:
        """The Source inside the stock reader that the user's extends or holds, or one that knows nothing."""
        holders = [self._reader, *getattr(self._reader, "__dict__", {}).values()]
        inner = (getattr(holder, "_source", None) for holder in holders if isinstance(holder, Closeable))
        return next((source for source in inner if isinstance(source, Source)), Source())

    def progress(self) -> float:
        return 1.0 if self._ended else self._progress

    def bytes_read(self) -> int:
        return self._stock_source().bytes_read()

    def where(self) -> str | None:
        return self._stock_source().where()

    def close(self) -> None:
        self._reader.close()


class _ReaderSource(UserReaderSource):
    def _read(self) -> bool:
        if not self._reader.nextKeyValue():
            return False
        self.key, self.value = self._reader.getCurrentKey(), self._reader.getCurrentValue()
        return True


class InputFormat(Input, Generic[K, V]):
    """Cuts a job's input into splits, and makes a reader for each."""

    _hooks = {"getSplits": "context", "createRecordReader": "split, context"}
    _other_api_hooks = {"getRecordReader": "createRecordReader"}

    def getSplits(self, context: JobContext, /) -> Sequence[Split]:
        raise NotImplementedError(f"{type(self).__name__} needs a getSplits method")

    def createRecordReader(self, split: Any, context: TaskAttemptContext, /) -> RecordReader:
        """A reader for `split`. The framework then calls its `initialize`."""
        raise NotImplementedError(f"{type(self).__name__} needs a createRecordReader method")

    def _plan_splits(self, job: JobScope) -> Sequence[Split]:
        return self.getSplits(JobContextImpl(job))

    def _open_source(self, split: Split, task: Task) -> Source:
        context = TaskAttemptContextImpl(task)
        reader = task.input_meter.call(self.createRecordReader, split, context)
        task.input_meter.call(reader.initialize, split, context)
        return reader._as_source()
