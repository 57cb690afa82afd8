"""`java.net`: addresses, and nothing that connects."""

import re
from urllib.parse import quote, quote_plus, unquote_to_bytes, urljoin

from hadoopy.fs import uri
from hadoopy.java._values import compare
from hadoopy.java.exceptions import Throwable
from hadoopy.java.lang.objects import StandIn
from hadoopy.java.nio.charset import charset_of

__all__ = ["URI", "MalformedURLException", "URISyntaxException", "URLDecoder", "URLEncoder"]

_ILLEGAL = re.compile(r'[\x00-\x20\x7f-\xa0"<>\\^`{|}\u2000-\u200a\u2028\u2029\u3000]|%(?![0-9a-fA-F]{2})')
_PART_NAMES = ("scheme name", "authority", "path", "query", "fragment")


class MalformedURLException(Throwable, OSError, package="net"): ...


class URISyntaxException(Throwable, Exception, package="net"):
    def __init__(self, text: str, reason: str = "", index: int = -1) -> None:
        super().__init__(f"{reason}{f' at index {index}' * (index >= 0)}: {text}" if reason else text)
        self._facts = text, reason, index

    def getInput(self) -> str:
        return self._facts[0]

    def getReason(self) -> str:
        return self._facts[1]

    def getIndex(self) -> int:
        return self._facts[2]


def _checked(text: str) -> uri.URI:
    parts = re.fullmatch(r"(?s)(?:([^:/?#]*):)?(?://([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?", text)
    assert parts, "every part of the pattern is optional"
    if parts[1] == "":
        raise URISyntaxException(text, "Expected scheme name", 0)
    if stray := re.search(r"^[^a-zA-Z]|[^a-zA-Z0-9+.-]", parts[1] or ""):
        raise URISyntaxException(text, "Illegal character in scheme name", stray.start())
    if parts[1] and text.partition("#")[0] == f"{parts[1]}:":
        raise URISyntaxException(text, "Expected scheme-specific part", parts.end(1) + 1)
    if parts[2] == "" and parts.end(2) == len(text):
        raise URISyntaxException(text, "Expected authority", len(text))
    is_opaque = parts[1] and text[parts.end(1) + 1] != "/"
    for number, name in enumerate(_PART_NAMES[1:], 2):
        also = {"path": None if is_opaque else r"[\[\]]", "fragment": "#"}.get(name)
        if stray := re.search(_ILLEGAL.pattern + (f"|{also}" if also else ""), parts[number] or ""):
            name = "opaque part" if is_opaque and name != "fragment" else name
            reason = "Malformed escape pair" if stray[0] == "%" else f"Illegal character in {name}"
            raise URISyntaxException(text, reason, parts.start(number) + stray.start() * (name != "authority"))
    return uri.URI(text)


def _part(before: str, text: object, after: str = "") -> str:
    return "" if text is None else before + _ILLEGAL.sub(lambda match: quote(match[0]), str(text)) + after


def _getter(name: str) -> object:
    return staticmethod(lambda text: getattr(uri.URI(text), name)())


class URI(metaclass=StandIn):
    """Its methods take the text of a URI first. `URI(text)` checks the text, and gives a `str` that has the getters."""

    @staticmethod
    def _holds(value: object) -> bool:
        return isinstance(value, uri.URI)

    @staticmethod
    def _new(*parts: str | int | None) -> uri.URI:
        if len(parts) == 1:
            return _checked(str.__str__(parts[0]))
        scheme, fragment = _part("", parts[0], ":"), _part("#", parts[-1])
        if len(parts) == 3:
            return _checked(scheme + _part("", parts[1]) + fragment)
        if len(parts) == 7:
            host = _part("", parts[1], "@") + _part("", parts[2]) + _part(":", None if parts[3] == -1 else parts[3])
            parts = (scheme, host or None, *parts[4:])
        path, query = uri.escape_path(str(parts[2] or "")), _part("?", parts[3] if len(parts) == 5 else None)
        return _checked(scheme + _part("//", parts[1]) + path + query + fragment)

    @staticmethod
    def create(text: str) -> uri.URI:
        try:
            return _checked(text)
        except URISyntaxException as error:
            raise ValueError(str(error)) from error

    getScheme, getAuthority, getUserInfo = map(_getter, ("getScheme", "getAuthority", "getUserInfo"))
    getHost, getPort, getPath, getRawPath = map(_getter, ("getHost", "getPort", "getPath", "getRawPath"))
    getQuery, getFragment, isAbsolute = map(_getter, ("getQuery", "getFragment", "isAbsolute"))
    toString = staticmethod(str.__str__)
    compareTo = staticmethod(compare)

    @staticmethod
    def equals(text: str, other: object) -> bool:
        return text == other

    @staticmethod
    def getRawQuery(text: str) -> str | None:
        _, mark, query = text.partition("#")[0].partition("?")
        return query if mark else None

    @staticmethod
    def toASCIIString(text: str) -> str:
        return re.sub(r"[^\x00-\x7f]+", lambda match: quote(match[0]), str.__str__(text))

    @staticmethod
    def resolve(base: str, other: str) -> uri.URI:
        if URI.create(other).isAbsolute():
            return uri.URI(other)
        scheme = uri.URI(base).getScheme()
        # Python resolves only within the schemes that it knows.
        resolved = urljoin(base.removeprefix(f"{scheme}:"), other)
        resolved = resolved.removeprefix("//") if resolved.startswith("///") else resolved  # no empty authority
        return uri.URI(f"{scheme}:{resolved}" if scheme else resolved)


class URLEncoder:
    @staticmethod
    def encode(text: str, charset: object = None) -> str:
        return quote_plus(charset_of(charset).to_bytes(text), safe="*").replace("~", "%7E")


class URLDecoder:
    @staticmethod
    def decode(text: str, charset: object = None) -> str:
        encoding = charset_of(charset)
        if stray := re.search("%(?![0-9a-fA-F]{2})", text):
            if stray.start() + 3 > len(text):
                raise ValueError("URLDecoder: Incomplete trailing escape (%) pattern")
            raise ValueError("URLDecoder: Illegal hex characters in escape (%) pattern")
        return re.sub("(?:%..)+", lambda match: encoding.to_text(unquote_to_bytes(match[0])), text.replace("+", " "))
