"""What Java's logging libraries share. Each of their loggers writes to Python's logger of the same name.

A program that sets no logging up gets what Hadoop would give it: INFO and above, on standard error.
"""

import logging
import sys
from collections.abc import Callable

from hadoopy.java._values import to_string
from hadoopy.java.lang.objects import Class

TRACE = 5

_LAYOUT = logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s")


class BaseLogger:
    def __init__(self, name: str | type) -> None:
        self._logger = logging.getLogger(name if isinstance(name, str) else Class.getName(name))

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return type(self), (self.getName(),)

    def getName(self) -> str:
        return self._logger.name

    def _is_on(self, level: int) -> bool:
        root = logging.getLogger()
        is_default = self._logger.getEffectiveLevel() == logging.WARNING == root.level and not self._logger.level
        return level >= logging.INFO if is_default else self._logger.isEnabledFor(level)

    def _message(self, message: object, values: tuple[object, ...]) -> str:
        return to_string(message)

    def _log(self, level: int, message: object, *values: object) -> None:
        if not self._is_on(level):
            return
        error = values[-1] if values and isinstance(values[-1], BaseException) else None
        text = self._message(message, values[: -1 if error else None])
        trace = (type(error), error, error.__traceback__) if error else None
        record = self._logger.makeRecord(self.getName(), level, "", 0, text, (), trace)
        if self._logger.hasHandlers():
            self._logger.handle(record)
        else:
            print(_LAYOUT.format(record), file=sys.stderr)


def at_level(level: int) -> tuple[Callable[..., None], Callable[[BaseLogger], bool]]:
    """A logger's `info` and `isInfoEnabled`, or the like."""
    return lambda self, message, *values: self._log(level, message, *values), lambda self: self._is_on(level)


class LevelledLogger(BaseLogger):
    trace, isTraceEnabled = at_level(TRACE)
    debug, isDebugEnabled = at_level(logging.DEBUG)
    info, isInfoEnabled = at_level(logging.INFO)
    warn, isWarnEnabled = at_level(logging.WARNING)
    error, isErrorEnabled = at_level(logging.ERROR)
    fatal, isFatalEnabled = at_level(logging.CRITICAL)
