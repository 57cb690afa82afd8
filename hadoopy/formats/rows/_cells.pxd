# What CSV's parser and its printer must agree on.

from libc.stdint cimport uint8_t
from libc.string cimport memcmp

from hadoopy.io.streams._data cimport DataOutputBuffer, put_bytes

cdef extern from "Python.h":
    const char* PyUnicode_AsUTF8AndSize(object text, Py_ssize_t* size) except NULL


cdef inline bint is_blank(const uint8_t* data, Py_ssize_t size, uint8_t separator) noexcept:
    cdef Py_ssize_t i
    for i in range(size):
        if data[i] != separator and data[i] not in b" \t\r\n\x1a":  # DOS ends a file with the last of these.
            return False
    return True


cdef inline bint is_line(const uint8_t* data, Py_ssize_t size, bytes line) noexcept:
    """Whether a row that ends in a line end, or in a zero, is `line`. An empty `line` matches nothing."""
    cdef Py_ssize_t length = len(line)
    if not 0 < length <= size or data[length] not in b"\r\n\0":
        return False
    return memcmp(data, <const char*>line, length) == 0


cdef inline int put_text(DataOutputBuffer out, str text) except -1:
    cdef Py_ssize_t size
    cdef const char* data = PyUnicode_AsUTF8AndSize(text, &size)
    return put_bytes(out, data, size)
