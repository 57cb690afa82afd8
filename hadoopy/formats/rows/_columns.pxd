from libc.stdint cimport int32_t, uint8_t

from hadoopy.io.streams._data cimport DataOutputBuffer, extend, put_bytes


# One column in Arrow's layout, filled a value at a time.
cdef class Column:
    cdef DataOutputBuffer validity, offsets, data
    cdef Py_ssize_t count, nulls

    cdef tuple take(self)


cdef inline int put_bit(DataOutputBuffer bits, Py_ssize_t index, bint bit) except -1:
    if index & 7 == 0:
        extend(bits, 1)[0] = 0
    bits.data[index >> 3] |= bit << (index & 7)
    return 0


cdef inline int count_value(Column column, bint present) except -1:
    put_bit(column.validity, column.count, present)
    column.count += 1
    column.nulls += not present
    return 0


cdef inline int end_at(Column column, Py_ssize_t end) except -1:
    """Ends a value of varying size: `end` counts the bytes, or the items, of all values so far."""
    cdef int32_t offset = <int32_t>end
    if offset != end:
        raise OverflowError("one batch's column is larger than 2 GB")
    return put_bytes(column.offsets, &offset, 4)
