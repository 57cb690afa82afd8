"""A SequenceFile's split as a Source, and a SequenceFile as a Sink."""

from libc.stdint cimport int64_t

from hadoopy.core._records cimport Sink, Source
from hadoopy.io.streams._data cimport DataOutputBuffer
from hadoopy.io.writables._order cimport Span
from hadoopy.io.writables._serializer cimport Serializer
from hadoopy.io.writables._text cimport BinaryComparable, BytesWritable, Text
from hadoopy.io.writables._writable cimport print_object
from hadoopy.io.files._layout cimport RecordEmitter, RecordScanner


cdef class SequenceSource(Source):
    """The records after each sync mark from `start` up to `end`. The end of the header counts as a mark."""

    cdef readonly object reader
    cdef RecordScanner scanner
    cdef Serializer keys, values
    cdef int64_t start, end
    cdef bint ended

    def __init__(self, reader, int64_t start, int64_t end):
        self.reader = reader
        self.scanner = reader._scanner
        self.keys, self.values = self.serializers()
        if start > self.scanner.tell():
            self.scanner.seek_sync(start)
        self.start = self.scanner.tell()
        self.scanner.stop = self.end = end
        self.ended = self.start >= end

    def serializers(self):
        return self.reader._keys, self.reader._values

    cpdef bint step(self) except -1:
        """Moves to the next record without decoding it."""
        self.ended = self.ended or not self.scanner.next_record()
        return not self.ended

    cpdef bint advance(self) except -1:
        if not self.step():
            return False
        self.key = self.scanner.read_key(self.keys, self.keys.fresh())
        self.value = self.scanner.read_value(self.values, self.values.fresh())
        return True

    def seek(self, position):
        self.scanner.seek(position)
        self.ended = False

    def new_key(self):
        return self.keys.fresh()

    def new_value(self):
        return self.values.fresh()

    def progress(self):
        if self.end <= self.start:
            return 0.0
        return min(1.0, max(0.0, <double>(self.scanner.tell() - self.start) / (self.end - self.start)))

    def position(self):
        return self.scanner.tell()

    def bytes_read(self):
        return self.scanner.first_record + max(0, self.scanner.tell() - self.start)

    def where(self):
        if self.scanner.found_damage:  # That error names the place itself.
            return None
        return f"{self.scanner.name}, byte {self.scanner.record_start}"

    def close(self):
        self.ended = True
        self.reader.close()


cdef inline object holding(Serializer serializer, Span content):
    cdef BinaryComparable item = serializer.fresh()
    item.set_bytes(content.data, content.size)
    return item


cdef class BinarySource(SequenceSource):
    """Keys and values as their serialized bytes, so their classes need not exist."""

    def serializers(self):
        return Serializer(BytesWritable), Serializer(BytesWritable)

    cpdef bint advance(self) except -1:
        if not self.step():
            return False
        self.key = holding(self.keys, self.scanner.key)
        self.value = holding(self.values, self.scanner.value())
        return True


cdef class AsTextSource(SequenceSource):
    """Keys and values as what their `toString` gives."""

    cdef Serializer key_texts, value_texts
    cdef DataOutputBuffer printed

    def __cinit__(self):
        self.key_texts, self.value_texts = Serializer(Text), Serializer(Text)
        self.printed = DataOutputBuffer()

    cpdef bint advance(self) except -1:
        if not SequenceSource.advance(self):
            return False
        self.key = self.as_text(self.key_texts, self.key)
        self.value = self.as_text(self.value_texts, self.value)
        return True

    cdef object as_text(self, Serializer texts, object item):
        self.printed.size = 0
        print_object(item, self.printed)
        return holding(texts, Span(self.printed.data, self.printed.size))

    def new_key(self):
        return Text()

    def new_value(self):
        return Text()


cdef class SequenceSink(Sink):
    cdef object writer
    cdef RecordEmitter emitter

    def __cinit__(self, writer):
        self.writer = writer
        self.emitter = writer._emitter

    cpdef put(self, object key, object value):
        self.emitter.append(key, value)

    def close(self):
        self.writer.close()


cdef class BinarySink(SequenceSink):
    """Takes BytesWritables that hold keys and values in their serialized form."""

    cdef Serializer serializer

    def __cinit__(self):
        complaint = "SequenceFileAsBinaryOutputFormat takes {declared} keys and values, not {got}"
        self.serializer = Serializer(BytesWritable, None, complaint)

    cpdef put(self, object key, object value):
        cdef BinaryComparable key_bytes = self.serializer.coerce(key)
        cdef BinaryComparable value_bytes = self.serializer.coerce(value)
        self.emitter.append_spans(Span(key_bytes.data, key_bytes.size), Span(value_bytes.data, value_bytes.size))
