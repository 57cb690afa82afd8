"""The stock mappers' and reducers' work, for a whole task at a time."""

from libc.stdint cimport uint8_t

from hadoopy.core.shuffle._groups cimport Groups
from hadoopy.core._records cimport Sink, Source, pull, push
from hadoopy.io.writables._text cimport Text


def swap_records(Source source not None, Sink sink not None):
    while pull(source):
        push(sink, source.value, source.key)


cdef inline bint is_delimiter(uint8_t byte) noexcept:
    return byte <= 32 and (byte == 32 or byte == 9 or byte == 10 or byte == 12 or byte == 13)


def count_tokens(Source source not None, Sink sink not None, one):
    cdef Text word = Text(), line = Text(), given
    cdef Py_ssize_t start, end
    while pull(source):
        # A copy, since the sink may be user code that changes the record.
        if type(source.value) is Text:
            given = source.value
            line.set_bytes(given.data, given.size)
        else:
            line.set(str(source.value))
        end = 0
        while end < line.size:
            start = end
            while end < line.size and not is_delimiter(line.data[end]):
                end += 1
            if end > start:
                word.set_bytes(line.data + start, end - start)
                push(sink, word, one)
            end += 1


def copy_groups(Groups groups not None, Sink sink not None):
    while groups.next_group():
        while groups.in_group:
            value = groups.take()
            push(sink, groups.key, value)


def sum_groups(Groups groups not None, Sink sink not None, result_class):
    while groups.next_group():
        total = groups.sum_values()
        push(sink, groups.key, result_class(total))
