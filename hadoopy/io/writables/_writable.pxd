from libc.stdint cimport int32_t

from hadoopy.io.streams._data cimport DataInput, DataOutput


# These two have no C fields or methods, so a user's class can mix them with any other base.
cdef class Writable:
    pass


cdef class WritableComparable(Writable):
    pass


# A Writable that the engine handles without a Python call, unless a subclass overrides the Java method.
cdef class NativeWritable(WritableComparable):
    cdef int encode(self, DataOutput out) except -1
    cdef int decode(self, DataInput inp) except -1
    cdef int32_t hash_code(self) except? -1
    # Appends toString() as UTF-8.
    cdef int print_to(self, DataOutput out) except -1
    # Takes a plain Python value; a lossy or ill-typed one raises.
    cdef int assign(self, object plain) except -1
    # Takes the one argument of `set` or of the constructor, which may allow more than `assign`.
    cdef int set_from(self, object argument) except -1


# Appends what text output shows for any object: a Writable, or a plain value in Java's spelling.
cdef int print_object(object item, DataOutput out) except -1
# Raises when a program has emitted a class, such as `NullWritable` without its `get()`.
cdef int refuse_class(object item) except -1

# Whether `cls` still has the compiled method `name`, so that the C method behind it may be called instead.
cdef bint is_compiled(object cls, str name) except -1
# Lets calls of exactly `cls` with no argument or one skip `__init__`, which must do the same as `set_from`.
cdef void construct_directly(type cls) noexcept
cdef int put_decimal(DataOutput out, long long number) except -1
