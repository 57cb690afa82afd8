"""Java's arrays, its assignments that have a value, try-with-resources and `synchronized`."""

import contextlib
import threading
import weakref
from collections.abc import Callable, Iterator, MutableSequence, Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")


class _Closeable(Protocol):
    def close(self) -> object: ...


R = TypeVar("R", bound=_Closeable | None)

# By the id of the object, since a list or a str cannot hold a lock. An entry lasts while some thread uses it.
_monitors: weakref.WeakValueDictionary[int, threading.RLock] = weakref.WeakValueDictionary()
_monitors_lock = threading.Lock()


def new_array(fill: object, *lengths: int) -> Sequence[object]:
    """`new int[2][3]` is `new_array(0, 2, 3)`. With `bytearray` as the fill, the innermost arrays are of bytes."""
    if min(lengths) < 0:
        from hadoopy.java.lang import NegativeArraySizeException

        raise NegativeArraySizeException(str(min(lengths)))
    length, *inner = lengths
    if inner:
        return [new_array(fill, *inner) for _ in range(length)]
    return bytearray(length) if fill is bytearray else [fill] * length


def boxed(box: Callable[[object], object], array: object) -> object:
    """A copy of a `float[]` or `long[]`, of any depth, whose elements say which they are."""
    if isinstance(array, list):
        return [boxed(box, element) for element in array]
    return None if array is None else box(array)


def join_surrogates(text: str) -> str:
    """Makes one character again of two chars that are its halves."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


def assign(owner: object, field: str, value: T) -> T:
    """`owner.field = value`, inside an expression."""
    setattr(owner, field, value)
    return value


def assign_item(array: MutableSequence[T], position: int, value: T) -> T:
    """`array[position] = value`, inside an expression."""
    array[position] = value
    return value


@contextlib.contextmanager
def resource(thing: R) -> Iterator[R]:
    """`try (thing) { }`: it may be null, and an error in closing it never hides an earlier one."""
    try:
        yield thing
    except BaseException:
        with contextlib.suppress(Exception):
            if thing is not None:
                thing.close()
        raise
    if thing is not None:
        thing.close()


def synchronized(owner: object) -> threading.RLock:
    """The lock that belongs to an object."""
    with _monitors_lock:
        return _monitors.setdefault(id(owner), threading.RLock())
