"""Forking from a program in any state, and putting right what the child inherits from it."""

import contextlib
import fcntl
import logging
import os
import stat
import sys
import threading
import traceback
from collections.abc import Callable
from typing import Any, NoReturn

_STREAMS = {"stdout": 1, "stderr": 2}
_DESCRIPTORS = "/proc/self/fd"


def fork(work: Callable[[], object]) -> int:
    """Runs `work` in a child that leads a process group of its own, and that never returns into the caller's code."""
    if pid := os.fork():
        # Both sides set it, since either may run first.
        with contextlib.suppress(OSError):
            os.setpgid(pid, pid)
        return pid
    _run_and_exit(work)


def _run_and_exit(work: Callable[[], object]) -> NoReturn:
    status = 1
    try:
        os.setpgid(0, 0)
        work()
        status = 0
    except BaseException:
        os.write(2, traceback.format_exc().encode(errors="replace"))
    finally:
        os._exit(status)


def forget_unfinished_imports() -> None:
    """An import that another thread was in at the fork never ends here, and would block any task that needs it."""
    locks = sys.modules["_frozen_importlib"]._module_locks
    for name, reference in list(locks.items()):
        if getattr(reference(), "owner", None) not in (None, threading.get_ident()):
            del locks[name]
            sys.modules.pop(name, None)


class InheritedFiles:
    """The files that the program is reading. Forks share one position in each, so one task would read for them all."""

    def __init__(self) -> None:
        self._positions: dict[int, int] = {}
        for descriptor in map(int, os.listdir(_DESCRIPTORS) if os.path.isdir(_DESCRIPTORS) else ()):
            with contextlib.suppress(OSError):
                if descriptor > 2 and _is_file_being_read(descriptor):
                    self._positions[descriptor] = os.lseek(descriptor, 0, os.SEEK_CUR)

    def reopen(self) -> None:
        """Gives this process positions of its own, where the program's were."""
        for descriptor, position in self._positions.items():
            # Another thread of the program may have closed it before the fork.
            with contextlib.suppress(OSError):
                if _is_file_being_read(descriptor):
                    with open(f"{_DESCRIPTORS}/{descriptor}", "rb", buffering=0) as file:
                        file.seek(position)
                        os.dup2(file.fileno(), descriptor, os.get_inheritable(descriptor))


def _is_file_being_read(descriptor: int) -> bool:
    read_only = fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE == os.O_RDONLY
    return read_only and stat.S_ISREG(os.fstat(descriptor).st_mode)


class InheritedStreams:
    """The program's stdout and stderr, which may be a notebook's, or locked by a thread that the fork left behind."""

    def __init__(self) -> None:
        # They are kept so that they are never flushed.
        self._streams = [(name, getattr(sys, held)) for name in _STREAMS for held in (name, f"__{name}__")]
        loggers = [logging.root, *logging.root.manager.loggerDict.values()]
        self._log_handlers = [
            (handler, name)
            for logger in loggers
            for handler in getattr(logger, "handlers", ())
            for name, stream in self._streams
            if stream is not None and vars(handler).get("stream") is stream
        ]

    def replace(self, descriptors: dict[str, int]) -> list[Any]:
        """Sends all that this process prints or logs to `descriptors`, by the streams' names. Gives the new streams."""
        for name, number in _STREAMS.items():
            os.dup2(descriptors[name], number)
            os.close(descriptors[name])
        sys.stdout, sys.stderr = streams = [
            open(number, "w", buffering=1, encoding="utf-8", errors="surrogateescape", closefd=False)  # noqa: SIM115
            for number in _STREAMS.values()
        ]
        for handler, name in self._log_handlers:
            handler.stream = getattr(sys, name)
        return streams
