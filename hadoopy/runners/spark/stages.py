"""A job's two stages as one running Spark job. The calls into Spark's Java side are all here."""

import contextlib
import functools
import re
import time
from collections.abc import Callable
from typing import Any

from py4j.java_gateway import JavaObject
from py4j.protocol import Py4JError, Py4JJavaError
from pyspark import RDD, SparkContext
from pyspark.serializers import NoOpSerializer

from hadoopy.runners.base import JobFailure
from hadoopy.runners.spark import worker
from hadoopy.runners.spark.link import LinkSerializer
from hadoopy.runners.spark.orders import MapInput, Order, UnfitWorker
from hadoopy.runners.spark.session import LOG, PYTHON

_SETTLE_SECONDS = 20
_POLL_SECONDS = 0.01
_PYTHON_ADVICE = f"{PYTHON} names the workers' Python."
# What Spark's error may hold, and what to say of it. Spark passes on nothing of a worker's error but its text.
_CAUSES = {
    rf"{UnfitWorker.__name__}: (.*)": r"\1",
    r"No module named '(hadoopy[\w.]*)'": (
        r"A Spark worker has no hadoopy, or another version of it: it found no module \1. "
        f"Install the same hadoopy on every worker. {_PYTHON_ADVICE}"
    ),
    r"\[PYTHON_VERSION_MISMATCH\] (.*)": rf"\1 {_PYTHON_ADVICE}",
    r"Cannot run program \"([^\"]*)\"": rf"A Spark worker cannot run \1. {_PYTHON_ADVICE}",
}


def next_task_id(context: SparkContext) -> int:
    return context._jsc.sc().taskScheduler().nextTaskId()


def has_executors(context: SparkContext) -> bool:
    return context.master.startswith("local") or len(context._jsc.sc().statusTracker().getExecutorInfos()) > 1


class JobContext:
    """The SparkContext as a job's RDDs see it, so that the program's own is left as it was."""

    def __init__(self, context: SparkContext, python: str) -> None:
        self._context = context
        self.pythonExec = python
        # With one seed, hash(str) is the same in every task.
        seed = context.environment.get("PYTHONHASHSEED", "")
        self.environment = context.environment | {"PYTHONHASHSEED": seed if seed.isdigit() else "0"}

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)


class Stages:
    def __init__(self, context: JobContext, order: Order, inputs: list[MapInput], title: str) -> None:
        self._context = context
        context.setJobGroup(str(order.job_id), title, interruptOnCancel=True)
        splits = context.parallelize(inputs, len(inputs)) if inputs else context.emptyRDD()
        splits.ctx = context
        self._last = _running(splits, functools.partial(worker.map_task, order))
        if order.reduces:
            self._last = _running(self._shuffled(order.reduces), functools.partial(worker.reduce_task, order))
        self._future = self._last.countAsync()

    def _shuffled(self, partitions: int) -> RDD:
        jvm = self._context._jvm
        pairs = jvm.PairwiseRDD(self._last.rdd()).asJavaPairRDD().partitionBy(jvm.PythonPartitioner(partitions, 0))
        return RDD(jvm.PythonRDD.valueOfPair(pairs), self._context, NoOpSerializer())

    def is_done(self) -> bool:
        return self._future.isDone()

    def check_success(self) -> None:
        try:
            self._future.get()
        except Py4JJavaError as error:
            raise JobFailure(_explain(error)) from None

    def cancel(self) -> None:
        self._future.cancel(True)

    def settle(self) -> None:
        """Waits for the tasks that Spark is killing, unless their machines hang, so that none writes any more."""
        deadline = time.monotonic() + _SETTLE_SECONDS
        while self._is_active() and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)

    def _is_active(self) -> bool:
        tracker = self._context.statusTracker()
        for job in map(tracker.getJobInfo, self._future.jobIds()):
            if job is None or job.status == "RUNNING":
                return True
            if any(stage and stage.numActiveTasks for stage in map(tracker.getStageInfo, job.stageIds)):
                return True
        return False

    def discard_shuffle(self) -> None:
        with contextlib.suppress(Py4JError):
            self._last.rdd().cleanShuffleDependencies(False)


def _running(source: RDD, function: Callable[..., object]) -> JavaObject:
    rdd = source.mapPartitionsWithIndex(function)
    rdd._jrdd_deserializer = LinkSerializer()
    return rdd._jrdd


def _explain(error: Py4JJavaError) -> str:
    # The future wraps the job's own exception twice.
    cause = error.java_exception
    for _ in range(2):
        cause = cause.getCause() or cause
    text = cause.getMessage() or cause.toString()
    for pattern, template in _CAUSES.items():
        if match := re.search(pattern, text):
            return match.expand(template)
    # The line that ends a Python traceback, or else the first that names an exception.
    raised = re.findall(r"Traceback .*\n(?: .*\n)+(.+)", text)[-1:]
    raised = raised or re.findall(r"^[\w.]*(?:Error|Exception): .*", text, re.MULTILINE)[:1]
    summary = text.partition("\n")[0]
    return "\n".join([f"Spark gave up: {summary}", *raised, f"Set {LOG} to a file to keep Spark's log."])
