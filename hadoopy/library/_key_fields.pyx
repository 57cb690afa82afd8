"""Sorts and partitions Text keys by their fields, with no Python call."""

from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport INT32_MAX, int32_t, uint8_t, uint32_t
from libc.string cimport memchr, memcmp

from hadoopy.io.streams._data cimport DataOutputBuffer, PyUnicode_DecodeUTF8, put_big_endian, put_bytes, vlong_size_at
from hadoopy.io.writables._order cimport NativeOrder, Router, Span


cdef struct Spec:
    Py_ssize_t first_field, first_char, last_field, last_char
    bint numeric, reverse


# The first byte of each part of a normal form.
cdef enum:
    MISSING, BACKWARDS, PRESENT, NEGATIVE, NOT_NEGATIVE


cdef class KeyFields:
    """Finds the stretch of a key that each spec selects."""

    cdef Spec* specs
    cdef Py_ssize_t count
    cdef bytes separator

    def __cinit__(self, specs, bytes separator not None):
        if not separator:
            raise ValueError("the key's field separator is empty")
        self.separator = separator
        self.count = len(specs)
        self.specs = <Spec*>PyMem_Calloc(self.count, sizeof(Spec))
        if self.specs == NULL:
            raise MemoryError
        for i, spec in enumerate(specs):
            if spec.first_field < 1 or spec.first_char < 1 or spec.last_field < 0 or spec.last_char < 0:
                raise ValueError("a key's fields and characters count from 1")
            self.specs[i] = Spec(
                spec.first_field, spec.first_char, spec.last_field, spec.last_char, spec.numeric, spec.reverse
            )

    def __dealloc__(self):
        PyMem_Free(self.specs)

    cdef Py_ssize_t field_end(self, Span key, Py_ssize_t start) noexcept:
        cdef const char* separator = self.separator
        cdef Py_ssize_t width = len(self.separator), at
        for at in range(start, key.size - width + 1):
            if key.data[at] == <uint8_t>separator[0] and (width == 1 or memcmp(key.data + at, separator, width) == 0):
                return at
        return key.size

    cdef Py_ssize_t field_start(self, Span key, Py_ssize_t number) noexcept:
        """-1 when the key has fewer fields."""
        cdef Py_ssize_t start = 0
        for _ in range(number - 1):
            start = self.field_end(key, start) + len(self.separator)
            if start > key.size:
                return -1
        return start

    cdef bint select(self, Span key, Spec* spec, Span* selected, bint as_number=False) noexcept:
        """False when the stretch starts beyond the key. Its size is negative when it ends before it starts."""
        cdef Py_ssize_t start = self.field_start(key, spec.first_field), end = key.size, last
        if start < 0 or start + spec.first_char > key.size:
            return False
        if spec.last_field:
            last = start if spec.last_field == spec.first_field else self.field_start(key, spec.last_field)
            if last >= 0:
                end = min(last + spec.last_char, key.size) if spec.last_char else self.field_end(key, last)
                if spec.last_field == 2 and not spec.last_char and not as_number:
                    # Hadoop's second field takes in all but one byte of the next separator, which shows in its hash.
                    end = min(end + len(self.separator) - 1, key.size)
        start += spec.first_char - 1
        selected[0] = Span(key.data + start, end - start)
        return True

    cdef int32_t hash_fields(self, Span key) noexcept:
        cdef uint32_t code = 0
        cdef Span selected
        cdef Py_ssize_t i, j
        for i in range(self.count):
            if self.select(key, &self.specs[i], &selected):
                for j in range(selected.size):
                    code = 31 * code + <uint32_t><signed char>selected.data[j]
        return <int32_t>code

    def stretches(self, bytes key not None):
        """The offsets of the first and the last byte of each stretch that `key` has."""
        cdef Span whole = Span(<const uint8_t*>key, len(key)), selected
        found = []
        for i in range(self.count):
            if self.select(whole, &self.specs[i], &selected):
                start = selected.data - whole.data
                found.append((start, start + selected.size - 1))
        return found


cdef inline Span text_of(Span key) noexcept:
    cdef Py_ssize_t width = min(vlong_size_at(key.data[0]), key.size) if key.size else 0
    return Span(key.data + width, key.size - width)


cdef inline void invert(DataOutputBuffer out, Py_ssize_t start) noexcept:
    cdef Py_ssize_t i
    for i in range(start, out.size):
        out.data[i] ^= 0xFF


