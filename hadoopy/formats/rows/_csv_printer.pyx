"""Turns rows into lines of CSV."""

cimport cython
from libc.stdint cimport uint8_t
from libc.string cimport memset

from hadoopy.formats.rows._cells cimport PyUnicode_AsUTF8AndSize, is_blank, is_line, put_text
from hadoopy.io.streams._data cimport DataOutputBuffer, extend, put_bytes

from hadoopy.formats.rows.formulas import needs_shield
from hadoopy.formats.rows.values import as_text


@cython.final
cdef class Printer:
    cdef uint8_t[256] needs_quotes
    cdef uint8_t separator
    cdef bint shielded
    cdef bytes header
    cdef DataOutputBuffer out

    def __cinit__(self, bytes separator not None, bytes also_quoted not None, bint shielded, bytes header not None=b""):
        self.header = header
        self.separator, self.shielded, self.out = separator[0], shielded, DataOutputBuffer()
        memset(self.needs_quotes, 0, 256)
        for byte in b'"\r\n' + separator + also_quoted:
            self.needs_quotes[byte] = 1

    def lines(self, rows):
        cdef DataOutputBuffer out = self.out
        cdef Py_ssize_t start, size
        out.size = 0
        for cells in rows:
            start = out.size
            for value in cells:
                if value is not None:
                    self.put_value(value, False)
                extend(out, 1)[0] = self.separator
            if out.size > start:
                out.data[out.size - 1] = b"\n"
            size = out.size - start
            if is_blank(out.data + start, size, self.separator) or is_line(out.data + start, size, self.header):
                # Without quotes, readers would take this row for an empty one, or for the header.
                out.size = start
                for value in cells:
                    self.put_value("" if value is None else value, True)
                    extend(out, 1)[0] = self.separator
                out.data[max(out.size - 1, 0)] = b"\n"
        return out.data[:out.size]

    cdef int put_value(self, object value, bint quoted) except -1:
        cdef Py_ssize_t size, i
        cdef str text
        if type(value) is str:
            text = value
            if self.shielded and text and not text[0].isalnum() and needs_shield(text):
                text = "'" + text
        else:
            text = repr(value) if type(value) is int or type(value) is float else as_text(value)
        cdef const uint8_t* data = <const uint8_t*>PyUnicode_AsUTF8AndSize(text, &size)
        for i in range(size):
            quoted |= self.needs_quotes[data[i]]
        if quoted:
            return put_text(self.out, '"' + text.replace('"', '""') + '"')
        return put_bytes(self.out, data, size)
