"""Maps one task's records on several threads."""

import contextvars
import threading
from collections.abc import Callable

from hadoopy.conf import Configuration
from hadoopy.core import Sink, Source
from hadoopy.library._relay import Copier

NUM_THREADS = "mapreduce.mapper.multithreadedmapper.threads"


def thread_count(conf: Configuration) -> int:
    count = conf.getInt(NUM_THREADS, conf.getInt("mapred.map.multithreadedrunner.threads", 10))
    if count < 1:
        raise ValueError(f"{NUM_THREADS} is {count}; it must be at least 1")
    return count


class LockedSink(Sink):
    def __init__(self, sink: Sink) -> None:
        self._sink = sink
        self._lock = threading.Lock()

    def put(self, key: object, value: object) -> None:
        with self._lock:
            self._sink.push(key, value)


class _SharedInput:
    def __init__(self, source: Source, conf: Configuration) -> None:
        self._source = source
        # A user's reader may fill one pair of objects again and again.
        self._keys, self._values = Copier(conf), Copier(conf)
        self._lock = threading.Lock()
        self.errors: list[BaseException] = []

    def take(self) -> tuple[object, object] | None:
        with self._lock:
            if self.errors or not self._source.pull():
                return None
            return self._keys.copy(self._source.key), self._values.copy(self._source.value)


class _Share(Source):
    def __init__(self, shared: _SharedInput) -> None:
        self._shared = shared

    def advance(self) -> bool:
        if record := self._shared.take():
            self.key, self.value = record
        return record is not None


def map_on_threads(conf: Configuration, source: Source, work: Callable[[Source], None]) -> None:
    """Calls `work` on each thread, with a share of `source`. The first error stops them all, and is raised here."""
    shared = _SharedInput(source, conf)

    def run() -> None:
        try:
            work(_Share(shared))
        except BaseException as error:
            shared.errors.append(error)

    threads = [
        threading.Thread(target=contextvars.copy_context().run, args=(run,), daemon=True)
        for _ in range(thread_count(conf))
    ]
    try:
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    except BaseException as error:
        shared.errors.append(error)
        raise
    if shared.errors:
        raise shared.errors[0]
