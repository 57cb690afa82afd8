"""`java.util.logging`."""

from __future__ import annotations

import logging
import re

from hadoopy.java._values import to_string
from hadoopy.java.logs import TRACE, BaseLogger, at_level
from hadoopy.java.object_model import JavaEnum

__all__ = ["Level", "Logger"]


class Level(JavaEnum):
    ALL, FINEST, FINER, FINE, CONFIG, INFO = 1, TRACE, TRACE + 1, logging.DEBUG, logging.DEBUG + 1, logging.INFO
    WARNING, SEVERE, OFF = logging.WARNING, logging.ERROR, 100


class Logger(BaseLogger):
    finest, finer, fine, config, info, warning, severe = (at_level(level.value)[0] for level in list(Level)[1:-1])

    @staticmethod
    def getLogger(name: str) -> Logger:
        return Logger(name)

    @staticmethod
    def getGlobal() -> Logger:
        return Logger("global")

    def _message(self, message: object, values: tuple[object, ...]) -> str:
        given = values[0] if values and type(values[0]) is list else values
        texts = {f"{{{index}}}": to_string(value) for index, value in enumerate(given)}
        text = to_string(message() if callable(message) else message)
        return re.sub(r"\{\d+\}", lambda match: texts.get(match[0], match[0]), text)

    def log(self, level: Level, message: object, *values: object) -> None:
        self._log(level.value, message, *values)

    def setLevel(self, level: Level | None) -> None:
        self._logger.setLevel(level.value if level else logging.NOTSET)

    def isLoggable(self, level: Level) -> bool:
        return self._is_on(level.value)
