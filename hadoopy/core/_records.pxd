# Where a task's records come from. A subclass, compiled or not, implements `advance`.
cdef class Source:
    cdef public object key, value
    cdef public long long records

    # Sets `key` and `value` to the next record. False at the end, and on every later call.
    cpdef bint advance(self) except -1


# Where a task's records go. A subclass implements `put`, and copies what it needs before it returns.
cdef class Sink:
    cdef public long long records

    cpdef put(self, object key, object value)


cdef inline bint pull(Source source) except -1:
    if not source.advance():
        return False
    source.records += 1
    return True


cdef inline int push(Sink sink, object key, object value) except -1:
    sink.put(key, value)
    sink.records += 1
    return 0
