# cython: embedsignature=True, embedsignature.format=clinic
"""The methods of String, and the parsing of numbers, that a mapper calls for every record."""

from libc.stdint cimport INT32_MAX, INT32_MIN, INT64_MAX, INT64_MIN, int64_t, uint32_t

from hadoopy.java._values cimport joined, to_string, units

from hadoopy.java.exceptions import NumberFormatException, StringIndexOutOfBoundsException
from hadoopy.java.floats import JAVA_BLANKS, parse_double
from hadoopy.java.numbers import parse_long

cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(object text)
    int PyUnicode_KIND(object text)
    void *PyUnicode_DATA(object text)
    uint32_t PyUnicode_READ(int kind, const void *data, Py_ssize_t index)
    str PyUnicode_Substring(object text, Py_ssize_t start, Py_ssize_t end)
    list PyUnicode_Split(object text, object separator, Py_ssize_t most)
    object PyFloat_FromString(object text)

cdef dict patterns = {}


cdef inline str plain(object text):
    if type(text) is str:
        return <str>text
    if not isinstance(text, str):
        raise TypeError(f"expected a String, but got {'null' if text is None else type(text).__name__}")
    return str.__str__(text)


cdef inline str in_units(object text):
    cdef str result = plain(text)
    return result if PyUnicode_KIND(result) < 4 else units(result)


cdef object compiled(object regex):
    pattern = patterns.get(regex)
    if pattern is None:
        from hadoopy.java.regex import compile_java

        if len(patterns) > 256:
            patterns.clear()
        pattern = patterns[regex] = compile_java(regex)
    return pattern


def length(text, /):
    return len(in_units(text))


def charAt(text, Py_ssize_t index, /):
    cdef str wide = in_units(text)
    if not 0 <= index < len(wide):
        # Java words it by how it stores the text.
        if PyUnicode_KIND(wide) == 1:
            raise StringIndexOutOfBoundsException(f"String index out of range: {index}")
        raise StringIndexOutOfBoundsException(f"index {index}, length {len(wide)}")
    return PyUnicode_Substring(wide, index, index + 1)


def substring(text, Py_ssize_t begin, end=None, /):
    cdef str wide = in_units(text)
    cdef Py_ssize_t stop = len(wide) if end is None else end
    if not 0 <= begin <= stop <= len(wide):
        raise StringIndexOutOfBoundsException(f"begin {begin}, end {stop}, length {len(wide)}")
    return PyUnicode_Substring(wide, begin, stop) if wide is text else joined(PyUnicode_Substring(wide, begin, stop))


def indexOf(text, target, Py_ssize_t start=0, /):
    cdef str wide = in_units(text)
    if isinstance(target, int):
        if not 0 <= target <= 0x10FFFF:
            return -1
        target = chr(target)
    return wide.find(in_units(target), min(max(start, 0), len(wide)))


def trim(text, /):
    cdef str whole = plain(text)
    cdef int kind = PyUnicode_KIND(whole)
    cdef const void *data = PyUnicode_DATA(whole)
    cdef Py_ssize_t start = 0, end = len(whole)
    while start < end and PyUnicode_READ(kind, data, start) <= 32:
        start += 1
    while start < end and PyUnicode_READ(kind, data, end - 1) <= 32:
        end -= 1
    return PyUnicode_Substring(whole, start, end)


def matches(text, regex, /):
    return compiled(regex).fullmatch(text) is not None


cdef object literal_separator(str regex):
    """The one character that `regex` stands for, or None."""
    cdef Py_UCS4 last
    if not 1 <= len(regex) <= 2:
        return None
    last = regex[len(regex) - 1]
    if len(regex) == 1:
        return None if last in ".$|()[{^?*+\\" else regex
    if regex[0] != "\\":
        return None
    return "\t" if last == "t" else None if last.isalnum() else regex[1:]


cdef list without_empty_end(list fields, int limit):
    cdef Py_ssize_t count = len(fields)
    if limit == 0 and count > 1:
        while count and not len(<str>fields[count - 1]):
            count -= 1
        if count < len(fields):
            del fields[count:]
    return fields


def split(text, regex, int limit=0, /):
    separator = literal_separator(plain(regex))
    if separator is None:
        return split_by(compiled(regex), text, limit)
    return without_empty_end(PyUnicode_Split(plain(text), separator, limit - 1 if limit > 0 else -1), limit)


def split_by(pattern, text, int limit, /):
    # The empty pattern also matches between the halves of a surrogate pair.
    cdef str whole = plain(text) if pattern.pattern else in_units(text)
    cdef list fields = []
    cdef Py_ssize_t start, end, taken = 0, position = 0
    search = pattern.search
    while position <= len(whole) and (limit <= 0 or len(fields) < limit - 1):
        match = search(whole, position)
        if match is None:
            break
        start, end = match.span()
        if end:
            fields.append(PyUnicode_Substring(whole, taken, start))
            taken = end
        position = end + (start == end)
    fields.append(joined(PyUnicode_Substring(whole, taken, len(whole))))
    return without_empty_end(fields, limit)


