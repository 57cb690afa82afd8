"""The values of Java's literals, and the text of its comments."""

import math
import re
import textwrap
from fractions import Fraction

from hadoopy.java.arithmetic import float32, int32, int64
from hadoopy.port.refusals import Refusal

_ESCAPES = {"b": "\b", "t": "\t", "n": "\n", "f": "\f", "r": "\r", "s": " ", "\n": ""}


def whole_number(text: str) -> int:
    digits = text.lower().replace("_", "").removesuffix("l")
    if len(digits) > 70:
        raise Refusal("the number is too large")
    number = int(digits, 8 if re.fullmatch(r"0\d+", digits) else 0)
    return int64(number) if text[-1] in "lL" else int32(number)


def real_number(text: str) -> float:
    digits = text.lower().replace("_", "").rstrip("fd")
    number = float.fromhex(digits) if "x" in digits else float(digits)
    if text[-1] not in "fF":
        return number
    below, above = (float32(math.nextafter(number, end)) for end in (0, math.inf))
    if below != above and "x" not in digits and Fraction(digits) != number:  # the double is halfway between two floats
        return below if Fraction(digits) < number else above
    return float32(number)


def string(text: str) -> str:
    """Of a string, a text block or a char."""
    content = _text_block(text[3:-3]) if text.startswith('"""') else text[1:-1]
    units = re.sub(r"\\(?:u+([0-9a-fA-F]{4})|([0-3][0-7]{2}|[0-7]{1,2})|(.))", _unescaped, content, flags=re.DOTALL)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


def _unescaped(escape: re.Match[str]) -> str:
    code, octal, letter = escape.groups()
    return chr(int(code, 16)) if code else chr(int(octal, 8)) if octal else _ESCAPES.get(letter, letter)


def _text_block(content: str) -> str:
    lines = content.split("\n")[1:]
    margin = min(len(line) - len(line.lstrip()) for line in [*filter(str.strip, lines), lines[-1]])
    return "\n".join(line[margin:].rstrip(" \t\f") for line in lines)


def comment(text: str) -> str:
    """Without its slashes and stars."""
    if text.startswith("//"):
        return text[2:].removeprefix(" ").rstrip()
    first, *rest = text[2:-2].strip("*").split("\n")
    body = textwrap.dedent("\n".join(re.sub(r"^\s*\*(?!\S*\w\*)", "", line).rstrip() for line in rest))
    return f"{first.strip()}\n{body}".strip()
