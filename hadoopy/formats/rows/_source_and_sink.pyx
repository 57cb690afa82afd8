"""The Source and the Sink of every row format, which leave whole blocks of rows to a reader or a writer."""

import datetime
import decimal
import uuid
import weakref
from collections.abc import Mapping

from hadoopy.core._records cimport Sink, Source
from hadoopy.io.writables._numbers cimport LongWritable
from hadoopy.io.writables._serializer cimport Serializer

from hadoopy.formats.rows.values import simplify
from hadoopy.io import NullWritable, Text
from hadoopy.io.writables._declared import CompiledRecord

cdef enum:
    DEEPEST = 100
    # About what a value takes in memory besides its content.
    VALUE_SIZE = 80
    # Shared among a task's open sinks, of which MultipleOutputs may have hundreds.
    HELD_BY_ALL = 8 << 20
    MOST_HELD = 2 << 20
    LEAST_HELD = 32 << 10

cdef frozenset FIXED_SIZE = frozenset({
    decimal.Decimal, datetime.date, datetime.time, datetime.datetime, datetime.timedelta, uuid.UUID,
})
cdef tuple ROW_CLASSES = (dict, Mapping, CompiledRecord)
cdef object open_sinks = weakref.WeakSet()
cdef object null_writable = NullWritable, text_class = Text


cdef class RowSource(Source):
    cdef object reader, blocks, batches, as_line
    cdef object keys
    cdef list rows
    cdef Py_ssize_t index
    cdef long long place
    cdef Serializer longs
    cdef bint finished

    def __init__(self, reader, as_line=None):
        self.reader, self.as_line = reader, as_line
        self.blocks, self.batches = reader.row_blocks(), reader.batches()
        self.keys, self.rows = [], []
        self.longs = Serializer(LongWritable)

    cpdef bint advance(self) except -1:
        while self.index >= len(self.rows):
            self.place = -1
            block = None if self.finished else next(self.blocks, None)
            if block is None:
                self.finished = True
                return False
            self.keys, self.rows = block
            self.index = 0
        self.place = self.keys[self.index]
        self.key = self.longs.fresh()
        (<LongWritable?>self.key).value = self.place
        self.value = self.rows[self.index]
        self.index += 1
        if self.as_line is not None:
            self.value = text_class(self.as_line(self.value))
        return True

    def next_batch(self):
        while not self.finished:
            self.place = -1
            for self.place, batch in self.batches:
                if len(batch):
                    return batch
                break
            else:
                self.finished = True
        return None

    def fill(self, key, value):
        if not self.advance():
            return False
        key.set(self.place)
        if self.as_line is None:
            value.clear()
            value.update(self.value)
        else:
            value.set(self.value)
        return True

    def new_key(self):
        return LongWritable()

    def new_value(self):
        return {} if self.as_line is None else Text()

    def progress(self):
        return 1.0 if self.finished else self.reader.progress()

    def position(self):
        return self.keys[self.index] if self.index < len(self.keys) else max(self.place, 0)

    def bytes_read(self):
        return self.reader.bytes_read()

    def where(self):
        # The reader's own errors say where they are.
        return self.reader.name if self.place < 0 else self.reader.place(self.place)

    def close(self):
        self.finished = True
        self.rows = []
        self.reader.close()


cdef object copy_plain(object value, int depth, Py_ssize_t* size):
    cdef type cls = type(value)
    size[0] += VALUE_SIZE
    if cls is str or cls is bytes:
        size[0] += len(value)
        return value
    if value is None or cls is int or cls is float or cls is bool or cls in FIXED_SIZE:
        return value
    if cls is text_class:
        return copy_plain(str(value), depth, size)
    if depth > DEEPEST:
        raise ValueError(f"A row may be nested {DEEPEST} deep. This one is deeper, or holds itself.")
    if cls is dict:
        return {
            key if type(key) is str else copy_key(key, size): copy_plain(item, depth + 1, size)
            for key, item in (<dict>value).items()
        }
    if cls is list:
        return [copy_plain(item, depth + 1, size) for item in <list>value]
    simpler = simplify(value)
    return value if simpler is value else copy_plain(simpler, depth + 1, size)


cdef object copy_key(object key, Py_ssize_t* size):
    copied = copy_plain(key, 0, size)
    if isinstance(copied, (list, dict)):
        raise TypeError(f"A dict in a row cannot have the key {key!r}. Use text or a number.")
    return copied


def zipped_rows(list names not None, list columns not None, Py_ssize_t count):
    cdef list rows = [{} for _ in range(count)], column
    cdef Py_ssize_t index
    for name, column in zip(names, columns):
        for index in range(count):
            (<dict>rows[index])[name] = column[index]
    return rows


def plain(value):
    cdef Py_ssize_t size = 0
    return copy_plain(value, 0, &size)


cdef class RowSink(Sink):
    cdef object writer, from_line
    cdef list rows
    cdef Py_ssize_t size, limit
    cdef object __weakref__

    def __init__(self, writer, from_line=None):
        self.writer, self.from_line = writer, from_line
        self.rows = []
        open_sinks.add(self)
        for sink in open_sinks:
            (<RowSink>sink).limit = min(max(HELD_BY_ALL // len(open_sinks), LEAST_HELD), MOST_HELD)

    cpdef put(self, object key, object value):
        if self.writer is None:
            raise OSError("A row was written to an output that is already closed.")
        if self.from_line is not None:
            if (pair := self.from_line(key, value)) is None:
                return
            key, value = pair
        if not ((key is None or type(key) is null_writable) and isinstance(value, ROW_CLASSES)):
            value = {"key": key, "value": value}
        cdef dict row = copy_plain(value, 0, &self.size)
        for name in row:
            if type(name) is not str:
                raise TypeError(f"A row's fields are named by text, and this one has the key {name!r}.")
        self.rows.append(row)
        if self.size >= self.limit:
            self.flush()

    def put_batch(self, keys, values, count):
        from hadoopy.formats.rows.arrow import rows_batch

        if self.writer is None:
            raise OSError("Rows were written to an output that is already closed.")
        batch = rows_batch(keys, values, count)
        if batch is None:
            return Sink.put_batch(self, keys, values, count)
        self.flush()
        if count:
            self.write(self.writer.write_batch, batch)

    cdef int flush(self) except -1:
        rows, self.rows, self.size = self.rows, [], 0
        if rows:
            self.write(self.writer.write, rows)
        return 0

    cdef int write(self, method, rows) except -1:
        try:
            method(rows)
        except BaseException as error:
            # Good rows went with the bad one, so the task must fail even if user code catches this.
            self.writer = Failed(error)
            raise
        return 0

    def close(self):
        if self.writer is not None:
            try:
                self.flush()
                self.writer.close()
            finally:
                self.writer = None
                open_sinks.discard(self)


class Failed:
    def __init__(self, error):
        self.error = error

    def write(self, rows=None):
        raise self.error

    write_batch = close = write
