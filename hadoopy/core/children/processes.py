"""Ending a process, and telling how one ended: an attempt's own, or a program that it ran."""

import contextlib
import os
import signal


def kill_group(leader: int) -> None:
    # macOS refuses to signal a group that holds only the dead.
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)


def describe_exit(status: int) -> str:
    if status >= 0:
        return f"exited with status {status}"
    names = {member.value: member.name for member in signal.Signals}
    cause = "perhaps for want of memory" if -status == signal.SIGKILL else signal.strsignal(-status)
    return f"was killed by signal {names.get(-status, -status)} ({cause})"
