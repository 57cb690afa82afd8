"""Turns CSV into dicts, or into Arrow's buffers."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.math cimport isfinite
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from hadoopy.formats.rows._cells cimport is_blank, is_line, put_text
from hadoopy.formats.rows._columns cimport Column, count_value, end_at
from hadoopy.io.streams._data cimport decode_utf8, put_bytes

from hadoopy.formats.rows.conversion import Misfit
from hadoopy.formats.rows.formulas import is_shielded

cdef extern from "Python.h":
    double PyOS_string_to_double(const char* text, char** end, void* overflow_error)
    void PyErr_Clear()
    int __builtin_ctzll(uint64_t bits)

cdef enum Kind:
    TEXT, WHOLE, REAL, OTHER

cdef struct Cell:
    const uint8_t* data
    Py_ssize_t size
    bint doubled_quotes

cdef double[16] POWERS_OF_TEN = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15]


class BadRow(Exception):
    """Its arguments are the fault's name, its offset in the block, and a detail."""


@cython.final
cdef class Field:
    cdef Py_ssize_t index
    cdef str name
    cdef Kind kind
    cdef object convert
    cdef Column column

    def __init__(self, Py_ssize_t index, str name, str kind, convert):
        self.index, self.name, self.convert = index, name, convert
        self.kind = {"string": TEXT, "int64": WHOLE, "float64": REAL}.get(kind, OTHER)
        self.column = Column()


cdef inline bint read_whole(Cell* cell, int64_t* number) noexcept:
    """False for all but the usual spelling, which leaves the rest to the field's converter."""
    cdef bint negative = cell.size > 0 and cell.data[0] == b"-"
    cdef Py_ssize_t i
    cdef int64_t total = 0
    if not 0 < cell.size - negative <= 18:
        return False
    for i in range(negative, cell.size):
        if not 48 <= cell.data[i] <= 57:
            return False
        total = total * 10 + (cell.data[i] - 48)
    number[0] = -total if negative else total
    return True


@cython.cdivision(True)
cdef inline bint read_real(Cell* cell, double* number) noexcept:
    cdef bint negative = cell.size > 0 and cell.data[0] == b"-"
    cdef Py_ssize_t i, point = -1
    cdef int64_t total = 0
    if not 0 < cell.size - negative <= 15:
        return read_long_real(cell, number)
    for i in range(negative, cell.size):
        if 48 <= cell.data[i] <= 57:
            total = total * 10 + (cell.data[i] - 48)
        elif cell.data[i] == b"." and point < 0 and cell.size - negative > 1:
            point = i
        else:
            return read_long_real(cell, number)
    # Both numbers are exact as doubles, so their quotient is rounded correctly.
    number[0] = total / POWERS_OF_TEN[cell.size - 1 - point if point >= 0 else 0]
    if negative:
        number[0] = -number[0]
    return True


cdef bint read_long_real(Cell* cell, double* number) noexcept:
    cdef char* end = NULL
    if cell.size == 0:
        return False
    number[0] = PyOS_string_to_double(<const char*>cell.data, &end, NULL)
    PyErr_Clear()
    return end == <const char*>cell.data + cell.size and isfinite(number[0])


cdef inline const uint8_t* pass_words(const uint8_t* at, const uint8_t* end, uint8_t separator) noexcept:
    """Moves eight bytes at a time to the first separator or control character, or near to `end`."""
    cdef uint64_t ones = 0x0101010101010101ULL, word = 0, other, found
    while end - at >= 8:
        memcpy(&word, at, 8)
        other = word ^ ones * separator
        # A byte's top bit is set where subtracting made it wrap. The lowest such bit is never a borrow's doing.
        found = ((other - ones) & ~other | (word - ones * 14) & ~word) & ones << 7
        if found:
            return at + (__builtin_ctzll(found) >> 3)
        at += 8
    return at


