from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memmove


cdef class DataOutput:
    cdef uint8_t* data
    cdef Py_ssize_t size, capacity

    # Makes `capacity - size >= count`: a buffer grows, a stream flushes first.
    cdef int make_room(self, Py_ssize_t count) except -1

    # Set only on the output that finds out which fields a key writes.
    cdef bint tracing
    cdef int trace(self, str kind) except -1


cdef class DataOutputBuffer(DataOutput):
    pass


cdef class DataInput:
    cdef const uint8_t* data
    cdef Py_ssize_t position, end

    # Makes `end - position >= count`, or raises EOFException. It never allocates ahead of the bytes that arrive.
    cdef int refill(self, Py_ssize_t count) except -1
    # Whether a byte is left. A stream reads more to find out.
    cdef bint has_more(self) except -1


cdef class DataInputBuffer(DataInput):
    cdef object owner
    # What `reset` was given, and where in it `data` starts.
    cdef object source
    cdef Py_ssize_t offset

    # Reads borrowed memory. Point it at nothing before that memory goes, since user code may keep the reader.
    cdef void point_at(self, const uint8_t* data, Py_ssize_t size) noexcept


# `number` as a signed integer of `width` bytes. `what` names the holder in the error.
cdef int64_t whole_number(object number, int width, str what) except? -1
cdef double real_number(object number, str what) except? -1
cdef float single_precision(object number, str what) except? -1

# The content of bytes, a bytearray or a memoryview. It is valid until Python code next runs.
cdef const uint8_t* bytes_of(object buffer, Py_ssize_t* size) except NULL
cdef const uint8_t* slice_of(object buffer, Py_ssize_t start, Py_ssize_t count) except NULL

# UTF-8 in which escaped bytes turn back into themselves.
cdef bytes encode_utf8(object text)
cdef int put_utf8(DataOutput out, object text) except -1
# A string in Text's wire form.
cdef int put_text(DataOutput out, object text) except -1
# The length in front of a Text, and of a BytesWritable. Neither may be negative.
cdef Py_ssize_t take_text_length(DataInput inp) except -1
cdef Py_ssize_t take_bytes_length(DataInput inp) except -1


cdef extern from "Python.h":
    bint PyUnicode_IS_COMPACT_ASCII(object text)
    void* PyUnicode_DATA(object text)
    Py_ssize_t PyUnicode_GET_LENGTH(object text)
    str PyUnicode_DecodeUTF8(const char* data, Py_ssize_t size, const char* errors)


cdef extern from *:
    """
    #if PY_LITTLE_ENDIAN
    #define big_endian(word) __builtin_bswap64(word)
    #define big_endian_half(word) __builtin_bswap32(word)
    #else
    #define big_endian(word) (word)
    #define big_endian_half(word) (word)
    #endif
    """
    uint64_t big_endian(uint64_t word) noexcept
    uint32_t big_endian_half(uint32_t word) noexcept


cdef inline void move_bytes(uint8_t* target, const uint8_t* source, Py_ssize_t size) noexcept:
    """`memmove`, with no call and few branches for what is as short as a word."""
    cdef uint32_t a, b, c, d
    cdef uint8_t first, middle, last
    cdef Py_ssize_t inner = size >> 3 << 2
    if 4 <= size <= 16:  # Four pieces that may overlap.
        memcpy(&a, source, 4)
        memcpy(&b, source + inner, 4)
        memcpy(&c, source + size - 4 - inner, 4)
        memcpy(&d, source + size - 4, 4)
        memcpy(target, &a, 4)
        memcpy(target + inner, &b, 4)
        memcpy(target + size - 4 - inner, &c, 4)
        memcpy(target + size - 4, &d, 4)
    elif 0 < size < 4:
        first, middle, last = source[0], source[size >> 1], source[size - 1]
        target[0], target[size >> 1], target[size - 1] = first, middle, last
    else:
        memmove(target, source, size)


cdef inline bint is_ascii(object text) noexcept:
    return isinstance(text, str) and PyUnicode_IS_COMPACT_ASCII(text)


cdef inline str decode_utf8(const uint8_t* data, Py_ssize_t size):
    return PyUnicode_DecodeUTF8(<const char*>data, size, "surrogateescape")


cdef inline int announce(DataOutput out, str kind) except -1:
    """Says what kind of field comes next."""
    return out.trace(kind) if out.tracing else 0


cdef inline uint32_t float_bits(float number) noexcept:
    cdef uint32_t bits = 0x7FC00000  # Java writes every NaN alike.
    if number == number:
        memcpy(&bits, &number, 4)
    return bits


cdef inline uint64_t double_bits(double number) noexcept:
    cdef uint64_t bits = 0x7FF8000000000000ULL
    if number == number:
        memcpy(&bits, &number, 8)
    return bits


