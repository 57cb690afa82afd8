"""The records of a SequenceFile, after its header.

A plain record is its size, its key's size, the key and the value, which may be compressed. A block is a sync mark,
a count, and four compressed buffers: key sizes, keys, value sizes and values. A sync mark is -1 and the header's
sixteen random bytes.
"""

from cpython.bytearray cimport PyByteArray_AS_STRING
from libc.stdint cimport INT32_MAX, INT64_MAX
from libc.string cimport memcmp, memmove

from hadoopy.io.streams._data cimport load_signed, put_big_endian, put_bytes, put_vlong, take, take_vlong
from hadoopy.io.writables._writable cimport NativeWritable

from hadoopy.io.compress.base import SizeLimitError
from hadoopy.io.streams.errors import EOFException

cdef enum:
    SYNC_ESCAPE = -1
    HASH_SIZE = 16
    SYNC_SIZE = 4 + HASH_SIZE
    # Reads start small after a seek, for the sake of lookups, and double while the reading goes straight on.
    FIRST_READ = 8192
    LARGEST_READ = 262144

SIZE_SETTING = "hadoopy.seqfile.max.record.mb"
SIZE_ADVICE = f"If the file is sound, raise {SIZE_SETTING}."


class WrongClassError(OSError, TypeError):
    """An object is not of the class that the file holds. Hadoop raises an IOException for it."""


cdef inline Span span_of(bytes content) noexcept:
    return Span(<const uint8_t*>content, len(content))


cdef inline Span written(DataOutputBuffer out) noexcept:
    return Span(out.data, out.size)


cdef inline Span take_sized(DataInput sizes, DataInput content) except *:
    cdef Py_ssize_t size = take_vlong(sizes)
    return Span(take(content, size), size)


