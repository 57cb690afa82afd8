# What the collector does to the bytes of every record: hashing, matching and adding. All of it is inline.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy

from hadoopy.io.streams._data cimport DataOutputBuffer, load_signed, store_big_endian

cdef extern from *:
    """
    static const uint8_t MASKS[32] = {255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255};
    """
    # SLACK bytes of ones and then as many of zeros, so those from `SLACK - size` on mask the first `size` of some data.
    const uint8_t* MASKS
    const uint8_t* ZEROS "(MASKS + 16)"
    bint overflows_int "__builtin_sadd_overflow" (int a, int b, int* total) noexcept
    bint overflows_long "__builtin_saddll_overflow" (long long a, long long b, long long* total) noexcept

cdef enum:
    SLACK = 16


cdef inline uint64_t load8(const uint8_t* data) noexcept:
    cdef uint64_t word
    memcpy(&word, data, 8)
    return word


# These read SLACK bytes however short the data is, since a branch on a word's length is mispredicted half of the time.
cdef inline uint32_t hash_of(const uint8_t* data, Py_ssize_t size, uint64_t state) noexcept:
    state += size
    while size > SLACK:
        state = (state ^ load8(data)) * 0x9E3779B97F4A7C15ULL
        state ^= state >> 32
        data += 8
        size -= 8
    state = (state ^ load8(data) & load8(MASKS + SLACK - size)) * 0x9E3779B97F4A7C15ULL
    state = (state ^ state >> 32 ^ load8(data + 8) & load8(MASKS + SLACK - size + 8)) * 0x9E3779B97F4A7C15ULL
    return ((state ^ state >> 32) * 0xD6E8FEB86659FD93ULL) >> 32


cdef inline bint equal_bytes(const uint8_t* a, const uint8_t* b, Py_ssize_t size) noexcept:
    if size > SLACK:
        return memcmp(a, b, size) == 0
    cdef const uint8_t* mask = MASKS + SLACK - size
    return ((load8(a) ^ load8(b)) & load8(mask) | (load8(a + 8) ^ load8(b + 8)) & load8(mask + 8)) == 0


cdef inline bint add_to(uint8_t* total, const uint8_t* number, Py_ssize_t width) noexcept:
    """Adds one serialized number to another, unless the sum would not fit."""
    cdef int narrow
    cdef long long wide
    if width == 4:
        if overflows_int(load_signed(total, 4), load_signed(number, 4), &narrow):
            return False
        store_big_endian(total, narrow, 4)
    else:
        if overflows_long(load_signed(total, 8), load_signed(number, 8), &wide):
            return False
        store_big_endian(total, wide, 8)
    return True


cdef inline int keep_slack(DataOutputBuffer buffer) except -1:
    return buffer.make_room(SLACK) if buffer.capacity - buffer.size < SLACK else 0
