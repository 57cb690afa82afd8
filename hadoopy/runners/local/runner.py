"""The default runner: each attempt in a clean process, as many at a time as there are cores."""

import contextlib
import logging
import os
import sys
from collections.abc import Callable, Iterator

from hadoopy.core.attempts import abort_attempt
from hadoopy.core.events import AttemptFailed, AttemptPrinted, AttemptSucceeded, Event
from hadoopy.core.ids import TaskAttemptID
from hadoopy.core.plan import JobPlan
from hadoopy.fs.disk import remove_tree
from hadoopy.runners.base import JobFailure
from hadoopy.runners.local import capacity
from hadoopy.runners.local.launcher import HeldJob, Launcher, LauncherSettings
from hadoopy.runners.processes.channel import readable
from hadoopy.runners.processes.files import open_descriptors
from hadoopy.runners.processes.forking import has_one_thread
from hadoopy.runners.processes.inheritance import Inheritance
from hadoopy.runners.processes.logs import AttemptLogged
from hadoopy.runners.processes.reporting import AttemptCrashed
from hadoopy.runners.processes.worker import Worker
from hadoopy.runners.scheduler import SchedulingRunner

POLL_SECONDS = 0.05
TASKS_PER_PROCESS = "mapreduce.job.jvm.numtasks"
# Set to "fresh", it keeps even a driver with one thread from being forked.
LAUNCHER_VARIABLE = "HADOOPY_LAUNCHER"


class LocalRunner(SchedulingRunner):
    def __init__(self, plan: JobPlan, scratch: str) -> None:
        super().__init__(plan, scratch)
        self._cores = capacity.cores()
        count = capacity.workers(plan.conf, self._cores, len(open_descriptors()))
        self.workers = [f"worker {number + 1}" for number in range(count)]
        self._reuse = plan.conf.getInt(TASKS_PER_PROCESS, 1) or 1
        self._launcher: Launcher | None = None
        self._started: dict[str, Worker] = {}
        self._log_handlers: list[logging.Handler] = []

    def start(self) -> None:
        super().start()
        cores = {True: self._cores_each(len(self.plan.splits)), False: self._cores_each(self.plan.reduces)}
        parts = self.plan.input, self.plan.mapper, self.plan.output
        libraries = [name for part in parts for name in getattr(part, "_libraries", ())]
        settings = LauncherSettings(
            self.plan.job_id, os.getpid(), self.tolerance.timeout, self._reuse, cores, libraries
        )
        # macOS's own libraries do not survive a fork, whatever the number of threads.
        if sys.platform != "darwin" and os.environ.get(LAUNCHER_VARIABLE) != "fresh" and has_one_thread():
            descriptors = set(open_descriptors()) - {0, 1, 2, *self.claims.descriptors()}
            inheritance = Inheritance.by_fork(descriptors, self._log_handlers)
            self._launcher = Launcher.forked(settings, HeldJob(self.tasks, self.claims, inheritance))
        else:
            from hadoopy.runners.local.fresh import fresh_launcher

            self._launcher = fresh_launcher(settings, self.tasks, self.claims, self._log_handlers)
        # The workers get ready while the driver announces the job.
        for name in self.workers[: len(self.plan.splits)]:
            self._worker(name)

    def _cores_each(self, tasks: int) -> int:
        return max(self._cores // max(min(len(self.workers), tasks), 1), 1)

    def run(self, emit: Callable[[Event], None], stop_wanted: Callable[[], bool]) -> None:
        super().run(emit, stop_wanted)
        # The system takes them down while the job commits.
        self._dismiss_workers()

    def _dismiss_workers(self) -> None:
        for worker in self._started.values():
            worker.dismiss()

    def _worker(self, name: str) -> Worker:
        if name not in self._started or self._started[name].connection.closed:
            assert self._launcher
            try:
                self._started[name] = self._launcher.new_worker()
            except ConnectionError:
                raise JobFailure("the process that starts the job's tasks was killed") from None
        return self._started[name]

    def launch(self, attempt: TaskAttemptID, worker: str, more_to_come: bool) -> None:
        self._worker(worker).start(attempt, more_to_come)

    def poll(self) -> list[Event]:
        busy = [worker for worker in self._started.values() if worker.attempt]
        ready = readable([worker.connection for worker in busy], POLL_SECONDS)
        events = []
        for event in [worker.receive() for worker in busy if worker.connection in ready]:
            if isinstance(event, AttemptLogged):
                event.deliver(self._log_handlers)
            elif isinstance(event, AttemptCrashed):
                events.append(self._clear_up_after(event))
            elif event:
                events.append(event)
        return events

    def _clear_up_after(self, crash: AttemptCrashed) -> Event:
        task = self.tasks.new(crash.attempt)
        abort_attempt(self.plan, task)
        remove_tree(task.scratch)
        return crash.worded(self.plan)

    def stop_attempts(self) -> Iterator[Event]:
        self._dismiss_workers()
        while any(worker.attempt for worker in self._started.values()):
            for event in self.poll():
                if isinstance(event, AttemptPrinted):
                    yield event
                elif isinstance(event, AttemptSucceeded | AttemptFailed):
                    yield AttemptFailed(event.attempt, "stopped, because the job has ended", killed=True)

    def release(self) -> None:
        if self._launcher:
            self._launcher.dismiss()

    def close(self) -> None:
        with contextlib.ExitStack() as steps:
            if self._launcher:
                steps.callback(self._launcher.close)
            for worker in self._started.values():
                steps.callback(worker.connection.close)
                worker.dismiss()
