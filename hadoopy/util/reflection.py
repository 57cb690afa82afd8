"""Makes, configures and copies objects of classes that are known only at run time."""

from typing import TypeVar

from hadoopy.conf import Configuration
from hadoopy.conf.configurable import configured
from hadoopy.io import DataInputBuffer, DataOutputBuffer, Writable

T = TypeVar("T")
W = TypeVar("W", bound=Writable)


class ReflectionUtils:
    """How the framework makes every component of a job."""

    @staticmethod
    def newInstance(theClass: type[T], conf: Configuration | None, *arguments: object) -> T:
        """Calls the class with no arguments, or with those that follow a list of their types, and configures it."""
        return configured(theClass(*arguments[1:]), conf)

    @staticmethod
    def setConf(theObject: object, conf: Configuration | None) -> None:
        """Calls `setConf` on a Configurable and `configure` on a JobConfigurable, unless `conf` is None."""
        configured(theObject, conf)

    @staticmethod
    def getClass(o: T) -> type[T]:
        """The object's class."""
        return type(o)

    @staticmethod
    def copy(conf: Configuration | None, src: Writable, dst: W) -> W:
        """Fills the Writable `dst` from the wire form of `src`, and returns it."""
        ReflectionUtils.cloneWritableInto(dst, src)
        return dst

    @staticmethod
    def cloneWritableInto(dst: Writable, src: Writable) -> None:
        """Fills the Writable `dst` from the wire form of `src`."""
        out, inp = DataOutputBuffer(), DataInputBuffer()
        src.write(out)
        inp.reset(out.getData(), out.getLength())
        dst.readFields(inp)
