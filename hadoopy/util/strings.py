"""Hadoop's helpers for lists, escapes and hexadecimal in strings."""

from collections.abc import Iterable
from typing import Any

from hadoopy.conf.values import split_and_trim, split_at_commas
from hadoopy.fs import Path
from hadoopy.java.floats import double_to_string


def _spell(item: object) -> str:
    if item is None:
        return "null"
    if isinstance(item, bool):
        return "true" if item else "false"
    return double_to_string(item) if isinstance(item, float) else str(item)


def _fixed(number: float, places: int) -> str:
    """Java's `%.2f`, which rounds the shortest decimal form, and halves upwards."""
    import decimal

    return str(decimal.Decimal(repr(number)).quantize(decimal.Decimal(10) ** -places, decimal.ROUND_HALF_UP))


def _split_unescaped(text: str, escape: str, separator: str) -> list[str]:
    pieces, start, index = [], 0, 0
    while index < len(text):
        if text[index] == separator:
            pieces.append(text[start:index])
            start = index + 1
        index += 2 if text[index] == escape else 1
    return [*pieces, text[start:]]


class StringUtils:
    """Static helpers for strings."""

    COMMA = ","
    COMMA_STR = ","
    ESCAPE_CHAR = "\\"

    @staticmethod
    def arrayToString(strs: Iterable[str]) -> str:
        """Joins with commas."""
        return StringUtils.join(",", strs)

    @staticmethod
    def join(separator: str, strings: Iterable[object]) -> str:
        """Joins any objects, each printed as Java prints it."""
        return separator.join(map(_spell, strings))

    @staticmethod
    def getStrings(text: str | None, delim: str = ",") -> list[str] | None:
        """The pieces that are not empty, or None if there are none."""
        return split_at_commas(text, delim) or None

    @staticmethod
    def getStringCollection(text: str | None, delim: str = ",") -> list[str]:
        """The pieces that are not empty."""
        return split_at_commas(text, delim)

    @staticmethod
    def getTrimmedStrings(text: str | None) -> list[str]:
        """The pieces between commas or line ends, each trimmed."""
        return split_and_trim(text)

    @staticmethod
    def getTrimmedStringCollection(text: str | None) -> list[str]:
        """The trimmed pieces, without empty ones and repeats."""
        return [piece for piece in dict.fromkeys(split_and_trim(text)) if piece]

    @staticmethod
    def split(text: str | None, *characters: str) -> Any:
        """`split(text, separator)` cuts at every separator; `split(text, escapeChar, separator)` spares escaped ones.

        `split(text)` cuts at commas that follow no backslash. Empty pieces at the end are dropped.
        """
        if text is None:
            return None
        if len(characters) == 1:
            if not text:
                return [""]
            pieces = text.split(characters[0])
        else:
            pieces = _split_unescaped(text, *(characters or ("\\", ",")))
        while pieces and not pieces[-1]:
            pieces.pop()
        return pieces

    @staticmethod
    def escapeString(text: str | None, escapeChar: str = "\\", charsToEscape: Iterable[str] = ",") -> Any:
        """Puts the escape character before each of the given characters, and before itself."""
        if text is None:
            return None
        return text.translate({ord(char): escapeChar + char for char in (escapeChar, *charsToEscape)})

    @staticmethod
    def unEscapeString(text: str | None, escapeChar: str = "\\", charsToEscape: Iterable[str] = ",") -> Any:
        """Undoes `escapeString`. Text that it could not have produced is a ValueError."""
        if text is None:
            return None
        chars = iter(text)
        plain = "".join(next(chars, "") if char == escapeChar else char for char in chars)
        if StringUtils.escapeString(plain, escapeChar, charsToEscape) != text:
            raise ValueError(f"{text!r} is not properly escaped with {escapeChar}")
        return plain

    @staticmethod
    def byteToHexString(data: bytes | int, start: int = 0, end: int | None = None) -> str:
        """Two lower-case hexadecimal digits for each byte from `start` up to `end`."""
        return f"{data & 0xFF:02x}" if isinstance(data, int) else bytes(data[start:end]).hex()

    @staticmethod
    def hexStringToByte(text: str) -> bytes:
        """Undoes `byteToHexString`."""
        return bytes.fromhex(text[: len(text) // 2 * 2])

    @staticmethod
    def stringToPath(names: Iterable[str]) -> list[Path]:
        return [Path(name) for name in names]

    @staticmethod
    def formatPercent(fraction: float, decimalPlaces: int) -> str:
        """0.125 as `12.5%`."""
        return _fixed(fraction * 100, decimalPlaces) + "%"

    @staticmethod
    def formatTime(milliseconds: int) -> str:
        """A duration such as `1hrs, 2mins, 5sec`."""
        minutes, seconds = divmod(milliseconds // 1000, 60)
        larger = zip(divmod(minutes, 60), ("hrs", "mins"), strict=True)
        return "".join(f"{count}{unit}, " for count, unit in larger if count) + f"{seconds}sec"

    @staticmethod
    def formatTimeDiff(finishTime: int, startTime: int) -> str:
        return StringUtils.formatTime(finishTime - startTime)

    @staticmethod
    def stringifyException(error: BaseException) -> str:
        """The exception with its traceback."""
        import traceback

        return "".join(traceback.format_exception(error))
