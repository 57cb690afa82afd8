"""The driver's side of a job on Spark."""

import collections
import contextlib
import io
import itertools
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator

import attrs
from py4j.protocol import Py4JError

from hadoopy.core import settings
from hadoopy.core.commit.staging import StagedOutput
from hadoopy.core.events import Event
from hadoopy.core.plan import JobPlan
from hadoopy.core.splits import Split
from hadoopy.fs import Path
from hadoopy.fs.schemes import STAND_IN_HOSTS_VARIABLE, STAND_IN_VARIABLE
from hadoopy.runners.base import JobFailure, JobKilled, Runner
from hadoopy.runners.packaging.modules import CLIENTS, UserModules
from hadoopy.runners.packaging.pickling import Packer
from hadoopy.runners.processes.logs import AttemptLogged
from hadoopy.runners.spark import session, splits
from hadoopy.runners.spark.ledger import Ledger
from hadoopy.runners.spark.orders import MODULES, PLAN, SHIPPED, ZIPS, MapInput, Order, Report, Reports, SameVersion
from hadoopy.runners.spark.parcel import Parcel
from hadoopy.runners.spark.stages import JobContext, Stages, has_executors, next_task_id
from hadoopy.runners.tolerance import Tolerance

POLL_SECONDS = 0.05
PATIENCE_SECONDS = 30
_OUTPUT = "mapreduce.output.fileoutputformat.outputdir"
_PASSED_ON = ("HADOOP_USER_NAME", STAND_IN_VARIABLE, STAND_IN_HOSTS_VARIABLE)

_serials = itertools.count()
_running: set[int] = set()


class SparkRunner(Runner):
    def __init__(self, plan: JobPlan, scratch: str) -> None:
        super().__init__(plan, scratch)
        self._held = contextlib.ExitStack()
        self._context = self._held.enter_context(session.context_for(plan.conf))
        self._stages: Stages | None = None
        self._reports: collections.deque[Report] = collections.deque()
        self._ledger = Ledger(plan)
        self._parcel = Parcel()
        self._held.callback(self._parcel.discard)
        self._serial = next(_serials)
        _running.add(self._serial)
        self._held.callback(_running.discard, self._serial)

    def start(self) -> None:
        pickles, classes = splits.dump(self.plan.splits)
        self._inputs = list(map(MapInput, pickles, map(self._local_files, self.plan.splits)))
        packer = Packer(package := io.BytesIO(), self.plan, False, "Spark's workers")
        packer.pack(attrs.evolve(self.plan, splits=()), classes)
        self._log_handlers = packer.log_handlers
        self._parcel.pack(self._context, self._contents(package.getvalue(), packer.definitions.files))
        self._folder = os.getcwd()

    def _contents(self, package: bytes, sources: set[str]) -> Iterator[tuple[str, str | bytes]]:
        yield PLAN, package
        modules = UserModules()
        for file in sources:
            modules.add_imports_of(file)
        yield from ((f"{MODULES}/{place}", file) for place, file in modules.files.items())
        yield from ((f"{ZIPS}/{number:04d}.zip", file) for number, file in enumerate(modules.zips))
        for number, entry in enumerate(self.cached):
            if source := self._on_disk(entry.source):
                yield f"{SHIPPED}/{number}/{entry.source.getName()}", source

    def _on_disk(self, path: Path) -> str | None:
        return path.getFileSystem(self.plan.conf).local_path(path)

    def _local_files(self, split: Split) -> list[str]:
        paths = (
            split.getPaths() if hasattr(split, "getPaths") else [split.getPath()] if hasattr(split, "getPath") else []
        )
        files = (self._on_disk(path) for path in paths if isinstance(path, Path) and path.scheme in ("", "file"))
        return [file for file in files if file and os.path.exists(file)]

    def _local_output(self) -> str | None:
        output = self.plan.conf.get(_OUTPUT)
        staging = self._on_disk(StagedOutput(output, self.plan.conf).staging) if output else None
        return staging if staging and os.path.exists(staging) else None

    def _order(self) -> Order:
        first_id = next_task_id(self._context)
        return Order(
            version=SameVersion(),
            job_id=self.plan.job_id,
            parcel=self._parcel,
            reports=self._context.accumulator(self._reports, Reports()),
            reduces=self.plan.reduces,
            tolerance=Tolerance.of(self.plan),
            serial=self._serial,
            oldest_serial=min(_running.copy()),
            first_ids=range(first_id, first_id + len(self._inputs)),
            cached=self.cached,
            folder=self._folder,
            environment={name: os.environ[name] for name in _PASSED_ON if name in os.environ},
            modules=[name for name in list(sys.modules) if name.startswith("hadoopy.") or name in CLIENTS],
            local_output=self._local_output(),
        )

    def run(self, emit: Callable[[Event], None], stop_wanted: Callable[[], bool]) -> None:
        try:
            title = self.plan.conf.get(settings.JOB_NAME) or str(self.plan.job_id)
            context = JobContext(self._context, session.workers_python(self.plan.conf, self._context))
            self._stages = Stages(context, self._order(), self._inputs, title)
            self._held.callback(self._stages.discard_shuffle)
            self._follow(self._stages, emit, stop_wanted)
        except (Py4JError, ConnectionError) as error:
            raise JobFailure(f"Spark stopped during the job: {session.first_line_of(error)}") from None

    def _follow(self, stages: Stages, emit: Callable[[Event], None], stop_wanted: Callable[[], bool]) -> None:
        next_check = time.monotonic() + PATIENCE_SECONDS
        done = False
        while not done:
            time.sleep(POLL_SECONDS)
            if stop_wanted():
                raise JobKilled
            # Spark hands over a task's report before it counts the task as done.
            done = stages.is_done()
            while self._reports:
                for event in self._ledger.enter(self._reports.popleft()):
                    event.deliver(self._log_handlers) if isinstance(event, AttemptLogged) else emit(event)
            if time.monotonic() > next_check:
                next_check += PATIENCE_SECONDS
                self._warn_if_starved()
        stages.check_success()
        self._ledger.check_complete()
        stages.settle()

    def _warn_if_starved(self) -> None:
        if not has_executors(self._context):
            session.logger.warning(
                "Job %s is waiting: %s has given it no executor. Check that the cluster has workers with free cores "
                "and with spark.executor.memory to spare, and that they can reach this machine",
                self.plan.job_id,
                self._context.master,
            )

    def stop_attempts(self) -> Iterable[Event]:
        # Where Spark itself has gone, so have its tasks.
        with contextlib.suppress(Py4JError, ConnectionError):
            if self._stages:
                self._stages.cancel()
                self._stages.settle()
        return ()

    def close(self) -> None:
        with contextlib.suppress(Py4JError, ConnectionError):
            self._held.close()
