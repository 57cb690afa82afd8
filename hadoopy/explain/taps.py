"""Watches a task's real streams. What it sees goes to a file at once, so a task that dies leaves its trace."""

import collections
import contextlib
import os
import pickle
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

import attrs

from hadoopy.conf.secrets import scrubber
from hadoopy.core import Sink, Source, settings
from hadoopy.core._batches import items_of
from hadoopy.core.ids import TaskAttemptID
from hadoopy.core.scope import Task
from hadoopy.core.shuffle._groups import Groups
from hadoopy.core.shuffle._segments import Run, SegmentRun, SegmentWriter
from hadoopy.core.shuffle.spills import Shuffle
from hadoopy.core.tasks import Tap
from hadoopy.explain.story import excerpt
from hadoopy.testing.bench import read_groups
from hadoopy.testing.pairs import text_of

if TYPE_CHECKING:
    from pyarrow import RecordBatch

# A generator can write gigabytes for one record, so a task is stopped at either of these.
MAX_WRITTEN = 5000
MAX_WRITTEN_TEXT = 16 << 20
# Stands for the key of a batch's record, which has none.
_NO_KEY = object()


@attrs.frozen
class Seen:
    """A record as text and, where it crosses the shuffle, as bytes.

    `source` is the number of the record or the group that was being read when it was written, if that is known.
    """

    key: str | None
    value: str
    source: int | None = None
    partition: int = 0
    data: tuple[bytes, bytes] = (b"", b"")


@attrs.frozen
class Trace:
    """`groups` are a reducer's input, or a map's sorted output. `cuts` has "input" or "output" if explain cut it."""

    read: list[Seen] = attrs.Factory(list)
    written: list[Seen] = attrs.Factory(list)
    groups: list[list[Seen]] = attrs.Factory(list)
    combined: list[Seen] = attrs.Factory(list)
    cuts: list[str] = attrs.Factory(list)


class _Enough(BaseException):
    """Ends a task as if it had finished. It is no Exception, so that user code does not catch it."""


def read_trace(folder: str, attempt: TaskAttemptID) -> Trace:
    trace = Trace()
    with contextlib.suppress(FileNotFoundError, EOFError), open(_trace_file(folder, attempt), "rb") as file:
        while True:
            field, entry = pickle.load(file)
            getattr(trace, field).append(entry)
    return trace


def _trace_file(folder: str, attempt: TaskAttemptID) -> str:
    return os.path.join(folder, f"{attempt}.trace")


def is_program(part: object) -> bool:
    """Whether a Streaming or Pipes program does this part's work."""
    return hasattr(part, "_program_name")


