"""Where an attempt was when it timed out or crashed. `faulthandler` can say so whatever the process is stuck in."""

import contextlib
import faulthandler
import os
import re
import signal
import sys
import traceback

# This signal has a process write its stack and end. It is one that users' programs leave alone.
DUMP_AND_DIE = signal.SIGVTALRM

_FRAME = re.compile(r'  File "(.*)", line (\d+) in (.*)')
_ESCAPE = re.compile(r"\\x\w\w|\\u\w{4}|\\U\w{8}")
_HADOOPY = os.path.dirname(os.path.dirname(os.path.dirname(__file__))) + os.sep
_PYTHON = (os.path.dirname(os.__file__) + os.sep, "<frozen")


class Stacks:
    """Made in the supervisor, so that its children inherit the handlers."""

    def __init__(self) -> None:
        self._reader, writer = os.pipe()
        for end in (self._reader, writer):
            os.set_blocking(end, False)
        faulthandler.unregister(DUMP_AND_DIE)
        signal.signal(DUMP_AND_DIE, signal.SIG_DFL)
        faulthandler.register(DUMP_AND_DIE, writer, chain=True)
        faulthandler.enable(writer)

    def take(self) -> list[list[traceback.FrameSummary]]:
        """The dead child's threads that were in the user's code, from its first frame on. The task's own is last."""
        with contextlib.suppress(BlockingIOError):
            dump = os.read(self._reader, 1 << 16).decode(errors="replace")
            threads = [_from_user_code(_frames(thread)) for thread in dump.split("\n\n")]
            return [frames for frames in threads if frames]
        return []


def _frames(thread: str) -> list[traceback.FrameSummary]:
    text = _ESCAPE.sub(lambda escape: chr(min(int(escape[0][2:], 16), sys.maxunicode)), thread)
    frames = [traceback.FrameSummary(file, int(line), name) for file, line, name in _FRAME.findall(text)]
    # A fork's stack goes on below the attempt, into the program that submitted the job.
    start = next((depth for depth, frame in enumerate(frames) if _is_in(frame, "runners/")), len(frames))
    return frames[:start][::-1]


def _from_user_code(frames: list[traceback.FrameSummary]) -> list[traceback.FrameSummary]:
    first = next((depth for depth, frame in enumerate(frames) if is_users(frame)), len(frames))
    return frames[first:]


def is_users(frame: traceback.FrameSummary) -> bool:
    is_pythons = frame.filename.startswith(_PYTHON) and "-packages/" not in frame.filename
    return not is_pythons and not _is_in(frame, "") or _is_in(frame, "examples/")


def _is_in(frame: traceback.FrameSummary, folder: str) -> bool:
    return frame.filename.startswith(_HADOOPY + folder)


def formatted(threads: list[list[traceback.FrameSummary]]) -> str:
    return "".join(f"Stack (most recent call last):\n{''.join(traceback.format_list(frames))}" for frames in threads)
