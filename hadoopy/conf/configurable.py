"""Objects that are handed a Configuration."""

from typing import Any

from hadoopy.conf.configuration import Configuration
from hadoopy.java.object_model import JavaObject


class Configurable(JavaObject):
    """A component whose `setConf` is called as soon as the framework has made it."""

    __conf: Any = None

    def setConf(self, conf: Configuration) -> None:
        """Receives the configuration. By default it is kept for `getConf`."""
        self.__conf = conf

    def getConf(self) -> Configuration:
        """The configuration that `setConf` received."""
        return self.__conf


class Configured(Configurable):
    """A Configurable that can also be given its configuration when it is made."""

    def __init__(self, conf: Configuration | None = None) -> None:
        if conf is not None:
            self.setConf(conf)
