"""Watches a task's real streams. What it sees goes to a file at once, so a task that dies leaves its trace."""

import collections
import contextlib
import os
import pickle
from collections.abc import Callable, Iterator
from typing import Any

from hadoopy.conf.secrets import scrubber
from hadoopy.core import Sink, Source, settings
from hadoopy.core.ids import TaskAttemptID
from hadoopy.core.scope import Task
from hadoopy.core.shuffle._segments import Run, SegmentRun, SegmentWriter
from hadoopy.core.shuffle.spills import Shuffle
from hadoopy.core.tasks import Tap
from hadoopy.explain.story import LONGEST_TEXT, Row, excerpt
from hadoopy.testing.bench import Record, read_groups
from hadoopy.testing.pairs import text_of

# A generator can write gigabytes for one record, so a task is stopped at either of these.
MAX_WRITTEN = 5000
MAX_WRITTEN_TEXT = 16 << 20

# The kinds of entry in a trace.
READ, WRITTEN, SERIALIZED, SORTED, GROUP, COMBINED = "read", "written", "serialized", "sorted", "group", "combined"
INPUT_CUT, OUTPUT_CUT = "input cut", "output cut"
Trace = dict[str, list[Any]]


class _Enough(BaseException):
    """Ends a task as if it had finished. It is no Exception, so that user code does not catch it."""


def read_trace(folder: str, attempt: TaskAttemptID) -> Trace:
    trace: Trace = collections.defaultdict(list)
    with contextlib.suppress(FileNotFoundError, EOFError), open(_trace_file(folder, attempt), "rb") as file:
        while True:
            kind, entry = pickle.load(file)
            trace[kind].append(entry)
    return trace


def _trace_file(folder: str, attempt: TaskAttemptID) -> str:
    return os.path.join(folder, f"{attempt}.trace")


class TracingTap(Tap):
    def __init__(self, folder: str, records: int, shuffles: bool, task: Task) -> None:
        self._task, self._records = task, records
        self._file = _trace_file(folder, task.attempt)
        self._scrub = scrubber(task.conf)
        self._shuffle = Shuffle(task) if shuffles else None
        self._written = self._written_text = 0

    def _note(self, kind: str, entry: object = None) -> None:
        with open(self._file, "ab") as file:
            file.write(pickle.dumps((kind, entry)))

    def _row(self, key: str, value: str) -> Row:
        return Row(excerpt(key, self._scrub), excerpt(value, self._scrub))

    def source(self, source: Source) -> Source:
        def seen(key: Any, value: Any) -> None:
            self._note(READ, self._row(_text(key), _text(value)))

        return _Sample(source, self._records, seen, lambda: self._note(INPUT_CUT))

    def sink(self, sink: Sink) -> Sink:
        self._task.resources.enter_context(contextlib.suppress(_Enough))

        def put(key: Any, value: Any) -> None:
            if self._written >= MAX_WRITTEN or self._written_text > MAX_WRITTEN_TEXT:
                self._note(OUTPUT_CUT)
                raise _Enough
            texts = _text(key), _text(value)
            self._written += 1
            self._written_text += sum(map(len, texts))
            self._note(WRITTEN, self._row(*texts))
            sink.push(key, value)
            if self._shuffle and self._task.attempt.isMap():
                self._note(SERIALIZED, (self._shuffle.keys.dumps(key), self._shuffle.values.dumps(value)))

        return _CallingSink(put)

    def run(self, run: Run, partition: int) -> Run:
        assert self._shuffle
        blocks: list[bytes] = []
        writer = SegmentWriter(blocks.append, self._shuffle.keys, self._shuffle.values)
        writer.copy(run)
        writer.flush()
        # A key that cannot be read or compared is for the task itself to stumble on.
        with contextlib.suppress(Exception):
            self._describe(SegmentRun(blocks), partition, self._shuffle)
        return SegmentRun(blocks)

    def _describe(self, run: Run, partition: int, shuffle: Shuffle) -> None:
        is_map = self._task.attempt.isMap()
        comparator = settings.COMBINER_COMPARATOR if is_map else settings.GROUPING_COMPARATOR
        for group in read_groups(run, partition, shuffle, comparator):
            keys, values = zip(*(self._texts(record, shuffle) for record in group), strict=True)
            for record, key, value in zip(group, keys, values, strict=True) if is_map else ():
                self._note(SORTED, (record, self._row(key, value)))
            self._note(GROUP, Row(excerpt(keys[0], self._scrub), self._list(values)))

    def _texts(self, record: Record, shuffle: Shuffle) -> tuple[str, str]:
        return _text(shuffle.keys.loads(record.key)), _text(shuffle.values.loads(record.value))

    def _list(self, values: tuple[str, ...]) -> str:
        shown = list(_while_short(excerpt(value, self._scrub) for value in values))
        rest = [f"… {len(values) - len(shown):,} more"] if len(shown) < len(values) else []
        return f"[{', '.join(shown + rest)}]"

    def combiner_sink(self, sink: Sink) -> Sink:
        def put(key: Any, value: Any) -> None:
            self._note(COMBINED, self._row(_text(key), _text(value)))
            sink.push(key, value)

        return _CallingSink(put)


def _while_short(texts: Iterator[str]) -> Iterator[str]:
    length = 0
    for text in texts:
        yield text
        if (length := length + len(text) + 2) > LONGEST_TEXT // 2:
            return


def _text(item: Any) -> str:
    try:
        return text_of(item)
    except Exception as error:
        # The job itself may never print this object.
        return f"a {type(item).__name__} whose toString raises {type(error).__name__}"


class _CallingSink(Sink):
    def __init__(self, put: Callable[[Any, Any], None]) -> None:
        self._put = put

    def put(self, key: Any, value: Any) -> None:
        self._put(key, value)


class _Sample(Source):
    """The first records of a source."""

    def __init__(self, source: Source, limit: int, seen: Callable[[Any, Any], None], cut: Callable[[], None]) -> None:
        self._source, self._left, self._seen, self._cut = source, limit, seen, cut

    def _take(self, read: Callable[[], bool]) -> bool:
        self._left -= 1
        if self._left == -1 and self._source.advance():
            self._cut()
        return self._left >= 0 and read()

    def advance(self) -> bool:
        if found := self._take(self._source.pull):
            self.key, self.value = self._source.key, self._source.value
            self._seen(self.key, self.value)
        return found

    def fill(self, key: Any, value: Any) -> bool:
        if found := self._take(lambda: self._source.fill(key, value)):
            self._seen(key, value)
        return found

    def new_key(self) -> Any:
        return self._source.new_key()

    def new_value(self) -> Any:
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
