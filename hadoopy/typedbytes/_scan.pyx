"""Finds where a typed bytes value ends, without decoding it."""

from libc.stdint cimport int64_t

from hadoopy.io.streams._data cimport DataOutputBuffer, load_signed, put_bytes, take

from hadoopy.io.writables.nesting import MOST_NESTING

cdef int most_nesting = MOST_NESTING


def read_raw(DataInput inp not None):
    if not inp.has_more():
        return None
    cdef DataOutputBuffer out = DataOutputBuffer()
    copy_value(inp, out, 0)
    return out.data[:out.size]


cdef int copy_value(DataInput inp, DataOutput out, int depth) except -1:
    copy(inp, out, 1)
    cdef int code = out.data[out.size - 1]
    if code in (BYTE, BOOL):
        return copy(inp, out, 1)
    if code in (INT, FLOAT):
        return copy(inp, out, 4)
    if code in (LONG, DOUBLE):
        return copy(inp, out, 8)
    if code in (BYTES, STRING) or FIRST_CUSTOM <= code <= LAST_CUSTOM:
        return copy(inp, out, copy_length(inp, out))
    if code in (VECTOR, LIST, MAP):
        return copy_items(inp, out, code, depth + 1)
    raise OSError(f"{code} is not a type code of typed bytes")


cdef int copy_items(DataInput inp, DataOutput out, int code, int depth) except -1:
    if depth > most_nesting:
        raise OSError(f"the typed bytes nest more than {most_nesting} deep, so they are probably corrupt")
    cdef int64_t left
    if code == LIST:
        while not inp.has_more() or inp.data[inp.position] != MARKER:
            copy_value(inp, out, depth)
        return copy(inp, out, 1)
    left = copy_length(inp, out) * (2 if code == MAP else 1)
    while left:
        copy_value(inp, out, depth)
        left -= 1
    return 0


cdef inline int copy(DataInput inp, DataOutput out, Py_ssize_t count) except -1:
    return put_bytes(out, take(inp, count), count)


cdef int64_t copy_length(DataInput inp, DataOutput out) except -1:
    copy(inp, out, 4)
    cdef int64_t length = load_signed(out.data + out.size - 4, 4)
    if length < 0:
        raise OSError(f"the typed bytes hold the negative length {length}")
    return length
