"""The per-record work of the text formats."""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize, PyBytes_GET_SIZE
from libc.stdint cimport INT32_MAX, INT64_MAX, int32_t, int64_t, uint8_t
from libc.string cimport memcmp

from hadoopy.core._columns cimport column_of, put_columns
from hadoopy.core._records cimport Sink, Source
from hadoopy.io.streams._data cimport DataOutputBuffer, extend, put_bytes
from hadoopy.io.writables._numbers cimport LongWritable
from hadoopy.io.writables._serializer cimport Serializer, reused
from hadoopy.io.writables._text cimport Text
from hadoopy.io.writables._writable cimport print_object
from hadoopy.util._lines cimport LineScanner, find_bytes

from hadoopy.core._batches import BATCH_BYTES, text_batch
from hadoopy.io import NullWritable

RECORD_LIMIT = "hadoopy.input.record.max.bytes"

cdef enum:
    BOM_SIZE = 3
    FLUSH_SIZE = 65536

cdef object null_writable = NullWritable


@cython.final
@cython.internal
cdef class TextColumn:
    """Strings, laid out as Arrow has them."""

    cdef DataOutputBuffer offsets, content

    def __cinit__(self):
        self.offsets, self.content = DataOutputBuffer(), DataOutputBuffer()

    cdef int add(self, const uint8_t* data, Py_ssize_t size) except -1:
        if size > INT32_MAX - self.content.size:
            raise OSError("A line of 2 GB or more does not fit a batch. Read it with a Mapper.")
        if not self.offsets.size:
            (<int32_t*>extend(self.offsets, 4))[0] = 0
        put_bytes(self.content, data, size)
        (<int32_t*>extend(self.offsets, 4))[0] = self.content.size
        return 0

    cdef tuple take(self):
        buffers = self.offsets.getData(), self.content.getData()
        self.offsets.size = self.content.size = 0
        return buffers


cdef class LineSource(Source):
    cdef object feed
    cdef LineScanner scanner
    cdef Serializer keys, values
    cdef int64_t offset, record_offset, end, ending, skip_size, limit
    cdef bint at_file_start, keyed_by_skipped, finished, filling
    # Made for the first batch.
    cdef TextColumn key_column, value_column

    def __init__(self, feed, bytes delimiter, int64_t skip_size, int64_t limit, bint keyed_by_skipped):
        self.feed = feed
        self.scanner = LineScanner(feed.read, delimiter)
        self.keys = Serializer(type(self.new_key()))
        self.values = Serializer(Text)
        self.ending = len(delimiter) if delimiter else 1
        self.skip_size = max(skip_size, 0)
        self.limit = max(limit, 0)
        self.keyed_by_skipped = keyed_by_skipped
        self.offset = feed.offset
        self.end = feed.end
        self.at_file_start = feed.owns_first_line
        if not self.at_file_start:
            self.skip_to(feed.start)
        self.record_offset = self.offset

    cdef int skip_to(self, int64_t start) except -1:
        """Passes the lines of earlier splits: those that do not follow an ending at or after `start`."""
        cdef int64_t consumed = 1
        while consumed and self.offset - self.ending < start:
            consumed = self.scanner.scan(0, INT64_MAX)
            self.offset += consumed
        return 0

    cdef bint owns_next_line(self) except -1:
        if self.at_file_start or self.offset - self.ending < self.end:
            return True
        # A feed of compressed blocks learns how far its split reaches as it goes.
        self.end = self.feed.end
        return self.offset - self.ending < self.end

    cpdef bint advance(self) except -1:
        cdef int64_t first_offset = self.offset
        if not self.next_line():
            return False
        self.hand_over(first_offset if self.keyed_by_skipped else self.record_offset)
        return True

    def next_batch(self):
        cdef int64_t first_offset = -1, size = 0, limit = BATCH_BYTES
        if self.value_column is None:
            self.key_column, self.value_column = TextColumn(), TextColumn()
        self.filling = True
        while size < limit and self.next_line():
            if first_offset < 0:
                first_offset = self.record_offset
            self.add_to_batch()
            size += self.scanner.line_size + sizeof(int32_t)
        self.filling = False
        if not size:
            return None
        self.record_offset = first_offset
        return text_batch(self.take_columns())

    cdef int add_to_batch(self) except -1:
        return self.value_column.add(self.scanner.line, self.scanner.line_size)

    cdef dict take_columns(self):
        return {"line": self.value_column.take()}

    cdef inline bint next_line(self) except -1:
        cdef int64_t size
        while not self.finished and self.owns_next_line():
            self.record_offset = self.offset
            size = self.take_line()
            # Another thread may have closed this source during the read.
            if size == 0 or self.finished:
                break
            if size < self.skip_size:
                return True
        self.finished = True
        return False

    cdef int64_t take_line(self) except -1:
        cdef LineScanner scanner = self.scanner
        cdef int64_t size
        if self.skip_size <= self.limit:
            size = scanner.scan(self.skip_size + BOM_SIZE, INT64_MAX)
        else:
            size = scanner.scan(INT64_MAX, self.limit)
            if scanner.line_size > self.limit:
                raise OSError(
                    f"The line at {self.where()} is longer than {self.limit} bytes. Check that the file is text "
                    f"and that its delimiter is right. To read such lines, raise {RECORD_LIMIT}; to skip them, set "
                    f"mapreduce.input.linerecordreader.line.maxlength to {self.limit} or less."
                )
        self.offset += size
        if self.at_file_start:
            self.at_file_start = False
            if scanner.line_size >= BOM_SIZE and memcmp(scanner.line, b"\xef\xbb\xbf", BOM_SIZE) == 0:
                scanner.line += BOM_SIZE
                scanner.line_size -= BOM_SIZE
                size -= BOM_SIZE
        return size

    cdef int hand_over(self, int64_t offset) except -1:
        self.key = self.keys.fresh()
        (<LongWritable?>self.key).value = offset
        self.value = text_of(self.values, self.scanner.line, self.scanner.line_size)
        return 0

    def new_key(self):
        return LongWritable()

    def new_value(self):
        return Text()

    def progress(self):
        return 1.0 if self.finished else self.feed.progress(self.offset)

    def position(self):
        return self.offset

    def bytes_read(self):
        return self.feed.bytes_read(self.offset)

    def where(self):
        batch = "" if self.value_column is None or self.filling else "the batch from "
        return f"{self.feed.name}, {batch}byte {self.record_offset}"

    def close(self):
        self.finished = True
        self.scanner = None
        self.feed.close()


