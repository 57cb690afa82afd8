"""Units of time, futures and pools of threads."""

from __future__ import annotations

import contextvars
import threading
from collections import abc
from concurrent import futures
from typing import Generic, TypeVar

from hadoopy.java._values import overridable, to_string
from hadoopy.java.exceptions import Throwable
from hadoopy.java.lang.objects import Runnable
from hadoopy.java.lang.threads import Thread, callable_of
from hadoopy.java.object_model import JavaEnum
from hadoopy.java.random import Random
from hadoopy.java.util.lists import ArrayList

T = TypeVar("T")


class ExecutionException(Throwable, Exception, package="util.concurrent"): ...


class TimeoutException(Throwable, Exception, package="util.concurrent"): ...


def _converter(nanos: int) -> abc.Callable[[TimeUnit, int], int]:
    return lambda unit, duration: TimeUnit(nanos).convert(duration, unit)


class TimeUnit(JavaEnum):
    NANOSECONDS, MICROSECONDS, MILLISECONDS, SECONDS = 1, 10**3, 10**6, 10**9
    MINUTES, HOURS, DAYS = 60 * 10**9, 3600 * 10**9, 86400 * 10**9

    def convert(self, duration: int, unit: TimeUnit) -> int:
        whole = abs(duration) * unit.value // self.value
        return min(whole, 2**63 - 1) if duration >= 0 else max(-whole, -(2**63))

    toNanos, toMicros, toMillis, toSeconds = map(_converter, (NANOSECONDS, MICROSECONDS, MILLISECONDS, SECONDS))
    toMinutes, toHours, toDays = map(_converter, (MINUTES, HOURS, DAYS))

    def sleep(self, duration: int) -> None:
        Thread.sleep(0, max(duration, 0) * self.value)


def _seconds(timeout: int, unit: TimeUnit | None) -> float | None:
    return None if unit is None else min(timeout * unit.value / 1e9, threading.TIMEOUT_MAX)


class Callable(Generic[T]):
    __slots__ = ()

    @overridable
    def call(self: abc.Callable[[], T]) -> T:
        return self()

    def __call__(self) -> T:
        return self.call()


class FutureTask(Runnable, Generic[T]):
    """`FutureTask(callable)` or `FutureTask(runnable, result)`."""

    def __init__(self, task: object, *result: T) -> None:
        self._task, self._result = callable_of(task), result
        self._future: futures.Future[object] = futures.Future()

    def run(self) -> None:
        if not self._future.running() and not self._future.done() and self._future.set_running_or_notify_cancel():
            try:
                self._future.set_result((*self._result, self._task())[0])
            except BaseException as error:
                self._future.set_exception(error)

    def get(self, timeout: int = 0, unit: TimeUnit | None = None) -> object:
        try:
            error = self._future.exception(_seconds(timeout, unit))
        except TimeoutError:
            raise TimeoutException() from None
        if error:
            raise ExecutionException(to_string(error)) from error
        return self._future.result()

    def cancel(self, mayInterruptIfRunning: bool) -> bool:
        """Only a task that has not started can be cancelled."""
        return self._future.cancel()

    def isCancelled(self) -> bool:
        return self._future.cancelled()

    def isDone(self) -> bool:
        return self._future.done()


Future = FutureTask


class ExecutorService:
    LACKS = frozenset({"invokeAll(Collection,long,TimeUnit)"})

    def __init__(self, threads: int) -> None:
        self._pool = futures.ThreadPoolExecutor(threads)
        self._pending: set[futures.Future[None]] = set()
        self._is_shut_down = False

    def execute(self, task: object) -> None:
        pending = self._pool.submit(contextvars.copy_context().run, Thread(task).run)
        self._pending.add(pending)
        pending.add_done_callback(self._pending.discard)

    def submit(self, task: object, *result: T) -> FutureTask[T]:
        future = FutureTask(task, *result)
        self.execute(future)
        return future

    def invokeAll(self, tasks: abc.Iterable[object]) -> ArrayList[FutureTask[object]]:
        started: ArrayList[FutureTask[object]] = ArrayList(map(self.submit, tasks))
        futures.wait([task._future for task in started])
        return started

    def shutdown(self) -> None:
        self._is_shut_down = True
        self._pool.shutdown(wait=False)

    def awaitTermination(self, timeout: int, unit: TimeUnit) -> bool:
        return not futures.wait(self._pending.copy(), _seconds(timeout, unit)).not_done and self._is_shut_down

    def isShutdown(self) -> bool:
        return self._is_shut_down

    def isTerminated(self) -> bool:
        return self.awaitTermination(0, TimeUnit.SECONDS)


class Executors:
    @staticmethod
    def newFixedThreadPool(threads: int) -> ExecutorService:
        return ExecutorService(threads)

    @staticmethod
    def newSingleThreadExecutor() -> ExecutorService:
        return ExecutorService(1)

    @staticmethod
    def newCachedThreadPool() -> ExecutorService:
        return ExecutorService(2**31 - 1)


class CountDownLatch:
    def __init__(self, count: int) -> None:
        self._count, self._changed = count, threading.Condition()

    def getCount(self) -> int:
        return self._count

    def countDown(self) -> None:
        with self._changed:
            self._count = max(self._count - 1, 0)
            self._changed.notify_all()

    def await_(self, timeout: int = 0, unit: TimeUnit | None = None) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self._count == 0, _seconds(timeout, unit))


class ThreadLocalRandom(Random):
    @staticmethod
    def current() -> ThreadLocalRandom:
        return ThreadLocalRandom()
