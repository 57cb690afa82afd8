"""Writables as text, so that a Configuration can carry them to tasks."""

import binascii
from collections.abc import Sequence
from typing import Generic, Protocol, TypeVar

from hadoopy.io.writables._serializer import Serializer, to_bytes
from hadoopy.java.object_model import Parameterized

T = TypeVar("T")

_SEPARATOR = ","


class _Settings(Protocol):
    def get(self, name: str, /) -> str | None: ...
    def set(self, name: str, value: str, /) -> None: ...


def _encoded(item: object) -> str:
    return binascii.b2a_base64(to_bytes(item), newline=False).decode()


def _stored(conf: _Settings, keyName: str) -> str:
    text = conf.get(keyName)
    if text is None:
        raise OSError(f"the setting {keyName} is not set; store it with DefaultStringifier first")
    return text


class DefaultStringifier(Parameterized, Generic[T]):
    """Turns Writables of one class into Base64 and back."""

    def __init__(self, conf: _Settings, itemClass: type[T]) -> None:
        self._serializer = Serializer(itemClass, conf)

    def toString(self, item: object) -> str:
        return _encoded(self._serializer.coerce(item))

    def fromString(self, text: str) -> T:
        return self._serializer.loads(binascii.a2b_base64(text))

    def close(self) -> None:
        """There is nothing to release."""

    @staticmethod
    def store(conf: _Settings, item: object, keyName: str) -> None:
        """Puts a Writable in the setting `keyName`."""
        conf.set(keyName, _encoded(item))

    @staticmethod
    def load(conf: _Settings, keyName: str, itemClass: type[T]) -> T:
        return DefaultStringifier(conf, itemClass).fromString(_stored(conf, keyName))

    @staticmethod
    def storeArray(conf: _Settings, items: Sequence[object], keyName: str) -> None:
        conf.set(keyName, "".join(_encoded(item) + _SEPARATOR for item in items) or _SEPARATOR)

    @staticmethod
    def loadArray(conf: _Settings, keyName: str, itemClass: type[T]) -> list[T]:
        stringifier = DefaultStringifier(conf, itemClass)
        return [stringifier.fromString(part) for part in _stored(conf, keyName).split(_SEPARATOR) if part]
