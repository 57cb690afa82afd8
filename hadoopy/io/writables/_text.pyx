"""The Writables that hold a run of bytes: Text and BytesWritable."""

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport INT32_MAX, int32_t, uint64_t
from libc.string cimport memcpy, memset

from hadoopy.io.streams._data cimport (
    DataInput, DataOutput, PyUnicode_DATA, PyUnicode_GET_LENGTH, announce, bytes_of, compare_bytes, decode_utf8,
    encode_utf8, hash_bytes, is_ascii, load_big_endian, move_bytes, put_big_endian, put_bytes, put_text, put_utf8,
    put_vlong, slice_of, store_big_endian, take, take_bytes_length, take_text_length,
)
from hadoopy.io.writables._writable cimport construct_directly

from hadoopy.io.streams._data import add_member
from hadoopy.io.streams.errors import MalformedInputException


cdef inline Py_ssize_t copy_word(uint8_t* target, object word) noexcept:
    """Copies 1 to 16 ASCII characters with no branch on their number. An early read meets only the str's header."""
    cdef Py_ssize_t size = PyUnicode_GET_LENGTH(word), head_size = min(size, 8)
    cdef const uint8_t* data = <const uint8_t*>PyUnicode_DATA(word)
    cdef uint64_t head = load_big_endian(data + head_size - 8, 8) << 8 * (8 - head_size)
    memcpy(target + size - head_size, data + size - 8, 8)
    store_big_endian(target, head, 8)
    return size


cdef int reserve(BinaryComparable item, Py_ssize_t size, Py_ssize_t keep) except -1:
    """Makes room for `size` bytes, of which the first `keep` stay as they are."""
    if size <= item.capacity:
        return 0
    if size > INT32_MAX:
        raise ValueError(f"a {type(item).__name__} holds at most 2 GB, not {size} bytes")
    cdef Py_ssize_t capacity = min(max(size, 2 * item.capacity), INT32_MAX)
    cdef uint8_t* data = <uint8_t*>PyMem_Malloc(capacity)
    if data == NULL:
        raise MemoryError
    memcpy(data, item.data, keep)
    if item.data != item.inline_data:
        PyMem_Free(item.data)
    item.data, item.capacity = data, capacity
    return 0


cdef int set_array(BinaryComparable item, object array) except -1:
    cdef Py_ssize_t size
    cdef const uint8_t* data = bytes_of(array, &size)
    return item.set_bytes(data, size)


cdef int set_slice(BinaryComparable item, object array, Py_ssize_t start, Py_ssize_t size) except -1:
    return item.set_bytes(slice_of(array, start, size), size)


cdef inline int load_content(BinaryComparable item) except -1:
    """A class that extends BinaryComparable itself keeps its bytes elsewhere."""
    if not isinstance(item, (Text, BytesWritable)):
        set_slice(item, item.getBytes(), 0, item.getLength())
    return 0


cdef class BinaryComparable(NativeWritable):
    """A key that is ordered and hashed by its bytes, which `getBytes` and `getLength` give."""

    def __cinit__(self):
        self.data = self.inline_data
        self.capacity = sizeof(self.inline_data)

    def __dealloc__(self):
        if self.data != self.inline_data:
            PyMem_Free(self.data)

    cdef int set_bytes(self, const uint8_t* data, Py_ssize_t size) except -1:
        if size > self.capacity:
            reserve(self, size, 0)
        move_bytes(self.data, data, size)
        self.size = size
        return 0

    cdef int append_bytes(self, const uint8_t* data, Py_ssize_t size) except -1:
        reserve(self, self.size + size, self.size)
        memcpy(self.data + self.size, data, size)
        self.size += size
        return 0

    cdef int32_t hash_code(self) except? -1:
        load_content(self)
        return hash_bytes(self.data, self.size)

    def getBytes(self):
        """A copy of the content."""
        return self.data[:self.size]

    def copyBytes(self):
        return self.data[:self.size]

    def getLength(self):
        """The number of bytes."""
        return self.size

    def compareTo(self, other, offset=None, length=None, /):
        """Compares unsigned bytes with another such Writable, or with `(array, offset, length)`."""
        cdef Py_ssize_t size
        cdef const uint8_t* data
        load_content(self)
        if length is not None:
            size = length
            data = slice_of(other, offset, size)
        elif isinstance(other, BinaryComparable):
            load_content(other)
            data, size = (<BinaryComparable>other).data, (<BinaryComparable>other).size
        else:
            raise TypeError(f"cannot compare {type(self).__name__} with {type(other).__name__}")
        return compare_bytes(self.data, self.size, data, size)

    def equals(self, other, /):
        if not isinstance(other, BinaryComparable) or isinstance(self, Text) != isinstance(other, Text):
            return False
        cdef BinaryComparable that = other
        load_content(self)
        load_content(that)
        return self.size == that.size and compare_bytes(self.data, self.size, that.data, that.size) == 0

    def __bytes__(self):
        load_content(self)
        return self.data[:self.size]


