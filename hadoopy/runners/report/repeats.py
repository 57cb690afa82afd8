"""Keeps a task's later tries out of the log, as far as they only repeat the one before."""

import attrs

from hadoopy.core.events import AttemptFailed, AttemptPrinted
from hadoopy.core.ids import TaskID

_REMEMBERED_BYTES = 16 << 10


@attrs.define(eq=False, repr=False)
class _Tries:
    failure: tuple[str, str] | None = None
    # The start of what the last try and this one wrote to stderr, less their ids.
    before: bytes = b""
    now: bytes = b""
    held: bytes = b""


class Repeats:
    def __init__(self) -> None:
        self._tasks: dict[TaskID, _Tries] = {}

    def new_text(self, printed: AttemptPrinted) -> bytes:
        """What to show of it now. Text is held back while the last try wrote the same."""
        tries = self._tasks.setdefault(printed.attempt.getTaskID(), _Tries())
        if len(tries.now) <= _REMEMBERED_BYTES:
            tries.now += printed.data.replace(str(printed.attempt).encode(), b"")
            if len(tries.now) <= _REMEMBERED_BYTES and tries.before.startswith(tries.now):
                tries.held += printed.data
                return b""
        held, tries.held = tries.held, b""
        return held + printed.data

    def failed(self, failure: AttemptFailed) -> tuple[bool, bytes]:
        """Whether the last try failed in the same way; and if not, the text that was held back."""
        task, facts = failure.attempt.getTaskID(), (failure.cause, failure.traceback)
        tries, self._tasks[task] = self._tasks.get(task, _Tries()), _Tries(facts)
        self._tasks[task].before = tries.now
        return (True, b"") if tries.failure == facts else (False, tries.held)

    def succeeded(self, task: TaskID) -> bytes:
        """The text that was held back."""
        return self._tasks.pop(task, _Tries()).held
