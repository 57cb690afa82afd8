"""A submitted job: its set-up, its run on some runner, its commit or abort, and those who listen."""

import contextlib
import os
import sys
import threading
import time
from collections.abc import Iterator

import attrs

from hadoopy import history
from hadoopy.conf import Configuration
from hadoopy.core import settings
from hadoopy.core.attempts import describe
from hadoopy.core.counters import LimitExceededException
from hadoopy.core.events import AttemptFailed, Event, JobFinished, JobStarted, State
from hadoopy.core.ids import TaskType
from hadoopy.core.plan import JobPlan, summarize
from hadoopy.core.status import JobState
from hadoopy.runners.base import JobFailure, JobKilled, Runner
from hadoopy.runners.inline import InlineRunner
from hadoopy.runners.interrupts import program_was_interrupted
from hadoopy.runners.local.runner import LocalRunner
from hadoopy.runners.processes.forking import retiring
from hadoopy.runners.report.log import JobLog, logger

_KILL_CHECK_SECONDS = 0.2
_REFRESH_SECONDS = 0.1


def runner_class(conf: Configuration) -> type[Runner]:
    name = conf.getTrimmed(settings.RUNNER, "local")
    if name == "spark":
        from hadoopy.runners.spark import SparkRunner

        return SparkRunner
    if name not in ("local", "inline"):
        raise ValueError(
            f"{settings.RUNNER} is {name!r}, but jobs run on local, inline or spark. Set it to one of those."
        )
    return LocalRunner if name == "local" else InlineRunner


def _reason(error: BaseException) -> str:
    if isinstance(error, JobFailure | LimitExceededException):
        return str(error)
    return "\n".join(filter(None, describe(error)))


