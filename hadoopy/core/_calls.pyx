"""The calls between the engine and user code that happen for every record."""

from hadoopy.core.shuffle._groups cimport Groups
from hadoopy.core._records cimport Sink, Source, pull, push

import builtins

from hadoopy.core._batches import columns_of, items_of
from hadoopy.io.streams._data import add_member, adopt_methods
from hadoopy.java.object_model import fast_path


cdef class Emitter:
    cdef readonly object _scope
    cdef readonly Sink _sink

    def __cinit__(self, task, Sink sink not None, *rest):
        self._scope = task
        self._sink = sink

    def writeBatch(self, keys, values, /):
        """Emits a record for each item of two Arrow or NumPy arrays of one length. A scalar stands for a column."""
        keys, values, count = columns_of(keys, values, self._scope)
        if isinstance(keys, list) or isinstance(values, list):
            for key, value in zip(items_of(keys, count), items_of(values, count)):
                push(self._sink, key, value)
        elif count:
            self._sink.push_batch(keys, values, count)

    def collect(self, key, value, /):
        push(self._sink, key, value)

    def write(self, key, value, /):
        """Emits a record. It is copied at the call, so both objects can be reused."""
        push(self._sink, key, value)


def _init_subclass(cls, **options):
    super(Emitter, cls).__init_subclass__(**options)
    adopt_methods(cls, "collect", "write")


add_member(Emitter, "__init_subclass__", builtins.classmethod(_init_subclass))


cdef class RecordCursor(Emitter):
    cdef readonly Source _source

    def __cinit__(self, task, sink, Source source not None):
        self._source = source

    def nextKeyValue(self):
        return pull(self._source)

    def getCurrentKey(self):
        return self._source.key

    def getCurrentValue(self):
        return self._source.value


cdef class GroupCursor(Emitter):
    cdef readonly Groups _groups

    def __cinit__(self, task, sink, Groups groups not None):
        self._groups = groups

    def nextKey(self):
        return self._groups.next_group()

    def nextKeyValue(self):
        if not self._groups.in_group and not self._groups.next_group():
            return False
        self._groups.take()
        return True

    def getCurrentKey(self):
        return self._groups.current_key()

    def getCurrentValue(self):
        return self._groups.current_value()

    def getValues(self):
        return self._groups


def map_records(mapper, Source source not None, sink, output, reporter=None):
    whole = fast_path(mapper, "_map_all", "map")
    if whole is not None:
        whole(source, sink)
        return
    # Looked up for each record, since a mapper may bind another `map` as it goes.
    while pull(source):
        if reporter is None:
            mapper.map(source.key, source.value, output)
        else:
            mapper.map(source.key, source.value, output, reporter)


def reduce_groups(reducer, Groups groups not None, sink, output, reporter=None):
    whole = fast_path(reducer, "_reduce_all", "reduce")
    if whole is not None:
        whole(groups, sink)
        return
    while groups.next_group():
        if reporter is None:
            reducer.reduce(groups.key, groups, output)
        else:
            reducer.reduce(groups.key, groups, output, reporter)
