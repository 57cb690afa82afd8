"""Objects that are handed a Configuration."""

from typing import TYPE_CHECKING, Any, TypeVar

from hadoopy.java.object_model import JavaObject

if TYPE_CHECKING:
    from hadoopy.conf.configuration import Configuration

T = TypeVar("T")


class Configurable(JavaObject):
    """A component whose `setConf` is called as soon as the framework has made it."""

    __conf: Any = None

    def setConf(self, conf: "Configuration") -> None:
        """Receives the configuration. By default it is kept for `getConf`."""
        self.__conf = conf

    def getConf(self) -> "Configuration":
        """The configuration that `setConf` received."""
        return self.__conf


class Configured(Configurable):
    """A Configurable that can also be given its configuration when it is made."""

    def __init__(self, conf: "Configuration | None" = None) -> None:
        if conf is not None:
            self.setConf(conf)


def configured(component: T, conf: "Configuration | None") -> T:
    """Calls `setConf` on a Configurable and `configure` on a JobConfigurable, unless `conf` is None."""
    if conf is not None:
        if hasattr(component, "setConf"):
            component.setConf(conf)
        if hasattr(component, "_configure_from"):
            component._configure_from(conf)
    return component
