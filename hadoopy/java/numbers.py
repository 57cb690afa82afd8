"""Whole numbers, read as strictly as Java reads them: no spaces, no underscores, and within the type's range."""

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


def parse_int(text: str, radix: int = 10) -> int:
    """`Integer.parseInt`. Raises ValueError."""
    return _parse(text, radix, 32, "an int")


def parse_long(text: str, radix: int = 10) -> int:
    """`Long.parseLong`. Raises ValueError."""
    return _parse(text, radix, 64, "a long")


def _parse(text: str, radix: int, bits: int, kind: str) -> int:
    digits = text[1:] if text.startswith(("-", "+")) else text
    if not (digits.isdecimal() if radix == 10 else digits and not digits.lower().strip(_DIGITS[:radix])):
        raise ValueError(f"{text!r} is not a whole number")
    number = int(text, radix)
    if not -(1 << bits - 1) <= number < 1 << bits - 1:
        raise ValueError(f"{text} does not fit {kind} ({bits} bits)")
    return number
