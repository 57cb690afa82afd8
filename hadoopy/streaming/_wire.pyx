"""Records as the bytes that a Streaming program reads, and the bytes that it writes as records."""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_GET_SIZE
from libc.stdint cimport INT64_MAX, int64_t, uint8_t

from hadoopy.core.shuffle._groups cimport Groups
from hadoopy.core._records cimport Sink, Source, pull, push
from hadoopy.io.streams._data cimport (
    DataInput, DataOutput, DataOutputBuffer, extend, put_big_endian, put_bytes, store_big_endian, take,
    take_bytes_length,
)
from hadoopy.io.writables._numbers cimport IntWritable, LongWritable
from hadoopy.io.writables._serializer cimport Serializer
from hadoopy.io.writables._text cimport BinaryComparable, BytesWritable, Text
from hadoopy.io.writables._writable cimport Writable, print_object
from hadoopy.typedbytes._scan cimport INT, LONG, STRING, copy_value
from hadoopy.util._lines cimport LineScanner, find_bytes

from hadoopy.formats._lines import RECORD_LIMIT
from hadoopy.io import DataInputStream, NullWritable
from hadoopy.typedbytes import TypedBytesOutput, TypedBytesWritable

cdef enum:
    BATCH_SIZE = 131072

cdef object typed_writable = TypedBytesWritable


cdef class GroupedSource(Source):
    cdef Groups groups
    cdef int64_t repeats

    def __init__(self, Groups groups not None):
        self.groups = groups

    cpdef bint advance(self) except -1:
        if not self.repeats:
            self.key = self.value = None
            if not self.groups.in_group and not self.groups.next_group():
                return False
            self.key = self.groups.key
            self.value = self.groups.take_repeated(&self.repeats)
        self.repeats -= 1
        return True


cdef class Encoder:
    cdef Source source
    cdef DataOutputBuffer out

    def __init__(self, Source source not None):
        self.source = source
        self.out = DataOutputBuffer()

    def next_batch(self):
        self.out.size = 0
        while self.out.size < BATCH_SIZE and pull(self.source):
            self.put_record(self.source.key, self.source.value)
        return self.out.data[:self.out.size]

    cdef int put_record(self, object key, object value) except -1:
        self.put_item(key)
        return self.put_item(value)

    cdef int put_item(self, object item) except -1:
        raise NotImplementedError


cdef inline int put_content(DataOutput out, BinaryComparable item) except -1:
    return put_bytes(out, item.data, item.size)


cdef inline int put_as_text(DataOutput out, object item) except -1:
    if isinstance(item, (Text, BytesWritable)):
        return put_content(out, <BinaryComparable>item)
    return print_object(item, out)


cdef class TextEncoder(Encoder):
    cdef bytes separator
    cdef bint with_key, with_value

    def __init__(self, source, bytes separator not None, bint with_key, bint with_value):
        super().__init__(source)
        self.separator, self.with_key, self.with_value = separator, with_key, with_value

    cdef int put_record(self, object key, object value) except -1:
        if self.with_key:
            put_as_text(self.out, key)
        if self.with_key and self.with_value:
            put_bytes(self.out, PyBytes_AS_STRING(self.separator), PyBytes_GET_SIZE(self.separator))
        if self.with_value:
            put_as_text(self.out, value)
        extend(self.out, 1)[0] = b"\n"
        return 0


cdef class RawEncoder(Encoder):
    cdef int put_item(self, object item) except -1:
        extend(self.out, 4)
        cdef Py_ssize_t start = self.out.size
        if isinstance(item, Writable) and not isinstance(item, BytesWritable):
            item.write(self.out)
        else:
            put_as_text(self.out, item)
        store_big_endian(self.out.data + start - 4, self.out.size - start, 4)
        return 0


