"""The Writables that hold one number or truth value."""

from libc.stdint cimport int32_t, uint32_t

from hadoopy.io.streams._data cimport (
    DataInput, DataOutput, announce, double_bits, double_from_bits, double_rank, float_bits, float_from_bits,
    load_big_endian, load_signed, put_big_endian, put_utf8, put_vlong, real_number, single_precision, take,
    take_vlong, whole_number,
)
from hadoopy.io.writables._writable cimport construct_directly, put_decimal

from hadoopy.io.streams._data import adopt_methods, unboxed
from hadoopy.java.floats import double_to_string, float_to_string


cdef bint same_kind(object a, object b) except -1:
    """Whether both are, or extend, the same stock class."""
    if type(a) is type(b):
        return True
    for cls in STOCK_CLASSES:
        if issubclass(type(a), cls):
            return issubclass(type(b), cls)
    return False


cdef int require_same_kind(object a, object b) except -1:
    if not same_kind(a, b):
        raise TypeError(f"cannot compare {type(a).__name__} with {type(b).__name__}")
    return 0


cdef class WholeNumber(NativeWritable):
    """What the integer Writables share."""

    def __init__(self, value=0):
        self.assign(value)

    cdef int32_t hash_code(self) except? -1:
        return <int32_t>self.value

    cdef int print_to(self, DataOutput out) except -1:
        return put_decimal(out, self.value)

    def get(self):
        return self.value

    def set(self, value, /):
        """Replaces the value. A number that does not fit is an error."""
        self.assign(value)

    def compareTo(self, other, /):
        require_same_kind(self, other)
        return (self.value > (<WholeNumber>other).value) - (self.value < (<WholeNumber>other).value)

    def equals(self, other, /):
        return isinstance(other, WholeNumber) and self.value == (<WholeNumber>other).value and same_kind(self, other)

    def toString(self):
        return str(self.value)

    def __int__(self):
        return self.value

    def __float__(self):
        return <double>self.value

    def __repr__(self):
        return f"{type(self).__name__}({self.value})"


cdef class ByteWritable(WholeNumber):
    """A signed number in one byte."""

    cdef int encode(self, DataOutput out) except -1:
        announce(out, "byte")
        return put_big_endian(out, self.value, 1)

    cdef int decode(self, DataInput inp) except -1:
        self.value = load_signed(take(inp, 1), 1)

    cdef int assign(self, object plain) except -1:
        self.value = whole_number(plain, 1, "ByteWritable")


cdef class ShortWritable(WholeNumber):
    """A signed number in two bytes."""

    cdef int encode(self, DataOutput out) except -1:
        announce(out, "short")
        return put_big_endian(out, self.value, 2)

    cdef int decode(self, DataInput inp) except -1:
        self.value = load_signed(take(inp, 2), 2)

    cdef int assign(self, object plain) except -1:
        self.value = whole_number(plain, 2, "ShortWritable")


cdef class IntWritable(WholeNumber):
    """A signed number in four bytes."""

    cdef int encode(self, DataOutput out) except -1:
        announce(out, "int")
        return put_big_endian(out, self.value, 4)

    cdef int decode(self, DataInput inp) except -1:
        self.value = load_signed(take(inp, 4), 4)

    cdef int assign(self, object plain) except -1:
        self.value = whole_number(plain, 4, "IntWritable")


cdef class LongWritable(WholeNumber):
    """A signed number in eight bytes."""

    cdef int encode(self, DataOutput out) except -1:
        announce(out, "long")
        return put_big_endian(out, self.value, 8)

    cdef int decode(self, DataInput inp) except -1:
        self.value = load_signed(take(inp, 8), 8)

    cdef int assign(self, object plain) except -1:
        self.value = whole_number(plain, 8, "LongWritable")


cdef class VIntWritable(WholeNumber):
    """A 32-bit number in one to five bytes: the smaller, the fewer."""

    cdef int encode(self, DataOutput out) except -1:
        announce(out, "vlong")
        return put_vlong(out, self.value)

    cdef int decode(self, DataInput inp) except -1:
        cdef int64_t value = take_vlong(inp)
        if value != <int32_t>value:
            raise OSError(f"the data holds {value}, which is too large for a VIntWritable; read it as a VLongWritable")
        self.value = value

    cdef int assign(self, object plain) except -1:
        self.value = whole_number(plain, 4, "VIntWritable")


