"""Java's DataOutput and DataInput, and the buffers in memory that implement them."""

from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.bytearray cimport PyByteArray_AS_STRING, PyByteArray_GET_SIZE
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize, PyBytes_GET_SIZE
from cpython.dict cimport PyDict_SetItem
from cpython.float cimport PyFloat_AsDouble
from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.mem cimport PyMem_Free, PyMem_Malloc, PyMem_Realloc
from cpython.memoryview cimport PyMemoryView_Check
from cpython.number cimport PyIndex_Check, PyNumber_Index
from cpython.object cimport PyTypeObject
from cpython.pyport cimport PY_SSIZE_T_MAX
from cpython.type cimport PyType_Modified
from cpython.unicode cimport PyUnicode_AsEncodedString
from libc.math cimport isinf
from libc.stdint cimport INT32_MAX
from libc.string cimport memmove

import sys
from types import MethodDescriptorType

from hadoopy.io.streams.errors import EOFException, RangeError
from hadoopy.io.streams.unicode import decode_modified_utf8, encode_modified_utf8, repair_surrogates
from hadoopy.io.streams.file_adapters import InputFile, OutputFile

cdef extern from *:
    """
    #define METHOD_FOR(cls, method) PyDescr_NewMethod((PyTypeObject*)(cls), ((PyMethodDescrObject*)(method))->d_method)
    """
    object METHOD_FOR(object cls, object method)

cdef enum:
    FIRST_CAPACITY = 64
    PIECE_SIZE = 65536
    PEEK_SIZE = 512

cdef const uint8_t* NOTHING = <const uint8_t*>b""

cdef dict WIDER_TYPES = {
    1: "ShortWritable (writeShort) or IntWritable (writeInt)",
    2: "IntWritable (writeInt)",
    4: "LongWritable (writeLong) or VLongWritable",
    8: "DoubleWritable (writeDouble), or Text to keep every digit",
}


def add_member(type cls, str name, member):
    """Adds what a compiled class cannot declare for itself, such as a nested Python class."""
    PyDict_SetItem(<object>(<PyTypeObject*>cls).tp_dict, name, member)
    PyType_Modified(cls)


def adopt_methods(type cls, *names):
    """Makes inherited compiled methods the class's own, which is what CPython's quickest call needs."""
    for name in names:
        method = getattr(cls, name)
        if type(method) is MethodDescriptorType:
            add_member(cls, name, METHOD_FOR(cls, method))


def unboxed(item, /):
    """Python's own number or truth value for one of NumPy's. Anything else stays as it is."""
    numpy = sys.modules.get("numpy")
    is_boxed = numpy is not None and isinstance(item, numpy.generic) and item.dtype.kind in "biuf"
    return item.item() if is_boxed else item


cdef int64_t whole_number(object number, int width, str what) except? -1:
    cdef int overflow = 0
    if not isinstance(number, int):
        number = exact_integer(number, what)
    cdef int64_t value = PyLong_AsLongLongAndOverflow(number, &overflow)
    if overflow or (value >> (8 * width - 1)) not in (0, -1):
        wider = WIDER_TYPES[8 if overflow else 4 if value != <int32_t>value else 2 if value != <short>value else 1]
        shown = number if number.bit_length() < 200 else "the number"
        raise RangeError(f"{shown} does not fit the {8 * width} bits of {what}; use {wider}")
    return value


cdef object exact_integer(object number, str what):
    if PyIndex_Check(number):
        return PyNumber_Index(number)
    number = unboxed(number)
    if isinstance(number, bool):
        return number
    if not isinstance(number, float):
        raise TypeError(f"{what} takes an int, not {type(number).__name__}")
    if not number.is_integer():
        raise ValueError(
            f"{what} would lose part of {number}; use DoubleWritable. "
            "Java's / on whole numbers is hadoopy.java.div(a, b), and its cast is int()"
        )
    return int(number)


cdef int64_t signed_or_unsigned(object number, int width, str what) except? -1:
    """Python's bytes are unsigned and Java's signed, so a narrow write takes either."""
    cdef int64_t value = whole_number(number, 8, what)
    return value if value >> (8 * width) == 0 else whole_number(number, width, what)


