"""When a process may fork, the fork itself, and what the child must not keep of the program that it came from."""

import contextlib
import gc
import os
import signal
import sys
import threading
import time
import traceback
import weakref
from collections.abc import Callable
from typing import NoReturn

_THREADS = "/proc/self/task"
# Python's `join` returns a moment before the system has ended the thread.
_ENDING_MILLISECONDS = 5

# Threads of ours that have nothing left to do but end.
retiring: weakref.WeakSet[threading.Thread] = weakref.WeakSet()
# The streams that `detach` replaced. Collecting one would close its descriptor.
_old_streams: list[object] = []


def has_one_thread() -> bool:
    """Whether a fork would leave no thread behind, with a lock that it holds or a pool that counts on it."""
    for thread in threading.enumerate():
        if thread in retiring and thread is not threading.current_thread():
            thread.join()
    if threading.active_count() > 1:
        return False
    for _ in range(_ENDING_MILLISECONDS):
        if _native_threads() == 1:
            return True
        time.sleep(0.001)
    return False


def _native_threads() -> int | None:
    with contextlib.suppress(OSError):
        return len(os.listdir(_THREADS))
    with contextlib.suppress(AttributeError):
        import ctypes

        # macOS: PROC_PIDTASKINFO fills a proc_taskinfo of 24 words, of which pti_threadnum is the 22nd.
        facts = (ctypes.c_int32 * 24)()
        if ctypes.CDLL(None).proc_pidinfo(os.getpid(), 4, ctypes.c_uint64(0), facts, 96) == 96:
            return int(facts[21])
    return None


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
    except Exception:
        os.write(2, traceback.format_exc().encode(errors="replace"))
    finally:
        os._exit(status)


def flush_standard_streams() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
        with contextlib.suppress(AttributeError, OSError, ValueError):
            if stream is not None:
                stream.flush()


def detach() -> None:
    """Readies a process to fork attempts: it drops the program's signal handlers, terminal and debugger."""
    # Otherwise each child's first collection would touch, and so copy, every page of the program's objects.
    gc.freeze()
    signal.set_wakeup_fd(-1)
    signal.signal(signal.SIGPIPE, signal.SIG_IGN)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGCHLD):
        signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, ())
    os.dup2(nothing := os.open(os.devnull, os.O_RDONLY), 0)
    os.close(nothing)
    # The program's may be a notebook's, or a test's, which would show nothing from here.
    _old_streams.extend((sys.stdout, sys.stderr))
    sys.stdout, sys.stderr = (
        open(number, "w", buffering=1, encoding="utf-8", errors="surrogateescape", closefd=False)  # noqa: SIM115
        for number in (1, 2)
    )
    if sys.breakpointhook is sys.__breakpointhook__ and os.environ.get("PYTHONBREAKPOINT"):
        return
    sys.breakpointhook = _no_debugger


def _no_debugger(*arguments: object, **options: object) -> NoReturn:
    import bdb

    raise bdb.BdbQuit
