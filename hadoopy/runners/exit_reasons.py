"""Why an attempt's process ended before it could report its outcome."""

from hadoopy.core import settings
from hadoopy.core.children.processes import describe_exit


def exit_cause(code: int) -> str:
    return f"its process {describe_exit(code)} before the task was done"


def silence_cause(seconds: float) -> str:
    return (
        f"it read, wrote and reported nothing for {seconds:g} seconds. "
        f"Report progress during long work (progress(), or a reporter:status: line), "
        f"or raise {settings.TASK_TIMEOUT}."
    )