cdef double real_number(object number, str what) except? -1:
    if type(number) is not float and not hasattr(number, "__float__"):
        raise TypeError(f"{what} takes a float, not {type(number).__name__}")
    return PyFloat_AsDouble(number)


cdef float single_precision(object number, str what) except? -1:
    cdef double value = real_number(number, what)
    if isinf(<float>value) and not isinf(value):
        raise RangeError(f"{value} does not fit the 32 bits of {what}; use DoubleWritable (writeDouble)")
    return <float>value


cdef const uint8_t* bytes_of(object buffer, Py_ssize_t* size) except NULL:
    cdef Py_buffer view
    if isinstance(buffer, bytes):
        size[0] = PyBytes_GET_SIZE(buffer)
        return <const uint8_t*>PyBytes_AS_STRING(buffer)
    if isinstance(buffer, bytearray):
        size[0] = PyByteArray_GET_SIZE(buffer)
        return <const uint8_t*>PyByteArray_AS_STRING(buffer)
    if not PyMemoryView_Check(buffer):
        raise TypeError(f"expected bytes or a bytearray, not {type(buffer).__name__}")
    PyObject_GetBuffer(buffer, &view, PyBUF_SIMPLE)
    size[0] = view.len
    cdef const uint8_t* data = <const uint8_t*>view.buf if view.len else NOTHING
    PyBuffer_Release(&view)  # The memoryview itself keeps the memory in place.
    return data


cdef const uint8_t* slice_of(object buffer, Py_ssize_t start, Py_ssize_t count) except NULL:
    cdef Py_ssize_t size
    cdef const uint8_t* data = bytes_of(buffer, &size)
    if start < 0 or count < 0 or count > size - start:
        raise IndexError(f"{count} bytes at offset {start} are outside an array of {size}")
    return data + start


cdef Py_ssize_t checked_length(object buffer, Py_ssize_t start, object length) except -1:
    """The length of an optional (offset, length) pair, once it is known to lie inside `buffer`."""
    cdef Py_ssize_t size
    bytes_of(buffer, &size)
    cdef Py_ssize_t count = size - start if length is None else length
    slice_of(buffer, start, count)
    return count


cdef Py_ssize_t fillable_length(object buffer, Py_ssize_t start, object length) except -1:
    if not isinstance(buffer, bytearray) and (not PyMemoryView_Check(buffer) or buffer.readonly):
        raise TypeError(f"this call fills its argument, so it takes a bytearray, not {type(buffer).__name__}")
    return checked_length(buffer, start, length)


cdef int require_str(object text) except -1:
    if not isinstance(text, str):
        raise TypeError(f"expected a str, not {type(text).__name__}")
    return 0


cdef bytes encode_utf8(object text):
    require_str(text)
    try:
        return PyUnicode_AsEncodedString(text, "utf-8", "surrogateescape")
    except UnicodeEncodeError:
        return PyUnicode_AsEncodedString(repair_surrogates(text), "utf-8", "surrogateescape")


cdef int put_utf8(DataOutput out, object text) except -1:
    if is_ascii(text):
        return put_bytes(out, PyUnicode_DATA(text), PyUnicode_GET_LENGTH(text))
    cdef bytes encoded = encode_utf8(text)
    return put_bytes(out, <const char*>encoded, len(encoded))


cdef int put_text(DataOutput out, object text) except -1:
    announce(out, "text")
    if is_ascii(text):
        put_vlong(out, PyUnicode_GET_LENGTH(text))
        return put_bytes(out, PyUnicode_DATA(text), PyUnicode_GET_LENGTH(text))
    cdef bytes encoded = encode_utf8(text)
    put_vlong(out, len(encoded))
    return put_bytes(out, <const char*>encoded, len(encoded))


cdef Py_ssize_t valid_length(int64_t length) except -1:
    if not 0 <= length <= INT32_MAX:
        raise OSError(f"{length} is not a possible length: the data is corrupt, or is being read as the wrong type")
    return length