def replace_matches(pattern, text, replacement, Py_ssize_t most, /):
    """Unlike `re.sub`, Java moves on by a character after an empty match. `most` is -1 for every match."""
    cdef str whole = plain(text) if pattern.pattern else in_units(text)
    cdef list pieces = []
    cdef Py_ssize_t start, end, taken = 0, position = 0
    search = pattern.search
    while position <= len(whole) and most:
        match = search(whole, position)
        if match is None:
            break
        start, end = match.span()
        pieces.append(PyUnicode_Substring(whole, taken, start))
        pieces.append(replacement if isinstance(replacement, str) else replacement(match))
        taken, position = end, end + (start == end)
        most -= 1
    pieces.append(PyUnicode_Substring(whole, taken, len(whole)))
    return joined("".join(pieces))


cdef object replace(object text, object regex, object replacement, Py_ssize_t most):
    if "$" in replacement or "\\" in replacement:
        from hadoopy.java.util.regex import Pattern

        return Pattern.compile(regex)._replace(text, replacement, most)
    return replace_matches(compiled(regex), text, replacement, most)


def replaceAll(text, regex, replacement, /):
    return replace(text, regex, replacement, -1)


def replaceFirst(text, regex, replacement, /):
    return replace(text, regex, replacement, 1)


def valueOf(value, offset=None, count=None, /):
    """The text of any value. A plain list of characters is a `char[]`."""
    if offset is not None:
        if not 0 <= offset <= offset + count <= len(value):
            raise StringIndexOutOfBoundsException(f"offset {offset}, count {count}, length {len(value)}")
        return joined("".join(value[offset : offset + count]))
    if type(value) is list and all([type(item) is str and len(item) == 1 for item in value]):
        return joined("".join(value))
    return to_string(value)


cdef class Pieces:
    """What a StringBuilder holds: pieces of text in UTF-16 units, joined only when they are read."""

    cdef list pieces
    cdef Py_ssize_t size

    def __cinit__(self):
        self.pieces = []

    def append(self, value, start=None, end=None, /):
        """With three arguments: a text and a range, or a `char[]`, an offset and a count."""
        cdef str piece
        if start is not None:
            piece = valueOf(value, start, end) if type(value) is list else substring(to_string(value), start, end)
        else:
            piece = valueOf(value) if type(value) is list else to_string(value)
        piece = in_units(piece)
        self.pieces.append(piece)
        self.size += len(piece)
        return self

    def length(self):
        return self.size

    cpdef str _read(self):
        if len(self.pieces) != 1:
            self.pieces = ["".join(self.pieces)]
        return self.pieces[0]

    def _write(self, str text not None, /):
        self.pieces, self.size = [text], len(text)
        return self

    def toString(self):
        return joined(self._read())


cdef bint read_digits(str text, int64_t *number) noexcept:
    """Reads a sign and up to 18 ASCII digits, which cannot overflow."""
    cdef const char *data = <const char *>PyUnicode_DATA(text)
    cdef Py_ssize_t index, length = len(text)
    if not PyUnicode_IS_ASCII(text) or not 0 < length <= 18:
        return False
    cdef bint has_sign = length > 1 and (data[0] == c"-" or data[0] == c"+")
    number[0] = 0
    for index in range(has_sign, length):
        if not c"0" <= data[index] <= c"9":
            return False
        number[0] = number[0] * 10 + (data[index] - c"0")
    if data[0] == c"-":
        number[0] = -number[0]
    return True


cdef object parse_whole(object text, int radix, int64_t least, int64_t most):
    cdef int64_t number = 0
    if text is None:
        raise NumberFormatException("Cannot parse null string")
    if radix == 10 and read_digits(plain(text), &number) and least <= number <= most:
        return number
    try:
        number = parse_long(text, radix)
        if least <= number <= most:
            return number
    except ValueError:
        pass
    raise NumberFormatException(f'For input string: "{text}"' + ("" if radix == 10 else f" under radix {radix}"))


def parseInt(text, int radix=10, /):
    return parse_whole(text, radix, INT32_MIN, INT32_MAX)


def parseLong(text, int radix=10, /):
    return parse_whole(text, radix, INT64_MIN, INT64_MAX)


cdef bint is_plain_decimal(str text) noexcept:
    """Whether it holds only digits, signs and points, on which Python and Java agree."""
    cdef const char *data = <const char *>PyUnicode_DATA(text)
    cdef Py_ssize_t index
    if not PyUnicode_IS_ASCII(text):
        return False
    for index in range(len(text)):
        if not (c"0" <= data[index] <= c"9" or data[index] == c"." or data[index] == c"-"):
            return False
    return True


def parseDouble(text, /):
    try:
        return PyFloat_FromString(text) if is_plain_decimal(plain(text)) else parse_double(text)
    except ValueError:
        trimmed = text.strip(JAVA_BLANKS)
    if not trimmed:
        raise NumberFormatException("empty String")
    body = trimmed[trimmed[0] in "+-":]
    if body[: len(body) - len(body.lstrip("0123456789."))].count(".") > 1:
        raise NumberFormatException("multiple points")
    raise NumberFormatException(f'For input string: "{trimmed}"')
