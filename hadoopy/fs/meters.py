"""Tells a task how many bytes went through the streams that user code opened with `fs.open` and `fs.create`."""

import contextvars
import weakref
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

active_meter: contextvars.ContextVar["Meter | None"] = contextvars.ContextVar("meter", default=None)


class Meter:
    """Follows the streams that are opened while it is active, and hands `add` the bytes read, or else written."""

    def __init__(self, add: Callable[[int], None] = lambda count: None, *, reads: bool = False) -> None:
        self.add = add
        self.reads = reads
        self.streams: weakref.WeakSet[MeteredStream] = weakref.WeakSet()

    def call(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        token = active_meter.set(self)
        try:
            return function(*arguments)
        finally:
            active_meter.reset(token)

    def settle(self) -> None:
        """Flushes and counts the streams that are still open, so that one left unclosed loses nothing."""
        for stream in list(self.streams):
            stream.flush()
            stream._report()


def reads_are_counted() -> bool:
    meter = active_meter.get()
    return meter is not None and meter.reads


class MeteredStream:
    getPos: Callable[[], int]
    flush: Callable[[], None]
    _meter: Meter | None = None

    def _join_meter(self, *, reads: bool) -> None:
        meter, self._reported = active_meter.get(), self.getPos()
        if meter:
            meter.streams.add(self)
            self._meter = meter if meter.reads == reads else None

    def _report(self) -> None:
        if self._meter and (count := self.getPos() - self._reported):
            self._reported += count
            self._meter.add(count)