cdef Py_ssize_t take_text_length(DataInput inp) except -1:
    return valid_length(take_vlong(inp))


cdef Py_ssize_t take_bytes_length(DataInput inp) except -1:
    return valid_length(load_signed(take(inp, 4), 4))


cdef class DataOutput:
    """Writes numbers and strings as Java does: big-endian, at fixed widths."""

    def __cinit__(self):
        self.data = <uint8_t*>PyMem_Malloc(FIRST_CAPACITY)
        if self.data == NULL:
            raise MemoryError
        self.capacity = FIRST_CAPACITY

    def __dealloc__(self):
        PyMem_Free(self.data)

    cdef int make_room(self, Py_ssize_t count) except -1:
        if count > PY_SSIZE_T_MAX // 4 - self.size:
            raise MemoryError
        cdef Py_ssize_t capacity = max(self.size + count, 2 * self.capacity)
        cdef uint8_t* data = <uint8_t*>PyMem_Realloc(self.data, capacity)
        if data == NULL:
            raise MemoryError
        self.data, self.capacity = data, capacity
        return 0

    cdef int trace(self, str kind) except -1:
        return 0

    def write(self, data, Py_ssize_t offset=0, length=None, /):
        """Writes one byte given as an int, or `length` bytes of an array from `offset`."""
        if type(data) is not bytes and isinstance(unboxed(data), int):
            self.writeByte(data)
            return
        cdef Py_ssize_t piece, end = offset + checked_length(data, offset, length)
        while offset < end:  # In pieces, so that a stream's buffer stays small.
            piece = min(end - offset, PIECE_SIZE)
            if self.capacity - self.size < piece:
                self.make_room(piece)
            put_bytes(self, slice_of(data, offset, piece), piece)
            offset += piece

    def writeBoolean(self, bint value, /):
        announce(self, "boolean")
        put_big_endian(self, value, 1)

    def writeByte(self, value, /):
        announce(self, "byte")
        put_big_endian(self, signed_or_unsigned(value, 1, "writeByte"), 1)

    def writeShort(self, value, /):
        announce(self, "short")
        put_big_endian(self, signed_or_unsigned(value, 2, "writeShort"), 2)

    def writeChar(self, value, /):
        """Writes one UTF-16 unit, given as a one-character string or as its number."""
        put_big_endian(self, signed_or_unsigned(ord(value) if isinstance(value, str) else value, 2, "writeChar"), 2)

    def writeInt(self, value, /):
        announce(self, "int")
        put_big_endian(self, whole_number(value, 4, "writeInt"), 4)

    def writeLong(self, value, /):
        announce(self, "long")
        put_big_endian(self, whole_number(value, 8, "writeLong"), 8)

    def writeFloat(self, value, /):
        announce(self, "float")
        put_big_endian(self, float_bits(single_precision(value, "writeFloat")), 4)

    def writeDouble(self, value, /):
        announce(self, "double")
        put_big_endian(self, double_bits(real_number(value, "writeDouble")), 8)

    def writeBytes(self, text, /):
        """Writes the low byte of each character, with no length."""
        if is_ascii(text):
            put_utf8(self, text)
        else:
            self.write(text.encode("utf-16-be", "surrogatepass")[1::2] if isinstance(text, str) else text)

    def writeChars(self, text, /):
        """Writes two bytes for each character, with no length."""
        require_str(text)
        self.write(text.encode("utf-16-be", "surrogatepass"))

    def writeUTF(self, text, /):
        """Writes a two-byte length and Java's modified UTF-8, which may take up to 65,535 bytes."""
        announce(self, "utf")
        if is_ascii(text) and PyUnicode_GET_LENGTH(text) <= 0xFFFF and "\0" not in text:
            put_big_endian(self, PyUnicode_GET_LENGTH(text), 2)
            put_utf8(self, text)
            return
        require_str(text)
        cdef bytes encoded = encode_modified_utf8(text)
        put_big_endian(self, len(encoded), 2)
        put_bytes(self, <const char*>encoded, len(encoded))

    def flush(self):
        pass

    def close(self):
        pass

    def as_file(self):
        """This output as a Python binary file. Closing either closes both."""
        return OutputFile(self)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()


