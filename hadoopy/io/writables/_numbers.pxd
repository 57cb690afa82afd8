from libc.stdint cimport int64_t

from hadoopy.io.writables._writable cimport NativeWritable


cdef class WholeNumber(NativeWritable):
    cdef int64_t value


cdef class IntWritable(WholeNumber):
    pass


cdef class LongWritable(WholeNumber):
    pass


cdef class RealNumber(NativeWritable):
    cdef double value
