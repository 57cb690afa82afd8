"""Decodes Avro's binary encoding straight into Arrow's buffers."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memset

from hadoopy.formats.rows._columns cimport Column, count_value, end_at, put_bit
from hadoopy.io.streams._data cimport DataInputBuffer, extend, put_bytes, take

cdef enum Kind:
    NOTHING, BOOLEAN, INT, LONG, COPIED, BYTES, ENUM, DECIMAL, ITEMS, RECORD

cdef dict KINDS = {
    "null": NOTHING, "boolean": BOOLEAN, "int": INT, "long": LONG, "copied": COPIED, "bytes": BYTES, "enum": ENUM,
    "decimal": DECIMAL, "items": ITEMS, "record": RECORD,
}

cdef enum:
    DECIMAL_SIZE = 16
    MOST_VALUES = 0x7FFFFFFF


cdef inline int64_t take_long(DataInputBuffer data) except? -1:
    cdef uint64_t number = 0
    cdef uint8_t byte
    cdef int shift
    for shift in range(0, 70, 7):
        byte = take(data, 1)[0]
        number |= <uint64_t>(byte & 0x7F) << shift
        if byte < 0x80:
            return <int64_t>(number >> 1) ^ -<int64_t>(number & 1)
    raise ValueError("a number has more than ten bytes")


cdef inline int64_t take_below(DataInputBuffer data, int64_t limit) except -1:
    cdef int64_t number = take_long(data)
    if not 0 <= number < limit:
        raise ValueError(f"a length or an index is {number}")
    return number


@cython.final
cdef class Decoder:
    cdef Kind kind
    cdef int size, null_branch, branches
    cdef tuple children, symbols
    cdef Column column

    def __cinit__(self, str kind, int size, tuple children not None, tuple symbols not None, tuple union not None):
        if size < 0 or kind == "items" and len(children) != 1:
            raise ValueError("no Avro type has this shape")
        self.kind, self.size, self.symbols = KINDS[kind], size, symbols
        self.children = tuple([<Decoder?>child for child in children])
        self.branches, self.null_branch = len(union), union.index(False) if False in union else -1
        self.column = Column()

    def decode(self, bytes block not None, Py_ssize_t count):
        cdef DataInputBuffer data = DataInputBuffer()
        data.point_at(block, len(block))
        self.put_many(data, count)
        if data.position != data.end:
            raise ValueError("a block holds more than its rows")

    def take(self):
        return self.column.count, self.column.take()

    cdef int put_many(self, DataInputBuffer data, int64_t count) except -1:
        cdef int64_t _
        if not 0 <= count <= MOST_VALUES - self.column.count:
            raise ValueError(f"a count is {count}")
        for _ in range(count):
            self.put(data)
        return 0

    cdef int put(self, DataInputBuffer data) except -1:
        cdef Column column = self.column
        cdef int64_t number
        cdef int32_t short_number
        cdef bytes symbol
        if self.branches and take_below(data, self.branches) == self.null_branch or self.kind == NOTHING:
            return self.put_null()
        if self.kind == LONG:
            number = take_long(data)
            put_bytes(column.data, &number, 8)
        elif self.kind == INT:
            number = take_long(data)
            short_number = <int32_t>number
            if short_number != number:
                raise ValueError(f"an int is {number}")
            put_bytes(column.data, &short_number, 4)
        elif self.kind == BYTES:
            number = take_below(data, MOST_VALUES)
            put_bytes(column.data, take(data, number), number)
            end_at(column, column.data.size)
        elif self.kind == COPIED:
            put_bytes(column.data, take(data, self.size), self.size)
        elif self.kind == BOOLEAN:
            put_bit(column.data, column.count, take(data, 1)[0] != 0)
        elif self.kind == ENUM:
            symbol = self.symbols[take_below(data, len(self.symbols))]
            put_bytes(column.data, <char*>symbol, len(symbol))
            end_at(column, column.data.size)
        elif self.kind == DECIMAL:
            self.put_decimal(data, self.size or take_below(data, MOST_VALUES))
        elif self.kind == ITEMS:
            self.put_items(data, self.children[0])
        else:
            for child in self.children:
                (<Decoder>child).put(data)
        return count_value(column, True)

    cdef int put_items(self, DataInputBuffer data, Decoder items) except -1:
        cdef int64_t count = take_long(data)
        while count:
            # A negative count is followed by the size of its items in bytes.
            if -MOST_VALUES < count < 0:
                count = -count
                take_long(data)
            items.put_many(data, count)
            count = take_long(data)
        return end_at(self.column, items.column.count)

    cdef int put_decimal(self, DataInputBuffer data, Py_ssize_t size) except -1:
        """Avro's is big-endian and of any size; Arrow's is little-endian."""
        cdef const uint8_t* given = take(data, size)
        cdef uint8_t* target = extend(self.column.data, DECIMAL_SIZE)
        cdef uint8_t sign = 0xFF if size and given[0] >= 0x80 else 0
        cdef Py_ssize_t i
        memset(target, sign, DECIMAL_SIZE)
        for i in range(size):
            if i < DECIMAL_SIZE:
                target[i] = given[size - 1 - i]
            elif given[size - 1 - i] != sign:
                raise ValueError("a decimal has more digits than its schema allows")
        return 0

    cdef int put_null(self) except -1:
        cdef Column column = self.column
        cdef Py_ssize_t size
        if self.kind == RECORD:
            for child in self.children:
                (<Decoder>child).put_null()
        elif self.kind == ITEMS:
            end_at(column, (<Decoder>self.children[0]).column.count)
        elif self.kind in (BYTES, ENUM):
            end_at(column, column.data.size)
        elif self.kind == BOOLEAN:
            put_bit(column.data, column.count, False)
        else:
            size = 8 if self.kind == LONG else 4 if self.kind == INT else self.size
            size = DECIMAL_SIZE if self.kind == DECIMAL else size
            memset(extend(column.data, size), 0, size)
        return count_value(column, False)
