"""Tells a user's frames from hadoopy's and Python's, so that a traceback can start where the user's code does."""

import os
import sys
from collections.abc import Iterator
from types import TracebackType

_STANDARD_LIBRARY = (os.path.dirname(os.__file__), "<frozen")


def from_user_code(error: BaseException) -> TracebackType | None:
    """The error's traceback from the user's first frame on, or None if the user has no frame in it."""
    return next(iter(user_frames(error)), None)


def user_frames(error: BaseException) -> list[TracebackType]:
    return [entry for entry in _outside_python(error) if not _is_ours(entry)]


def raised_by_hadoopy(error: BaseException) -> bool:
    """Whether hadoopy raised the error, itself or by a call into the standard library."""
    return any(map(_is_ours, list(_outside_python(error))[-1:]))


def _outside_python(error: BaseException) -> Iterator[TracebackType]:
    entry = error.__traceback__
    while entry:
        # A user's module may have the name of a standard one.
        is_standard = entry.tb_frame.f_code.co_filename.startswith(_STANDARD_LIBRARY)
        if not (is_standard and _package(entry) in sys.stdlib_module_names):
            yield entry
        entry = entry.tb_next


def _package(entry: TracebackType) -> str:
    return str(entry.tb_frame.f_globals.get("__name__")).partition(".")[0]


def _is_ours(entry: TracebackType) -> bool:
    return _package(entry) == "hadoopy"
