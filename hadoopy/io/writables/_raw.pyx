"""The static helpers of WritableComparator and WritableUtils that run once for each record or comparison."""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t

from hadoopy.io.streams._data cimport (
    DataInput, DataOutput, announce, bytes_of, compare_bytes, decode_utf8, double_from_bits, double_rank, encode_utf8,
    float_from_bits, hash_bytes, load_big_endian, load_signed, load_vlong, put_big_endian, put_bytes, put_vlong,
    slice_of, take, take_vlong, vlong_size, vlong_size_at, whole_number,
)

from hadoopy.io.streams.errors import EOFException


def compareBytes(b1, Py_ssize_t s1, Py_ssize_t l1, b2, Py_ssize_t s2, Py_ssize_t l2, /):
    """Compares two runs of unsigned bytes, as a dictionary would."""
    return compare_bytes(slice_of(b1, s1, l1), l1, slice_of(b2, s2, l2), l2)


def hashBytes(array, Py_ssize_t first, second=None, /):
    """Text's hash code, of `(array, length)` or `(array, offset, length)`."""
    cdef Py_ssize_t size = first if second is None else second
    return hash_bytes(slice_of(array, 0 if second is None else first, size), size)


def readUnsignedShort(array, Py_ssize_t start, /):
    return load_big_endian(slice_of(array, start, 2), 2)


def readInt(array, Py_ssize_t start, /):
    return load_signed(slice_of(array, start, 4), 4)


def readLong(array, Py_ssize_t start, /):
    return load_signed(slice_of(array, start, 8), 8)


cpdef double readFloat(array, Py_ssize_t start) except? -1:
    return float_from_bits(<uint32_t>load_big_endian(slice_of(array, start, 4), 4))


cpdef double readDouble(array, Py_ssize_t start) except? -1:
    return double_from_bits(load_big_endian(slice_of(array, start, 8), 8))


cpdef int64_t readVLong(array, Py_ssize_t start) except? -1:
    cdef Py_ssize_t size
    cdef const uint8_t* data = slice_of(array, start, 1)
    bytes_of(array, &size)
    if vlong_size_at(data[0]) > size - start:
        raise EOFException(f"the array ends inside the variable-length number at offset {start}")
    return load_vlong(data)


def readVInt(array, Py_ssize_t start, /):
    return as_vint(readVLong(array, start))


cdef int64_t as_vint(int64_t number) except? -1:
    if number != <int32_t>number:
        raise OSError(f"the data holds {number}, which is too large for readVInt; use readVLong")
    return number


def compare_first_fields(str kind, b1, Py_ssize_t s1, Py_ssize_t l1, b2, Py_ssize_t s2, Py_ssize_t l2, /):
    """What the stock comparators do. Like Hadoop's, they let a caller pass a longer key that starts with the field."""
    cdef Py_ssize_t n1, n2
    if kind == "text":
        n1, n2 = vlong_size_at(slice_of(b1, s1, 1)[0]), vlong_size_at(slice_of(b2, s2, 1)[0])
    elif kind == "bytes":
        n1 = n2 = 4
    elif kind == "boolean" or kind == "raw":
        n1 = n2 = 0
    else:
        first, second = rank(kind, b1, s1), rank(kind, b2, s2)
        return (first > second) - (first < second)
    return compare_bytes(slice_of(b1, s1 + n1, l1 - n1), l1 - n1, slice_of(b2, s2 + n2, l2 - n2), l2 - n2)


cdef int64_t rank(str kind, object array, Py_ssize_t start) except? -1:
    cdef int width = 4 if kind == "int" else 8 if kind == "long" else 2 if kind == "short" else kind == "byte"
    if width:
        return load_signed(slice_of(array, start, width), width)
    cdef double number = readFloat(array, start) if kind == "float" else readDouble(array, start)
    return <int64_t>(double_rank(number) ^ 1ULL << 63)


def write_vint(DataOutput out not None, number, /):
    """Writes a 32-bit number in one to five bytes."""
    announce(out, "vlong")
    put_vlong(out, whole_number(number, 4, "writeVInt"))


def write_vlong(DataOutput out not None, number, /):
    """Writes a 64-bit number in one to nine bytes."""
    announce(out, "vlong")
    put_vlong(out, whole_number(number, 8, "writeVLong"))


def read_vint(DataInput inp not None, /):
    return as_vint(take_vlong(inp))


def read_vlong(DataInput inp not None, /):
    return take_vlong(inp)


def vint_size(int64_t number, /):
    """How many bytes `writeVLong` takes for a number."""
    return vlong_size(number)


def vint_size_at(int first, /):
    """How many bytes a variable-length number takes, given its first byte, signed or not."""
    return vlong_size_at(<uint8_t>first)


def write_string(DataOutput out not None, text, /):
    """Writes a four-byte length and UTF-8. None is allowed."""
    announce(out, "bytes")
    if text is None:
        put_big_endian(out, 0xFFFFFFFFU, 4)
        return
    cdef bytes encoded = encode_utf8(text)
    put_big_endian(out, len(encoded), 4)
    put_bytes(out, <const char*>encoded, len(encoded))


def read_string(DataInput inp not None, /):
    cdef int64_t size = load_signed(take(inp, 4), 4)
    if size == -1:
        return None
    cdef bytes encoded = inp.read_exactly(size)
    return decode_utf8(encoded, len(encoded))
