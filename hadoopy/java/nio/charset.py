"""`java.nio.charset`, on Python's codecs."""

from __future__ import annotations

import codecs
import re
from typing import TYPE_CHECKING

from hadoopy.java._values import joined
from hadoopy.java.charsets import python_codec
from hadoopy.java.exceptions import Throwable, UnsupportedEncodingException
from hadoopy.java.lang.objects import Value

if TYPE_CHECKING:
    from hadoopy.java.nio.buffers import ByteBuffer, CharBuffer

__all__ = ["CharacterCodingException", "Charset", "StandardCharsets", "UnsupportedCharsetException"]

_NAMES = {"ascii": "US-ASCII", "big5": "Big5", "euc_jp": "EUC-JP", "euc_kr": "EUC-KR", "shift_jis": "Shift_JIS"}


class CharacterCodingException(Throwable, OSError, package="nio.charset"): ...


class UnsupportedCharsetException(Throwable, ValueError, package="nio.charset"): ...


class Charset(Value):
    def __init__(self, codec: str) -> None:
        self._codec = codec

    def _identity(self) -> str:
        return self.name()

    @staticmethod
    def forName(name: str) -> Charset:
        if codec := python_codec(name):
            return Charset(codec)
        raise UnsupportedCharsetException(name)

    @staticmethod
    def isSupported(name: str) -> bool:
        return python_codec(name) is not None

    @staticmethod
    def defaultCharset() -> Charset:
        return StandardCharsets.UTF_8

    def name(self) -> str:
        spelled = re.sub("-(?=[BL]E)", "", self._codec.upper()).replace("ISO8", "ISO-8")
        return _NAMES.get(self._codec) or spelled.replace("CP125", "windows-125")

    toString = displayName = name

    def codec_for(self, opening: bytes) -> str:
        """Python's name for it. Without a byte-order mark, Java takes UTF-16 and UTF-32 to be big-endian."""
        is_marked = opening.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE))
        return f"{self._codec}-be" if self._codec in ("utf-16", "utf-32") and not is_marked else self._codec

    def to_text(self, data: bytes | bytearray | memoryview) -> str:
        if self._codec == "utf-8":  # An encoded surrogate is one fault to Java, and several to Python.
            data = re.sub(rb"\xed[\xa0-\xbf][\x80-\xbf]?", b"\xff", data)
        return str(data, self.codec_for(bytes(data[:4])), "replace")

    def to_bytes(self, text: str, marked: bool = True) -> bytes:
        """What cannot be encoded becomes `?`, except that the bytes of a Text that were not UTF-8 come back."""
        mark = "\ufeff" if marked and text and self._codec == "utf-16" else ""
        try:
            return (mark + text).encode(self.codec_for(b""), "surrogateescape" if self._codec == "utf-8" else "strict")
        except UnicodeEncodeError:
            stand_in = "\ufffd" if self._codec.startswith(("utf-16", "utf-32")) else "?"
            return re.sub("[\ud800-\udfff]", stand_in, mark + joined(text)).encode(self.codec_for(b""), "replace")

    def encode(self, text: object) -> ByteBuffer:
        from hadoopy.java.nio.buffers import ByteBuffer

        return ByteBuffer.wrap(bytearray(self.to_bytes(str(text))))

    def decode(self, buffer: ByteBuffer) -> CharBuffer:
        from hadoopy.java.nio.buffers import CharBuffer

        return CharBuffer(self.to_text(buffer._take(buffer.remaining())))


class StandardCharsets:
    US_ASCII, ISO_8859_1, UTF_8 = Charset("ascii"), Charset("iso8859-1"), Charset("utf-8")
    UTF_16, UTF_16BE, UTF_16LE = Charset("utf-16"), Charset("utf-16-be"), Charset("utf-16-le")


def charset_of(charset: object) -> Charset:
    """Takes a Charset, its name, or None for UTF-8."""
    if charset is None or isinstance(charset, Charset):
        return charset or StandardCharsets.UTF_8
    if codec := python_codec(str(charset)):
        return Charset(codec)
    raise UnsupportedEncodingException(str(charset))
