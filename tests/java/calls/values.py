"""Random arguments, which lean towards the edges."""

import math

from hadoopy.java.lang import Float, Long
from tests.java.calls.script import Char

PIECES = [
    "a",
    "b",
    "ab",
    "A",
    "B",
    " ",
    "  ",
    ",",
    ",,",
    "\t",
    "1",
    "20",
    ".",
    "-",
    "é",
    "É",
    "ß",
    "中",
    "😀",
    "\n",
    "$",
    "x",
]
NUMERALS = [
    "0",
    "1",
    "7",
    "12",
    "99",
    "007",
    "-",
    "+",
    ".",
    "e",
    "E",
    " ",
    "f",
    "x",
    ",",
    "2147483648",
    "٣",
    "_",
    "NaN",
]
PATTERNS = [
    ",",
    " ",
    "",
    r"\s+",
    r"\s*,\s*",
    r"\t",
    r"\.",
    ".",
    r"\|",
    "a|b",
    "[ab]+",
    "b*",
    "(a)(b)?",
    r"\W+",
    r"(\d+)",
]
PATTERNS += [r"\b", "(?i)A", "^a", "b$", "(?=b)", "(?<=a)", r"\p{L}+", "[^a-z]", "a*?", "|a", "ab", "[", r"(?<n>\w)"]


def text(r, most=6):
    return "".join(r.choices(PIECES, k=r.randint(0, most)))


def word(r):
    return "".join(r.choices("abcdeXYZ", k=r.randint(1, 4)))


def char(r):
    return Char(r.choice("abAZz 019_-$,.\t\néÉßİǆΣ中٣Ⅷ½\xa0\u2003Ａ"))


def numeral(r):
    return r.choice([str(whole(r)), str(long(r)), repr(real(r)), "".join(r.choices(NUMERALS, k=r.randint(0, 4)))])


def index(r):
    return r.randint(-1, 7)


def whole(r):
    return r.choice([r.randint(-9, 9), r.randint(-2000, 2000), r.randint(-(2**31), 2**31 - 1), -(2**31), 2**31 - 1, 0])


def long(r):
    return Long(r.choice([whole(r), r.randint(-(2**63), 2**63 - 1), r.randint(-(2**40), 2**40), -(2**63), 2**63 - 1]))


def finite(r):
    ties = r.randint(-2000, 2000) / r.choice([2, 8, 10, 100, 200, 1000, 2000])
    return r.choice([ties, ties, r.uniform(-100, 100), r.uniform(-1, 1) * 10 ** r.randint(-12, 22), float(whole(r))])


def real(r):
    return (
        finite(r) if r.random() < 0.9 else r.choice([0.0, -0.0, math.nan, math.inf, -math.inf, 1.0, -1.0, 0.5, 1e300])
    )


def single(r):
    return Float(real(r))


def anything(r):
    return r.choice([text, whole, long, real, single, char, lambda r: r.random() < 0.5])(r)


def pattern(r):
    return r.choice(PATTERNS)


def data(r):
    return bytearray(r.randbytes(r.randint(0, 6)))
