# cython: embedsignature=True, embedsignature.format=clinic
"""The methods of ArrayList that run for every element."""

cimport cython
from cpython.list cimport PyList_Append, PyList_GET_ITEM, PyList_GET_SIZE, PyList_Insert, PyList_SetSlice

from hadoopy.java._values cimport equals

from hadoopy.java.exceptions import ConcurrentModificationException, IndexOutOfBoundsException, NoSuchElementException


def out_of_bounds(index, length, /):
    return IndexOutOfBoundsException(f"Index {index} out of bounds for length {length}")


@cython.final
cdef class ListCursor:
    """A Java iterator and a Python one. It notices that its list has changed by the length."""

    cdef object items
    cdef Py_ssize_t position, expected_size
    cdef bint can_remove

    def hasNext(self):
        return self.position != PyList_GET_SIZE(self.items)

    cpdef next(self):
        if PyList_GET_SIZE(self.items) != self.expected_size:
            raise ConcurrentModificationException()
        if self.position >= self.expected_size:
            raise NoSuchElementException()
        self.position += 1
        self.can_remove = True
        return <object>PyList_GET_ITEM(self.items, self.position - 1)

    def remove(self):
        if not self.can_remove:
            raise RuntimeError()
        if PyList_GET_SIZE(self.items) != self.expected_size:
            raise ConcurrentModificationException()
        self.position -= 1
        self.expected_size -= 1
        self.can_remove = False
        PyList_SetSlice(self.items, self.position, self.position + 1, ())

    def __iter__(self):
        return self

    def __next__(self):
        if self.position == PyList_GET_SIZE(self.items):
            raise StopIteration
        return self.next()


cdef class ListCore(list):
    def size(self):
        return PyList_GET_SIZE(self)

    def isEmpty(self):
        return PyList_GET_SIZE(self) == 0

    def get(self, Py_ssize_t index, /):
        if not 0 <= index < PyList_GET_SIZE(self):
            raise out_of_bounds(index, PyList_GET_SIZE(self))
        return <object>PyList_GET_ITEM(self, index)

    def set(self, Py_ssize_t index, element, /):
        previous = ListCore.get(self, index)
        self[index] = element
        return previous

    def add(self, first, element=..., /):
        """`add(element)` or `add(index, element)`."""
        if element is ...:
            PyList_Append(self, first)
        elif 0 <= first <= PyList_GET_SIZE(self):
            PyList_Insert(self, first, element)
        else:
            raise IndexOutOfBoundsException(f"Index: {first}, Size: {PyList_GET_SIZE(self)}")
        return True

    def indexOf(self, element, /):
        cdef Py_ssize_t index = 0
        while index < PyList_GET_SIZE(self):
            if equals(element, <object>PyList_GET_ITEM(self, index)):
                return index
            index += 1
        return -1

    def __iter__(self):
        cdef ListCursor cursor = ListCursor.__new__(ListCursor)
        cursor.items = self
        cursor.expected_size = PyList_GET_SIZE(self)
        return cursor
