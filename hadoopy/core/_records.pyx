"""The two ends of every task: a source of records and a sink for them."""

from hadoopy.core._batches import batch_of, items_of
from hadoopy.io.writables._serializer import copy_into
from hadoopy.io.writables._writable import NullWritable


cdef class Source:
    @classmethod
    def __class_getitem__(cls, parameters):
        return cls

    cpdef bint advance(self) except -1:
        raise NotImplementedError

    def pull(self):
        return pull(self)

    def __iter__(self):
        while pull(self):
            yield self.key, self.value

    def next_batch(self):
        return batch_of(uncounted(self))

    def pull_batch(self):
        batch = self.next_batch()
        if batch is not None:
            self.records += len(batch)
        return batch

    def fill(self, key, value):
        if not self.advance():
            return False
        for target, item in ((key, self.key), (value, self.value)):
            if target is not item and not isinstance(item, NullWritable):
                copy_into(item, target)
        return True

    def new_key(self):
        raise NotImplementedError

    def new_value(self):
        raise NotImplementedError

    def progress(self):
        return 0.0

    def position(self):
        return 0

    def bytes_read(self):
        return 0

    def where(self):
        return None

    def close(self):
        pass


def uncounted(Source source not None):
    while source.advance():
        yield source.key, source.value


cdef class Sink:
    @classmethod
    def __class_getitem__(cls, parameters):
        return cls

    cpdef put(self, object key, object value):
        raise NotImplementedError

    def push(self, key, value):
        push(self, key, value)

    def put_batch(self, keys, values, count):
        for key, value in zip(items_of(keys, count), items_of(values, count)):
            self.put(key, value)

    def push_batch(self, keys, values, count):
        self.put_batch(keys, values, count)
        self.records += count

    def close(self):
        pass


def copy_records(Source source not None, Sink sink not None):
    while pull(source):
        push(sink, source.key, source.value)
