# cython: cdivision=True
"""Java's casts and operators, where Python's give another answer."""

from cpython.long cimport PyLong_AsUnsignedLongLongMask
from libc.math cimport fmod
from libc.stdint cimport INT32_MAX, INT32_MIN, INT64_MAX, INT64_MIN, int8_t, int16_t, int32_t, int64_t, uint32_t, uint64_t


cdef int64_t low_bits(object number, int64_t least, int64_t most) except? -1:
    """A whole number's last 64 bits. A float is cut towards zero and held within the bounds, and NaN is 0."""
    cdef double real
    if not isinstance(number, float):
        return <int64_t>PyLong_AsUnsignedLongLongMask(number)
    real = number
    if real != real:
        return 0
    return least if real <= <double>least else most if real >= <double>most else <int64_t>real


def int8(number, /):
    """`(byte) number`"""
    return <int8_t>low_bits(number, INT32_MIN, INT32_MAX)


def int16(number, /):
    """`(short) number`"""
    return <int16_t>low_bits(number, INT32_MIN, INT32_MAX)


def int32(number, /):
    """`(int) number`: a whole number wraps round, as the result of Java's `int` arithmetic does."""
    return <int32_t>low_bits(number, INT32_MIN, INT32_MAX)


def int64(number, /):
    """`(long) number`: a whole number wraps round, as the result of Java's `long` arithmetic does."""
    return low_bits(number, INT64_MIN, INT64_MAX)


def float32(number, /):
    """`(float) number`. Java rounds like this after every operation on floats."""
    if isinstance(number, int):
        return <float><int64_t>number  # by way of a double, a long would be rounded twice
    return <float><double>number


def div(dividend, divisor, /):
    """Java's `/` on whole numbers, which rounds towards zero."""
    if not divisor:
        raise ZeroDivisionError("/ by zero")
    return dividend // divisor if (dividend < 0) == (divisor < 0) else -(-dividend // divisor)


def fdiv(double dividend, double divisor, /):
    """Java's `/` on floats: dividing by zero gives an infinity or NaN."""
    return dividend / divisor


def rem(dividend, divisor, /):
    """Java's `%`, whose result has the sign of the dividend."""
    if isinstance(dividend, float) or isinstance(divisor, float):
        return fmod(dividend, divisor)
    return dividend - div(dividend, divisor) * divisor


def ushr32(number, distance, /):
    """`>>>` on an int."""
    return <int32_t>(<uint32_t>PyLong_AsUnsignedLongLongMask(number) >> (PyLong_AsUnsignedLongLongMask(distance) & 31))


def ushr64(number, distance, /):
    """`>>>` on a long."""
    return <int64_t>(<uint64_t>PyLong_AsUnsignedLongLongMask(number) >> (PyLong_AsUnsignedLongLongMask(distance) & 63))
