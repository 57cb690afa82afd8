from libc.stdint cimport int32_t

from hadoopy.io.writables._order cimport Span


# The same for keys that compare equal, and in every process.
cdef int32_t hash_tuple(Span key) except? -1
