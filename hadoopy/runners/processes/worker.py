"""A supervisor, as seen by the process that gives it attempts to run."""

import contextlib
import pickle

from hadoopy.core.children.processes import kill_group
from hadoopy.core.events import AttemptPrinted, Event
from hadoopy.core.ids import TaskAttemptID
from hadoopy.runners.processes import reporting
from hadoopy.runners.processes.channel import Channel

_STREAMS = {reporting.STDOUT: "stdout", reporting.STDERR: "stderr"}


class Worker:
    """`attempt` is the one that the worker is running, until `receive` has given that attempt's last event."""

    def __init__(self, connection: Channel) -> None:
        self.connection = connection
        self.attempt: TaskAttemptID | None = None
        self._pid = 0

    def start(self, attempt: TaskAttemptID, more_to_come: bool = False) -> None:
        self.attempt = attempt
        self._send(((attempt.isMap(), attempt.getTaskID().getId(), attempt.getId()), more_to_come))

    def dismiss(self) -> None:
        """Tells the supervisor to end. It first kills the attempt that it is running, if any."""
        self._send(None)

    def _send(self, order: object) -> None:
        # If the supervisor has died, `receive` finds that out.
        with contextlib.suppress(OSError):
            self.connection.send(order)

    def receive(self) -> Event | None:
        """Waits for the next message about the attempt. A worker that has died is closed."""
        assert self.attempt
        attempt = self.attempt
        try:
            message = self.connection.recv_bytes()
        except (EOFError, OSError):
            if self._pid:
                kill_group(self._pid)
            self.connection.close()
            self.attempt = None
            return reporting.AttemptCrashed(attempt, "the process that started it was killed")
        kind, content = message[:1], message[1:]
        if kind == reporting.STARTED:
            self._pid = int(content)
            return None
        if kind in _STREAMS:
            return AttemptPrinted(attempt, _STREAMS[kind], content)
        if kind in (reporting.SUCCESS, reporting.FAILURE, reporting.CRASH):
            self.attempt, self._pid = None, 0
        news = pickle.loads(content)
        return reporting.AttemptCrashed(attempt, *news) if kind == reporting.CRASH else news
