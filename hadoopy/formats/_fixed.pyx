"""Reads records that all have one size."""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_GET_SIZE
from libc.stdint cimport uint8_t

from hadoopy.core._records cimport Source
from hadoopy.io.writables._numbers cimport LongWritable
from hadoopy.io.writables._serializer cimport Serializer
from hadoopy.io.writables._text cimport BinaryComparable, BytesWritable


cdef class FixedLengthSource(Source):
    def __init__(self, feed, Py_ssize_t length):
        self.feed = feed
        self.keys = Serializer(type(self.new_key()))
        self.values = Serializer(type(self.new_value()))
        self.chunk = b""
        self.length = length
        self.offset = self.record_offset = feed.offset
        self.end = feed.end

    cpdef bint advance(self) except -1:
        if self.offset >= self.end:
            return False
        self.record_offset = self.offset
        cdef Py_ssize_t size = self.take_record()
        if size == 0:
            self.end = self.offset
            return False
        if size < self.length:
            raise OSError(
                f"Partial record(length = {size}) found at the end of split: {self.where()}. The file's size "
                f"is not a multiple of the record length, {self.length}."
            )
        self.offset += self.length
        return True

    cdef Py_ssize_t take_record(self) except -1:
        cdef BytesWritable value = self.values.fresh()
        if self.read_into(value, self.length):
            self.key = self.keys.fresh()
            (<LongWritable?>self.key).value = self.offset
            self.value = value
        return value.size

    cdef Py_ssize_t read_into(self, BinaryComparable target, Py_ssize_t size) except -1:
        cdef Py_ssize_t count
        target.size = 0
        while target.size < size:
            if self.head == PyBytes_GET_SIZE(self.chunk):
                self.chunk, self.head = self.feed.read(), 0
                if not self.chunk:
                    break
            count = min(size - target.size, PyBytes_GET_SIZE(self.chunk) - self.head)
            target.append_bytes(<const uint8_t*>PyBytes_AS_STRING(self.chunk) + self.head, count)
            self.head += count
        return target.size

    def new_key(self):
        return LongWritable()

    def new_value(self):
        return BytesWritable()

    def progress(self):
        return self.feed.progress(self.offset)

    def position(self):
        return self.offset

    def bytes_read(self):
        return self.feed.bytes_read(self.offset)

    def where(self):
        return f"{self.feed.name}, byte {self.record_offset}"

    def close(self):
        self.end = self.offset
        self.feed.close()
