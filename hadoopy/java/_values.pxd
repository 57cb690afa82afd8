from libc.stdint cimport int32_t

cpdef str units(str text)
cpdef str joined(str text)
cpdef int32_t hash_code(object value) except? -1
cpdef bint equals(object first, object second) except -1
cpdef object compare(object first, object second)
cpdef str to_string(object value)