cdef class VLongWritable(WholeNumber):
    """A 64-bit number in one to nine bytes: the smaller, the fewer."""

    cdef int encode(self, DataOutput out) except -1:
        announce(out, "vlong")
        return put_vlong(out, self.value)

    cdef int decode(self, DataInput inp) except -1:
        self.value = take_vlong(inp)

    cdef int assign(self, object plain) except -1:
        self.value = whole_number(plain, 8, "VLongWritable")


cdef class BooleanWritable(NativeWritable):
    """True or false, in one byte."""

    cdef bint value

    def __init__(self, value=False):
        self.assign(value)

    cdef int encode(self, DataOutput out) except -1:
        announce(out, "boolean")
        return put_big_endian(out, self.value, 1)

    cdef int decode(self, DataInput inp) except -1:
        self.value = take(inp, 1)[0] != 0

    cdef int32_t hash_code(self) except? -1:
        return not self.value

    cdef int print_to(self, DataOutput out) except -1:
        return put_utf8(out, "true" if self.value else "false")

    cdef int assign(self, object plain) except -1:
        if plain not in (True, False):
            raise TypeError(f"BooleanWritable takes True or False, not {plain!r}")
        self.value = plain

    def get(self):
        return self.value

    def set(self, value, /):
        self.assign(value)

    def compareTo(self, BooleanWritable other not None, /):
        return <int>self.value - <int>other.value

    def equals(self, other, /):
        return isinstance(other, BooleanWritable) and self.value == (<BooleanWritable>other).value

    def __repr__(self):
        return f"{type(self).__name__}({self.value})"


cdef class RealNumber(NativeWritable):
    """What the floating-point Writables share."""

    def __init__(self, value=0.0):
        self.set_from(value)

    cdef int assign(self, object plain) except -1:
        self.set_from(plain)
        if not isinstance(plain, float) and isinstance(unboxed(plain), int) and int(plain) != <object>self.value:
            raise ValueError(f"{type(self).__name__} would round {plain}; use LongWritable if it fits 64 bits, or else Text")

    cdef int set_from(self, object argument) except -1:
        self.value = real_number(argument, "DoubleWritable")

    def get(self):
        return self.value

    def set(self, value, /):
        self.set_from(value)

    def compareTo(self, other, /):
        """Orders as Java does: -0.0 before 0.0, and NaN last."""
        require_same_kind(self, other)
        mine, theirs = double_rank(self.value), double_rank((<RealNumber>other).value)
        return (mine > theirs) - (mine < theirs)

    def equals(self, other, /):
        return isinstance(other, RealNumber) and self.value == (<RealNumber>other).value and same_kind(self, other)

    def __float__(self):
        return self.value

    def __repr__(self):
        return f"{type(self).__name__}({self.toString()})"


cdef class FloatWritable(RealNumber):
    """A floating-point number, rounded to 32 bits."""

    cdef int encode(self, DataOutput out) except -1:
        announce(out, "float")
        return put_big_endian(out, float_bits(<float>self.value), 4)

    cdef int decode(self, DataInput inp) except -1:
        self.value = float_from_bits(<uint32_t>load_big_endian(take(inp, 4), 4))

    cdef int32_t hash_code(self) except? -1:
        return <int32_t>float_bits(<float>self.value)

    cdef int print_to(self, DataOutput out) except -1:
        return put_utf8(out, float_to_string(self.value))

    cdef int set_from(self, object argument) except -1:
        self.value = single_precision(argument, "FloatWritable")


cdef class DoubleWritable(RealNumber):
    """A floating-point number in 64 bits, like Python's own."""

    cdef int encode(self, DataOutput out) except -1:
        announce(out, "double")
        return put_big_endian(out, double_bits(self.value), 8)

    cdef int decode(self, DataInput inp) except -1:
        self.value = double_from_bits(load_big_endian(take(inp, 8), 8))

    cdef int32_t hash_code(self) except? -1:
        return <int32_t>double_bits(self.value)

    cdef int print_to(self, DataOutput out) except -1:
        return put_utf8(out, double_to_string(self.value))


cdef tuple STOCK_CLASSES = (
    BooleanWritable, ByteWritable, ShortWritable, IntWritable, LongWritable, VIntWritable, VLongWritable,
    FloatWritable, DoubleWritable,
)

for stock_class in STOCK_CLASSES:
    construct_directly(stock_class)
    adopt_methods(stock_class, "get", "set")
