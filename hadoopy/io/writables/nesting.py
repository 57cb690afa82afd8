"""What the Writables that hold other Writables share."""

import threading
from typing import Any, TypeVar

from hadoopy.io.streams._data import DataInput
from hadoopy.io.writables._serializer import new_instance
from hadoopy.io.writables._writable import Writable
from hadoopy.java.classes import ClassNotFoundException, find_loaded_class

T = TypeVar("T")
W = TypeVar("W", bound=Writable)

MOST_NESTING = 100


class _Depth(threading.local):
    """Counts the containers being read, so that corrupt data cannot exhaust the stack."""

    level = 0

    def __enter__(self) -> None:
        if self.level >= MOST_NESTING:
            raise OSError(f"the data nests Writables more than {MOST_NESTING} deep, so it is probably corrupt")
        self.level += 1

    def __exit__(self, *error: object) -> None:
        self.level -= 1


one_level_deeper = _Depth()


class ConfiguredWritable(Writable):
    """A Writable that hands its Configuration to the Writables that it reads."""

    _conf: object = None

    def getConf(self) -> Any:
        return self._conf

    def setConf(self, conf: Any) -> None:
        self._conf = conf


def class_in_data(name: str, base: type[T]) -> type[T]:
    """The class that data names. Nothing of the user's is imported, and only a `base` is ever made."""
    found = find_loaded_class(name, base)
    if not issubclass(found, base):
        raise ClassNotFoundException(f"the data names the class {name}, which is not a {base.__name__}")
    return found


def read_writable(cls: type[W], inp: DataInput, conf: object) -> W:
    item = new_instance(cls, conf)
    item.readFields(inp)
    return item
