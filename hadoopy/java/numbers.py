"""Whole numbers, read as strictly as Java reads them: no spaces, no underscores, and within the type's range."""

from hadoopy.java.exceptions import NumberFormatException

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


def parse_int(text: str, radix: int = 10) -> int:
    """`Integer.parseInt`. Raises NumberFormatException."""
    return _parse(text, radix, 32, "an int")


def parse_long(text: str, radix: int = 10) -> int:
    """`Long.parseLong`. Raises NumberFormatException."""
    return _parse(text, radix, 64, "a long")


def _parse(text: str, radix: int, bits: int, kind: str) -> int:
    digits = text[1:] if text.startswith(("-", "+")) else text
    if not (digits.isdecimal() if radix == 10 else are_digits(digits, radix)):
        raise NumberFormatException(f"{text!r} is not a whole number")
    number = int(text, radix)
    if not -(1 << bits - 1) <= number < 1 << bits - 1:
        raise NumberFormatException(f"{text} does not fit {kind} ({bits} bits)")
    return number


def are_digits(text: str, radix: int) -> bool:
    return bool(text) and all(
        int(char) < radix if char.isdecimal() else char in _DIGITS[:radix] for char in text.lower()
    )


def to_radix(number: int, radix: int) -> str:
    """`Long.toString(number, radix)`, for a number of any size."""
    if radix == 10 or not 2 <= radix <= 36:
        return str(int(number))
    digits, rest = [], abs(number)
    while rest:
        rest, digit = divmod(rest, radix)
        digits.append(_DIGITS[digit])
    return "-" * (number < 0) + ("".join(reversed(digits)) or "0")


def wrap(number: int, bits: int) -> int:
    """The lowest `bits` bits, as a signed number."""
    half = 1 << bits - 1
    return ((number + half) & (2 * half - 1)) - half
