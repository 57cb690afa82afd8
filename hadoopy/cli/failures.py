"""What the command prints for an exception: one line for bad input, and a traceback for a bug."""

import sys
import traceback
from types import FrameType

from hadoopy.conf.secrets import mask_text


def describe(error: Exception) -> str:
    """The text to show. It holds no URL's password."""
    frames = [(frame, line) for frame, line in traceback.walk_tb(error.__traceback__) if not _in_python(frame)]
    users = [(frame, line) for frame, line in frames if _package(frame) != "hadoopy"]
    if isinstance(error, OSError | ValueError) and _package(frames[-1][0]) == "hadoopy":
        place = f" ({users[-1][0].f_code.co_filename}, line {users[-1][1]})" if users else ""
        return mask_text("\n".join([f"hadoopy: {error}{place}", *getattr(error, "__notes__", ())]))
    start = error.__traceback__
    if users or isinstance(error, SyntaxError):
        while start is not None and not (users and start.tb_frame is users[0][0]):
            start = start.tb_next
    return mask_text("".join(traceback.format_exception(type(error), error, start)).rstrip())


def _package(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def _in_python(frame: FrameType) -> bool:
    return _package(frame) in sys.stdlib_module_names
