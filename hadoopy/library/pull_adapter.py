"""Feeds records to a mapper that pulls them."""

import collections
import contextvars
import threading
from collections.abc import Callable

from hadoopy.core import Sink, Source
from hadoopy.core.sticky_error import StickyError

BATCH = 64


class _Batches(Source):
    def __init__(self, records: collections.deque[tuple[object, object]], refill: Callable[[], None]) -> None:
        self._waiting = records
        self._refill = refill

    def advance(self) -> bool:
        if not self._waiting:
            self._refill()
        if not self._waiting:
            return False
        self.key, self.value = self._waiting.popleft()
        return True


class PullAdapter(Sink):
    """Runs `pull(source)` on a thread that takes turns with the writer's, so that only one of them ever runs.

    The writer must not change a record that it has put.
    """

    def __init__(self, pull: Callable[[Source], None]) -> None:
        self._waiting: collections.deque[tuple[object, object]] = collections.deque()
        self._pullers_turn, self._writers_turn = threading.Semaphore(0), threading.Semaphore(0)
        self._closed = self._returned = False
        self._error: StickyError | None = None
        threading.Thread(target=contextvars.copy_context().run, args=(self._run, pull), daemon=True).start()
        self._writers_turn.acquire()
        self._drop_leftovers()

    def _run(self, pull: Callable[[Source], None]) -> None:
        try:
            pull(_Batches(self._waiting, self._refill))
        except BaseException as error:
            self._error = StickyError(error)
        finally:
            self._returned = True
            self._writers_turn.release()

    def _refill(self) -> None:
        if not self._closed:
            self._writers_turn.release()
            self._pullers_turn.acquire()

    def _hand_over(self) -> None:
        if not self._returned:
            self._pullers_turn.release()
            self._writers_turn.acquire()
        self._drop_leftovers()

    def _drop_leftovers(self) -> None:
        """A mapper that has returned early wants no more, and one that has failed fails the task."""
        self._waiting.clear()
        if self._error:
            self._error.raise_again()

    def put(self, key: object, value: object) -> None:
        self._waiting.append((key, value))
        if len(self._waiting) >= BATCH:
            self._hand_over()

    def close(self) -> None:
        self._closed = True
        self._hand_over()