class TracingTap(Tap):
    """`step` is the mapper or the reducer. A program reads ahead of what it writes, so its records have no `source`."""

    def __init__(self, folder: str, records: int, shuffles: bool, task: Task, step: object, combiner: object) -> None:
        self._task, self._records, self._step, self._combiner = task, records, step, combiner
        self._file = _trace_file(folder, task.attempt)
        self._scrub = scrubber(task.conf)
        self._shuffle = Shuffle(task) if shuffles else None
        self._read = self._grouped = self._written = self._written_text = 0
        # By thread, for a mapper that has several.
        self._reading: dict[int, int | None] = {}
        # The partition and the first group's number: of the runs that are still to be read, and of the one that is.
        self._runs: collections.deque[tuple[int, int]] = collections.deque()
        self._run = (0, 0)
        self._groups: Groups | None = None

    def _note(self, field: str, entry: object) -> None:
        with open(self._file, "ab") as file:
            file.write(pickle.dumps((field, entry)))

    def _shown(self, item: object) -> str:
        return excerpt(_text(item), self._scrub) or '""'

    def source(self, source: Source) -> Source:
        return _Sample(source, self._records, self)

    def on_read(self, key: object, value: object) -> None:
        self._note("read", Seen(None if key is _NO_KEY else self._shown(key), self._shown(value)))
        self._reading[threading.get_ident()] = None if key is _NO_KEY else self._read
        self._read += 1

    def on_end(self, cut: bool) -> None:
        self._reading.pop(threading.get_ident(), None)
        if cut:
            self._note("cuts", "input")

    def watch(self, groups: Groups) -> None:
        self._groups, self._run = groups, self._runs.popleft()

    def _current_group(self) -> int | None:
        groups = self._groups
        return None if groups is None or groups.key is None else self._run[1] + groups.groups - 1

    def sink(self, sink: Sink) -> Sink:
        self._task.resources.enter_context(contextlib.suppress(_Enough))
        is_map = self._task.attempt.isMap()

        def put(key: object, value: object) -> None:
            if self._written >= MAX_WRITTEN or self._written_text > MAX_WRITTEN_TEXT:
                self._note("cuts", "output")
                raise _Enough
            self._written += 1
            self._written_text += len(_text(key)) + len(_text(value))
            source = self._reading.get(threading.get_ident()) if is_map else self._current_group()
            self._pass_on("written", key, value, None if is_program(self._step) else source, sink)

        return _CallingSink(put)

    def combiner_sink(self, sink: Sink) -> Sink:
        def put(key: object, value: object) -> None:
            self._pass_on("combined", key, value, None if is_program(self._combiner) else self._current_group(), sink)

        return _CallingSink(put)

    def _pass_on(self, field: str, key: object, value: object, source: int | None, sink: Sink) -> None:
        """A record that the sink refuses is shown too."""
        seen = Seen(self._shown(key), self._shown(value), source, self._run[0])
        try:
            sink.push(key, value)
            if self._shuffle and self._task.attempt.isMap():
                seen = attrs.evolve(seen, data=(self._shuffle.keys.dumps(key), self._shuffle.values.dumps(value)))
        finally:
            self._note(field, seen)

    def run(self, run: Run, partition: int) -> Run:
        assert self._shuffle
        blocks: list[bytes] = []
        writer = SegmentWriter(blocks.append, self._shuffle.keys, self._shuffle.values)
        writer.copy(run)
        writer.flush()
        self._runs.append((partition, self._grouped))
        # A key that cannot be read or compared is for the task itself to stumble on.
        with contextlib.suppress(Exception):
            self._describe(SegmentRun(blocks), partition, self._shuffle)
        return SegmentRun(blocks)

    def _describe(self, run: Run, partition: int, shuffle: Shuffle) -> None:
        comparator = settings.COMBINER_COMPARATOR if self._task.attempt.isMap() else settings.GROUPING_COMPARATOR

        def seen(key: bytes, value: bytes) -> Seen:
            texts = self._shown(shuffle.keys.loads(key)), self._shown(shuffle.values.loads(value))
            return Seen(*texts, None, partition, (key, value))

        for group in read_groups(run, partition, shuffle, comparator):
            self._note("groups", [seen(record.key, record.value) for record in group])
            self._grouped += 1


def _text(item: object) -> str:
    try:
        return repr(item) if type(item) is dict else text_of(item)
    except Exception as error:
        # The job itself may never print this object.
        return f"a {type(item).__name__} whose toString raises {type(error).__name__}"


class _CallingSink(Sink):
    def __init__(self, put: Callable[[object, object], None]) -> None:
        self._put = put

    def put(self, key: object, value: object) -> None:
        self._put(key, value)


class _Sample(Source):
    """The first records of a source."""

    def __init__(self, source: Source, limit: int, tap: TracingTap) -> None:
        self._source, self._left, self._tap = source, limit, tap

    def _take(self, read: Callable[[], bool]) -> bool:
        self._left -= 1
        if self._left >= 0 and read():
            return True
        self._tap.on_end(cut=self._left == -1 and self._source.advance())
        return False

    def advance(self) -> bool:
        if found := self._take(self._source.pull):
            self.key, self.value = self._source.key, self._source.value
            self._tap.on_read(self.key, self.value)
        return found

    def fill(self, key: object, value: object) -> bool:
        if found := self._take(lambda: self._source.fill(key, value)):
            self._tap.on_read(key, value)
        return found

    def next_batch(self) -> "RecordBatch | None":
        if self._left < 0 or (whole := self._source.pull_batch()) is None:
            return None
        batch, self._left = whole.slice(0, self._left), self._left - len(whole)
        names = batch.schema.names
        for cells in zip(*(items_of(column, len(batch)) for column in batch.columns), strict=True):
            self._tap.on_read(_NO_KEY, cells[0] if names == ["line"] else dict(zip(names, cells, strict=True)))
        self._tap.on_end(cut=self._left < 0)
        return batch if len(batch) else None

    def new_key(self) -> object:
        return self._source.new_key()

    def new_value(self) -> object:
        return self._source.new_value()

    def progress(self) -> float:
        return self._source.progress()

    def position(self) -> int:
        return self._source.position()

    def bytes_read(self) -> int:
        return self._source.bytes_read()

    def where(self) -> str | None:
        return self._source.where()

    def close(self) -> None:
        self._source.close()
