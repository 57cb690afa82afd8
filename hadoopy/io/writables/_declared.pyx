"""The compiled side of declared records. Each field is kept as a stock Writable, and shows as a plain value."""

cimport cython
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from libc.stdint cimport INT32_MAX, int32_t, uint32_t

from hadoopy.io.streams._data cimport DataInput, DataInputBuffer, DataOutput, decode_utf8, put_big_endian
from hadoopy.io.writables._numbers cimport WholeNumber
from hadoopy.io.writables._order cimport Router, Span
from hadoopy.io.writables._text cimport Text
from hadoopy.io.writables._writable cimport NativeWritable


cdef object cell_value(object cell):
    if type(cell) is Text:
        return decode_utf8((<Text>cell).data, (<Text>cell).size)
    if isinstance(cell, WholeNumber):
        return (<WholeNumber>cell).value
    return cell.get()


@cython.final
cdef class Field:
    """One attribute of a record class."""

    cdef readonly str name
    cdef readonly Py_ssize_t index
    cdef readonly object writable_class, default
    cdef readonly bint descending

    def __cinit__(self, str name, size_t index, writable_class, bint descending, default):
        if not issubclass(writable_class, NativeWritable):
            raise TypeError(f"{writable_class} is not a stock Writable")
        self.name, self.index, self.writable_class = name, index, writable_class
        self.descending, self.default = descending, default
        if default is not None:
            self.store(writable_class(), default)

    def __reduce__(self):
        return Field, (self.name, self.index, self.writable_class, self.descending, self.default)

    def __get__(self, record, owner):
        return self if record is None else cell_value((<CompiledRecord?>record).cells[self.index])

    def __set__(self, CompiledRecord record not None, value):
        self.store(record.cells[self.index], value)

    cdef int store(self, NativeWritable cell, object value) except -1:
        try:
            return cell.assign(cell_value(value) if type(value) is type(cell) else value)
        except (TypeError, ValueError) as error:
            raise type(error)(f"field {self.name}: {error}") from None


cdef int32_t hash_cells(tuple cells, tuple indexes) except? -1:
    """`Objects.hash` of some cells, or the hash code of a single one."""
    cdef uint32_t code = len(indexes) > 1
    for index in indexes:
        code = 31 * code + <uint32_t>(<NativeWritable>cells[index]).hash_code()
    return <int32_t>code


@cython.no_gc  # Its cells hold no Python objects, so it is never part of a cycle.
cdef class CompiledRecord(NativeWritable):
    """The base of the classes that `record` makes."""

    cdef tuple fields, cells

    _fields = ()

    def __cinit__(self):
        cdef Field field
        cdef Py_ssize_t i
        self.fields = type(self)._fields
        cells = PyTuple_New(len(self.fields))
        for i in range(len(self.fields)):
            field = <Field?>self.fields[i]
            cell = field.writable_class()
            Py_INCREF(cell)
            PyTuple_SET_ITEM(cells, i, cell)
            if field.default is not None:
                field.store(cell, field.default)
        self.cells = cells

    def __init__(self, *values, **named):
        fill(self, values, named)

    def set(self, *values, **named):
        """Replaces fields, given in order or by name."""
        fill(self, values, named)

    cdef int encode(self, DataOutput out) except -1:
        for cell in self.cells:
            (<NativeWritable>cell).encode(out)

    cdef int decode(self, DataInput inp) except -1:
        for cell in self.cells:
            (<NativeWritable>cell).decode(inp)

    cdef int32_t hash_code(self) except? -1:
        return hash_cells(self.cells, type(self)._indexes)

    cdef int print_to(self, DataOutput out) except -1:
        for i in range(len(self.cells)):
            if i:
                put_big_endian(out, c"\t", 1)
            (<NativeWritable>self.cells[i]).print_to(out)

    def compareTo(self, other, /):
        """Compares field by field, each in its declared direction."""
        return compare_records(self, other, type(self)._criteria)

    def equals(self, other, /):
        return same_layout(self, other) and compare_records(self, other, type(self)._criteria) == 0

    def __repr__(self):
        shown = [f"{field.name}={cell_value(cell)!r}" for field, cell in zip(self.fields, self.cells)]
        return f"{type(self).__name__}({', '.join(shown)})"


cdef int fill(CompiledRecord record, tuple values, dict named) except -1:
    cdef Py_ssize_t i
    if len(values) > len(record.fields):
        raise TypeError(f"{type(record).__name__} has {len(record.fields)} fields, but got {len(values)} values")
    for i in range(len(values)):
        (<Field>record.fields[i]).store(record.cells[i], values[i])
    if not named:
        return 0
    for name, value in named.items():
        field = getattr(type(record), name, None)
        if not isinstance(field, Field):
            raise TypeError(f"{type(record).__name__} has no field {name}")
        if (<Field>field).index < len(values):
            raise TypeError(f"{type(record).__name__} got two values for the field {name}")
        (<Field>field).store(record.cells[(<Field>field).index], value)


cdef bint same_layout(CompiledRecord record, object other) except -1:
    return type(other) is type(record) or isinstance(other, CompiledRecord) and type(other)._fields is type(record)._fields


cpdef int compare_records(CompiledRecord first, object second, tuple criteria) except? -1:
    """`criteria` are pairs of a field's index and whether it descends."""
    cdef int order
    if first is None or not same_layout(first, second):
        raise TypeError(f"cannot compare {type(first).__name__} with {type(second).__name__}")
    for index, descending in criteria:
        order = first.cells[index].compareTo((<CompiledRecord>second).cells[index])
        if order:
            return -order if descending else order
    return 0


cpdef int partition_of(CompiledRecord record, tuple indexes, int count) except -1:
    if record is None or count < 1:
        raise ValueError("partitioning needs a record, and at least one partition")
    return (hash_cells(record.cells, indexes) & INT32_MAX) % count


cdef class FieldRouter(Router):
    """Partitions serialized records by some of their fields."""

    cdef CompiledRecord scratch
    cdef DataInputBuffer reader
    cdef tuple indexes
    cdef int count

    def __cinit__(self, record_class, tuple indexes not None, int count):
        self.by_key = True
        self.scratch, self.reader = record_class.__new__(record_class), DataInputBuffer()
        self.indexes, self.count = indexes, count

    cdef int route(self, object key, object value, Span key_bytes) except? -1:
        self.reader.point_at(key_bytes.data, key_bytes.size)
        self.scratch.decode(self.reader)
        return partition_of(self.scratch, self.indexes, self.count)