cdef int put_closed(DataOutputBuffer out, Span text) except -1:
    """Ends in 00 00 and spells a zero byte 00 FF, so that what follows cannot affect the order."""
    cdef const uint8_t* zero
    while (zero := <const uint8_t*>memchr(text.data, 0, text.size)) != NULL:
        put_bytes(out, text.data, zero - text.data)
        put_big_endian(out, 0x00FF, 2)
        text = Span(zero + 1, text.data + text.size - zero - 1)
    put_bytes(out, text.data, text.size)
    return put_big_endian(out, 0, 2)


cdef inline Py_ssize_t skip(Span text, Py_ssize_t at, uint8_t lowest, uint8_t highest) noexcept:
    while at < text.size and lowest <= text.data[at] <= highest:
        at += 1
    return at


cdef int put_number(DataOutputBuffer out, Span text) except -1:
    """A sign, the count of whole digits, the digits, and the byte by which Hadoop parts equal whole numbers."""
    cdef bint negative = text.size > 0 and text.data[0] == b"-"
    cdef Py_ssize_t start = skip(text, negative, b"0", b"0"), point = skip(text, start, b"0", b"9"), end = point
    # A stretch always starts inside its key, so even an empty one has a first byte.
    cdef uint8_t tiebreak = text.data[point if point < text.size else 0]
    if point < text.size and tiebreak == b".":
        end = skip(text, point + 1, b"0", b"9")
        while end > point and text.data[end - 1] in b"0.":
            end -= 1
        tiebreak = text.data[0 if negative else start]
    if end == start and (negative or point < text.size and text.data[point] == b"."):
        negative, tiebreak = False, b"0"
    put_big_endian(out, NEGATIVE if negative else NOT_NEGATIVE, 1)
    cdef Py_ssize_t magnitude = out.size
    if point - start < 0xFF:
        put_big_endian(out, point - start, 1)
    else:
        put_big_endian(out, 0xFFULL << 32 | point - start, 5)
    put_bytes(out, text.data + start, end - start)
    put_big_endian(out, 0 if end > point else tiebreak ^ 0x80, 2)
    if negative:
        invert(out, magnitude)
    return 0


cdef class KeyFieldOrder(NativeOrder):
    """Keys that lack a stretch come first, and are told apart by their whole text."""

    cdef KeyFields fields

    def __cinit__(self, KeyFields fields not None):
        self.fields = fields
        self.exact = not fields.count

    cdef Span normalize(self, Span key, DataOutputBuffer scratch) except *:
        cdef Span text = text_of(key), selected
        cdef Spec* spec
        cdef Py_ssize_t i, start
        cdef bint lacking = False
        if not self.fields.count:
            return text
        for i in range(self.fields.count):
            spec, start = &self.fields.specs[i], scratch.size
            if not self.fields.select(text, spec, &selected, spec.numeric):
                lacking = True
                put_big_endian(scratch, MISSING, 1)
            elif spec.numeric:
                put_number(scratch, selected)
            elif selected.size < 0:
                put_big_endian(scratch, BACKWARDS, 1)
                put_big_endian(scratch, <uint32_t>selected.size, 4)
            else:
                put_big_endian(scratch, PRESENT, 1)
                put_closed(scratch, selected)
            if spec.reverse:
                invert(scratch, start)
        if lacking:
            put_bytes(scratch, text.data, text.size)
        return Span(scratch.data, scratch.size)


cdef class KeyFieldRouter(Router):
    """For Text keys, and at least one spec."""

    cdef KeyFields fields
    cdef int partitions

    def __cinit__(self, KeyFields fields not None, int partitions):
        self.fields = fields
        self.partitions = partitions
        self.by_key = True

    cdef int route(self, object key, object value, Span key_bytes) except? -1:
        cdef Span text = text_of(key_bytes)
        cdef bytes repaired
        if skip(text, 0, 0, 127) < text.size:
            # Hadoop hashes the key's string, in which bytes that are not UTF-8 have become U+FFFD.
            repaired = PyUnicode_DecodeUTF8(<const char*>text.data, text.size, "replace").encode()
            text = Span(<const uint8_t*>repaired, len(repaired))
        return (self.fields.hash_fields(text) & INT32_MAX) % self.partitions