cdef class TypedEncoder(Encoder):
    cdef int put_item(self, object item) except -1:
        cdef object kind = type(item)
        if kind is typed_writable:
            put_content(self.out, <BinaryComparable>item)
        elif kind is Text:
            put_big_endian(self.out, STRING, 1)
            put_big_endian(self.out, (<Text>item).size, 4)
            put_content(self.out, <Text>item)
        elif kind is LongWritable:
            put_big_endian(self.out, LONG, 1)
            put_big_endian(self.out, (<LongWritable>item).value, 8)
        elif kind is IntWritable:
            put_big_endian(self.out, INT, 1)
            put_big_endian(self.out, (<IntWritable>item).value, 4)
        else:
            TypedBytesOutput(self.out).write(item)
        return 0


cdef inline object filled(Serializer kind, const uint8_t* data, Py_ssize_t size):
    cdef BinaryComparable item = kind.fresh()
    item.set_bytes(data, size)
    return item


cdef class AsTextSink(Sink):
    cdef Sink sink
    cdef Serializer keys, values
    cdef DataOutputBuffer scratch

    def __init__(self, Sink sink not None):
        self.sink = sink
        self.keys, self.values = Serializer(Text), Serializer(Text)
        self.scratch = DataOutputBuffer()

    cpdef put(self, object key, object value):
        push(self.sink, self.as_text(self.keys, key), self.as_text(self.values, value))

    cdef object as_text(self, Serializer texts, object item):
        if type(item) is Text:
            return item
        self.scratch.size = 0
        put_as_text(self.scratch, NullWritable.get() if item is None else item)
        return filled(texts, self.scratch.data, self.scratch.size)


cdef class TextDecoder(Source):
    cdef LineScanner scanner
    cdef Serializer keys, values
    cdef bytes separator
    cdef int64_t key_fields, limit

    def __init__(self, file, bytes separator, int64_t key_fields, int64_t limit):
        self.scanner = LineScanner(file.read, None)
        self.keys, self.values = Serializer(Text), Serializer(Text)
        self.separator, self.key_fields, self.limit = separator, key_fields, limit
        self.value = NullWritable.get()

    cpdef bint advance(self) except -1:
        if not self.scanner.scan(INT64_MAX, self.limit):
            return False
        cdef const uint8_t* line = self.scanner.line
        cdef Py_ssize_t size = self.scanner.line_size, key_size = size, value_start = 0
        cdef int64_t fields = 0
        if size > self.limit:
            raise OSError(f"the program wrote a line of more than {self.limit} bytes; {RECORD_LIMIT} is the limit.")
        if self.separator:
            while fields == 0 or fields < self.key_fields and key_size < size:
                key_size = value_start + find_bytes(line + value_start, size - value_start, self.separator)
                value_start = min(key_size + PyBytes_GET_SIZE(self.separator), size)
                fields += 1
            self.value = filled(self.values, line + value_start, size - value_start)
        self.key = filled(self.keys, line, key_size)
        return True


cdef class BinaryDecoder(Source):
    cdef DataInput inp
    cdef Serializer keys, values

    def __init__(self, file, kind):
        self.inp = DataInputStream(file)
        self.keys, self.values = Serializer(kind), Serializer(kind)

    cpdef bint advance(self) except -1:
        if not self.inp.has_more():
            return False
        self.key = self.take_item(self.keys)
        self.value = self.take_item(self.values)
        return True

    cdef object take_item(self, Serializer kind):
        raise NotImplementedError


cdef class RawDecoder(BinaryDecoder):
    def __init__(self, file):
        super().__init__(file, BytesWritable)

    cdef object take_item(self, Serializer kind):
        cdef Py_ssize_t size = take_bytes_length(self.inp)
        return filled(kind, take(self.inp, size), size)


cdef class TypedDecoder(BinaryDecoder):
    cdef DataOutputBuffer scratch

    def __init__(self, file):
        super().__init__(file, typed_writable)
        self.scratch = DataOutputBuffer()

    cdef object take_item(self, Serializer kind):
        self.scratch.size = 0
        copy_value(self.inp, self.scratch, 0)
        return filled(kind, self.scratch.data, self.scratch.size)
