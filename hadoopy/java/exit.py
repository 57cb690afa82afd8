"""Lets go of a program's classes at its exit, and so of its globals, such as a file that it has left open.

Python flushes only the files that nothing holds, and compiled code holds our modules' contents for good.
"""

import atexit
import typing
from collections.abc import Callable

# We hold `typing` too, which remembers every `Optional[TheirClass]`.
_clearings: list[Callable[[], None]] = list(getattr(typing, "_cleanups", ()))


def forget_at_exit(*clearings: Callable[[], None]) -> None:
    """Each empties a table or a cache that may hold the program's classes."""
    _clearings.extend(clearings)


class _LastHook:
    """Acts when `atexit` drops it, which is after the program's own hooks: they may still run jobs."""

    _is_exiting = False

    def __call__(self) -> None:
        self._is_exiting = True

    def __del__(self) -> None:
        for clear in _clearings if self._is_exiting else ():
            clear()


atexit.register(_LastHook())