cdef inline float float_from_bits(uint32_t bits) noexcept:
    cdef float number = 0
    memcpy(&number, &bits, 4)
    return number


cdef inline double double_from_bits(uint64_t bits) noexcept:
    cdef double number = 0
    memcpy(&number, &bits, 8)
    return number


cdef inline uint64_t double_rank(double number) noexcept:
    """An unsigned number that sorts as Java sorts doubles: -0.0 before 0.0, and NaN last."""
    cdef uint64_t bits = double_bits(number)
    return ~bits if bits >> 63 else bits | 1ULL << 63


cdef inline int32_t hash_bytes(const uint8_t* data, Py_ssize_t size) noexcept:
    cdef uint32_t code = 1
    cdef Py_ssize_t i
    for i in range(size):
        code = 31 * code + <uint32_t><signed char>data[i]
    return <int32_t>code


cdef inline Py_ssize_t compare_bytes(const uint8_t* a, Py_ssize_t a_size, const uint8_t* b, Py_ssize_t b_size) noexcept:
    """The difference of the first bytes that differ, or else of the sizes."""
    cdef Py_ssize_t i
    for i in range(min(a_size, b_size)):
        if a[i] != b[i]:
            return <int>a[i] - <int>b[i]
    return a_size - b_size


cdef inline uint8_t* extend(DataOutput out, Py_ssize_t count) except NULL:
    """Appends `count` bytes for the caller to fill. `out.data` is never NULL."""
    if out.capacity - out.size < count:
        out.make_room(count)
    out.size += count
    return out.data + out.size - count


cdef inline int put_bytes(DataOutput out, const void* data, Py_ssize_t count) except -1:
    move_bytes(extend(out, count), <const uint8_t*>data, count)
    return 0


cdef inline void store_big_endian(uint8_t* target, uint64_t number, int width) noexcept:
    cdef uint64_t word
    cdef int i
    if width == 4 or width == 8:
        word = big_endian(number << (64 - 8 * width))
        if width == 4:
            memcpy(target, &word, 4)
        else:
            memcpy(target, &word, 8)
        return
    for i in range(width):
        target[i] = <uint8_t>(number >> (8 * (width - 1 - i)))


cdef inline uint64_t load_big_endian(const uint8_t* source, int width) noexcept:
    cdef uint64_t number = 0
    cdef uint32_t half
    cdef int i
    if width == 4:
        memcpy(&half, source, 4)
        return big_endian_half(half)
    if width == 8:
        memcpy(&number, source, 8)
        return big_endian(number)
    for i in range(width):
        number = number << 8 | source[i]
    return number


cdef inline int64_t load_signed(const uint8_t* source, int width) noexcept:
    return <int64_t>(load_big_endian(source, width) << (64 - 8 * width)) >> (64 - 8 * width)


cdef inline int put_big_endian(DataOutput out, uint64_t number, int width) except -1:
    store_big_endian(extend(out, width), number, width)
    return 0


cdef inline int vlong_size(int64_t number) noexcept:
    if -112 <= number <= 127:
        return 1
    cdef uint64_t magnitude = ~number if number < 0 else number
    cdef int size = 1
    while magnitude:
        magnitude >>= 8
        size += 1
    return size


cdef inline int vlong_size_at(uint8_t first) noexcept:
    """The whole size of a variable-length number, which its first byte tells."""
    if first < 0x80 or first >= 0x90:
        return 1
    return 9 - (first & 7)


cdef inline int put_vlong(DataOutput out, int64_t number) except -1:
    cdef int size = vlong_size(number)
    cdef uint8_t* target = extend(out, size)
    if size == 1:
        target[0] = <uint8_t>number
    else:
        target[0] = (0x80 if number < 0 else 0x88) + 9 - size
        store_big_endian(target + 1, ~number if number < 0 else number, size - 1)
    return 0


cdef inline const uint8_t* take(DataInput inp, Py_ssize_t count) except NULL:
    """Consumes `count` bytes (not negative) and points at them until the next read. `inp.data` is never NULL."""
    if inp.end - inp.position < count:
        inp.refill(count)
    inp.position += count
    return inp.data + inp.position - count


cdef inline int64_t load_vlong(const uint8_t* source) noexcept:
    cdef int rest = vlong_size_at(source[0]) - 1
    if rest == 0:
        return <signed char>source[0]
    cdef int64_t magnitude = <int64_t>load_big_endian(source + 1, rest)
    return ~magnitude if source[0] < 0x88 else magnitude


cdef inline int64_t take_vlong(DataInput inp) except? -1:
    if inp.position == inp.end:
        inp.refill(1)
    return load_vlong(take(inp, vlong_size_at(inp.data[inp.position])))
