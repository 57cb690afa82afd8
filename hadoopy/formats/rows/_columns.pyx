"""The buffers from which an Arrow array is made, with no Python object for a value."""

cdef class Column:
    def __cinit__(self):
        self.validity, self.offsets, self.data = DataOutputBuffer(), DataOutputBuffer(), DataOutputBuffer()
        end_at(self, 0)

    cdef tuple take(self):
        """The validity bits (None if no value is missing), the offsets and the data. The column is then empty."""
        validity = self.validity.data[:self.validity.size] if self.nulls else None
        buffers = validity, self.offsets.data[:self.offsets.size], self.data.data[:self.data.size]
        self.validity.size = self.offsets.size = self.data.size = self.count = self.nulls = 0
        end_at(self, 0)
        return buffers
