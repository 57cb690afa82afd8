"""One attempt from start to end: its folder, its committer, its task loop, and the event that tells how it went."""

import contextlib
import traceback
from collections.abc import Callable

from hadoopy.core import settings
from hadoopy.core.cache.workdir import in_task_folder
from hadoopy.core.events import AttemptFailed, AttemptSucceeded
from hadoopy.core.ids import TaskAttemptID
from hadoopy.core.plan import JobPlan, summarize
from hadoopy.core.scope import Task
from hadoopy.core.splits import Split
from hadoopy.fs.disk import remove_tree
from hadoopy.util.tracebacks import from_user_code, raised_by_hadoopy


def run_attempt(plan: JobPlan, task: Task, work: Callable[[], None]) -> AttemptSucceeded | AttemptFailed:
    """Runs `work`, a call to `run_map` or `run_reduce`. Only Ctrl-C gets past it as an exception."""
    try:
        with task.running(), _profiled(plan, task), in_task_folder(task):
            task.committer = plan.new_committer(task)
            task.committer._setup_task(task)
            work()
            task.committer._commit_task(task)
        return AttemptSucceeded(task.attempt, task.read_counters(), task.status, task.committed)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        failure = _failure(task, error)
        abort_attempt(plan, task)
        return failure
    finally:
        remove_tree(task.scratch)


def abort_attempt(plan: JobPlan, task: Task) -> None:
    # An error here must not hide the attempt's own. What is left behind is never committed.
    with contextlib.suppress(Exception):
        (task.committer or plan.new_committer(task))._abort_task(task)


def task_title(attempt: TaskAttemptID) -> str:
    return f"{'map' if attempt.isMap() else 'reduce'} task {attempt.getTaskID().getId()}"


def failure_message(attempt: TaskAttemptID, split: Split | None, cause: str, place: str | None = None) -> str:
    where = f" at {place}" if place else f" on {summarize(split).description}" if split is not None else ""
    return f"{task_title(attempt)} failed{where}: {cause}"


def _profiled(plan: JobPlan, task: Task) -> contextlib.AbstractContextManager[object]:
    if not task.conf.getBoolean(settings.PROFILE, False):
        return contextlib.nullcontext()
    from hadoopy.core.profiling import profiled

    return profiled(task, plan.conf)


def _failure(task: Task, error: BaseException) -> AttemptFailed:
    place = None
    with contextlib.suppress(Exception):
        place = task.where()
    cause, trace = describe(error)
    message = failure_message(task.attempt, task.split, cause, place)
    remedy = getattr(error, "remedy", None) if raised_by_hadoopy(error) else None
    return AttemptFailed(task.attempt, message, trace, error=error, cause=cause, remedy=remedy)


def describe(error: BaseException) -> tuple[str, str]:
    """An error in one line, and its traceback from the user's first frame on."""
    theirs = from_user_code(error)
    explained = raised_by_hadoopy(error) and isinstance(error, OSError | ValueError | TypeError)
    cause = type(error).__name__
    # A user's exception may have a broken __str__.
    with contextlib.suppress(Exception):
        cause = str(error) if explained else f"{cause}: {error}".removesuffix(": ")
    if explained and not theirs:
        return cause, ""
    return cause, "".join(traceback.format_exception(type(error), error, theirs or error.__traceback__))