cdef class RecordScanner(DataInput):
    """Reads the header as a DataInput and, after `begin`, the records. It stops at the first sync mark from `stop`."""

    def __cinit__(self, file, str name not None, int64_t start, int64_t end, Py_ssize_t size_limit):
        self.file, self.name, self.file_end, self.size_limit = file, name, end, size_limit
        self.stop = INT64_MAX
        self.block_start = -1
        self.buffer = bytearray()
        self.sync = bytes(HASH_SIZE)
        self.key_sizes, self.keys, self.value_sizes, self.values, self.reader = [DataInputBuffer() for _ in range(5)]
        self.buffer_start = self.record_start = start
        self.read_size = FIRST_READ
        file.seek(start)

    def begin(self, bytes sync not None, codec, bint in_blocks):
        if len(sync) != HASH_SIZE:
            raise ValueError(f"a sync mark has {HASH_SIZE} bytes")
        self.sync, self.codec, self.in_blocks = sync, codec, in_blocks
        self.first_record = self.record_start = self.tell()

    def damaged(self, problem, kind=OSError):
        self.found_damage = True
        return kind(f"{self.name}, byte {self.record_start}: {problem}")

    cpdef int64_t tell(self) noexcept:
        return self.buffer_start + self.position

    def seek(self, int64_t position):
        if not 0 <= position <= self.file_end:
            raise EOFException(f"{self.name} has {self.file_end} bytes, so there is no byte {position} to seek to")
        self.has_record = self.stopped = False
        self.key_sizes.position = self.key_sizes.end
        if self.buffer_start <= position <= self.buffer_start + self.end:
            self.position = position - self.buffer_start
        else:
            self.file.seek(position)
            self.buffer_start, self.position, self.end, self.read_size = position, 0, 0, FIRST_READ

    def seek_sync(self, int64_t position):
        """Moves to the first sync mark at or after `position`, or to the end."""
        cdef Py_ssize_t found
        if position < self.first_record and position + SYNC_SIZE < self.file_end:
            self.seek(self.first_record)
            self.sync_seen = True
            return
        self.seek(max(0, min(position, self.file_end)))
        while self.file_end - self.tell() > SYNC_SIZE:
            self.record_start = self.tell()
            self.refill(SYNC_SIZE + 1)
            found = self.buffer.find(self.sync, self.position + 4, self.end - 1)
            if found >= 0:
                self.position = found - 4
                return
            self.position = self.end - SYNC_SIZE
        self.seek(self.file_end)

    cdef bint has_more(self) except -1:
        if self.position == self.end and self.tell() < self.file_end:
            self.refill(1)
        return self.position < self.end

    cdef int refill(self, Py_ssize_t count) except -1:
        cdef int64_t left = self.file_end - self.tell()
        if count > left:
            problem = f"the file is truncated or corrupt: {count} more bytes are needed, and {left} are left"
            raise self.damaged(problem, EOFException)
        if count > self.size_limit:
            raise self.damaged(f"a size of {count} bytes is over the limit. {SIZE_ADVICE}")
        if count > self.end - self.position:
            self.read_more(count)
        return 0

    cdef int read_more(self, Py_ssize_t count) except -1:
        cdef Py_ssize_t held = self.end - self.position
        cdef Py_ssize_t wanted = min(max(count, self.read_size), self.file_end - self.tell())
        cdef bytearray target = self.buffer if wanted <= len(self.buffer) else bytearray(wanted)
        memmove(PyByteArray_AS_STRING(target), self.data + self.position, held)
        self.has_record = False
        self.buffer, self.data = target, <const uint8_t*>PyByteArray_AS_STRING(target)
        self.buffer_start, self.position, self.end = self.tell(), 0, held
        self.read_size = min(2 * self.read_size, LARGEST_READ)
        while self.end < count:
            arrived = self.file.readinto(memoryview(target)[self.end:wanted])
            if not 0 < arrived <= wanted - self.end:
                raise self.damaged("the file is truncated: it has shrunk since it was opened", EOFException)
            self.end += arrived
        return 0

    cpdef bint next_record(self) except -1:
        self.has_record = self.sync_seen = False
        self.expanded_value = None
        if self.stopped:
            return False
        if self.in_blocks:
            while self.key_sizes.position == self.key_sizes.end:
                if not self.next_block():
                    return False
            self.key = take_sized(self.key_sizes, self.keys)
            self.stored_value = take_sized(self.value_sizes, self.values)
        elif not self.next_plain_record():
            return False
        self.has_record = True
        return True

    cdef bint pass_sync(self) except -1:
        """Checks the rest of a sync mark. False when what follows it is the next split's."""
        if memcmp(take(self, HASH_SIZE), <const char*>self.sync, HASH_SIZE):
            raise self.damaged("the file is corrupt: this sync mark is not the one in its header")
        self.sync_seen = True
        self.stopped = self.record_start >= self.stop
        return not self.stopped

    cdef bint next_plain_record(self) except -1:
        cdef int64_t size = SYNC_ESCAPE
        while size == SYNC_ESCAPE:
            if self.tell() >= self.file_end:
                return False
            self.record_start = self.tell()
            size = load_signed(take(self, 4), 4)
            if size == SYNC_ESCAPE and not self.pass_sync():
                return False
        cdef int64_t key_size = load_signed(take(self, 4), 4)
        if not 0 <= key_size <= size:
            raise self.damaged(f"the file is corrupt: a record of {size} bytes claims a key of {key_size}")
        self.key = Span(take(self, size), key_size)
        self.stored_value = Span(self.key.data + key_size, size - key_size)
        return True

    cdef bint next_block(self) except -1:
        if self.tell() >= self.file_end:
            return False
        self.record_start = self.tell()
        if load_signed(take(self, 4), 4) != SYNC_ESCAPE:
            raise self.damaged("the file is corrupt: a block should start here")
        if not self.pass_sync():
            return False
        if self.record_start == self.block_start:  # Lookups come back to the same block often.
            self.seek(self.block_end)
        else:
            self.read_block()
        self.key_sizes.position = self.keys.position = self.value_sizes.position = self.values.position = 0
        return True

    cdef int read_block(self) except -1:
        cdef int64_t size, count = take_vlong(self)
        cdef DataInputBuffer part
        self.block_start = -1
        try:
            for part in (self.key_sizes, self.keys, self.value_sizes, self.values):
                size = take_vlong(self)
                if not 0 <= size <= INT32_MAX:
                    raise self.damaged(f"the file is corrupt: a part of a block claims {size} bytes")
                part.reset(self.expand(Span(take(self, size), size)))
            self.check_sizes(self.key_sizes, self.keys, count)
            self.check_sizes(self.value_sizes, self.values, count)
        finally:
            self.key_sizes.position = self.key_sizes.end
        self.block_start, self.block_end = self.record_start, self.tell()
        return 0

    cdef int check_sizes(self, DataInputBuffer sizes, DataInputBuffer content, int64_t count) except -1:
        """Makes sure that `count` sizes cover the content exactly, so that no record needs a check of its own."""
        cdef int64_t size = 0, left = content.end
        try:
            while count > 0 and 0 <= (size := take_vlong(sizes)) <= left:
                left -= size
                count -= 1
        except EOFException:
            count = -1
        if count or left or sizes.position < sizes.end:
            raise self.damaged("the file is corrupt: the sizes in this block do not add up")
        return 0

    cdef bytes expand(self, Span stored):
        if stored.size == 0:
            return b""
        try:
            return self.codec.decompress(stored.data[:stored.size], self.size_limit)
        except SizeLimitError as error:
            raise self.damaged(f"{error}. {SIZE_ADVICE}") from None
        except OSError as error:
            raise self.damaged(f"the data here cannot be decompressed: {error}") from None

    cdef Span value(self) except *:
        if not self.has_record:
            raise OSError(f"{self.name} has no current record; call next first")
        if self.codec is None or self.in_blocks:
            return self.stored_value
        if self.expanded_value is None:
            self.expanded_value = self.expand(self.stored_value)
        return span_of(self.expanded_value)

    cpdef object read_key(self, Serializer serializer, object item):
        return self.decode(serializer, item, self.key if self.has_record else self.value())

    cpdef object read_value(self, Serializer serializer, object item):
        return self.decode(serializer, item, self.value())

    cdef object decode(self, Serializer serializer, object item, Span content):
        cdef DataInputBuffer reader = self.reader
        if serializer is None:
            raise TypeError("expected a Serializer, not None")
        try:
            if serializer.native and type(item) is serializer.writable_class:
                reader.point_at(content.data, content.size)
                (<NativeWritable>item).decode(reader)
            else:  # A user's class may keep the reader, so it gets one of its own, over a copy.
                reader = DataInputBuffer.__new__(DataInputBuffer)
                reader.reset(content.data[:content.size])
                item.readFields(reader)
        except (OSError, ValueError) as error:
            raise self.damaged(f"this record cannot be read as {type(item).__name__}: {error}") from error
        if reader.position < reader.end:
            raise self.damaged(
                f"{type(item).__name__} read {reader.position} bytes, but should read {content.size}. "
                "The file is corrupt, or readFields does not mirror the write that made it."
            )
        return item

    def raw_key(self):
        cdef Span key = self.key if self.has_record else self.value()
        return key.data[:key.size]

    def raw_value(self):
        cdef Span value = self.value()
        return value.data[:value.size]

    def stored_value_size(self):
        return self.stored_value.size

    def close(self):
        self.has_record = False
        self.key_sizes.position = self.key_sizes.end
        self.end = self.position
        self.file.close()


