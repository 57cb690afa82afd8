"""One live display at the foot of the terminal, which jobs that are watched side by side share."""

import contextlib
import logging
import os
import sys
import threading
from typing import TextIO

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.segment import Segment, Segments


class Screen:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._panels: dict[object, RenderableType] = {}
        self._undo = contextlib.ExitStack()

    def show(self, key: object, panel: RenderableType) -> None:
        with self._lock, contextlib.suppress(OSError, ValueError):  # a closed terminal is no reason to stop a job
            if not self._panels:
                self._start()
            self._panels[key] = panel
            self._live.update(Group(*self._panels.values()), refresh=True)

    def remove(self, key: object) -> None:
        with self._lock, contextlib.suppress(OSError, ValueError):
            if self._panels.pop(key, None):
                self._live.update(Group(*self._panels.values()), refresh=True)
                if not self._panels:
                    self._undo.close()

    def _start(self) -> None:
        console = Console(file=sys.stderr, force_terminal=True, force_jupyter=False, markup=False, highlight=False)
        # Live's own redirection would wrap long lines, turn tabs into spaces, and take stdout from a file.
        self._live = Live(
            console=console, auto_refresh=False, transient=True, redirect_stdout=False, redirect_stderr=False
        )
        handlers = logging.root.handlers + logging.getLogger("hadoopy").handlers
        for name, stream in (("stdout", sys.stdout), ("stderr", sys.stderr)):
            if stream is not None and stream.isatty():
                above = _Above(console, stream)
                self._undo.callback(above.finish)
                holders = [(handler, "stream") for handler in handlers if vars(handler).get("stream") is stream]
                for holder, attribute in ((sys, name), *holders):
                    setattr(holder, attribute, above)
                    self._undo.callback(setattr, holder, attribute, stream)
        self._undo.enter_context(self._live)
        # Live hides the cursor, which would stay hidden if the program were killed.
        console.show_cursor()


class _Above:
    """Stands in for a stream that leads to the terminal, and prints its lines above the display, as they are."""

    def __init__(self, console: Console, stream: TextIO) -> None:
        self._console, self.stream = console, stream
        self._owner = os.getpid()
        self._unfinished = ""

    def write(self, text: str) -> int:
        if os.getpid() != self._owner:  # a fork's copy of the console may be locked
            return self.stream.write(text)
        lines, end, self._unfinished = (self._unfinished + text).rpartition("\n")
        if end:
            self._console.print(Segments([Segment(lines + end)]), crop=False)
        return len(text)

    def finish(self) -> None:
        self._owner = 0
        self.stream.write(self._unfinished)

    def __getattr__(self, name: str) -> object:
        return getattr(self.stream, name)


SCREEN = Screen()
