"""Reads the parts of a combined split one after another."""

from hadoopy.core._records cimport Source


cdef class ChainedSource(Source):
    cdef object open_part
    cdef list lengths
    cdef Source part
    cdef Py_ssize_t index
    cdef long long total_length, length_done, bytes_done

    def __init__(self, lengths, open_part):
        self.lengths = list(lengths)
        self.total_length = sum(self.lengths)
        self.open_part = open_part
        self.part = open_part(0) if self.lengths else Source()

    cpdef bint advance(self) except -1:
        while self.index < len(self.lengths):
            if self.part.advance():
                self.key, self.value = self.part.key, self.part.value
                return True
            self.next_part()
        return False

    def next_batch(self):
        while self.index < len(self.lengths):
            if (batch := self.part.next_batch()) is not None:
                return batch
            self.next_part()
        return None

    cdef int next_part(self) except -1:
        self.length_done += self.lengths[self.index]
        self.index += 1
        self.part.close()
        if self.index < len(self.lengths):
            self.bytes_done += self.part.bytes_read()
            # Should the next file not open, the error must not name this one.
            self.part = Source()
            self.part = self.open_part(self.index)
        return 0

    def new_key(self):
        return self.part.new_key()

    def new_value(self):
        return self.part.new_value()

    def progress(self):
        cdef Py_ssize_t index = self.index
        if index >= len(self.lengths):
            return 1.0
        return min(1.0, (self.length_done + self.part.progress() * self.lengths[index]) / max(self.total_length, 1))

    def position(self):
        return self.length_done

    def bytes_read(self):
        return self.bytes_done + self.part.bytes_read()

    def where(self):
        return self.part.where()

    def close(self):
        if self.index < len(self.lengths):
            self.index = len(self.lengths)
            self.part.close()