cdef Py_ssize_t within_limit(Py_ssize_t size, object limit) except -1:
    if limit is not None and size > limit:
        raise OSError(f"the text takes {size} bytes, and the limit is {limit}")
    return size


cdef class Text(BinaryComparable):
    """A string kept as UTF-8. Lengths and positions count bytes, and it sorts by them.

    Bytes that are not UTF-8 pass through `toString` and `set` unchanged.
    """

    DEFAULT_MAX_LEN = 1024 * 1024

    def __init__(self, content=""):
        self.assign(content)

    cdef int encode(self, DataOutput out) except -1:
        announce(out, "text")
        if self.size <= SHORT_TEXT < out.capacity - out.size:
            out.size += store_short_text(out.data + out.size, self.data, self.size)
            return 0
        put_vlong(out, self.size)
        return put_bytes(out, self.data, self.size)

    cdef int decode(self, DataInput inp) except -1:
        cdef Py_ssize_t size = take_text_length(inp)
        return BinaryComparable.set_bytes(self, take(inp, size), size)

    cdef int32_t hash_code(self) except? -1:
        return hash_bytes(self.data, self.size)

    cdef int print_to(self, DataOutput out) except -1:
        return put_bytes(out, self.data, self.size)

    cdef int assign(self, object plain) except -1:
        if is_ascii(plain):
            return BinaryComparable.set_bytes(self, <const uint8_t*>PyUnicode_DATA(plain), PyUnicode_GET_LENGTH(plain))
        if isinstance(plain, str):
            return set_array(self, encode_utf8(plain))
        if isinstance(plain, Text):
            return self.set_bytes((<Text>plain).data, (<Text>plain).size)
        if isinstance(plain, (bytes, bytearray, memoryview)):
            return set_array(self, plain)
        # Python and Java print these two kinds differently.
        spelt_by = "DoubleWritable" if isinstance(plain, float) else "BooleanWritable" if type(plain) is bool else None
        way = f"{spelt_by}(x).toString()" if spelt_by else "str()"
        raise TypeError(f"Text takes a str, bytes or another Text, not {type(plain).__name__}; convert it with {way}")

    def set(self, content, start=None, length=None, /):
        """Copies a str, bytes, another Text, or `(bytes, start, length)`."""
        if start is None and is_ascii(content) and 0 < PyUnicode_GET_LENGTH(content) <= 16:
            self.size = copy_word(self.data, content)
        elif start is None:
            Text.assign(self, content)
        else:
            set_slice(self, content, start, length)

    def append(self, array, Py_ssize_t start, Py_ssize_t length, /):
        self.append_bytes(slice_of(array, start, length), length)

    def clear(self):
        self.size = 0

    def toString(self):
        return decode_utf8(self.data, self.size)

    def getTextLength(self):
        """The length that Java gives the string: a character beyond U+FFFF counts twice."""
        return len(decode_utf8(self.data, self.size).encode("utf-16-le", "surrogatepass")) // 2

    def charAt(self, Py_ssize_t position, /):
        """The code point that starts at a byte position, or -1 where none does."""
        if not 0 <= position < self.size or self.data[position] & 0xC0 == 0x80:
            return -1
        return ord(decode_utf8(self.data + position, min(4, self.size - position))[0])

    def find(self, what, Py_ssize_t start=0, /):
        """The byte position of the first `what` from `start` on, or -1."""
        if start < 0:
            raise ValueError(f"cannot search from the negative position {start}")
        return self.data[:self.size].find(encode_utf8(what), start)

    def write(self, DataOutput out not None, maxLength=None, /):
        within_limit(self.size, maxLength)
        Text.encode(self, out)

    def readFields(self, DataInput inp not None, maxLength=None, /):
        cdef Py_ssize_t size = within_limit(take_text_length(inp), None if maxLength is None else maxLength - 1)
        self.set_bytes(take(inp, size), size)

    def readWithKnownLength(self, DataInput inp not None, length, /):
        """Reads content that has no length in front of it."""
        set_array(self, inp.read_exactly(length))

    @staticmethod
    def skip(DataInput inp not None, /):
        """Passes over one Text."""
        take(inp, take_text_length(inp))

    @staticmethod
    def readString(DataInput inp not None, maxLength=None, /):
        """Reads one Text as a str."""
        cdef Py_ssize_t size = within_limit(take_text_length(inp), maxLength)
        return decode_utf8(take(inp, size), size)

    @staticmethod
    def writeString(DataOutput out not None, text, maxLength=None, /):
        """Writes a str as a Text would, and returns the number of bytes in the string."""
        cdef Py_ssize_t size = within_limit(utf8_length(text), maxLength)
        put_text(out, text)
        return size

    @staticmethod
    def utf8Length(text, /):
        return utf8_length(text)

    @staticmethod
    def bytesToCodePoint(buffer, /):
        """Takes one character from a ByteBuffer. Inside a character it takes nothing, and gives -1."""
        first = buffer.get() & 0xFF
        if 0x80 <= first < 0xC0:
            buffer.position(buffer.position() - 1)
            return -1
        rest = [buffer.get() & 0xFF for _ in range((first >= 0xC0) + (first >= 0xE0) + (first >= 0xF0))]
        return ord(bytes([first, *rest]).decode("utf-8", "surrogatepass"))

    @staticmethod
    def validateUTF8(array, start=0, length=None, /):
        """Raises MalformedInputException unless the bytes are UTF-8."""
        decode_text(array, start, length, False)

    def __repr__(self):
        return f"{type(self).__name__}({decode_utf8(self.data, self.size)!r})"


