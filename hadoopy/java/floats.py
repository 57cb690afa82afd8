"""Floating-point numbers as Java 17 prints and reads them."""

import math
import re
import struct

from hadoopy.java.exceptions import NumberFormatException

JAVA_BLANKS = "".join(map(chr, range(33)))  # what String.trim() removes

_FLOAT32 = struct.Struct("<f")
_DECIMAL = r"[+-]?(?:NaN|Infinity)|([+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)[fFdD]?"
_HEXADECIMAL = r"([+-]?0[xX](?:[0-9a-fA-F]+(?:\.[0-9a-fA-F]*)?|\.[0-9a-fA-F]+)[pP][+-]?[0-9]+)[fFdD]?"


def to_float32(value: float) -> float:
    """Rounds to the nearest 32-bit float, as Java's `(float)` does."""
    try:
        return _FLOAT32.unpack(_FLOAT32.pack(value))[0]
    except OverflowError:
        return math.inf if value > 0 else -math.inf


def parse_double(text: str) -> float:
    """`Double.parseDouble`: takes `1e3f` and `0x1p4`, but not `inf` or `1_000`. Raises ValueError."""
    trimmed = text.strip(JAVA_BLANKS)
    if match := re.fullmatch(_DECIMAL, trimmed):
        return float(match[1] or trimmed)
    if match := re.fullmatch(_HEXADECIMAL, trimmed):
        try:
            return float.fromhex(match[1])
        except OverflowError:
            return -math.inf if trimmed[0] == "-" else math.inf
    raise NumberFormatException(f"{text!r} is not a number")


def nearest_float32(near: float, exact: str) -> float:
    """The float nearest to the decimal `exact`. Rounding its double, `near`, errs if that lies between two floats."""
    rounded = to_float32(near)
    other = near + (near - rounded)
    if rounded == near or not math.isfinite(rounded) or to_float32(other) != other or "x" in exact.lower():
        return rounded
    from decimal import Decimal

    side = Decimal(exact.strip(JAVA_BLANKS).rstrip("fFdD")).compare(Decimal(near))
    return rounded if side == 0 else max(rounded, other) if side > 0 else min(rounded, other)


def double_to_string(value: float) -> str:
    """`Double.toString`: `100.0`, `1.0E7`, `1.0E-5`, `Infinity`."""
    if 1e-3 <= abs(value) < 1e7:
        return repr(float(value))
    return _to_string(float(value), 53, -1074)


def float_to_string(value: float) -> str:
    """`Float.toString` of the nearest 32-bit float."""
    return _to_string(to_float32(value), 24, -149)


def _to_string(value: float, precision: int, least_exponent: int) -> str:
    if value != value:
        return "NaN"
    sign = "-" if math.copysign(1, value) < 0 else ""
    value = abs(value)
    if value == 0 or value == math.inf:
        return sign + ("Infinity" if value else "0.0")
    spacing = max(math.frexp(value)[1] - precision, least_exponent)  # neighbours lie 2**spacing apart
    if value < 2**63 and value == int(value):
        digits, power = _whole_digits(int(value), spacing)
    elif precision == 53 and 1e-300 < value < 2**53 and math.frexp(value)[0] != 0.5:
        digits, power = _shortest_digits(value)
    else:
        digits, power = _distinguishing_digits(value, spacing)
    return sign + _lay_out(digits.rstrip("0"), power)


def _whole_digits(number: int, spacing: int) -> tuple[str, int]:
    """Java 17 prints a whole number in full, and rounds away only the digits below a quarter of the spacing."""
    unit = 10 ** (len(str(1 << spacing - 2)) - 1) if spacing > 2 else 1
    digits = str((number + unit // 2) // unit * unit)
    return digits, len(digits) - 1


def _shortest_digits(value: float) -> tuple[str, int]:
    """Python's own digits: far quicker, and the same as Java's for all but huge numbers and powers of two."""
    mantissa, _, exponent = repr(value).partition("e")
    whole, _, fraction = mantissa.partition(".")
    digits = (whole + fraction).lstrip("0")
    return digits, int(exponent or 0) + len(digits) - len(fraction) - 1


def _distinguishing_digits(value: float, spacing: int) -> tuple[str, int]:
    """Steele and White's method: emit digits until they tell `value` from its neighbours. Also gives the exponent."""
    mantissa = int(math.ldexp(value, -spacing))
    # rest / scale is the value, and margin / scale the distance within which a decimal still reads back as it.
    rest, scale, margin = mantissa * 4, 4, 2 if mantissa & (mantissa - 1) else 1
    power = math.floor(math.log10(mantissa + 0.5) + spacing * math.log10(2) + 1e-9)  # one too high gives a leading 0
    up = 10 ** max(-power, 0) << max(spacing, 0)
    rest, margin, scale = rest * up, margin * up, scale * 10 ** max(power, 0) << max(-spacing, 0)
    number = count = 0
    fewest = 1 if -3 <= power < 7 else 2
    while True:
        digit, rest = divmod(rest, scale)
        number, count = number * 10 + digit, count + 1
        low, high = rest < margin, rest + margin > scale
        if (low or high) and count >= fewest:
            break
        rest, margin = rest * 10, margin * 10
    if high and (not low or 2 * rest + number % 2 > scale):
        number += 1
    digits = str(number)
    return digits, power + len(digits) - count


def _lay_out(digits: str, power: int) -> str:
    if not -3 <= power < 7:
        return f"{digits[0]}.{digits[1:] or '0'}E{power}"
    if power < 0:
        return "0." + "0" * (-power - 1) + digits
    return f"{digits[: power + 1].ljust(power + 1, '0')}.{digits[power + 1 :] or '0'}"
