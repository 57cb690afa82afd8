"""One Spark task: attempts at one map or reduce, each in a fresh process, until one succeeds or none is left."""

import contextlib
import functools
import gc
import importlib
import os
import socket
import sys
import time
from collections.abc import Callable, Iterable, Iterator

from pyspark import TaskContext

from hadoopy.core.attempts import abort_attempt, describe, run_attempt
from hadoopy.core.events import AttemptPrinted, AttemptStarted, AttemptSucceeded, Event
from hadoopy.core.ids import TaskAttemptID, TaskID, TaskType
from hadoopy.core.plan import JobPlan
from hadoopy.core.scope import Task
from hadoopy.core.tasks import run_map, run_reduce
from hadoopy.fs.disk import remove_tree
from hadoopy.runners.heartbeat import run_reporting
from hadoopy.runners.messages import send
from hadoopy.runners.spark import blocks
from hadoopy.runners.spark.job_folder import JobFolder, task_scratch
from hadoopy.runners.spark.link import Link, TaskKilled
from hadoopy.runners.spark.orders import AttemptCrashed, MapInput, Order, Report, UnfitWorker
from hadoopy.runners.spark.supervision import Supervised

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
            if spool.lost_maps > order.may_lose_maps:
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
    folder.prepare(link)
    with task_scratch(TaskContext.get().taskAttemptId()) as scratch:
        yield _SparkTask(
            order, TaskID(order.job_id, kind, index), folder, scratch, link, given.split if given else None
        )


def _import_ahead(modules: list[str]) -> None:
    """What this long-lived process has imported, no attempt has to."""
    known = len(sys.modules)
    for name in modules:
        if name not in sys.modules:
            # The attempt that needs a missing one says so.
            with contextlib.suppress(ImportError):
                importlib.import_module(name)
    if len(sys.modules) > known or not gc.get_freeze_count():
        # PySpark collects garbage after every task, which would take longer than a small task does.
        gc.collect()
        gc.freeze()


def _worker_name() -> str:
    return f"{socket.gethostname()}/{os.getpid()}"


class _SparkTask:
    def __init__(
        self, order: Order, task_id: TaskID, folder: JobFolder, scratch: str, link: Link, split: bytes | None
    ) -> None:
        self.scratch = scratch
        self._order = order
        self._id = task_id
        self._folder = folder
        self._link = link
        self._split = split
        self._started = time.time()

    def run(self, work: _Work, repeated: bool) -> bool:
        """Says whether an attempt succeeded. `repeated` is whether another Spark task may have had this work."""
        limit = self._order.max_attempts[self._id.isMap()]
        # Spark's ids are unique, so each gives a range of attempt numbers that no other task uses.
        first = (TaskContext.get().taskAttemptId() - self._order.first_ids.start + 1) * limit if repeated else 0
        events: list[Event] = []
        for number in range(first, first + limit):
            events += self._attempt(TaskAttemptID(self._id, number), work)
            if succeeded := isinstance(events[-1], AttemptSucceeded):
                break
            self._started = events[-1].time
        self._order.reports.add([Report(self._id, events, succeeded)])
        return succeeded

    def _attempt(self, attempt: TaskAttemptID, work: _Work) -> Iterator[Event]:
        yield AttemptStarted(attempt, _worker_name(), time=self._started)
        process = Supervised(functools.partial(self._execute, attempt, work), self._order.timeout, self._orphaned)
        try:
            process.run(self._link)
        except TaskKilled:
            self._abort(attempt)
            raise
        for stream, printed in process.printed.items():
            if data := bytes(printed):
                yield AttemptPrinted(attempt, stream, data)
        if not process.outcome:
            self._abort(attempt)
        yield process.outcome or AttemptCrashed(attempt, process.cause)

    def _execute(self, attempt: TaskAttemptID, work: _Work, pipe: int) -> None:
        try:
            plan, task = self._load(attempt)
        except (Exception, SystemExit) as error:
            cause, trace = describe(error)
            advice = ". Install it on every worker" if isinstance(error, ModuleNotFoundError) else ""
            return send(pipe, AttemptCrashed(attempt, f"the worker could not load the job: {cause}{advice}", trace))
        run_reporting(task, lambda task: run_attempt(plan, task, lambda: work(plan, task)), pipe)

    def _load(self, attempt: TaskAttemptID) -> tuple[JobPlan, Task]:
        plan, split = self._folder.load(self._split)
        task = plan.task(attempt, split)
        task.scratch = os.path.join(self.scratch, str(attempt))
        return plan, task

    def _abort(self, attempt: TaskAttemptID) -> None:
        Supervised(lambda pipe: abort_attempt(*self._load(attempt)), _ABORT_SECONDS, self._orphaned).run(None)
        remove_tree(os.path.join(self.scratch, str(attempt)))

    def _orphaned(self) -> None:
        remove_tree(self.scratch)
