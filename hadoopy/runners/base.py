"""What a job asks of the place where its tasks run."""

from collections.abc import Callable, Iterable

from hadoopy.core import cache
from hadoopy.core.commit.claims import Claims
from hadoopy.core.events import Event
from hadoopy.core.plan import JobPlan


class JobFailure(Exception):
    """The job cannot go on. The message is for the user."""


class JobKilled(Exception):
    """Someone asked for the job to stop."""


class Runner:
    # Whether `run` takes the submitter's own thread.
    synchronous = False
    # What to give up if the driver dies. The driver sets it before `start`.
    claims: Claims

    def __init__(self, plan: JobPlan, scratch: str) -> None:
        """Raises, with nothing touched, when the job cannot run here. `scratch` is the driver's private folder."""
        self.plan = plan
        self.scratch = scratch
        self.cached = cache.resolve(plan.conf)

    def start(self) -> None:
        """Called by the submitter once the job is set up: the moment at which tasks take their view of its state."""

    def run(self, emit: Callable[[Event], None], stop_wanted: Callable[[], bool]) -> None:
        """Runs every task, with exactly one AttemptSucceeded for each, or raises JobFailure or JobKilled."""
        raise NotImplementedError

    def stop_attempts(self) -> Iterable[Event]:
        """Ends whatever still runs, so that nothing writes once the job is aborted, and gives the last events."""
        return ()

    def release(self) -> None:
        """Called after the commit or the abort. What it starts to take down, `close` waits for."""

    def close(self) -> None:
        """Called last."""
