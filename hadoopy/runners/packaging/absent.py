"""What a task finds in the place of an object that could not be sent to it."""

from typing import NoReturn

_used: list[str] = []


class Absent:
    """Fails at any use, with the reason. So an object that the program holds, but no task needs, does no harm."""

    __slots__ = ("_reason",)

    def __init__(self, reason: str) -> None:
        self._reason = reason

    def __getattr__(self, name: str) -> NoReturn:
        # Libraries ask any object for such names.
        if name.startswith("__"):
            raise AttributeError(name)
        self._refuse()

    def __repr__(self) -> str:
        return f"<absent: {self._reason}>"

    def _refuse(self, *arguments: object, **options: object) -> NoReturn:
        _used.append(self._reason)
        raise TypeError(self._reason)

    __call__ = __iter__ = __next__ = __enter__ = __exit__ = __len__ = __contains__ = __index__ = _refuse
    __getitem__ = __setitem__ = __str__ = __fspath__ = __float__ = __lt__ = __gt__ = __add__ = _refuse


def check_none_was_used() -> None:
    """The task's own `except` must not turn a missing object into a wrong answer."""
    if _used:
        raise TypeError(_used[0])
