"""Runs a function in a forked process, so that nothing it does to classes, modules or settings lasts.

Unlike a runner's workers, the child stays in the caller's process group, so that it can read the terminal at a
breakpoint and gets Ctrl-C.
"""

import os
import pickle
import tempfile
import traceback
from collections.abc import Callable
from typing import IO, NoReturn, TypeVar

from hadoopy.core.children.processes import describe_exit
from hadoopy.runners.processes.forking import flush_standard_streams

T = TypeVar("T")


def isolated(work: Callable[[], T]) -> T:
    """What `work` returns. Raises ChildProcessError if its process ends without an answer."""
    flush_standard_streams()
    with tempfile.TemporaryFile() as answer:
        if not (child := os.fork()):
            _answer_and_exit(work, answer)
        status = _wait(child)
        if status or not answer.tell():
            raise ChildProcessError(f"its process {describe_exit(status)} before it had finished")
        answer.seek(0)
        return pickle.load(answer)


def _answer_and_exit(work: Callable[[], object], answer: IO[bytes]) -> NoReturn:
    status = 1
    try:
        pickle.dump(work(), answer)
        answer.flush()
        status = 0
        flush_standard_streams()
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(status)


def _wait(child: int) -> int:
    try:
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    except KeyboardInterrupt:
        # Ctrl-C has reached the child too, which is clearing up.
        os.waitpid(child, 0)
        raise