def _occupy_standard_descriptors() -> None:
    """Where one is closed, a file or pipe of the job would get its number, and be replaced in the job's processes."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)


class SubmittedJob:
    def __init__(self, plan: JobPlan, watched: bool = False) -> None:
        """Starts the job. What goes wrong before its first task is raised here, with nothing left behind."""
        self.plan = plan
        self.error: BaseException | None = None
        self._scope = plan.job_scope()
        self._stop = threading.Event()
        self._done = threading.Event()
        self._next_kill_check = 0.0
        with contextlib.ExitStack() as undo:
            self._set_up(undo)
            self._announce(watched)
            if not self._runner.synchronous:
                self._start_thread(undo)
            undo.pop_all()
        if self._runner.synchronous:
            self._drive()

    def _set_up(self, undo: contextlib.ExitStack) -> None:
        plan = self.plan
        _occupy_standard_descriptors()
        undo.callback(self._scope.claims.abandon)
        self._runner = runner_class(plan.conf)(plan, self._scope.claims.take_scratch(plan.conf))
        undo.callback(self._runner.close)
        self._committer = plan.new_committer(
            plan.task(plan.attempt(TaskType.REDUCE if plan.reduces else TaskType.MAP, 0))
        )
        self._committer._setup_job(self._scope)
        undo.callback(self._committer._abort_job, self._scope, False)
        self._runner.claims = self._scope.claims
        self._runner.start()

    def _start_thread(self, undo: contextlib.ExitStack) -> None:
        try:
            threading.Thread(target=self._drive, name=str(self.plan.job_id)).start()
        except KeyboardInterrupt:
            # It came while `start` waited for the new thread, which now has to do the clearing up.
            self._stop.set()
            undo.pop_all()
            raise

    def _announce(self, watched: bool) -> None:
        conf, splits = self.plan.conf, tuple(map(summarize, self.plan.splits))
        name, runner = conf.get(settings.JOB_NAME, ""), conf.getTrimmed(settings.RUNNER, "local")
        start = JobStarted(self.plan.job_id, name, conf, runner, splits, self.plan.reduces)
        self.state = JobState(start)
        self._log = JobLog(self.state)
        self._recorder = history.recorder(conf)
        if self._recorder:
            self._recorder(start)
        if watched:
            self._log.watch(with_progress=not self._shows_bars())

    def _emit(self, event: Event) -> None:
        if isinstance(event, AttemptFailed):
            message, traceback, cause = map(self._scrub, (event.message, event.traceback, event.cause))
            event = attrs.evolve(event, message=message, traceback=traceback, cause=cause)
        self.state.apply(event)
        if self._recorder:
            self._recorder(event)
        # The program's own log filters and handlers run here. Their faults are not the job's.
        with self._logging_errors("write its log"):
            self._log(event)

    def _scrub(self, text: str) -> str:
        from hadoopy.conf.secrets import scrubber

        return text and scrubber(self.plan.conf)(text)

    def _stop_wanted(self) -> bool:
        if self._recorder and time.monotonic() >= self._next_kill_check:
            self._next_kill_check = time.monotonic() + _KILL_CHECK_SECONDS
            self._recorder.catch_up(time.time())
            if self._recorder.kill_requested():
                self._stop.set()
        return self._stop.is_set() or program_was_interrupted()

    def _drive(self) -> None:
        state, failure = State.KILLED, "the job was killed"
        try:
            self._runner.run(self._emit, self._stop_wanted)
            if self._stop.is_set():
                raise JobKilled
            self._scope.winners = self.state.winners()
            self._committer._commit_job(self._scope)
            state, failure = State.SUCCEEDED, ""
        except JobKilled:
            self._abort(killed=True)
        except KeyboardInterrupt:
            self._abort(killed=True)
            raise
        except BaseException as error:
            self.error = error.__cause__ if isinstance(error, JobFailure) else error
            state, failure = State.FAILED, _reason(error)
            self._abort(killed=False)
        finally:
            self._finish(state, failure)

    def _abort(self, killed: bool) -> None:
        with self._logging_errors("stop its tasks"):
            for event in self._runner.stop_attempts():
                self._emit(event)
        with self._logging_errors("abort"):
            self._committer._abort_job(self._scope, killed)

    def _finish(self, state: State, failure: str) -> None:
        # The steps run last to first, and a further Ctrl-C cuts only one of them short.
        with contextlib.ExitStack() as steps:
            steps.callback(self._done.set)
            if not self._runner.synchronous:
                steps.callback(retiring.add, threading.current_thread())
            steps.callback(self._logging_errors("release its workers")(self._runner.close))
            steps.callback(lambda: self._emit(JobFinished(state, self.state.counters(), self._scrub(failure))))
            with self._logging_errors("clean up"):
                self._runner.release()
                self._scope.claims.abandon()

    @contextlib.contextmanager
    def _logging_errors(self, action: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            with contextlib.suppress(Exception):
                logger.error("Job %s could not %s: %s", self.plan.job_id, action, self._scrub(describe(error)[0]))

    def is_complete(self) -> bool:
        return self._done.is_set()

    def is_successful(self) -> bool:
        return self.is_complete() and self.state.state is State.SUCCEEDED

    def kill(self) -> None:
        """Stops the job, and returns once it has cleared up."""
        self._stop.set()
        self._done.wait()

    def wait(self, watched: bool = False) -> bool:
        """Waits for the end, and says whether it was a success. Ctrl-C kills the job."""
        try:
            if watched:
                self._watch()
            self._done.wait()
        except KeyboardInterrupt:
            self.kill()
            raise
        return self.is_successful()

    def _shows_bars(self) -> bool:
        terminal = sys.stderr is not None and sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        return terminal and not self._runner.synchronous

    def _watch(self) -> None:
        self._log.watch(with_progress=not self._shows_bars())
        if self._shows_bars():
            from hadoopy.runners.report.progress import bars

            with bars(self.state) as refresh:
                while not self._done.wait(_REFRESH_SECONDS):
                    refresh()
        if "ipykernel" in sys.modules:
            from hadoopy.runners.report.progress import show_in_notebook

            self._done.wait()
            show_in_notebook(self.state)
