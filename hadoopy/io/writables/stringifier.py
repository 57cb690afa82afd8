"""Writables as text, so that a Configuration can carry them to tasks."""

import binascii
from collections.abc import Sequence
from typing import Any

from hadoopy.io.writables._serializer import Serializer, to_bytes
from hadoopy.java.object_model import Parameterized

_SEPARATOR = ","


def _encoded(item: Any) -> str:
    return binascii.b2a_base64(to_bytes(item), newline=False).decode()


def _stored(conf: Any, keyName: str) -> str:
    text = conf.get(keyName)
    if text is None:
        raise OSError(f"the setting {keyName} is not set; store it with DefaultStringifier first")
    return text


class DefaultStringifier(Parameterized):
    """Turns Writables of one class into Base64 and back."""

    def __init__(self, conf: Any, itemClass: type) -> None:
        self._serializer = Serializer(itemClass, conf)

    def toString(self, item: Any) -> str:
        return _encoded(self._serializer.coerce(item))

    def fromString(self, text: str) -> Any:
        return self._serializer.loads(binascii.a2b_base64(text))

    def close(self) -> None:
        """There is nothing to release."""

    @staticmethod
    def store(conf: Any, item: Any, keyName: str) -> None:
        """Puts a Writable in the setting `keyName`."""
        conf.set(keyName, _encoded(item))

    @staticmethod
    def load(conf: Any, keyName: str, itemClass: type) -> Any:
        return DefaultStringifier(conf, itemClass).fromString(_stored(conf, keyName))

    @staticmethod
    def storeArray(conf: Any, items: Sequence[Any], keyName: str) -> None:
        conf.set(keyName, "".join(_encoded(item) + _SEPARATOR for item in items) or _SEPARATOR)

    @staticmethod
    def loadArray(conf: Any, keyName: str, itemClass: type) -> list[Any]:
        stringifier = DefaultStringifier(conf, itemClass)
        return [stringifier.fromString(part) for part in _stored(conf, keyName).split(_SEPARATOR) if part]
