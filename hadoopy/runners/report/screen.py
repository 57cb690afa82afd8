"""Keeps a few lines at the foot of a terminal, below whatever else the program prints."""

import contextlib
import logging
import os
import sys
import threading
import time
from collections.abc import Iterator
from typing import Any, TextIO

_ERASE_BELOW = "\r\x1b[J"
# How long half a printed line may keep the foot hidden.
_OPEN_LINE_SECONDS = 1.0


class Screen:
    """One for the process, so that jobs watched side by side share the foot.

    The cursor rests on a blank line above the foot. So erasing never takes text that
    bypassed `sys.stdout` and `sys.stderr`, such as a child program's.
    """

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._panels: dict[object, list[str]] = {}
        self._undo = contextlib.ExitStack()
        self._terminal: TextIO = sys.stderr
        self._shown = False
        self._line_opened: float | None = None

    @contextlib.contextmanager
    def panel(self) -> Iterator[object]:
        """Reserves a part of the foot, to be filled by `show`."""
        key = object()
        with self._lock:
            if not self._panels:
                self._guard_streams()
            self._panels[key] = []
        try:
            yield key
        finally:
            with self._lock:
                del self._panels[key]
                self._draw()
                if not self._panels:
                    self._undo.close()

    def show(self, panel: object, lines: list[str]) -> None:
        with self._lock:
            self._panels[panel] = lines
            if self._line_opened and time.monotonic() > self._line_opened + _OPEN_LINE_SECONDS:
                self._line_opened = None
                self._send("\n")
            self._draw()

    def write(self, stream: TextIO, text: str) -> int:
        """Writes `text` above the foot."""
        with self._lock:
            if self._shown:
                self._shown = False
                self._send(_ERASE_BELOW)
            try:
                return stream.write(text)
            finally:
                stream.flush()
                self._line_opened = None if text.endswith("\n") else time.monotonic()
                self._draw()

    def _draw(self) -> None:
        lines = [line for panel in self._panels.values() for line in panel]
        if lines and not self._line_opened:
            self._send(_ERASE_BELOW + "\n" + "\n".join(lines) + f"\r\x1b[{len(lines)}A")
            self._shown = True
        elif self._shown:
            self._send(_ERASE_BELOW)
            self._shown = False

    def _send(self, text: str) -> None:
        with contextlib.suppress(OSError, ValueError):  # a terminal that has closed is no reason to stop a job
            self._terminal.write(text)
            self._terminal.flush()

    def _guard_streams(self) -> None:
        self._terminal, self._line_opened = sys.stderr, None
        handlers = logging.root.handlers + logging.getLogger("hadoopy").handlers
        for stream, redirect in ((sys.stdout, contextlib.redirect_stdout), (sys.stderr, contextlib.redirect_stderr)):
            if stream is None or not stream.isatty():
                continue
            guard: Any = _Guard(self, stream)
            self._undo.enter_context(redirect(guard))
            for handler in handlers:
                if isinstance(handler, logging.StreamHandler) and vars(handler).get("stream") is stream:
                    handler.stream = guard
                    self._undo.callback(setattr, handler, "stream", stream)


class _Guard:
    """Stands in for a stream that leads to the terminal."""

    def __init__(self, screen: Screen, stream: TextIO) -> None:
        self._screen = screen
        self._stream = stream
        self._pid = os.getpid()

    def write(self, text: str) -> int:
        if not text or os.getpid() != self._pid:  # a fork's copy of the screen is stale, and may be locked
            return self._stream.write(text)
        return self._screen.write(self._stream, text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


SCREEN = Screen()
