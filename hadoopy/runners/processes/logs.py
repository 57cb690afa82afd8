"""Takes a task's log records to the program's handlers, which stay in the driver with their files and sockets."""

import contextlib
import functools
import logging
import sys
from collections.abc import Callable

import attrs

from hadoopy.core.events import Event
from hadoopy.runners.processes.reporting import LOG, Reporter

_PLAIN = (str, bytes, int, float, bool, type(None))


@attrs.frozen(eq=False, repr=False)
class AttemptLogged(Event):
    # The handler's place in the driver's list, and the record's attributes.
    handler: int
    record: dict[str, object]

    def deliver(self, handlers: list[logging.Handler]) -> None:
        # The faults of the program's own filters and handlers are not the job's.
        with contextlib.suppress(Exception):
            handlers[self.handler].handle(logging.makeLogRecord(self.record))


class Forwarder(logging.Handler):
    reporter: Reporter | None = None

    def __init__(self, number: int, level: int) -> None:
        super().__init__(level)
        self._number = number

    def emit(self, record: logging.LogRecord) -> None:
        try:
            trace = record.exc_text or record.exc_info and logging.Formatter().formatException(record.exc_info)
            changed = {"msg": record.getMessage(), "args": None, "exc_info": None, "exc_text": trace or None}
            fields = {name: _plain(value) for name, value in (vars(record) | changed).items()}
            if Forwarder.reporter:
                Forwarder.reporter.send(LOG, AttemptLogged(self._number, fields))
        except Exception:
            self.handleError(record)


def _plain(value: object) -> object:
    """The driver may not be able to rebuild any other kind."""
    if type(value) is dict:
        return {_plain(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return (list if isinstance(value, list) else tuple)(map(_plain, value))
    return value if type(value) in _PLAIN else str(value)


def _console(stream: str, handler: dict[str, object]) -> logging.Handler:
    made = logging.StreamHandler(getattr(sys, stream))
    vars(made).update(handler)
    return made


class LoggerSettings:
    """The program's loggers as they stand. The handlers that stay behind are added to `kept`."""

    def __init__(self, kept: list[logging.Handler]) -> None:
        loggers = [logging.root, *logging.root.manager.loggerDict.copy().values()]
        self._disabled = logging.root.manager.disable
        self._factory = logging.getLogRecordFactory()
        self._level_names = logging.getLevelNamesMapping()
        self._loggers = [
            (
                logger.name,
                {name: getattr(logger, name) for name in ("level", "propagate", "disabled", "filters")},
                [_stand_in(handler, kept) for handler in logger.handlers],
            )
            for logger in loggers
            if isinstance(logger, logging.Logger)
        ]

    def install(self) -> None:
        for name, fields, handlers in self._loggers:
            vars(logging.getLogger(name)).update(fields, handlers=[make() for make in handlers])
        for name in self._level_names.keys() - logging.getLevelNamesMapping():
            logging.addLevelName(self._level_names[name], name)
        logging.setLogRecordFactory(self._factory)
        # This also makes each logger forget which levels it has found enabled.
        logging.disable(self._disabled)


def _stand_in(handler: logging.Handler, kept: list[logging.Handler]) -> Callable[[], logging.Handler]:
    if type(handler) is logging.NullHandler or type(handler).__module__.startswith("hadoopy.runners.report"):
        return type(handler)
    # Records for the terminal go with what the task prints, so that they keep their order and reach its history.
    for name in ("stderr", "stdout") if type(handler) is logging.StreamHandler else ():
        if any(vars(handler)["stream"] is getattr(sys, held) for held in (name, f"__{name}__")):
            fields = {field: getattr(handler, field) for field in ("level", "formatter", "filters")}
            return functools.partial(_console, name, fields)
    kept.append(handler)
    return functools.partial(Forwarder, len(kept) - 1, handler.level)
