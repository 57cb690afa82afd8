"""`org.apache.log4j`."""

from __future__ import annotations

import logging

from hadoopy.java.logs import TRACE, LevelledLogger
from hadoopy.java.object_model import JavaEnum

__all__ = ["BasicConfigurator", "Level", "LogManager", "Logger"]


class Level(JavaEnum):
    ALL, TRACE, DEBUG, INFO, WARN = 1, TRACE, logging.DEBUG, logging.INFO, logging.WARNING
    ERROR, FATAL, OFF = logging.ERROR, logging.CRITICAL, 100

    @staticmethod
    def toLevel(name: str | None, default: Level | None = None) -> Level:
        return Level.__members__.get((name or "").upper(), default or Level.DEBUG)


class Logger(LevelledLogger):
    @staticmethod
    def getLogger(name: str | type) -> Logger:
        return Logger(name)

    @staticmethod
    def getRootLogger() -> Logger:
        return Logger("root")

    def setLevel(self, level: Level | None) -> None:
        self._logger.setLevel(level.value if level else logging.NOTSET)

    def isEnabledFor(self, level: Level) -> bool:
        return self._is_on(level.value)

    def log(self, level: Level, message: object, error: BaseException | None = None) -> None:
        self._log(level.value, message, error)


class LogManager:
    getLogger = Logger
    getRootLogger = staticmethod(Logger.getRootLogger)


class BasicConfigurator:
    @staticmethod
    def configure() -> None:
        """Loggers write to standard error already."""
