"""Text files that are not in UTF-8."""

import codecs
from collections.abc import Callable

from hadoopy.conf import Configuration
from hadoopy.java.charsets import python_codec

ENCODING = "hadoopy.input.encoding"

# UTF-32's little-endian mark starts with UTF-16's, so it comes first. None stands for UTF-8.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: None,
}
_ANY_MARK = tuple(_MARKS)
# Without a mark, Java reads these as big-endian.
_UNMARKED = {"utf-16": "utf-16-be", "utf-32": "utf-32-be", "utf-8": None, "utf-8-sig": None}


def configured_encoding(conf: Configuration) -> str | None:
    """The encoding of files that have no byte-order mark, or None for UTF-8."""
    name = conf.getTrimmed(ENCODING)
    if not name:
        return None
    standard = python_codec(name)
    if not standard:
        raise ValueError(f"{ENCODING} is {name!r}, which is no known encoding. Try one like windows-1252.")
    return _UNMARKED.get(standard, standard)


def encoding_of(opening: bytes, configured: str | None) -> str | None:
    """The encoding of a file that starts with `opening`, or None for UTF-8."""
    if not opening.startswith(_ANY_MARK):
        return configured
    return next(encoding for mark, encoding in _MARKS.items() if opening.startswith(mark))


class Transcoder:
    """Turns the chunks that `read` returns into UTF-8."""

    def __init__(self, read: Callable[[], bytes], encoding: str, name: str) -> None:
        self._read = read
        self._encoding = encoding
        self._name = name
        self._decoder = codecs.getincrementaldecoder(encoding)()
        self._offset = self._line_feeds = self._returns = 0

    def read(self) -> bytes:
        while True:
            chunk = self._read()
            self._offset += len(chunk)
            text = self._decode(chunk)
            if text or not chunk:
                return text.encode()

    def _decode(self, chunk: bytes) -> str:
        try:
            return self._counted(self._decoder.decode(chunk, final=not chunk))
        except UnicodeDecodeError as error:
            offset = self._offset - len(error.object) + error.start
            self._decoder.errors = "ignore"
            self._counted(self._decoder.decode(chunk[: max(offset - self._offset + len(chunk), 0)]))
            line = max(self._line_feeds, self._returns) + 1
            raise OSError(
                f"{self._name}, line {line}: the text is not valid {self._encoding} at byte {offset}: {error.reason}. "
                f"Save it as UTF-8, or name its encoding in {ENCODING}."
            ) from None

    def _counted(self, text: str) -> str:
        self._line_feeds += text.count("\n")
        self._returns += text.count("\r")
        return text