cdef inline Text text_of(Serializer texts, const uint8_t* data, Py_ssize_t size):
    cdef Text text = <Text>reused(texts)
    text.set_bytes(data, size)
    return text


cdef class KeyValueSource(LineSource):
    cdef bytes separator

    def __init__(self, bytes separator not None, *line_arguments):
        if not separator:
            raise ValueError("The separator between a line's key and its value is empty. Set it to one character.")
        self.separator = separator
        super().__init__(*line_arguments)

    cdef int hand_over(self, int64_t offset) except -1:
        cdef const uint8_t* line = self.scanner.line
        cdef Py_ssize_t size = self.scanner.line_size
        cdef Py_ssize_t key_size = find_bytes(line, size, self.separator)
        cdef Py_ssize_t value_start = min(key_size + PyBytes_GET_SIZE(self.separator), size)
        self.key = text_of(self.keys, line, key_size)
        self.value = text_of(self.values, line + value_start, size - value_start)
        return 0

    cdef int add_to_batch(self) except -1:
        cdef const uint8_t* line = self.scanner.line
        cdef Py_ssize_t size = self.scanner.line_size
        cdef Py_ssize_t key_size = find_bytes(line, size, self.separator)
        cdef Py_ssize_t value_start = min(key_size + PyBytes_GET_SIZE(self.separator), size)
        self.key_column.add(line, key_size)
        return self.value_column.add(line + value_start, size - value_start)

    cdef dict take_columns(self):
        return {"key": self.key_column.take(), "value": self.value_column.take()}

    def new_key(self):
        return Text()


cdef inline bint is_shown(object item) noexcept:
    return item is not None and type(item) is not null_writable


cdef class TextSink(Sink):
    cdef object file
    cdef bytes separator
    cdef DataOutputBuffer pending
    cdef Py_ssize_t flush_size

    def __init__(self, file, bytes separator not None, bint buffered=True):
        self.file = file
        self.separator = separator
        self.pending = DataOutputBuffer()
        self.flush_size = FLUSH_SIZE if buffered else 0

    cpdef put(self, object key, object value):
        if self.file is None:
            raise OSError("A record was written to a text output that is already closed.")
        cdef Py_ssize_t line_start = self.pending.size
        try:
            self.print_line(key, value)
        except BaseException:
            # User code may catch the error and go on, so half a line must not stay behind.
            self.pending.size = min(line_start, self.pending.size)
            raise
        if self.pending.size >= self.flush_size:
            self.flush()

    def put_batch(self, keys, values, count):
        put_columns(self, column_of(keys, count, None), column_of(values, count, None), count)

    cdef int print_line(self, object key, object value) except -1:
        cdef bint has_key = is_shown(key), has_value = is_shown(value)
        if has_key:
            print_object(key, self.pending)
        if has_key and has_value:
            put_bytes(self.pending, PyBytes_AS_STRING(self.separator), PyBytes_GET_SIZE(self.separator))
        if has_value:
            print_object(value, self.pending)
        if has_key or has_value:
            extend(self.pending, 1)[0] = b"\n"
        return 0

    cdef int flush(self) except -1:
        # Emptied first: the write may let another thread in.
        lines = PyBytes_FromStringAndSize(<const char*>self.pending.data, self.pending.size)
        self.pending.size = 0
        self.file.write(lines)
        return 0

    def close(self):
        if self.file is None:
            return
        try:
            self.flush()
        finally:
            file, self.file = self.file, None
            file.close()
