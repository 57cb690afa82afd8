"""`org.slf4j`."""

import re

from hadoopy.java._values import to_string
from hadoopy.java.logs import LevelledLogger

__all__ = ["Logger", "LoggerFactory"]


class Logger(LevelledLogger):
    """Each `{}` in a message takes the next argument."""

    ROOT_LOGGER_NAME = "ROOT"

    def _message(self, message: object, values: tuple[object, ...]) -> str:
        only = values[0] if len(values) == 1 else None
        texts = map(to_string, only if type(only) is list else values)
        return re.sub(r"\\?\{\}", lambda match: "{}" if len(match[0]) == 3 else next(texts, "{}"), to_string(message))


class LoggerFactory:
    getLogger = Logger
