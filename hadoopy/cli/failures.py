"""What the command prints for an exception: one line for bad input, and a traceback for a bug."""

import traceback

from hadoopy.conf.secrets import mask_text
from hadoopy.util.tracebacks import from_user_code, raised_by_hadoopy, user_frames


def describe(error: BaseException) -> str:
    """The text to show. It holds no URL's password."""
    if isinstance(error, OSError | ValueError) and raised_by_hadoopy(error):
        users = user_frames(error)
        place = f" ({users[-1].tb_frame.f_code.co_filename}, line {users[-1].tb_lineno})" if users else ""
        return mask_text("\n".join([f"hadoopy: {error}{place}", *getattr(error, "__notes__", ())]))
    # A SyntaxError names its own place.
    start = from_user_code(error) or (None if isinstance(error, SyntaxError) else error.__traceback__)
    return mask_text("".join(traceback.format_exception(type(error), error, start)).rstrip())
