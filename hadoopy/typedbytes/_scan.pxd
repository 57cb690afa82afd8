from hadoopy.io.streams._data cimport DataInput, DataOutput


# The codes of `values.Type`, which C must know when it is compiled.
cdef enum:
    BYTES = 0
    BYTE = 1
    BOOL = 2
    INT = 3
    LONG = 4
    FLOAT = 5
    DOUBLE = 6
    STRING = 7
    VECTOR = 8
    LIST = 9
    MAP = 10
    FIRST_CUSTOM = 50
    LAST_CUSTOM = 200
    MARKER = 255


# Copies one whole value, which lies inside `depth` containers.
cdef int copy_value(DataInput inp, DataOutput out, int depth) except -1
