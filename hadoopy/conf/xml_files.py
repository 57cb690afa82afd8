"""Reads and writes Hadoop's `<configuration>` files. Imported on first use, as XML parsers are slow to load."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from typing import Protocol, runtime_checkable
from xml.etree.ElementTree import Element, ParseError

import attrs
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from hadoopy.java.floats import JAVA_BLANKS

MAX_BYTES = 16 << 20
MAX_DEPTH = 32
MAX_INCLUDES = 100

_XINCLUDE = "{http://www.w3.org/2001/XInclude}"
_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.-]+)""")
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"})


@runtime_checkable
class Readable(Protocol):
    def read(self, size: int, /) -> bytes | str: ...


@attrs.frozen
class Property:
    name: str
    value: str | None
    final: bool
    source: str


def read_properties(stream: Readable, source: str, folder: str | None) -> list[Property]:
    """The properties of a document, in order. It may include other files only if it lies in a local `folder`."""
    return list(_Reader().document(stream, source, folder))


@attrs.define
class _Reader:
    """Holds the allowances that a document shares with everything that it includes."""

    _bytes_left: int = MAX_BYTES
    _includes_left: int = MAX_INCLUDES

    def document(self, stream: Readable, source: str, folder: str | None) -> Iterator[Property]:
        root = _parse(self._read(stream, source), source)
        if _tag(root) not in ("configuration", "property"):
            raise ValueError(f"{source} is not a settings file: it opens with <{_tag(root)}>, not <configuration>")
        return self._properties([root], source, folder)

    def _read(self, stream: Readable, source: str) -> bytes:
        data = bytearray()
        while chunk := stream.read(1 << 16):
            data += chunk.encode() if isinstance(chunk, str) else chunk
            self._bytes_left -= len(chunk)
            if self._bytes_left < 0:
                raise ValueError(f"{source} is too large for a settings file: the limit is {MAX_BYTES >> 20} MB")
        return bytes(data)

    def _properties(self, elements: Iterable[Element], source: str, folder: str | None) -> Iterator[Property]:
        for element in elements:
            if element.tag == _XINCLUDE + "include":
                yield from self._include(element, source, folder)
            elif _tag(element) != "property":
                yield from self._properties(element, source, folder)
            elif name := (_field(element, "name") or "").strip(JAVA_BLANKS):
                yield Property(name, _field(element, "value"), _field(element, "final") == "true", source)

    def _include(self, element: Element, source: str, folder: str | None) -> Iterable[Property]:
        href = re.sub("^file:(//)?", "", element.get("href", ""))
        if folder is None or "://" in href:
            raise ValueError(f"{source} includes {href}, but only a local file can include, and only local files")
        self._includes_left -= 1
        if self._includes_left < 0:
            raise ValueError(f"{source} includes itself, or more than {MAX_INCLUDES} files are included")
        path = os.path.join(folder, href)
        if os.path.isfile(path):
            with open(path, "rb") as stream:
                return self.document(stream, path, os.path.dirname(path))
        fallback = element.find(_XINCLUDE + "fallback")
        if fallback is None:
            raise FileNotFoundError(f"{source} includes {path}, which does not exist")
        return self._properties(fallback, source, folder)


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _field(element: Element, name: str) -> str | None:
    return element.findtext("{*}" + name) or element.get(name)


def _decode(data: bytes) -> str:
    # Done here because expat knows no multi-byte encoding, such as GBK, beyond Unicode's own.
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return data.decode("utf-16")
    declared = _DECLARED_ENCODING.match(data)
    return data.decode(declared[1].decode() if declared else "utf-8-sig")


def _parse(data: bytes, source: str) -> Element:
    depth = 0
    try:
        text = _decode(data)
        events = iterparse(io.StringIO(text.lstrip() if re.match(r"\s+<\?xml", text) else text), ("start", "end"))
        for event, _ in events:
            depth += 1 if event == "start" else -1
            if depth > MAX_DEPTH:
                raise ValueError(f"{source} nests its elements more than {MAX_DEPTH} deep")
    except DefusedXmlException:
        raise ValueError(f"{source} declares XML entities, which are not read; use ${{name}} references") from None
    except (UnicodeError, LookupError) as error:
        raise ValueError(f"{source} cannot be decoded ({error}); save it as UTF-8") from None
    except ParseError as error:
        raise ValueError(f"{source} is not well-formed XML: {error}") from None
    return events.root


def to_xml(properties: Iterable[Property]) -> str:
    """A document that `read_properties` and Hadoop can both read."""
    rows = "".join(map(_property_element, properties))
    return f'<?xml version="1.0" encoding="UTF-8" standalone="no"?><configuration>\n{rows}</configuration>'


def _property_element(entry: Property) -> str:
    fields = {"name": entry.name, "value": entry.value or "", "final": str(entry.final).lower(), "source": entry.source}
    body = "".join(f"<{tag}>{text.translate(_ESCAPES)}</{tag}>" for tag, text in fields.items())
    if found := _UNWRITABLE.search(body):
        raise ValueError(f"setting {entry.name!r} holds the character {found[0]!r}, which XML cannot carry")
    return f"<property>{body}</property>\n"
