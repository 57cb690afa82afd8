"""Reads the text of a setting as a number, a size or a list. Programs ask per record, so results are cached."""

import re
from collections.abc import Callable
from functools import lru_cache

from hadoopy.java.floats import JAVA_BLANKS, parse_double, to_float32
from hadoopy.java.numbers import parse_int, parse_long

_BINARY_PREFIXES = "kmgtpe"


def _whole_number(text: str, parse: Callable[[str, int], int]) -> int:
    text = text.strip(JAVA_BLANKS)
    if text.startswith(("0x", "0X", "-0x", "-0X")):
        return parse(text.lower().replace("0x", "", 1), 16)
    return parse(text, 10)


@lru_cache(maxsize=512)
def read_int(text: str) -> int:
    return _whole_number(text, parse_int)


@lru_cache(maxsize=512)
def read_long(text: str) -> int:
    return _whole_number(text, parse_long)


@lru_cache(maxsize=512)
def read_double(text: str) -> float:
    return parse_double(text)


@lru_cache(maxsize=512)
def read_float(text: str) -> float:
    return to_float32(parse_double(text))


def read_size(text: str) -> int:
    """A number of bytes, such as `512`, `64k` or `2G`."""
    text = text.strip(JAVA_BLANKS)
    if text[-1:].isdigit():
        return parse_long(text)
    if not text or text[-1].lower() not in _BINARY_PREFIXES:
        raise ValueError(f"{text!r} is not a size; write a whole number, then at most one of k, m, g, t, p or e")
    return parse_long(str(parse_long(text[:-1]) << 10 * (_BINARY_PREFIXES.index(text[-1].lower()) + 1)))


def split_at_commas(text: str | None, delimiters: str = ",") -> list[str]:
    """The pieces as they stand, without the empty ones."""
    pieces = (text or "").split(",") if delimiters == "," else re.split(f"[{re.escape(delimiters)}]", text or "")
    return [piece for piece in pieces if piece]


def split_and_trim(text: str | None) -> list[str]:
    """The pieces between commas or line ends, trimmed. Empty ones are kept, except at the end."""
    pieces = re.split(r"\s*[,\n]\s*", (text or "").strip(JAVA_BLANKS), flags=re.ASCII)
    while pieces and not pieces[-1]:
        pieces.pop()
    return pieces