cdef class RecordEmitter:
    """Writes records to `file`, whose next byte is at `position`. `block_size` is None unless they go in blocks."""

    def __cinit__(self, file, int64_t position, bytes sync not None, codec, block_size, int64_t sync_interval):
        self.file, self.sent, self.sync, self.codec, self.sync_interval = file, position, sync, codec, sync_interval
        self.in_blocks = block_size is not None
        self.block_size = block_size or 0
        self.key, self.value, self.pending = [DataOutputBuffer() for _ in range(3)]
        self.key_sizes, self.keys, self.value_sizes, self.values = [DataOutputBuffer() for _ in range(4)]

    def declare(self, Serializer key_serializer not None, Serializer value_serializer not None):
        self.key_serializer, self.value_serializer = key_serializer, value_serializer

    def tell(self):
        return self.sent + self.pending.size

    def follow_sync(self):
        """Notes that the file ends in a sync mark. Hadoop takes a second one in a row for the end of the file."""
        self.last_sync = self.sent + self.pending.size

    cpdef int append(self, object key, object value) except -1:
        if self.key_serializer is None:
            raise TypeError("the classes of the keys and values have not been declared")
        self.key.size = self.value.size = 0
        self.key_serializer.encode(of_class(self.key_serializer, key), self.key)
        self.value_serializer.encode(of_class(self.value_serializer, value), self.value)
        return self.append_spans(written(self.key), written(self.value))

    def append_raw(self, bytes key not None, bytes value not None):
        self.append_spans(span_of(key), span_of(value))

    cdef int append_spans(self, Span key, Span value) except -1:
        cdef bytes compressed
        if self.closed:
            raise OSError("the SequenceFile is closed")
        if self.codec is not None and not self.in_blocks:
            compressed = self.codec.compress(value.data[:value.size])
            value = span_of(compressed)
        if key.size + value.size > INT32_MAX:
            raise OSError(f"a record of {key.size + value.size} bytes is too large for a SequenceFile")
        if self.in_blocks:
            return self.add_to_block(key, value)
        if self.sent + self.pending.size >= self.last_sync + self.sync_interval:
            self.put_sync()
        put_big_endian(self.pending, key.size + value.size, 4)
        put_big_endian(self.pending, key.size, 4)
        put_bytes(self.pending, key.data, key.size)
        put_bytes(self.pending, value.data, value.size)
        return self.drain() if self.pending.size >= LARGEST_READ else 0

    cdef int add_to_block(self, Span key, Span value) except -1:
        put_vlong(self.key_sizes, key.size)
        put_bytes(self.keys, key.data, key.size)
        put_vlong(self.value_sizes, value.size)
        put_bytes(self.values, value.data, value.size)
        self.block_records += 1
        # Records of no bytes at all must fill a block too.
        if max(self.keys.size + self.values.size, self.block_records) >= self.block_size:
            self.write_sync()
        return 0

    cdef int put_sync(self) except -1:
        if self.last_sync != self.sent + self.pending.size:
            put_big_endian(self.pending, <unsigned int>SYNC_ESCAPE, 4)
            put_bytes(self.pending, <const char*>self.sync, len(self.sync))
            self.last_sync = self.sent + self.pending.size
        return 0

    cpdef int write_sync(self) except -1:
        """Makes a point from which the file can be read: a sync mark, or the end of a block."""
        cdef DataOutputBuffer part
        cdef bytes compressed
        if not self.in_blocks:
            return self.put_sync()
        if self.block_records == 0:
            return 0
        self.put_sync()
        put_vlong(self.pending, self.block_records)
        self.block_records = 0
        for part in (self.key_sizes, self.keys, self.value_sizes, self.values):
            compressed = self.codec.compress(part.data[:part.size])
            part.size = 0
            put_vlong(self.pending, len(compressed))
            put_bytes(self.pending, <const char*>compressed, len(compressed))
        return self.drain()

    cpdef int drain(self) except -1:
        content = self.pending.data[:self.pending.size]
        self.sent += self.pending.size
        self.pending.size = 0
        self.file.write(content)
        return 0

    def finish(self):
        """Hands the file everything, and refuses further records."""
        self.closed = True
        if self.in_blocks:
            self.write_sync()
        self.drain()


cdef inline object of_class(Serializer serializer, object item):
    if type(item) is serializer.writable_class:
        return item
    try:
        return serializer.coerce(item)
    except TypeError as error:
        wrong = WrongClassError(str(error))
        wrong.remedy = getattr(error, "remedy", None)
        raise wrong from None
