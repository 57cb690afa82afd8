"""The driver's `hash` in another interpreter, so that a table which the program made with it still fits in a task.

Each interpreter hashes strings with a secret of its own, which cannot be chosen once it has started.
"""

import sys

from libc.string cimport memcpy

cdef extern from "Python.h":
    ctypedef struct PyHash_FuncDef:
        Py_hash_t (*hash)(const void*, Py_ssize_t) noexcept
    PyHash_FuncDef* PyHash_GetFuncDef()
    void* PyUnicode_DATA(object)
    int PyUnicode_KIND(object)

cdef enum:
    SECRET_SIZE = 24


cdef class _Hashed:
    cdef Py_hash_t number

    def __init__(self, Py_hash_t number):
        self.number = number

    def __hash__(self):
        return self.number


cdef class DriversHash:
    cdef char[SECRET_SIZE] secret
    cdef char* in_use
    cdef int depth

    def __init__(self, bytes secret not None, size_t address):
        memcpy(self.secret, <char*>secret, SECRET_SIZE)
        self.in_use = <char*>address

    def __call__(self, value, /):
        # A dict that asks for a key's hash needs one that agrees with this interpreter's own.
        if not self.depth and sys._getframe(0).f_code.co_name == "__hash__":
            return hash(value)
        self.depth += 1
        try:
            return self.of(value)
        finally:
            self.depth -= 1

    cdef Py_hash_t of(self, value) except? -1:
        method = type(value).__hash__
        if method is str.__hash__:
            return self.of_bytes(PyUnicode_DATA(value), str.__len__(value) * PyUnicode_KIND(value))
        if method is bytes.__hash__:
            return self.of_bytes(<char*>value, bytes.__len__(value))
        if method is tuple.__hash__:
            return hash(tuple([_Hashed(self.of(item)) for item in value]))
        if method is frozenset.__hash__:
            return hash(frozenset([_Hashed(self.of(item)) for item in value]))
        return hash(value)

    cdef Py_hash_t of_bytes(self, const void* data, Py_ssize_t size) noexcept:
        # No Python code, and so no other thread, runs while the secrets are swapped.
        cdef char[SECRET_SIZE] own
        memcpy(own, self.in_use, SECRET_SIZE)
        memcpy(self.in_use, self.secret, SECRET_SIZE)
        cdef Py_hash_t number = PyHash_GetFuncDef().hash(data, size) if size else 0
        memcpy(self.in_use, own, SECRET_SIZE)
        return -2 if number == -1 else number
