"""Turns rows into lines of CSV."""

cimport cython
from libc.stdint cimport uint8_t
from libc.string cimport memset

from hadoopy.formats.rows._cells cimport is_blank, is_line, put_text
from hadoopy.formats.rows._flat cimport TEXT, FlatColumn
from hadoopy.io.streams._data cimport DataOutputBuffer, extend, put_bytes

from hadoopy.formats.rows.formulas import needs_shield
from hadoopy.formats.rows.values import as_text

cdef extern from "Python.h":
    bint Py_ISALNUM(uint8_t code)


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
        self.out.size = 0
        for cells in rows:
            self.put_line(cells, 0)
        return self.out.data[:self.out.size]

    def lines_of_columns(self, list columns not None, Py_ssize_t count):
        cdef Py_ssize_t row
        self.out.size = 0
        for row in range(count):
            self.put_line([column[row] if type(column) is list else column for column in columns], row)
        return self.out.data[:self.out.size]

    cdef int put_line(self, object cells, Py_ssize_t row) except -1:
        """A cell is a value, or a FlatColumn that has it at `row`."""
        cdef DataOutputBuffer out = self.out
        cdef Py_ssize_t start = out.size
        self.put_cells(cells, row, False)
        cdef Py_ssize_t size = out.size - start
        if is_blank(out.data + start, size, self.separator) or is_line(out.data + start, size, self.header):
            # Without quotes, readers would take this row for an empty one, or for the header.
            out.size = start
            self.put_cells(cells, row, True)
        return 0

    cdef int put_cells(self, object cells, Py_ssize_t row, bint quoted) except -1:
        cdef DataOutputBuffer out = self.out
        cdef Py_ssize_t start, line_start = out.size
        for cell in cells:
            start = out.size
            if type(cell) is FlatColumn:
                self.put_flat(<FlatColumn>cell, row)
            elif type(cell) is str:
                self.put_shielded(cell)
            elif cell is not None:
                put_text(out, repr(cell) if type(cell) is int or type(cell) is float else as_text(cell))
            self.quote(start, quoted)
            extend(out, 1)[0] = self.separator
        if out.size > line_start:
            out.data[out.size - 1] = b"\n"
        return 0

    cdef int put_flat(self, FlatColumn column, Py_ssize_t row) except -1:
        if column.is_null(row):
            return 0
        if column.kind != TEXT:
            return column.put_spelt(self.out, row)
        cdef const uint8_t* text = column.text + column.whole(row)
        cdef Py_ssize_t size = column.whole(row + 1) - column.whole(row)
        if size and self.shielded and not Py_ISALNUM(text[0]):
            return self.put_shielded(text[:size].decode())
        return put_bytes(self.out, text, size) if size else 0

    cdef int put_shielded(self, str text) except -1:
        if self.shielded and text and not text[0].isalnum() and needs_shield(text):
            put_text(self.out, "'")
        return put_text(self.out, text)

    cdef int quote(self, Py_ssize_t start, bint quoted) except -1:
        """Puts what was written from `start` on in quotes, if it needs them."""
        cdef DataOutputBuffer out = self.out
        cdef Py_ssize_t source, _, quotes = 0
        for source in range(start, out.size):
            quoted |= self.needs_quotes[out.data[source]]
        if not quoted:
            return 0
        for source in range(start, out.size):
            quotes += out.data[source] == b'"'
        cdef Py_ssize_t end = out.size
        cdef uint8_t* target = extend(out, quotes + 2) + quotes + 1
        target[0] = b'"'
        for source in range(end - 1, start - 1, -1):  # Backwards, since the text moves right.
            for _ in range(1 + (out.data[source] == b'"')):
                target -= 1
                target[0] = out.data[source]
        out.data[start] = b'"'
        return 0
