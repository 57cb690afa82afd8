"""The per-record work of the sort benchmark, whose rows are a 10-byte key and a 90-byte value."""

cimport cython
from cpython.bytearray cimport PyByteArray_AS_STRING
from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from hadoopy.core._records cimport Sink, Source
from hadoopy.formats._fixed cimport FixedLengthSource
from hadoopy.io.streams._data cimport DataOutputBuffer, put_bytes, store_big_endian
from hadoopy.io.writables._numbers cimport LongWritable
from hadoopy.io.writables._serializer cimport Serializer
from hadoopy.io.writables._text cimport Text

from zlib import crc32

from hadoopy.io import NullWritable

cdef extern from *:
    # Cython takes it for 64 bits, so it must never be converted to or from a Python int.
    ctypedef unsigned long long uint128_t "unsigned __int128"

cpdef enum:
    ROW_SIZE = 100

cdef enum:
    KEY_SIZE = 10
    FLUSH_SIZE = 1 << 18

# gensort's linear congruential generator, modulo 2**128.
MULTIPLIER = 0x2360ED051FC65DA44385DF649FCCF645
INCREMENT = 0x4A696D47726179524950202020202001

cdef const char* HEX_DIGITS = b"0123456789ABCDEF"


cdef class RowSource(FixedLengthSource):
    cdef Py_ssize_t take_record(self) except -1:
        cdef Text key = self.keys.fresh(), value = self.values.fresh()
        if not self.read_into(key, KEY_SIZE):
            return 0
        self.read_into(value, ROW_SIZE - KEY_SIZE)
        self.key, self.value = key, value
        return key.size + value.size

    def new_key(self):
        return Text()

    def new_value(self):
        return Text()


cdef class RowSink(Sink):
    cdef object file
    cdef Serializer texts
    cdef DataOutputBuffer pending

    def __init__(self, file):
        self.file = file
        self.texts = Serializer(Text)
        self.pending = DataOutputBuffer()

    cpdef put(self, object key, object value):
        if self.file is None:
            raise OSError("A record was written to a TeraOutputFormat file that is already closed.")
        cdef Text head = key if isinstance(key, Text) else self.texts.coerce(key)
        cdef Text rest = value if isinstance(value, Text) else self.texts.coerce(value)
        put_bytes(self.pending, head.data, head.size)
        put_bytes(self.pending, rest.data, rest.size)
        if self.pending.size >= FLUSH_SIZE:
            self.file.write(self.take_pending())

    cdef bytes take_pending(self):
        rows = PyBytes_FromStringAndSize(<const char*>self.pending.data, self.pending.size)
        self.pending.size = 0
        return rows

    def close(self):
        file, self.file = self.file, None
        if file is not None:
            try:
                file.write(self.take_pending())
            finally:
                file.close()


cdef class NumberSource(Source):
    cdef Serializer numbers
    cdef int64_t first, following, end

    def __init__(self, int64_t first, int64_t count):
        self.numbers = Serializer(LongWritable)
        self.first = self.following = first
        self.end = first + count
        self.value = NullWritable.get()

    cpdef bint advance(self) except -1:
        if self.following >= self.end:
            return False
        self.key = self.numbers.fresh()
        (<LongWritable?>self.key).value = self.following
        self.following += 1
        return True

    def progress(self):
        return (self.following - self.first) / max(self.end - self.first, 1)


@cython.final
cdef class Checksum:
    cdef bytearray row
    cdef readonly object total

    def __cinit__(self):
        self.row = bytearray(ROW_SIZE)
        self.total = 0

    def add(self, Text key not None, Text value not None, /):
        if key.size + value.size != ROW_SIZE:
            raise ValueError(f"a row has {ROW_SIZE} bytes, not {key.size + value.size}")
        memcpy(PyByteArray_AS_STRING(self.row), key.data, key.size)
        memcpy(PyByteArray_AS_STRING(self.row) + key.size, value.data, value.size)
        self.total += crc32(self.row)


cdef uint128_t to_128_bits(number) except *:
    cdef uint64_t high = number >> 64, low = number & (2**64 - 1)
    return <uint128_t>high << 64 | low


def state_after(steps):
    """The generator starts at 0, so its state is the increment times a geometric series of the multiplier."""
    series = (pow(MULTIPLIER, steps, (MULTIPLIER - 1) << 128) - 1) // (MULTIPLIER - 1)
    return INCREMENT * series % (1 << 128)


@cython.final
cdef class RowGenerator:
    cdef uint128_t multiplier, increment, state
    cdef int64_t steps

    def __cinit__(self):
        self.multiplier = to_128_bits(MULTIPLIER)
        self.increment = to_128_bits(INCREMENT)

    def fill(self, int64_t number, Text key not None, Text value not None, /):
        if number < 0:
            raise ValueError(f"rows are numbered from 0, so there is no row {number}")
        if number != self.steps:
            self.state = to_128_bits(state_after(number))
        self.state = self.state * self.multiplier + self.increment
        self.steps = number + 1
        cdef uint8_t[ROW_SIZE] row
        lay_out(row, number, <uint64_t>(self.state >> 64), <uint64_t>self.state)
        key.set_bytes(row, KEY_SIZE)
        value.set_bytes(row + KEY_SIZE, ROW_SIZE - KEY_SIZE)


cdef void lay_out(uint8_t* row, uint64_t number, uint64_t high, uint64_t low) noexcept:
    """The state's top 80 bits, the row's number in hex, and the state's other 12 hex digits, each four times."""
    cdef int i
    store_big_endian(row, high, 8)
    store_big_endian(row + 8, low >> 48, 2)
    store_big_endian(row + 10, 0x0011, 2)
    memset(row + 12, HEX_DIGITS[0], 16)
    for i in range(16):
        row[28 + i] = HEX_DIGITS[number >> (60 - 4 * i) & 15]
    store_big_endian(row + 44, 0x8899AABBU, 4)
    for i in range(12):
        memset(row + 48 + 4 * i, HEX_DIGITS[low >> (44 - 4 * i) & 15], 4)
    store_big_endian(row + 96, 0xCCDDEEFFU, 4)
