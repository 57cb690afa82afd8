# cython: embedsignature=True, embedsignature.format=clinic
"""`hashCode`, `equals`, `compareTo` and `toString` of any value: a Python builtin, a Writable or a ported object."""

from cpython.long cimport PyLong_AsUnsignedLongLongMask
from cpython.object cimport PyObject
from libc.stdint cimport INT32_MAX, INT32_MIN, INT64_MAX, int32_t, int64_t, uint32_t, uint64_t
from libc.string cimport memcpy

from functools import cmp_to_key, partial, wraps

cdef extern from "Python.h":
    int PyUnicode_KIND(object text)
    void *PyUnicode_DATA(object text)
    Py_ssize_t PyUnicode_GET_LENGTH(object text)
    uint32_t PyUnicode_READ(int kind, const void *data, Py_ssize_t index)


cpdef str units(str text):
    """The text with one character for each UTF-16 unit, so that it is indexed and ordered as in Java."""
    if len(text) == 0 or PyUnicode_KIND(text) < 4:
        return text
    return "".join(map(chr, memoryview(text.encode("utf-16", "surrogatepass")).cast("H")[1:]))


cpdef str joined(str text):
    """Undoes `units`: each pair of surrogates becomes one character."""
    cdef Py_ssize_t index, length = len(text)
    cdef int kind = PyUnicode_KIND(text)
    if kind > 1:
        for index in range(length):
            if 0xD800 <= PyUnicode_READ(kind, PyUnicode_DATA(text), index) < 0xDC00:
                return text.encode("utf-16-be", "surrogatepass").decode("utf-16-be", "surrogatepass")
    return text


cdef int64_t bits_of(double number) noexcept:
    cdef int64_t bits = 0x7FF8000000000000
    if number == number:
        memcpy(&bits, &number, 8)
    return bits


cdef int64_t rank_of(double number) noexcept:
    """Orders -0.0 before 0.0, and NaN last."""
    cdef int64_t bits = bits_of(number)
    return bits ^ INT64_MAX if bits < 0 else bits


cdef inline int32_t fold(uint64_t bits) noexcept:
    return <int32_t>(bits ^ (bits >> 32))


cdef int32_t hash_text(str text) except? -1:
    cdef str wide = units(text)
    cdef int kind = PyUnicode_KIND(wide)
    cdef const void *data = PyUnicode_DATA(wide)
    cdef uint32_t result = 0
    cdef Py_ssize_t index
    for index in range(PyUnicode_GET_LENGTH(wide)):
        result = 31 * result + PyUnicode_READ(kind, data, index)
    return <int32_t>result


def identity_hash(value, /):
    return 0 if value is None else (<size_t><PyObject *>value >> 4) & INT32_MAX


cpdef int32_t hash_code(object value) except? -1:
    """A plain int is an Integer if it fits one and otherwise a Long, and a plain list is an array."""
    cdef int64_t number
    cdef uint32_t result = 1
    cls = type(value)
    if cls is str:
        return hash_text(value)
    if cls is int:
        number = <int64_t>PyLong_AsUnsignedLongLongMask(value)
        return <int32_t>number if INT32_MIN <= number <= INT32_MAX else fold(number)
    if cls is float:
        return fold(bits_of(value))
    if cls is bool:
        return 1231 if value else 1237
    if isinstance(value, str):
        return hash_text(str(value))
    if cls is tuple:
        for item in <tuple>value:
            result = 31 * result + <uint32_t>hash_code(item)
        return <int32_t>result
    method = getattr(cls, "hashCode", OBJECT_HASH_CODE)
    if method is not OBJECT_HASH_CODE:
        return <int32_t>PyLong_AsUnsignedLongLongMask(method(value))
    if value is None or cls.__hash__ is None or cls.__hash__ is object.__hash__:
        return identity_hash(value)
    return fold(hash(value))


cpdef bint equals(object first, object second) except -1:
    if isinstance(first, str):
        return isinstance(second, str) and first == second
    if isinstance(first, int):
        return isinstance(second, int) and (type(first) is bool) == (type(second) is bool) and first == second
    if isinstance(first, float):
        return isinstance(second, float) and bits_of(first) == bits_of(second)
    method = getattr(type(first), "equals", OBJECT_EQUALS)
    if method is not OBJECT_EQUALS:
        return method(first, second)
    if type(first) is list or type(first) is bytearray:
        return first is second
    return first == second


cdef Py_ssize_t compare_text(str first, str second) except? -1:
    first, second = units(first), units(second)
    cdef int first_kind = PyUnicode_KIND(first), second_kind = PyUnicode_KIND(second)
    cdef const void *left = PyUnicode_DATA(first)
    cdef const void *right = PyUnicode_DATA(second)
    cdef Py_ssize_t index
    cdef int32_t step
    for index in range(min(len(first), len(second))):
        step = <int32_t>PyUnicode_READ(first_kind, left, index) - <int32_t>PyUnicode_READ(second_kind, right, index)
        if step:
            return step
    return len(first) - len(second)


cpdef object compare(object first, object second):
    if type(first) is str and type(second) is str:
        return compare_text(first, second)
    if isinstance(first, float) or (isinstance(first, int) and isinstance(second, float)):
        return (rank_of(first) > rank_of(second)) - (rank_of(first) < rank_of(second))
    if isinstance(first, (int, tuple)):
        return -1 if first < second else 1 if first > second else 0
    if isinstance(first, str) and isinstance(second, str):
        return compare_text(str(first), str(second))
    return first.compareTo(second)


cdef object compared = cmp_to_key(compare)


def natural_rank(value, /):
    """A sort key for Java's natural order."""
    if isinstance(value, str):
        return units(str(value))
    if isinstance(value, int):
        return value
    if isinstance(value, float):
        return rank_of(value)
    if value is None:
        raise TypeError("null has no place in the natural order")
    return compared(value)


cdef object double_to_string = None


cpdef str to_string(object value):
    """`String.valueOf`."""
    global double_to_string
    cls = type(value)
    if cls is str:
        return value
    if cls is int:
        return str(value)
    if cls is float:
        if double_to_string is None:
            from hadoopy.java.floats import double_to_string
        return double_to_string(value)
    if value is None or cls is bool:
        return "null" if value is None else "true" if value else "false"
    method = getattr(cls, "toString", OBJECT_TO_STRING)
    if method is not OBJECT_TO_STRING:
        text = method(value)
        return "null" if text is None else text
    if cls is list or cls is tuple:
        return "[" + ", ".join(map(to_string, value)) + "]"
    if cls is bytearray or cls is bytes:
        return f"[B@{identity_hash(value):x}"
    from hadoopy.java.lang.objects import default_text

    return default_text(value)


# The class Object has these very functions as its methods.
cdef object OBJECT_HASH_CODE = globals()["hash_code"], OBJECT_EQUALS = globals()["equals"]
cdef object OBJECT_TO_STRING = globals()["to_string"]


def dispatch(method, receiver, *arguments):
    own = getattr(receiver, method.__name__, None)
    return method(receiver, *arguments) if own is None else own(*arguments)


cdef class overridable:
    """A method that may also be called on its class, with a receiver of any class: `Iterable.forEach([1], f)`.

    Called so, it gives way to the receiver's own method of that name.
    """

    cdef object method, dispatcher

    def __init__(self, method):
        self.method = method
        self.dispatcher = wraps(method)(partial(dispatch, method))

    def __get__(self, instance, owner):
        return self.dispatcher if instance is None else self.method.__get__(instance, owner)
