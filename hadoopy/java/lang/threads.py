"""Thread and ThreadLocal, on Python's threads."""

from __future__ import annotations

import contextvars
import itertools
import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from hadoopy.java.exceptions import InterruptedException
from hadoopy.java.lang.objects import ClassLoader, Runnable

T = TypeVar("T")

_numbers = itertools.count()
_running = threading.local()


def callable_of(task: object) -> Callable[[], object]:
    """A Runnable's `run`, a Callable's `call`, or the function itself."""
    for candidate in (getattr(task, "run", None), getattr(task, "call", None), task):
        if callable(candidate):
            return candidate
    raise TypeError(f"expected a Runnable, but got {type(task).__name__}")


class Thread(Runnable):
    """`Thread([runnable][, name])`."""

    LACKS = frozenset({"new(ThreadGroup,Runnable)", "new(ThreadGroup,String)"})

    def __init__(self, target: object = None, name: str | None = None) -> None:
        if isinstance(target, str):
            target, name = None, target
        self._target = target
        self._interrupted = threading.Event()
        self._thread = threading.Thread(target=self._live, name=name or f"Thread-{next(_numbers)}")

    def _live(self) -> None:
        _running.thread = self
        self._context.run(self.run)

    def run(self) -> None:
        if self._target is not None:
            callable_of(self._target)()

    def start(self) -> None:
        self._context = contextvars.copy_context()
        self._thread.start()

    def join(self, millis: int = 0) -> None:
        if self._thread.ident is not None:
            self._thread.join(millis / 1000 or None)

    def isAlive(self) -> bool:
        return self._thread.is_alive()

    def setDaemon(self, on: bool) -> None:
        self._thread.daemon = on

    def isDaemon(self) -> bool:
        return self._thread.daemon

    def getName(self) -> str:
        return self._thread.name

    def setName(self, name: str) -> None:
        self._thread.name = name

    def getId(self) -> int:
        return self._thread.native_id or 0

    def getContextClassLoader(self) -> ClassLoader:
        return ClassLoader()

    def interrupt(self) -> None:
        """Ends the thread's `Thread.sleep`."""
        self._interrupted.set()

    def isInterrupted(self) -> bool:
        return self._interrupted.is_set()

    @staticmethod
    def currentThread() -> Thread:
        if not hasattr(_running, "thread"):
            _running.thread = Thread("main")
            if threading.current_thread() is not threading.main_thread():
                _running.thread._thread = threading.current_thread()
        return _running.thread

    @staticmethod
    def interrupted() -> bool:
        flag = Thread.currentThread()._interrupted
        was_set = flag.is_set()
        flag.clear()
        return was_set

    @staticmethod
    def sleep(millis: int, nanos: int = 0) -> None:
        if millis < 0:
            raise ValueError("timeout value is negative")
        Thread.currentThread()._interrupted.wait(millis / 1e3 + nanos / 1e9)
        if Thread.interrupted():
            raise InterruptedException("sleep interrupted")

    @staticmethod
    def yield_() -> None:
        Thread.currentThread()._interrupted.wait(0)


class ThreadLocal(Generic[T]):
    _supplier: Callable[[], T] | None = None

    @staticmethod
    def withInitial(supplier: Callable[[], T]) -> ThreadLocal[T]:
        local: ThreadLocal[T] = ThreadLocal()
        local._supplier = supplier
        return local

    def _values(self) -> dict[ThreadLocal[T], T | None]:
        return vars(_running).setdefault("values", {})

    def initialValue(self) -> T | None:
        return self._supplier() if self._supplier else None

    def get(self) -> T | None:
        if self not in self._values():
            self.set(self.initialValue())
        return self._values()[self]

    def set(self, value: T | None) -> None:
        self._values()[self] = value

    def remove(self) -> None:
        self._values().pop(self, None)
