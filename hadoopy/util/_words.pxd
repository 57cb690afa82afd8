# Finds and copies short ASCII words with no branch on their length, which would often be mispredicted.

from cpython.object cimport PyObject
from cpython.ref cimport Py_XDECREF
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

cdef extern from *:
    """
    #if PY_LITTLE_ENDIAN
    #define little_endian(word) (word)
    #else
    #define little_endian(word) __builtin_bswap64(word)
    #endif

    /* Whether `text` can be written over: nobody else holds it, and it has cached nothing about its content. */
    static inline int is_spare(PyObject *text) {
    #if PY_VERSION_HEX < 0x030C0000
        if (((PyASCIIObject *)text)->wstr) return 0;
    #endif
        return Py_REFCNT(text) == 1 && ((PyASCIIObject *)text)->hash == -1;
    }
    #define set_length(text, size) (((PyASCIIObject *)(text))->length = (size))
    #define ascii_codes(text) ((uint8_t *)((PyASCIIObject *)(text) + 1))
    """
    uint64_t little_endian(uint64_t word) noexcept
    int trailing_zeros "__builtin_ctzll" (uint64_t word) noexcept
    bint is_spare(PyObject* text) noexcept
    void set_length(PyObject* text, Py_ssize_t size) noexcept
    uint8_t* ascii_codes(PyObject* text) noexcept
    PyObject* new_string "PyUnicode_New" (Py_ssize_t length, Py_UCS4 largest) except NULL
    const uint64_t EACH_BYTE "0x0101010101010101ULL"

cdef enum:
    # How many codes are read at once. A word is shorter.
    WINDOW = 16


cdef inline uint64_t lift_above(unsigned int highest) noexcept:
    """What sets the top bit of each of eight ASCII codes that is above `highest`, when it is added to them."""
    return (127 - highest) * EACH_BYTE


cdef inline Py_ssize_t count_high(const uint8_t* codes, uint64_t lift) noexcept:
    """How many of eight codes come before the first that `lift` does not lift."""
    cdef uint64_t word
    memcpy(&word, codes, 8)
    return trailing_zeros((~(little_endian(word) + lift) >> 7 & EACH_BYTE) | 1ULL << 63) + 1 >> 3


cdef inline Py_ssize_t word_size(const uint8_t* codes, uint64_t lift) noexcept:
    cdef Py_ssize_t first = count_high(codes, lift)
    return first + (count_high(codes + 8, lift) & -(first >> 3))


cdef inline object word_string(PyObject** spares, const uint8_t* codes, Py_ssize_t size):
    """A str of the first `size` codes. Two `spares` take turns, since a variable often still holds the last word."""
    cdef PyObject* word = spares[0]
    if word == NULL or not is_spare(word):
        word = spares[1]
        if word == NULL or not is_spare(word):
            word = new_string(WINDOW - 1, 127)
            Py_XDECREF(spares[1])
        spares[0], spares[1] = word, spares[0]
    memcpy(ascii_codes(word), codes, WINDOW)
    ascii_codes(word)[size] = 0
    set_length(word, size)
    return <object>word
