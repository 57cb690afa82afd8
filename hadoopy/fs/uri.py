"""URIs: strings that also answer java.net.URI's getters."""

import re

_PARTS = re.compile(r"(?:([^:/?#]+):)?(?://([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?", re.DOTALL)
_ILLEGAL_IN_PATH = re.compile(r'[\x00-\x20\x7f"#%<>?\[\\\]^`{|}]')


def escape_path(path: str) -> str:
    """Escapes what Java escapes, which leaves letters outside ASCII alone."""
    return _ILLEGAL_IN_PATH.sub(lambda match: f"%{ord(match[0]):02X}", path)


def _unescape(text: str) -> str:
    if "%" not in text:
        return text
    from urllib.parse import unquote

    return unquote(text, errors="surrogateescape")


class URI(str):
    """A `str` that holds a URI, with the getters that Java programs call on one."""

    __slots__ = ()

    @classmethod
    def create(cls, text: str) -> "URI":
        return cls(text)

    def _part(self, index: int) -> str:
        match = _PARTS.fullmatch(self)
        assert match, "every part of the pattern is optional"
        return match[index] or ""

    def _host_and_port(self) -> tuple[str, int]:
        address = self._part(2).rpartition("@")[2]
        host, colon, port = address.rpartition(":")
        return (host, int(port)) if colon and port.isdecimal() else (address, -1)

    def getScheme(self) -> str | None:
        return self._part(1) or None

    def getAuthority(self) -> str | None:
        return self._part(2) or None

    def getUserInfo(self) -> str | None:
        return self._part(2).rpartition("@")[0] or None

    def getHost(self) -> str | None:
        return self._host_and_port()[0] or None

    def getPort(self) -> int:
        """The port, or -1 when there is none."""
        return self._host_and_port()[1]

    def getPath(self) -> str:
        """The path, with its percent escapes undone."""
        return _unescape(self._part(3))

    def getRawPath(self) -> str:
        return self._part(3)

    def getQuery(self) -> str | None:
        return _unescape(self._part(4)) or None

    def getFragment(self) -> str | None:
        return _unescape(self._part(5)) or None

    def isAbsolute(self) -> bool:
        return self.getScheme() is not None

    def equals(self, other: object) -> bool:
        return self == other

    def toString(self) -> str:
        return str(self)
