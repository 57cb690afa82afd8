"""`org.apache.commons.logging`."""

from hadoopy.java.logs import LevelledLogger

__all__ = ["Log", "LogFactory"]


class Log(LevelledLogger): ...


class LogFactory:
    getLog = Log