@cython.final
cdef class Parser:
    cdef uint8_t[256] ends_cell
    cdef uint8_t separator
    cdef bint padded, quotes, shielded, skips_headers, final
    cdef bytes header
    cdef tuple nulls
    cdef Py_ssize_t named, width, reach, count, gathered
    cdef list fields
    cdef Cell* cells
    cdef const uint8_t* start
    cdef const uint8_t* end
    cdef const uint8_t* row
    cdef const uint8_t* next_row
    cdef readonly Py_ssize_t lines

    def __cinit__(
        self, head, list fields not None, Py_ssize_t reach, bint shielded, tuple nulls not None=(),
        bint skips_headers=False,
    ):
        self.separator, self.padded, self.quotes = ord(head.separator), head.padded, head.quotes
        self.named, self.width, self.header = len(head.names), head.width, head.text
        self.fields, self.reach, self.shielded = list(fields), reach, shielded
        self.nulls, self.skips_headers = nulls, skips_headers
        if not all([0 <= (<Field?>field).index < self.named <= self.width for field in fields]):
            raise ValueError("a field lies outside the header")
        memset(self.ends_cell, 0, 256)
        self.ends_cell[self.separator] = self.ends_cell[10] = self.ends_cell[13] = self.ends_cell[0] = 1
        # One more than the header's, which every cell beyond those overwrites.
        self.cells = <Cell*>PyMem_Malloc((max(self.width, 0) + 1) * sizeof(Cell))
        if self.cells == NULL:
            raise MemoryError

    def __dealloc__(self):
        PyMem_Free(self.cells)

    def rows(self, bytes block not None, bint final, int64_t offset):
        cdef list offsets = [], rows = []
        cdef dict row
        cdef Field field
        self.begin(block, final)
        try:
            while self.take_row():
                row = {}
                for field in self.fields:
                    row[field.name] = self.value_of(field, &self.cells[field.index])
                offsets.append(offset + (self.row - self.start))
                rows.append(row)
        except Misfit as error:
            raise BadRow("misfit", self.row - self.start, error) from None
        return self.next_row - self.start, offsets, rows

    def gather(self, bytes block not None, bint final):
        cdef Field field
        self.begin(block, final)
        try:
            while self.take_row():
                for field in self.fields:
                    self.append(field, &self.cells[field.index])
                self.gathered += 1
        except Misfit as error:
            raise BadRow("misfit", self.row - self.start, error) from None
        return self.next_row - self.start

    @property
    def gathered_bytes(self):
        return sum([(<Field>field).column.data.size + (<Field>field).column.offsets.size for field in self.fields])

    def take_columns(self):
        count, self.gathered = self.gathered, 0
        return count, [(<Field>field).column.take() for field in self.fields]

    cdef void begin(self, bytes block, bint final) noexcept:
        self.start = self.next_row = <const uint8_t*>(<char*>block)
        self.end, self.final, self.lines = self.start + len(block), final, 0

    cdef bint take_row(self) except -1:
        """Cuts the next row that is not empty into `cells`. False when the block holds no more whole rows."""
        cdef Py_ssize_t i
        while self.next_row < self.end and self.cut_row():
            if self.is_empty_row():
                continue
            if self.repeats_header():
                if self.skips_headers:
                    continue
                raise BadRow("header", self.row - self.start, None)
            if not self.named <= self.count <= self.width:
                raise BadRow("ragged", self.row - self.start, self.count)
            for i in range(self.named, self.count):
                if not is_blank(self.cells[i].data, self.cells[i].size, b" "):
                    raise BadRow("unnamed", self.row - self.start, i + 1)
            return True
        return False

    cdef inline bint is_empty_row(self) noexcept:
        return is_blank(self.row, self.next_row - self.row, self.separator)

    cdef inline bint repeats_header(self) noexcept:
        cdef const uint8_t* row = self.row
        if row[0] == 0xEF and row[1] == 0xBB and row[2] == 0xBF:
            row += 3
        return is_line(row, self.next_row - row, self.header)

    cdef bint cut_row(self) except -1:
        # The zero that ends every bytes object stops each of these loops at the block's end.
        cdef const uint8_t* at = self.next_row
        cdef Py_ssize_t count = 0, lines = 1
        cdef Cell* cell
        while True:
            cell = &self.cells[min(count, self.width)]
            count += 1
            while self.padded and at[0] == b" ":
                at += 1
            if at[0] == b'"' and self.quotes:
                at = self.cut_quoted(at, cell, &lines)
            else:
                cell.data, cell.doubled_quotes = at, False
                while True:
                    at = pass_words(at, self.end, self.separator)
                    while not self.ends_cell[at[0]]:
                        at += 1
                    if at[0] or at == self.end:
                        break
                    at += 1
                cell.size = at - cell.data
            if at == self.end or at[0] != self.separator:
                break
            at += 1
        if at < self.end and at[0] == b"\r":
            at += 1
        if at == self.end and not self.final:
            return False
        self.row, self.next_row = self.next_row, at + (at[0] == b"\n")
        self.count = count
        self.lines += lines
        return True

    cdef const uint8_t* cut_quoted(self, const uint8_t* opening, Cell* cell, Py_ssize_t* lines) except NULL:
        cdef const uint8_t* at = opening + 1
        cdef Py_ssize_t breaks = 0
        cell.data, cell.doubled_quotes = at, False
        while at < self.end:
            if at[0] == b'"':
                if at[1] != b'"':
                    break
                cell.doubled_quotes = True
                at += 1
            elif at[0] <= b"\r":
                breaks += at[0] == b"\n" or at[0] == b"\r" and at[1] != b"\n"
            at += 1
        if breaks and at - opening >= self.reach:
            raise BadRow("too long", opening - self.start, None)
        if at == self.end:
            if self.final:
                raise BadRow("unclosed", opening - self.start, None)
            return at
        cell.size = at - cell.data
        lines[0] += breaks
        at += 1
        while at[0] == b" " and self.separator != b" ":
            at += 1
        if at < self.end and not (self.ends_cell[at[0]] and at[0]):
            raise BadRow("after quote", opening - self.start, None)
        return at

    cdef str text_of(self, Cell* cell):
        text = decode_utf8(cell.data, cell.size)
        if cell.doubled_quotes:
            text = text.replace('""', '"')
        return text[1:] if self.may_be_shielded(cell) and is_shielded(text) else text

    cdef inline bint may_be_shielded(self, Cell* cell) noexcept:
        return cell.size > 1 and cell.data[0] == b"'" and self.shielded

    cdef object value_of(self, Field field, Cell* cell):
        cdef int64_t whole = 0
        cdef double real = 0
        if field.kind == TEXT:
            return self.text_of(cell)
        if field.kind == WHOLE and read_whole(cell, &whole):
            return whole
        if field.kind == REAL and read_real(cell, &real):
            return real
        return self.converted(field, cell)

    cdef object converted(self, Field field, Cell* cell):
        return None if self.is_null(cell) else field.convert(self.text_of(cell))

    cdef inline bint is_null(self, Cell* cell) except -1:
        return cell.size == 0 or len(self.nulls) and self.text_of(cell).strip() in self.nulls

    cdef inline int append(self, Field field, Cell* cell) except -1:
        cdef int64_t whole = 0
        cdef double real = 0
        cdef bint present = True
        if field.kind == WHOLE:
            if not read_whole(cell, &whole):
                value = self.converted(field, cell)
                present, whole = value is not None, value or 0
            put_bytes(field.column.data, &whole, 8)
        elif field.kind == REAL:
            if not read_real(cell, &real):
                value = self.converted(field, cell)
                present, real = value is not None, 0.0 if value is None else value
            put_bytes(field.column.data, &real, 8)
        else:
            if cell.doubled_quotes or self.may_be_shielded(cell):
                put_text(field.column.data, self.text_of(cell))
            else:
                put_bytes(field.column.data, cell.data, cell.size)
            end_at(field.column, field.column.data.size)
            present = field.kind == TEXT or not self.is_null(cell)
        return count_value(field.column, present)
