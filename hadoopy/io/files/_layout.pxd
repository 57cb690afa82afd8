from libc.stdint cimport int64_t, uint8_t

from hadoopy.io.streams._data cimport DataInput, DataInputBuffer, DataOutputBuffer
from hadoopy.io.writables._order cimport Span
from hadoopy.io.writables._serializer cimport Serializer


cdef class RecordScanner(DataInput):
    cdef object file
    cdef readonly str name
    cdef bytearray buffer
    cdef int64_t buffer_start
    cdef Py_ssize_t read_size, size_limit
    cdef readonly int64_t file_end, first_record, record_start
    cdef public int64_t stop
    cdef readonly bint sync_seen
    cdef bint stopped, has_record, found_damage

    cdef bytes sync
    cdef object codec
    cdef bint in_blocks
    cdef DataInputBuffer key_sizes, keys, value_sizes, values, reader
    cdef int64_t block_start, block_end

    # The current record, as the file stores it. The spans last until the scanner next moves.
    cdef Span key, stored_value
    cdef bytes expanded_value

    cpdef int64_t tell(self) noexcept
    cpdef bint next_record(self) except -1
    cdef Span value(self) except *
    cpdef object read_key(self, Serializer serializer, object item)
    cpdef object read_value(self, Serializer serializer, object item)

    cdef int read_more(self, Py_ssize_t count) except -1
    cdef bint pass_sync(self) except -1
    cdef bint next_plain_record(self) except -1
    cdef bint next_block(self) except -1
    cdef int read_block(self) except -1
    cdef bytes expand(self, Span stored)
    cdef int check_sizes(self, DataInputBuffer sizes, DataInputBuffer content, int64_t count) except -1
    cdef object decode(self, Serializer serializer, object item, Span content)


cdef class RecordEmitter:
    cdef object file, codec
    cdef bytes sync
    cdef Serializer key_serializer, value_serializer
    cdef DataOutputBuffer key, value, pending, key_sizes, keys, value_sizes, values
    cdef int64_t sent, last_sync, sync_interval, block_size, block_records
    cdef bint in_blocks, closed

    cpdef int append(self, object key, object value) except -1
    cdef int append_spans(self, Span key, Span value) except -1
    cpdef int write_sync(self) except -1
    cpdef int drain(self) except -1

    cdef int add_to_block(self, Span key, Span value) except -1
    cdef int put_sync(self) except -1
