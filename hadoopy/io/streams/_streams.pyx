"""DataOutput and DataInput over Python binary files."""

from libc.stdint cimport INT32_MAX, int64_t, uint8_t

from hadoopy.io.streams._data cimport DataInput, DataOutput

import io

from hadoopy.io.streams._data import add_member
from hadoopy.io.streams.errors import EOFException

cdef enum:
    BUFFER_SIZE = 65536
    LARGEST_READ = 1048576


cdef int64_t position_of(object file) except? -1:
    try:
        return file.tell()
    except (AttributeError, OSError):  # A pipe has no position.
        return 0


cdef int close_file(object file) except -1:
    # Java's byte array streams stay usable once closed, and programs fetch their bytes afterwards.
    if type(file) is not io.BytesIO:
        file.close()
    return 0


cdef class DataOutputStream(DataOutput):
    """A buffered DataOutput over a binary file. `flush` or `close` hands the file what was written."""

    cdef object file
    cdef int64_t start, sent

    def __init__(self, file):
        self.file = file.as_file() if isinstance(file, DataOutput) else file
        self.start = position_of(self.file)

    def __del__(self):
        if self.file is not None and not getattr(self.file, "closed", False):
            self.drain()

    cdef int require_open(self) except -1:
        if self.file is None:
            raise OSError("the stream is closed")
        return 0

    cdef int drain(self) except -1:
        pending = self.data[:self.size]
        self.sent += self.size
        self.size = 0
        while pending:
            count = self.file.write(pending)
            pending = pending[count:] if isinstance(self.file, io.RawIOBase) else None
        return 0

    cdef int make_room(self, Py_ssize_t count) except -1:
        self.require_open()
        if self.size + count > BUFFER_SIZE:
            self.drain()
        if self.capacity - self.size < count:
            DataOutput.make_room(self, count)
        return 0

    def _written(self):
        """How many bytes were written through this stream."""
        return self.sent + self.size

    def getPos(self):
        """The offset in the file of the next byte."""
        return self.start + self.sent + self.size

    def flush(self):
        if self.file is not None:
            self.drain()
            self.file.flush()

    def close(self):
        if self.file is None:
            return
        file = self.file
        try:
            self.drain()
        finally:
            self.file = None
            self.size = self.capacity = 0  # With no room, any later write reaches `require_open`.
            close_file(file)


add_member(DataOutputStream, "size", getattr(DataOutputStream, "_written"))  # A C field has the name.


cdef class DataInputStream(DataInput):
    """A buffered DataInput over a binary file."""

    cdef object file, read_some
    cdef bytes chunk
    cdef int64_t chunk_start, known_length

    def __init__(self, file):
        self.file = file.as_file() if isinstance(file, DataInput) else file
        # `read` on a buffered pipe would wait for a whole buffer.
        self.read_some = self.file.read1 if isinstance(self.file, io.BufferedReader) else self.file.read
        self.hold(b"", position_of(self.file))

    cdef void hold(self, bytes chunk, int64_t start) noexcept:
        self.data, self.position, self.end = <const uint8_t*>chunk, 0, len(chunk)
        self.chunk, self.chunk_start = chunk, start

    cdef int require_open(self) except -1:
        if self.file is None:
            raise OSError("the stream is closed")
        return 0

    cdef bint gather(self, Py_ssize_t count) except -1:
        """Reads until `count` bytes are buffered or the file ends."""
        self.require_open()
        cdef Py_ssize_t held = self.end - self.position
        cdef int64_t start = self.chunk_start + self.position
        cdef list pieces = [self.chunk[self.position:]] if held else []
        try:
            while held < count:
                piece = self.read_some(min(max(count - held, BUFFER_SIZE), LARGEST_READ))
                if not piece:
                    break
                pieces.append(piece)
                held += len(piece)
        finally:
            self.hold(b"".join(pieces), start)
        return self.end >= count

    cdef int refill(self, Py_ssize_t count) except -1:
        if count > LARGEST_READ and self.seekable() and count > self.available():
            raise self.ended_early(count, self.available())
        if not self.gather(count):
            raise self.ended_early(count, self.end)
        return 0

    cdef object ended_early(self, Py_ssize_t count, object left):
        where = self.chunk_start + self.position
        return EOFException(f"the data ended early: {count} bytes were needed at byte {where}, and {left} are left")

    cdef bint has_more(self) except -1:
        return self.position < self.end or self.gather(1)

    def getPos(self):
        """The offset in the file of the next byte."""
        return self.chunk_start + self.position

    def seekable(self):
        self.require_open()
        return hasattr(self.file, "seekable") and self.file.seekable()

    def seek(self, int64_t position, /):
        self.require_open()
        if position < 0:
            raise EOFException(f"cannot seek to the negative offset {position}")
        if self.chunk_start <= position <= self.chunk_start + self.end:
            self.position = position - self.chunk_start
        else:
            self.file.seek(position)
            self.hold(b"", position)

    def _length(self):
        if self.known_length <= self.chunk_start + self.position:
            self.file.seek(0, io.SEEK_END)
            self.known_length = self.file.tell()
            self.file.seek(self.chunk_start + self.end)
        return max(self.known_length, self.chunk_start + self.end if self.end else 0)

    def available(self):
        """How many bytes are left. Where the file cannot tell, some of them: 0 still means the end."""
        if self.seekable():
            return max(0, min(self._length() - self.chunk_start - self.position, INT32_MAX))
        self.has_more()
        return self.end - self.position

    def skip(self, int64_t count, /):
        """Passes over up to `count` bytes, and returns how many there were."""
        if count <= BUFFER_SIZE or not self.seekable():
            return DataInput.skip(self, count)
        cdef int64_t here = self.chunk_start + self.position
        count = max(0, min(count, self._length() - here))
        self.seek(here + count)
        return count

    def close(self):
        file, self.file, self.read_some = self.file, None, None
        self.hold(b"", self.chunk_start + self.position)
        if file is not None:
            close_file(file)
