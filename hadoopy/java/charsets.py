"""Java's names for encodings."""

import codecs
import functools
import re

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


@functools.lru_cache(maxsize=64)
def python_codec(name: str) -> str | None:
    """Python's standard name for the encoding that Java or Python calls `name`, or None if there is none."""
    return _standard_name(name) or _standard_name(_from_java(name))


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
