"""`String.format`."""

from __future__ import annotations

import decimal
import functools
import math
import re
from decimal import Decimal

import attrs

from hadoopy.java._values import hash_code, to_string
from hadoopy.java.exceptions import (
    IllegalFormatConversionException,
    IllegalFormatException,
    MissingFormatArgumentException,
    UnknownFormatConversionException,
)
from hadoopy.java.floats import double_to_string
from hadoopy.java.lang._strings import length, substring
from hadoopy.java.lang.objects import Class
from hadoopy.java.util.locales import Locale

EXACT = decimal.Context(decimal.MAX_PREC, decimal.ROUND_HALF_UP, decimal.MIN_EMIN, decimal.MAX_EMAX)

_SPECIFIER = re.compile(r"%(?:([0-9]+)\$)?([-#+ 0,(<]*)([0-9]+)?(?:\.([0-9]+))?([tT]?[a-zA-Z%])|%(.?)", re.DOTALL)
_FLAGS_OF = {"b": "-", "h": "-", "s": "-", "c": "-", "t": "-", "%": "-", "n": ""}
_FLAGS_OF |= {"d": "-+ 0,(", "o": "-#+ 0(", "x": "-#+ 0(", "e": "-#+ 0(", "f": "-#+ 0,(", "g": "-+ 0,("}
# From the letter after %t to a pattern of SimpleDateFormat.
_TIME_PATTERNS = dict(zip("HIklMSLpzZ", ("HH", "hh", "H", "h", "mm", "ss", "SSS", "a", "Z", "z"), strict=True))
_TIME_PATTERNS |= dict(zip("BbhAaYyj", ("MMMM", "MMM", "MMM", "EEEE", "EEE", "yyyy", "yy", "DDD"), strict=True))
_TIME_PATTERNS |= {"m": "MM", "d": "dd", "e": "d", "N": "SSS000000", "R": "HH:mm", "T": "HH:mm:ss", "r": "hh:mm:ss a"}
_TIME_PATTERNS |= {"D": "MM/dd/yy", "F": "yyyy-MM-dd", "c": "EEE MMM dd HH:mm:ss z yyyy"}


@attrs.frozen
class _Specifier:
    text: str
    index: int  # from 1, or 0 for the next value
    flags: str
    width: int
    precision: int | None
    conversion: str

    def __attrs_post_init__(self) -> None:
        kind, flags = self.conversion[0].lower(), self.flags.replace("<", "")
        if kind not in _FLAGS_OF or self.conversion in ("D", "O", "F", "N", "t", "T"):
            raise UnknownFormatConversionException(f"Conversion = '{self.conversion}'")
        clashes = any(set(pair) <= set(flags) for pair in ("+ ", "-0")) or len(set(flags)) < len(flags)
        lacks_width = not self.width and ("-" in flags or "0" in flags)
        if clashes or lacks_width or flags.strip(_FLAGS_OF[kind]) or (self.precision is not None and kind in "cdoxt%n"):
            raise IllegalFormatException(f"{self.text} has flags or a precision that do not suit it")

    def refusal(self, value: object) -> Exception:
        return IllegalFormatConversionException(f"{self.conversion[-1].lower()} != {Class.getName(type(value))}")

    def signed(self, digits: str, negative: bool, prefix: str = "", pad: bool = True) -> str:
        flags = self.flags
        if negative:
            before, after = ("(", ")") if "(" in flags else ("-", "")
        else:
            before, after = "+" if "+" in flags else " " if " " in flags else "", ""
        room = self.width - len(before + prefix + after) if pad and "0" in flags else 0
        return before + prefix + digits.rjust(room, "0") + after


@functools.lru_cache(maxsize=256)
def _parse(pattern: str) -> list[str | _Specifier]:
    parts: list[str | _Specifier] = []
    taken = 0
    for match in _SPECIFIER.finditer(pattern):
        index, flags, width, precision, conversion, stray = match.groups()
        if conversion is None:
            raise UnknownFormatConversionException(f"Conversion = '{stray or '%'}'")
        numbers = int(width or 0), None if precision is None else int(precision)
        parts += pattern[taken : match.start()], _Specifier(match[0], int(index or 0), flags, *numbers, conversion)
        taken = match.end()
    return [part for part in (*parts, pattern[taken:]) if part]


def _localized(digits: str, locale: Locale) -> str:
    symbols = locale.symbols()
    return digits if symbols.decimal == "." else digits.translate({44: symbols.grouping, 46: symbols.decimal})