cdef class DataOutputBuffer(DataOutput):
    """A DataOutput that collects its bytes in memory, and can be used again after `reset`."""

    def __init__(self, Py_ssize_t size=0):
        if size > self.capacity:
            self.make_room(size)

    def getData(self):
        """A copy of the bytes written so far."""
        return PyBytes_FromStringAndSize(<const char*>self.data, self.size)

    def getLength(self):
        return self.size

    def getPos(self):
        return self.size

    def reset(self):
        self.size = 0
        return self

    def write(self, data, offset=0, length=None, /):
        """Also takes a DataInput and a count, and copies that many bytes from it."""
        if isinstance(data, DataInput):
            count = valid_length(offset)
            put_bytes(self, take(<DataInput>data, count), count)
        else:
            DataOutput.write(self, data, offset, length)

    def writeTo(self, out, /):
        out.write(self.getData())


add_member(DataOutputBuffer, "size", getattr(DataOutputBuffer, "getLength"))  # A C field has the name.


cdef class DataInput:
    """Reads what a DataOutput wrote. A value cut short raises EOFException."""

    def __cinit__(self):
        self.data = NOTHING

    cdef int refill(self, Py_ssize_t count) except -1:
        raise EOFException(f"the data ended early: {count} bytes were needed, and {self.end - self.position} are left")

    cdef bint has_more(self) except -1:
        return self.position < self.end

    def read(self, buffer=None, Py_ssize_t offset=0, length=None, /):
        """The next byte; or, given a bytearray, how many bytes it was filled with. At the end, -1."""
        if buffer is None:
            return take(self, 1)[0] if self.has_more() else -1
        cdef Py_ssize_t count = fillable_length(buffer, offset, length)
        cdef Py_ssize_t filled = fill(self, buffer, offset, count)
        return filled if filled or not count else -1

    def readFully(self, buffer, Py_ssize_t offset=0, length=None, /):
        """Fills a bytearray, or `length` bytes of it from `offset`."""
        cdef Py_ssize_t count = fillable_length(buffer, offset, length)
        cdef Py_ssize_t filled = fill(self, buffer, offset, count)
        if filled < count:
            raise EOFException(f"the data ended early: {count} bytes were needed, and {filled} were left")

    def read_bytes(self, Py_ssize_t count=-1, /):
        """The next `count` bytes, or fewer at the end. A negative count reads all that is left."""
        cdef Py_ssize_t piece, wanted = count if count >= 0 else PY_SSIZE_T_MAX
        pieces = []
        while wanted and self.has_more():
            piece = min(wanted, self.end - self.position)
            pieces.append(PyBytes_FromStringAndSize(<const char*>take(self, piece), piece))
            wanted -= piece
        return b"".join(pieces)

    def read_exactly(self, count, /):
        """The next `count` bytes, where `count` may be a corrupt length from the data."""
        cdef Py_ssize_t size = valid_length(count)
        return PyBytes_FromStringAndSize(<const char*>take(self, size), size)

    def _peek(self):
        self.has_more()
        return (self.data + self.position)[:min(self.end - self.position, PEEK_SIZE)]

    def readAllBytes(self):
        return self.read_bytes()

    def readNBytes(self, count, /):
        return self.read_bytes(valid_length(count))

    def skip(self, Py_ssize_t count, /):
        """Passes over up to `count` bytes, and returns how many there were."""
        cdef Py_ssize_t piece, skipped = 0
        while skipped < count and self.has_more():
            piece = min(count - skipped, self.end - self.position)
            self.position += piece
            skipped += piece
        return skipped

    def skipBytes(self, count, /):
        return self.skip(count)

    def available(self):
        return self.end - self.position

    def readBoolean(self):
        return take(self, 1)[0] != 0

    def readByte(self):
        return load_signed(take(self, 1), 1)

    def readUnsignedByte(self):
        return take(self, 1)[0]

    def readShort(self):
        return load_signed(take(self, 2), 2)

    def readUnsignedShort(self):
        return load_big_endian(take(self, 2), 2)

    def readChar(self):
        return chr(load_big_endian(take(self, 2), 2))

    def readInt(self):
        return load_signed(take(self, 4), 4)

    def readLong(self):
        return load_signed(take(self, 8), 8)

    def readFloat(self):
        return float_from_bits(<uint32_t>load_big_endian(take(self, 4), 4))

    def readDouble(self):
        return double_from_bits(load_big_endian(take(self, 8), 8))

    def readUTF(self):
        cdef Py_ssize_t size = load_big_endian(take(self, 2), 2)
        cdef const uint8_t* data = take(self, size)
        cdef Py_ssize_t i
        for i in range(size):
            if data[i] == 0xC0 or data[i] >= 0xED:  # Only these start what standard UTF-8 spells otherwise.
                return decode_modified_utf8(data[:size])
        encoded = data[:size]
        try:
            return PyUnicode_DecodeUTF8(encoded, size, NULL)
        except UnicodeDecodeError:
            return decode_modified_utf8(encoded)

    def readLine(self):
        """The next line, without its LF, CRLF or CR, as UTF-8. At the end, None."""
        cdef Py_ssize_t size
        if not self.has_more():
            return None
        pieces = []
        while self.has_more():
            size = 0
            while self.position + size < self.end and self.data[self.position + size] not in b"\r\n":
                size += 1
            pieces.append(take(self, size)[:size])
            if self.position < self.end:
                if take(self, 1)[0] == b"\r" and self.has_more() and self.data[self.position] == b"\n":
                    self.position += 1
                break
        return b"".join(pieces).decode("utf-8", "surrogateescape")

    def close(self):
        pass

    def as_file(self):
        """This input as a Python binary file at the same position. Closing either closes both."""
        return InputFile(self)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()


