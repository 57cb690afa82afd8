"""Makes, configures and copies objects of classes that are known only at run time."""

from typing import Any, TypeVar

T = TypeVar("T")


class ReflectionUtils:
    """How the framework makes every component of a job."""

    @staticmethod
    def newInstance(theClass: type[T], conf: Any, *arguments: Any) -> T:
        """Calls the class with no arguments, or with those that follow a list of their types, and configures it."""

        instance = theClass(*arguments[1:])
        ReflectionUtils.setConf(instance, conf)
        return instance

    @staticmethod
    def setConf(theObject: Any, conf: Any) -> None:
        """Calls `setConf` on a Configurable and `configure` on a JobConfigurable, unless `conf` is None."""
        if conf is None:
            return
        if hasattr(theObject, "setConf"):
            theObject.setConf(conf)
        if hasattr(theObject, "_configure_from"):
            theObject._configure_from(conf)

    @staticmethod
    def getClass(o: T) -> type[T]:
        """The object's class."""
        return type(o)

    @staticmethod
    def copy(conf: Any, src: T, dst: T) -> T:
        """Fills the Writable `dst` from the wire form of `src`, and returns it."""
        ReflectionUtils.cloneWritableInto(dst, src)
        return dst

    @staticmethod
    def cloneWritableInto(dst: Any, src: Any) -> None:
        """Fills the Writable `dst` from the wire form of `src`."""
        from hadoopy.io import DataInputBuffer, DataOutputBuffer

        out, inp = DataOutputBuffer(), DataInputBuffer()
        src.write(out)
        inp.reset(out.getData(), out.getLength())
        dst.readFields(inp)
