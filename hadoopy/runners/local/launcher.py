"""The process that holds a job as it stood at submission, and forks a worker whenever the driver asks for one.

If the driver dies, it ends the workers and clears the job's folders.
"""

import contextlib
import functools
import os
import signal
from collections.abc import Callable

import attrs

from hadoopy.core.attempts import describe
from hadoopy.core.commit.claims import Claims
from hadoopy.core.events import Event
from hadoopy.core.ids import JobID, TaskAttemptID, TaskID, TaskType
from hadoopy.runners.processes.attempt_process import AttemptKey
from hadoopy.runners.processes.channel import Channel, readable
from hadoopy.runners.processes.forking import detach, flush_standard_streams, fork
from hadoopy.runners.processes.inheritance import Inheritance
from hadoopy.runners.processes.native_pools import NativePools
from hadoopy.runners.processes.reporting import AttemptCrashed, Reporter
from hadoopy.runners.processes.supervisor import Supervisor
from hadoopy.runners.processes.worker import Worker
from hadoopy.runners.scheduler import Tasks

_DRIVER_CHECK_SECONDS = 0.5


@attrs.frozen(eq=False, repr=False)
class LauncherSettings:
    """What a launcher must know before it has the job."""

    job_id: JobID
    driver: int
    timeout: float
    reuse: int
    # The cores that a task may use, by whether it is a map.
    cores: dict[bool, int]
    # Slow to import, and needed by every map or every reduce: the launcher imports them once for all.
    libraries: list[str]


@attrs.frozen(eq=False, repr=False)
class HeldJob:
    tasks: Tasks
    # What to give up if the driver dies.
    claims: Claims
    inheritance: Inheritance


class Launcher:
    """The driver's end. `pid` is 0 if the launcher is not this process's child."""

    def __init__(self, control: Channel, pid: int = 0) -> None:
        self._control, self._pid = control, pid

    @classmethod
    def forked(cls, settings: LauncherSettings, job: HeldJob) -> "Launcher":
        def run() -> None:
            ours.close()
            detach()
            job.inheritance.loggers.install()
            (pools := NativePools(None)).limit(1)
            serve(theirs, settings, pools, lambda: job)

        flush_standard_streams()
        ours, theirs = Channel.pair()
        with theirs:
            return cls(ours, fork(run))

    def new_worker(self) -> Worker:
        """Raises ConnectionError if the launcher has died."""
        ours, theirs = Channel.pair()
        with theirs:
            self._control.send(True)
            self._control.send_descriptor(theirs.fileno())
        return Worker(ours)

    def dismiss(self) -> None:
        with contextlib.suppress(OSError):
            self._control.send(False)

    def close(self) -> None:
        """Returns once the launcher and its workers have ended."""
        self.dismiss()
        with self._control, contextlib.suppress(EOFError, OSError):
            self._control.recv()
        if self._pid:
            with contextlib.suppress(ChildProcessError):
                os.waitpid(self._pid, 0)


def serve(control: Channel, settings: LauncherSettings, pools: NativePools, job: Callable[[], HeldJob]) -> None:
    def supervise(owner: Channel) -> None:
        control.close()
        Supervisor(
            owner, functools.partial(_work, settings, pools, job), settings.timeout, settings.reuse, pools.preload
        ).serve()

    if settings.libraries:
        pools.preload(settings.libraries)
    pools.announce(settings.cores[True])
    workers, dismissed = [], False
    with contextlib.suppress(EOFError, OSError):
        while not dismissed:
            while not readable([control], _DRIVER_CHECK_SECONDS):
                # Other children of the driver may hold the connection open after it has died.
                os.kill(settings.driver, 0)
            if control.recv():
                # If the system has no room for a worker, the driver hears of it as of one that has died.
                with Channel(control.receive_descriptor()) as owner, contextlib.suppress(OSError):
                    workers.append(fork(functools.partial(supervise, owner)))
            else:
                dismissed = True
    for pid in () if dismissed else workers:
        os.kill(pid, signal.SIGTERM)
    for pid in workers:
        os.waitpid(pid, 0)
    if not dismissed:
        job().claims.abandon()


def _work(
    settings: LauncherSettings, pools: NativePools, job: Callable[[], HeldJob], order: AttemptKey, reporter: Reporter
) -> Event:
    is_map, index, number = order
    attempt = TaskAttemptID(TaskID(settings.job_id, TaskType.MAP if is_map else TaskType.REDUCE, index), number)
    try:
        pools.limit(settings.cores[is_map])
        task = job().tasks.new(attempt)
    except Exception as error:
        return AttemptCrashed(attempt, *describe(error))
    return job().inheritance.run(reporter, task, job().tasks.execute)