cdef Py_ssize_t utf8_length(object text) except -1:
    return PyUnicode_GET_LENGTH(text) if is_ascii(text) else len(encode_utf8(text))


def decode_text(array, Py_ssize_t start=0, length=None, bint replace=True, /):
    """Bytes as a str. Without `replace`, bytes that are not UTF-8 are an error."""
    cdef Py_ssize_t size = len(array) - start if length is None else length
    content = slice_of(array, start, size)[:size]
    try:
        return content.decode("utf-8", "surrogateescape" if replace else "strict")
    except UnicodeDecodeError as error:
        raise MalformedInputException(f"byte {start + error.start} is not UTF-8: {error.reason}") from None


def encode_text(text, bint replace=True, /):
    """A str as UTF-8. Without `replace`, half of a surrogate pair is an error."""
    try:
        return encode_utf8(text) if replace else str.encode(text)
    except UnicodeEncodeError as error:
        raise MalformedInputException(f"character {error.start} is half of a surrogate pair") from None


# The class body cannot hold these two, since its C methods have their names.
add_member(Text, "decode", staticmethod(decode_text))
add_member(Text, "encode", staticmethod(encode_text))

# pickle looks for a compiled static method in the module, so that a program which holds one can be sent to its tasks.
for _name in ("skip", "readString", "writeString", "utf8Length", "bytesToCodePoint", "validateUTF8"):
    globals()[_name] = getattr(Text, _name)


cdef class BytesWritable(BinaryComparable):
    """Any bytes. They print in hexadecimal."""

    def __init__(self, content=b"", length=None):
        if length is None:
            self.assign(content)
        else:
            set_slice(self, content, 0, length)

    cdef int encode(self, DataOutput out) except -1:
        announce(out, "bytes")
        put_big_endian(out, self.size, 4)
        return put_bytes(out, self.data, self.size)

    cdef int decode(self, DataInput inp) except -1:
        cdef Py_ssize_t size = take_bytes_length(inp)
        return self.set_bytes(take(inp, size), size)

    cdef int print_to(self, DataOutput out) except -1:
        return put_utf8(out, self.data[:self.size].hex(" "))

    cdef int assign(self, object plain) except -1:
        if isinstance(plain, BytesWritable):
            return self.set_bytes((<BytesWritable>plain).data, (<BytesWritable>plain).size)
        return set_array(self, plain)

    def set(self, content, offset=None, length=None, /):
        """Copies another BytesWritable, bytes, or `(bytes, offset, length)`."""
        if offset is None:
            self.assign(content)
        else:
            set_slice(self, content, offset, length)

    def getBytes(self):
        """A copy of the content, padded with zeros to the capacity that `setCapacity` asked for."""
        return self.data[:self.size].ljust(self.reserved, b"\0")

    def get(self):
        return self.getBytes()

    def getSize(self):
        return self.size

    def setSize(self, Py_ssize_t size, /):
        """Cuts the content short, or pads it with zeros."""
        if size < 0:
            raise ValueError(f"a BytesWritable cannot have the negative size {size}")
        if size > self.size:
            reserve(self, size, self.size)
            memset(self.data + self.size, 0, size - self.size)
        self.size = size

    def getCapacity(self):
        return max(self.reserved, self.size)

    def setCapacity(self, int32_t capacity, /):
        self.setSize(min(self.size, capacity))
        self.reserved = capacity

    def __repr__(self):
        return f"{type(self).__name__}({self.data[:self.size]!r})"


construct_directly(Text)
construct_directly(BytesWritable)
