"""Text files that are not in UTF-8."""

import codecs
import re
from collections.abc import Callable

from hadoopy.conf import Configuration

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
# From the names that only Java has to Python's. The first rule that fits the whole name counts.
_JAVA_NAMES = {
    r"unicode(?:big)?|iso-10646-ucs-2": "utf-16",
    r"unicodelittle": "utf-16-le",
    r"utf-(16|32)([bl]e)(?:-bom)?": r"utf-\1-\2",
    r"8859-(\d+)": r"iso8859-\1",
    r"latin-?[09]|iso8859-15-fdis": "iso8859-15",
    r"(?:cs)?windows-?31j": "cp932",
    r"mswin-936": "gbk",
    r"ms950-hkscs|big5hk": "big5hkscs",
    r"macromania": "mac-romanian",
    r"macukraine": "mac-cyrillic",
    r"mac(arabic|croatian|turkish)": r"mac-\1",
    r"koi8": "koi8-r",
    r"jis": "iso2022-jp",
    r"(?:windows|ms|ibm|cp|ccsid)-?0*(\d{3,4})": r"cp\1",
}


def configured_encoding(conf: Configuration) -> str | None:
    """The encoding of files that have no byte-order mark, or None for UTF-8."""
    name = conf.getTrimmed(ENCODING)
    if not name:
        return None
    standard = _standard_name(name) or _standard_name(_from_java(name))
    if not standard:
        raise ValueError(f"{ENCODING} is {name!r}, which is no known encoding. Try one like windows-1252.")
    return _UNMARKED.get(standard, standard)


def _standard_name(name: str) -> str | None:
    try:
        "".encode(name)  # Unlike a look-up, this refuses codecs that are not for text, such as zlib.
    except LookupError:
        return None
    return codecs.lookup(name).name


def _from_java(name: str) -> str:
    name = name.lower().replace("_", "-").removeprefix("x-")
    matches = ((re.fullmatch(pattern, name), python) for pattern, python in _JAVA_NAMES.items())
    return next((match.expand(python) for match, python in matches if match), name)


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