cdef Py_ssize_t fill(DataInput inp, object buffer, Py_ssize_t offset, Py_ssize_t count) except -1:
    cdef Py_ssize_t piece, filled = 0
    cdef uint8_t* target
    while filled < count and inp.has_more():
        piece = min(count - filled, inp.end - inp.position)
        target = <uint8_t*>slice_of(buffer, offset + filled, piece)
        memmove(target, take(inp, piece), piece)
        filled += piece
    return filled


cdef class DataInputBuffer(DataInput):
    """A DataInput over bytes in memory, which `reset` supplies."""

    cdef void point_at(self, const uint8_t* data, Py_ssize_t size) noexcept:
        self.data = data if data != NULL else NOTHING
        self.position, self.end, self.offset = 0, size, 0
        if self.owner is not None:
            self.owner = self.source = None

    def reset(self, data, first=None, second=None, /):
        """Starts reading `(data, length)` or `(data, start, length)`."""
        cdef Py_ssize_t start = 0 if second is None else first
        cdef Py_ssize_t count = checked_length(data, start, first if second is None else second)
        cdef const uint8_t* content = slice_of(data, start, count)
        owner = data
        if not isinstance(data, bytes):  # A bytearray may move, so its bytes are copied.
            owner = content[:count]
            content = slice_of(owner, 0, count)
        self.data, self.position, self.end, self.offset = content, 0, count, start
        self.owner, self.source = owner, data

    def getData(self):
        """The array being read."""
        if self.owner is None:
            self.owner = self.source = self.data[:self.end]
            self.data = slice_of(self.owner, 0, self.end)
        return self.source

    def getPosition(self):
        """The index in `getData()` of the next byte."""
        return self.offset + self.position

    def getPos(self):
        return self.offset + self.position

    def getLength(self):
        """The index in `getData()` at which reading ends."""
        return self.offset + self.end


# A user's Writable makes these calls for every record.
for _kind in ("Boolean", "Byte", "Short", "Int", "Long", "Float", "Double", "UTF"):
    adopt_methods(DataOutputBuffer, f"write{_kind}")
    adopt_methods(DataInputBuffer, f"read{_kind}")
