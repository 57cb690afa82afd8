"""Writes and reads the messages of the Pipes protocol."""

from libc.stdint cimport INT32_MAX, int64_t, uint8_t

from hadoopy.core.shuffle._groups cimport Groups
from hadoopy.core._records cimport Sink, Source, pull, push
from hadoopy.io.streams._data cimport DataInputBuffer, DataOutputBuffer, put_bytes, put_vlong, take, take_vlong, vlong_size_at
from hadoopy.io.writables._order cimport Router, Span
from hadoopy.io.writables._serializer cimport Serializer
from hadoopy.io.writables._text cimport BinaryComparable, BytesWritable, Text
from hadoopy.io.writables._writable cimport print_object

import struct

from hadoopy.pipes.messages import UP_FIELDS, Down, ProtocolError, Up

cdef Py_ssize_t BATCH = 1 << 16
cdef int MAP_ITEM = Down.MAP_ITEM, REDUCE_KEY = Down.REDUCE_KEY, REDUCE_VALUE = Down.REDUCE_VALUE
cdef int OUTPUT = Up.OUTPUT, PARTITIONED_OUTPUT = Up.PARTITIONED_OUTPUT
cdef dict LAYOUTS = {int(code): layout for code, layout in UP_FIELDS.items()}


cdef class Encoder:
    cdef DataOutputBuffer out, scratch

    def __init__(self):
        self.out = DataOutputBuffer()
        self.scratch = DataOutputBuffer()

    def add(self, *fields):
        for field in fields:
            if isinstance(field, int):
                put_vlong(self.out, field)
            else:
                self.add_object(field)

    def add_records(self, Source source not None):
        while self.out.size < BATCH:
            put_vlong(self.out, MAP_ITEM)
            self.add_object(source.key)
            self.add_object(source.value)
            if not pull(source):
                return False
        return True

    def add_groups(self, Groups groups not None):
        while self.out.size < BATCH:
            if groups.in_group:
                put_vlong(self.out, REDUCE_VALUE)
                self.add_object(groups.take())
            elif groups.next_group():
                put_vlong(self.out, REDUCE_KEY)
                self.add_object(groups.key)
            else:
                return False
        return True

    def take(self):
        data = self.out.data[:self.out.size]
        self.out.size = 0
        return data

    cdef int add_object(self, object item) except -1:
        if isinstance(item, (Text, BytesWritable)):
            return self.add_string((<BinaryComparable>item).data, (<BinaryComparable>item).size)
        if isinstance(item, bytes):
            return self.add_string(<bytes>item, len(item))
        self.scratch.size = 0
        if hasattr(item, "write"):
            item.write(self.scratch)
        elif item is not None:
            print_object(item, self.scratch)
        return self.add_string(self.scratch.data, self.scratch.size)

    cdef int add_string(self, const uint8_t* data, Py_ssize_t size) except -1:
        put_vlong(self.out, size)
        return put_bytes(self.out, data, size)


# A number, or the length and the place of a string.
cdef struct Field:
    int64_t number
    const uint8_t* data


cdef class Decoder:
    cdef Sink sink
    cdef Serializer keys, values
    cdef object listener
    cdef bytearray pending
    cdef DataInputBuffer reader

    def __init__(self, Sink sink not None, Serializer keys not None, Serializer values not None, listener):
        self.sink, self.keys, self.values, self.listener = sink, keys, values, listener
        self.pending = bytearray()
        self.reader = DataInputBuffer()

    def feed(self, data):
        self.pending += data
        self.reader.point_at(self.pending, len(self.pending))
        cdef Py_ssize_t handled = 0
        while self.handle_message():
            handled = self.reader.position
        del self.pending[:handled]

    cdef bint handle_message(self) except -1:
        """False when the message has not wholly arrived."""
        cdef Field[3] fields
        if not self.has_number():
            return False
        cdef int64_t code = take_vlong(self.reader)
        cdef bytes layout = LAYOUTS.get(code)
        if layout is None:
            raise ProtocolError(f"sent the message code {code}, which the Pipes protocol does not have")
        cdef Py_ssize_t place, count = len(layout)
        for place in range(count):
            if not self.read_field((<const char*>layout)[place], &fields[place]):
                return False
        if code == PARTITIONED_OUTPUT:
            self.listener.partition = fields[0].number
        if code == OUTPUT or code == PARTITIONED_OUTPUT:
            push(self.sink, make(self.keys, fields[count - 2]), make(self.values, fields[count - 1]))
        else:
            arguments = []
            for place in range(count):
                arguments.append(plain(layout[place], fields[place]))
            self.listener.on_message(code, *arguments)
        return True

    cdef bint has_number(self) noexcept:
        cdef Py_ssize_t left = self.reader.end - self.reader.position
        return left > 0 and left >= vlong_size_at(self.reader.data[self.reader.position])

    cdef bint read_field(self, char kind, Field* field) except -1:
        if kind == b"f":
            field.number = 4
        elif self.has_number():
            field.number = take_vlong(self.reader)
        else:
            return False
        if kind == b"n":
            return True
        if not 0 <= field.number <= INT32_MAX:
            raise ProtocolError(f"sent a string that claims a length of {field.number}")
        if self.reader.end - self.reader.position < field.number:
            return False
        field.data = take(self.reader, field.number)
        return True


cdef class ProgramRouter(Router):
    cdef object current
    cdef Router fallback

    def __init__(self, current, Router fallback not None):
        self.current, self.fallback = current, fallback

    cdef int route(self, object key, object value, Span key_bytes) except? -1:
        chosen = self.current.conversation.partition
        return self.fallback.route(key, value, key_bytes) if chosen is None else chosen


cdef object plain(char kind, Field field):
    if kind == b"n":
        return field.number
    data = field.data[:field.number]
    return struct.unpack(">f", data)[0] if kind == b"f" else data.decode("utf-8", "surrogateescape")


cdef object make(Serializer serializer, Field field):
    """Text and BytesWritable travel as their content, and any other Writable in its wire form."""
    item = serializer.fresh()
    if isinstance(item, (Text, BytesWritable)):
        (<BinaryComparable>item).set_bytes(field.data, field.number)
        return item
    try:
        serializer.decode_into(item, field.data, field.number)
    except OSError:
        raise ProtocolError(
            f"emitted {field.data[:min(field.number, 40)]!r}, which is not the wire form of "
            f"{type(item).__name__}, the class that the job declares"
        ) from None
    return item
