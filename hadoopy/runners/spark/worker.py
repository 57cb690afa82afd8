"""One Spark task: attempts at one map or reduce, each in a fresh process, until one succeeds or none is left."""

import contextlib
import functools
import gc
import os
import socket
import sys
import time
from collections.abc import Callable, Iterable, Iterator

import attrs
from pyspark import TaskContext

from hadoopy.core.attempts import abort_attempt, describe, run_attempt
from hadoopy.core.events import AttemptStarted, AttemptSucceeded, Event
from hadoopy.core.ids import TaskAttemptID, TaskID, TaskType
from hadoopy.core.plan import JobPlan
from hadoopy.core.scope import Task
from hadoopy.core.tasks import run_map, run_reduce
from hadoopy.fs.disk import remove_tree
from hadoopy.runners.processes.inheritance import Inheritance
from hadoopy.runners.processes.native_pools import NativePools, import_all, no_threads
from hadoopy.runners.processes.reporting import AttemptCrashed, Reporter
from hadoopy.runners.spark import blocks
from hadoopy.runners.spark.job_folder import JobFolder, task_scratch
from hadoopy.runners.spark.link import Link, TaskKilled
from hadoopy.runners.spark.orders import MapInput, Order, Report, UnfitWorker
from hadoopy.runners.spark.supervision import supervised

_Work = Callable[[JobPlan, Task], None]
_ABORT_SECONDS = 60


def map_task(order: Order, index: int, inputs: Iterable[MapInput]) -> Callable[[Link], None]:
    [given] = inputs

    def run(link: Link) -> None:
        # In each new run of a stage Spark counts attempts from 0 again, but by then it is past the first ids.
        context = TaskContext.get()
        repeated = context.attemptNumber() > 0 or context.taskAttemptId() not in order.first_ids
        with _started(order, TaskType.MAP, index, link, given) as task:
            path = os.path.join(task.scratch, "output")
            succeeded = task.run(lambda plan, scope: run_map(plan, scope, path), repeated)
            if order.reduces:
                cut = functools.partial(blocks.cut, path) if succeeded else blocks.nothing
                link.shuffle(cut(order.reduces, index, repeated))

    return run


def reduce_task(order: Order, index: int, shuffled: Iterable[bytes]) -> Callable[[Link], None]:
    def run(link: Link) -> None:
        with _started(order, TaskType.REDUCE, index, link, None) as task:
            spool = blocks.Spool(os.path.join(task.scratch, "input"), shuffled)
            if spool.lost_maps > order.tolerance.may_lose[TaskType.MAP]:
                # The driver is about to fail the job, and no reducer should act on part of its input meanwhile.
                return
            # Spark runs the reduce stage anew only after it has repeated a map whose output was lost.
            repeated = TaskContext.get().attemptNumber() > 0 or spool.has_repeated_map
            task.run(lambda plan, scope: run_reduce(plan, scope, spool.shares()), repeated)

    return run


@contextlib.contextmanager
def _started(order: Order, kind: TaskType, index: int, link: Link, given: MapInput | None) -> Iterator["_SparkTask"]:
    for path in filter(None, [*(given.local_files if given else ()), order.local_output]):
        if not os.path.exists(path):
            shown = (
                f"the output's folder {os.path.dirname(path)}" if path == order.local_output else f"the input {path}"
            )
            raise UnfitWorker(
                f"The Spark worker {_worker_name()} cannot see {shown}, which is on the driver's disk. "
                "Use hdfs:// or s3a://, or a folder that every worker mounts at the same path."
            )
    _import_ahead(order.modules)
    folder = JobFolder(order)
    task_id = TaskID(order.job_id, kind, index)
    folder.prepare(TaskAttemptID(task_id, 0), link)
    with task_scratch(TaskContext.get().taskAttemptId()) as scratch:
        yield _SparkTask(order, task_id, folder, scratch, link, given.split if given else None)


def _import_ahead(modules: list[str]) -> None:
    """What this long-lived process has imported, no attempt has to."""
    known = len(sys.modules)
    with no_threads():
        import_all(modules)
    if len(sys.modules) > known or not gc.get_freeze_count():
        # PySpark collects garbage after every task, which would take longer than a small task does.
        gc.collect()
        gc.freeze()


def _worker_name() -> str:
    return f"{socket.gethostname()}/{os.getpid()}"


@attrs.define
class _SparkTask:
    _order: Order
    _id: TaskID
    _folder: JobFolder
    scratch: str
    _link: Link
    _split: bytes | None
    _started: float = attrs.Factory(time.time)

    def run(self, work: _Work, repeated: bool) -> bool:
        """Says whether an attempt succeeded. `repeated` is whether another Spark task may have had this work."""
        tolerance = self._order.tolerance
        # Spark's ids are unique, so each gives a range of attempt numbers that no other task uses.
        run = TaskContext.get().taskAttemptId() - self._order.first_ids.start + 1 if repeated else 0
        attempt: TaskAttemptID | None = TaskAttemptID(self._id, run * tolerance.attempts[self._id.getTaskType()])
        events: list[Event] = []
        while attempt:
            events += self._attempt(attempt, work)
            succeeded, self._started = isinstance(events[-1], AttemptSucceeded), events[-1].time
            attempt = None if succeeded else tolerance.retry(attempt)
        self._order.reports.add([Report(self._id, events, succeeded)])
        return succeeded

    def _attempt(self, attempt: TaskAttemptID, work: _Work) -> list[Event]:
        execute = functools.partial(self._execute, attempt, work)
        try:
            events = supervised(attempt, execute, self._order.tolerance.timeout, self._link, self._orphaned)
        except TaskKilled:
            self._abort(attempt)
            raise
        if isinstance(events[-1], AttemptCrashed):
            self._abort(attempt)
        return [AttemptStarted(attempt, _worker_name(), time=self._started), *events]

    def _execute(self, attempt: TaskAttemptID, work: _Work, reporter: Reporter) -> Event:
        try:
            NativePools(1).limit(TaskContext.get().cpus())
            plan, task, inheritance = self._load(attempt)
        except (Exception, SystemExit) as error:
            cause, trace = describe(error)
            advice = ". Install it on every worker" if isinstance(error, ModuleNotFoundError) else ""
            return AttemptCrashed(attempt, f"the worker could not load the job: {cause}{advice}", trace)
        return inheritance.run(reporter, task, lambda task: run_attempt(plan, task, lambda: work(plan, task)))

    def _load(self, attempt: TaskAttemptID) -> tuple[JobPlan, Task, Inheritance]:
        plan, split, inheritance = self._folder.load(self._split)
        task = plan.task(attempt, split)
        task.scratch = os.path.join(self.scratch, str(attempt))
        return plan, task, inheritance

    def _abort(self, attempt: TaskAttemptID) -> None:
        def abort(reporter: Reporter) -> Event:
            with contextlib.suppress(Exception, SystemExit):
                abort_attempt(*self._load(attempt)[:2])
            return Event()

        supervised(attempt, abort, _ABORT_SECONDS, None, self._orphaned)
        remove_tree(os.path.join(self.scratch, str(attempt)))

    def _orphaned(self) -> None:
        remove_tree(self.scratch)