def _whole(spec: _Specifier, kind: str, value: object, locale: Locale) -> str:
    if not isinstance(value, int) or isinstance(value, bool):
        raise spec.refusal(value)
    if kind == "d":
        return spec.signed(_localized(f"{abs(value):,}", locale) if "," in spec.flags else f"{abs(value)}", value < 0)
    if not hasattr(value, "bitLength"):  # All but a BigInteger show as unsigned.
        if spec.flags.strip("-#0<"):
            raise IllegalFormatException(f"{spec.text} cannot show a sign")
        value %= 2 ** getattr(value, "SIZE", 32 if -(2**31) <= value < 2**31 else 64)
    prefix = "" if "#" not in spec.flags else "0x" if kind == "x" else "0"
    return spec.signed(format(abs(int(value)), kind), value < 0, prefix)


def _real(spec: _Specifier, kind: str, value: object, locale: Locale) -> str:
    """Java rounds the digits that it would print, and halves upwards; Python rounds the exact binary value."""
    if not isinstance(value, float | Decimal):
        raise spec.refusal(value)
    if isinstance(value, float) and not math.isfinite(value):
        return "NaN" if value != value else spec.signed("Infinity", value < 0, pad=False)
    number = Decimal(double_to_string(value)) if isinstance(value, float) else value
    size, places = number.copy_abs(), 6 if spec.precision is None else spec.precision
    if kind != "f":
        places = max(places - 1, 0) if kind == "g" else places
        size = decimal.Context(places + 1, decimal.ROUND_HALF_UP).plus(size)
        power = size.adjusted() if size else 0
        if kind == "g" and -4 <= power <= places:
            kind, places = "f", places - power
        else:
            size = size.scaleb(-power, EXACT)
    digits = format(size.quantize(Decimal((0, (1,), -places)), context=EXACT), ",f" if "," in spec.flags else "f")
    digits += "." * ("#" in spec.flags and not places) + ("" if kind == "f" else f"e{power:+03}")
    return spec.signed(_localized(digits, locale), number.is_signed())


def _time(spec: _Specifier, value: object, locale: Locale) -> str:
    from hadoopy.java.text.date_format import SimpleDateFormat
    from hadoopy.java.util.calendars import Calendar
    from hadoopy.java.util.dates import Date

    if not isinstance(value, int | Date | Calendar):
        raise spec.refusal(value)
    millis = (
        value if isinstance(value, int) else value.getTime() if isinstance(value, Date) else value.getTimeInMillis()
    )
    letter = spec.conversion[1]
    if letter in "sQ":
        return str(int(millis) if letter == "Q" else math.trunc(millis / 1000))
    if letter not in _TIME_PATTERNS:
        raise UnknownFormatConversionException(f"Conversion = 't{letter}'")
    formatter = SimpleDateFormat(_TIME_PATTERNS[letter], locale)
    if isinstance(value, Calendar):
        formatter.setTimeZone(value.getTimeZone())
    return formatter.format(millis).lower() if letter == "p" else formatter.format(millis)


def _render(spec: _Specifier, kind: str, value: object, locale: Locale) -> str:
    if kind == "b":
        text = "false" if value is None or value is False else "true"
    elif value is None or kind == "s":
        text = to_string(value)
    elif kind in "dox":
        return _whole(spec, kind, value, locale)
    elif kind in "efg":
        return _real(spec, kind, value, locale)
    elif kind == "t":
        return _time(spec, value, locale)
    elif kind == "h":
        text = f"{hash_code(value) & 0xFFFFFFFF:x}"
    elif type(value) is int or (isinstance(value, str) and len(value) == 1):
        text = chr(value) if isinstance(value, int) else value
    else:
        raise spec.refusal(value)
    return text if spec.precision is None else substring(text, 0, min(spec.precision, length(text)))


def format_text(*arguments: object) -> str:
    """`([locale,] pattern, values...)`."""
    locale = arguments[0] if isinstance(arguments[0], Locale) else Locale.getDefault()
    pattern, *values = arguments[not isinstance(arguments[0], str) :]
    pieces = []
    following, last = 0, -1
    for spec in _parse(pattern):
        if isinstance(spec, str):
            pieces.append(spec)
            continue
        kind = spec.conversion[0].lower()
        if kind in "%n":
            text = "%" if kind == "%" else "\n"
        else:
            if "<" not in spec.flags:
                last, following = (spec.index - 1, following) if spec.index else (following, following + 1)
            if not 0 <= last < len(values):
                raise MissingFormatArgumentException(f"Format specifier '{spec.text}'")
            text = _render(spec, kind, values[last], locale)
        text = text.upper() if spec.conversion[0].isupper() else text
        padding = " " * (spec.width - length(text)) if spec.width else ""
        pieces.append(text + padding if "-" in spec.flags else padding + text)
    return "".join(pieces)
