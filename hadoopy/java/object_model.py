"""Small pieces of Java's object model: type parameters, enums, iterators and overrides."""

import enum
import functools
from collections.abc import Callable, Iterable
from typing import Any, Generic, Self, TypeVar

T = TypeVar("T")
_END: Any = object()


class JavaObject:
    __slots__ = ()

    def getClass(self) -> type:
        return type(self)


class Parameterized(JavaObject):
    """Lets a class take Java's type parameters in brackets. As in Java, they are erased at run time."""

    __slots__ = ()

    def __class_getitem__(cls, parameters: object) -> Any:
        return cls


class AutoCloseable:
    """Closes at the end of a `with` block."""

    __slots__ = ()

    def close(self) -> None:
        raise NotImplementedError

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class JavaEnum(enum.Enum):
    """An enum that prints as its bare name and has Java's lookup methods."""

    def __str__(self) -> str:
        return self.name

    def toString(self) -> str:
        return self.name

    def ordinal(self) -> int:
        return list(type(self)).index(self)

    @classmethod
    def values(cls) -> list[Self]:
        return list(cls)

    @classmethod
    def valueOf(cls, name: str) -> Self:
        if name not in cls.__members__:
            raise ValueError(f"{cls.__name__} has no constant {name!r}; it has {', '.join(cls.__members__)}")
        return cls[name]


class JavaIterator(Generic[T]):
    """Gives any iterable `hasNext` and `next`, and stays a Python iterator."""

    def __init__(self, items: Iterable[T]) -> None:
        self._items = iter(items)
        self._ahead: T = _END

    def hasNext(self) -> bool:
        if self._ahead is _END:
            self._ahead = next(self._items, _END)
        return self._ahead is not _END

    def next(self) -> T:
        if not self.hasNext():
            from hadoopy.java.exceptions import NoSuchElementException

            raise NoSuchElementException("next() was called with no element left; ask hasNext() first")
        item, self._ahead = self._ahead, _END
        return item

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> T:
        if not self.hasNext():
            raise StopIteration
        return self.next()


def fast_path(component: object, hook: str, *methods: str) -> Any:
    """The bound method `hook`, which stands in for `methods`, or None once one of them has been overridden.

    This is the one check for an override, whether a subclass defines it or the instance holds it.
    """
    for cls in type(component).__mro__:
        if hook in vars(cls):
            # Asked last: reading `__dict__` makes CPython build one, which slows every later `self.x` of a mapper.
            on_instance = any(method in getattr(component, "__dict__", ()) for method in methods)
            return None if on_instance else getattr(component, hook)
        if any(method in vars(cls) for method in methods):
            break
    return None


def also_static(static: Callable[..., Any]) -> Callable[[T], T]:
    """For a name that Java gives to a method and to a static one: a call without an instance goes to `static`."""

    def decorate(method: Any) -> Any:
        owner = method.__qualname__.rpartition(".")[0]

        @functools.wraps(method)
        def either(first: Any, *rest: Any, **named: Any) -> Any:
            is_instance = any(cls.__qualname__ == owner for cls in type(first).__mro__)
            return (method if is_instance else static)(first, *rest, **named)

        return either

    return decorate
