"""The Writable interfaces, and how Python's operators follow their Java methods."""

from cpython.long cimport PyLong_AsUnsignedLongLongMask
from cpython.object cimport Py_EQ, Py_NE, Py_TYPE, PyObject, PyObject_RichCompare, PyTypeObject
from libc.stdint cimport uint8_t, uint64_t

from hadoopy.io.streams._data cimport DataInputBuffer, DataOutputBuffer, decode_utf8, put_bytes, put_utf8

from hadoopy.io.streams._data import unboxed
from hadoopy.io.writables.printing import LIBRARIES, spelt_out
from hadoopy.java._values import to_string as java_to_string
from hadoopy.java.floats import double_to_string, float_to_string

cdef extern from *:
    """
    #define SET_CALL(cls, function) (((PyTypeObject*)(cls))->tp_vectorcall = (vectorcallfunc)(function))
    #define NEW_INSTANCE(cls, arguments) (((PyTypeObject*)(cls))->tp_new((PyTypeObject*)(cls), arguments, NULL))
    #define USE_PLAIN_NEW(cls) (((PyTypeObject*)(cls))->tp_new = PyBaseObject_Type.tp_new, SET_CALL(cls, NULL))
    #define IS_C_METHOD(method) (Py_IS_TYPE(method, &PyMethodDescr_Type) || Py_IS_TYPE(method, &PyWrapperDescr_Type))
    #define IS_PYTHON_CLASS(cls) PyType_HasFeature(cls, Py_TPFLAGS_HEAPTYPE)
    """
    void SET_CALL(object cls, void* function)
    object NEW_INSTANCE(object cls, tuple arguments)
    void USE_PLAIN_NEW(object cls)
    bint IS_C_METHOD(object method)
    bint IS_PYTHON_CLASS(PyTypeObject* cls)
    Py_ssize_t PyVectorcall_NARGS(size_t flagged_count)

cdef enum:
    MOST_NESTING = 100

cdef enum:
    NOT_FOUND, FOUND, GAVE_UP


cdef bint is_compiled(object cls, str name) except -1:
    return IS_C_METHOD(getattr(cls, name))


cdef bint keeps_compiled(object item, str name) except -1:
    """Whether neither the item's class nor the item itself has replaced a compiled method."""
    return is_compiled(type(item), name) and name not in getattr(item, "__dict__", ())


cdef object missing_method(object item, str signature):
    return NotImplementedError(f"{type(item).__name__} must define {signature}")


cdef str identity_string(object item):
    return f"{type(item).__qualname__}@{item.hashCode() & 0xFFFFFFFF:x}"


cdef class Writable:
    """A value that can write itself to a DataOutput and read itself back. Define `write` and `readFields`.

    `==`, `hash()` and `str()` follow `equals`, `hashCode` and `toString`.
    """

    @classmethod
    def __class_getitem__(cls, parameters):
        return cls

    def write(self, out):
        """Writes the fields."""
        raise missing_method(self, "write(self, out)")

    def readFields(self, inp):
        """Replaces the fields with those that `write` wrote."""
        raise missing_method(self, "readFields(self, inp)")

    def equals(self, other):
        return self is other

    def hashCode(self):
        """Decides the key's partition. The default goes by identity, so a key class needs its own."""
        return <int32_t>(<size_t><PyObject*>self >> 4)

    def toString(self):
        """What text output shows. A class may define `__str__` instead."""
        return identity_string(self) if is_compiled(type(self), "__str__") else str(self)

    def getClass(self):
        return type(self)

    def __str__(self):
        return identity_string(self) if has_default_text(self) else self.toString()

    def __format__(self, specification):
        return format(str(self), specification)

    def __repr__(self):
        if has_default_text(self) and is_compiled(type(self), "__str__"):
            return object.__repr__(self)
        return f"<{type(self).__name__} {self}>"

    def __hash__(self):
        if isinstance(self, NativeWritable) and not IS_PYTHON_CLASS(Py_TYPE(self)):
            return (<NativeWritable>self).hash_code()
        return <int32_t>PyLong_AsUnsignedLongLongMask(self.hashCode())

    def __richcmp__(self, other, int operator):
        if not isinstance(other, Writable):  # A ported `equals` casts its argument, so it gets Writables only.
            return NotImplemented
        if operator == Py_EQ or operator == Py_NE:
            return bool(self.equals(other)) == (operator == Py_EQ)
        if not hasattr(self, "compareTo"):
            return NotImplemented
        return PyObject_RichCompare(self.compareTo(other), 0, operator)


cdef object DEFAULT_TO_STRING = (<object>Writable).toString


cdef bint has_default_text(object item) except -1:
    return type(item).toString is DEFAULT_TO_STRING and keeps_compiled(item, "toString")


cdef class WritableComparable(Writable):
    """A Writable that can be a key. Define `compareTo`, which `<` follows, and `hashCode`."""

    def compareTo(self, other):
        """Negative, zero or positive, as this sorts before, with or after `other`."""
        raise missing_method(self, "compareTo(self, other)")


def compare_keys(first, second, /):
    return first.compareTo(second)


# Without this, `copy` refuses an instance of a class that lists another base first.
USE_PLAIN_NEW(Writable)
USE_PLAIN_NEW(WritableComparable)


cdef class NativeWritable(WritableComparable):
    """The base of the compiled Writables."""

    cdef int encode(self, DataOutput out) except -1:
        raise missing_method(self, "write(self, out)")

    cdef int decode(self, DataInput inp) except -1:
        raise missing_method(self, "readFields(self, inp)")

    cdef int32_t hash_code(self) except? -1:
        raise missing_method(self, "hashCode(self)")

    cdef int print_to(self, DataOutput out) except -1:
        return put_utf8(out, identity_string(self))

    cdef int assign(self, object plain) except -1:
        raise TypeError(f"{type(self).__name__} cannot be made from {type(plain).__name__}")

    cdef int set_from(self, object argument) except -1:
        return self.assign(argument)

    def write(self, DataOutput out not None):
        self.encode(out)

    def readFields(self, DataInput inp not None):
        self.decode(inp)

    def hashCode(self):
        return self.hash_code()

    def toString(self):
        cdef DataOutputBuffer out = DataOutputBuffer.__new__(DataOutputBuffer)
        self.print_to(out)
        return decode_utf8(out.data, out.size)

    def __reduce__(self):
        cdef DataOutputBuffer out = DataOutputBuffer()
        self.encode(out)
        return restore, (type(self), out.getData()), self.__getstate__()


def restore(cls, bytes data):
    cdef NativeWritable item = cls.__new__(cls)
    cdef DataInputBuffer inp = DataInputBuffer()
    inp.reset(data, len(data))
    item.decode(inp)
    return item


cdef object construct(object cls, PyObject** arguments, size_t flagged_count, PyObject* keywords):
    cdef Py_ssize_t i, count = PyVectorcall_NARGS(flagged_count)
    item = NEW_INSTANCE(cls, ())
    if count > 1 or keywords != NULL:
        names = <tuple>keywords if keywords != NULL else ()
        values = [<object>arguments[i] for i in range(count + len(names))]
        item.__init__(*values[:count], **dict(zip(names, values[count:])))
    elif count:
        (<NativeWritable>item).set_from(<object>arguments[0])
    return item


cdef void construct_directly(type cls) noexcept:
    SET_CALL(cls, <void*>construct)


cdef class NullWritable(NativeWritable):
    """Takes no bytes: the key or the value of a record that needs only the other."""

    @staticmethod
    def get():
        """The one instance."""
        return THE_NULL

    cdef int encode(self, DataOutput out) except -1:
        return 0

    cdef int decode(self, DataInput inp) except -1:
        return 0

    cdef int32_t hash_code(self) except? -1:
        return 0

    cdef int print_to(self, DataOutput out) except -1:
        return put_utf8(out, "(null)")

    cdef int assign(self, object plain) except -1:
        return 0 if plain is None else NativeWritable.assign(self, plain)

    def compareTo(self, NullWritable other not None):
        return 0

    def equals(self, other):
        return isinstance(other, NullWritable)

    def __repr__(self):
        return "NullWritable.get()"

    def __reduce__(self):
        return type(self), ()


cdef NullWritable THE_NULL = NullWritable()
get = getattr(NullWritable, "get")  # pickle looks for a compiled static method in the module.


cdef object construct_null(object cls, PyObject** arguments, size_t flagged_count, PyObject* keywords):
    if PyVectorcall_NARGS(flagged_count) or keywords != NULL:
        raise TypeError("NullWritable holds no value; call NullWritable.get()")
    return THE_NULL


SET_CALL(NullWritable, <void*>construct_null)


cdef int put_decimal(DataOutput out, long long number) except -1:
    cdef uint8_t[20] digits
    cdef int start = 20
    cdef uint64_t rest = -<uint64_t>number if number < 0 else <uint64_t>number
    while rest >= 10:
        start -= 2
        digits[start], digits[start + 1] = c"0" + <uint8_t>(rest % 100) // 10, c"0" + <uint8_t>(rest % 100) % 10
        rest //= 100
    if rest or start == 20:
        start -= 1
        digits[start] = c"0" + rest
    if number < 0:
        start -= 1
        digits[start] = c"-"
    return put_bytes(out, &digits[start], 20 - start)


cdef int print_object(object item, DataOutput out) except -1:
    if isinstance(item, NativeWritable):
        if not IS_PYTHON_CLASS(Py_TYPE(item)):
            return (<NativeWritable>item).print_to(out)
        if keeps_compiled(item, "toString"):
            if is_compiled(type(item), "__str__"):
                return (<NativeWritable>item).print_to(out)
            return put_utf8(out, str(item))
    if isinstance(item, (bytes, bytearray)):
        out.write(item)
        return 0
    return put_utf8(out, spell(item))


cdef int find_foreign(object item, int depth) except -1:
    """Looks for an object of one of the libraries that leave parts out when they print."""
    cdef int found
    if isinstance(item, (str, int)) or type(item) is float or item is None:
        return NOT_FOUND
    if depth > MOST_NESTING:
        return GAVE_UP  # It may hold itself, which `str` can print.
    if not isinstance(item, (tuple, list, dict, set, frozenset)):
        return FOUND if str(type(item).__module__).partition(".")[0] in LIBRARIES else NOT_FOUND
    for member in item.items() if isinstance(item, dict) else item:
        found = find_foreign(member, depth + 1)
        if found != NOT_FOUND:
            return found
    return NOT_FOUND


cdef object spell_foreign(object item):
    plain = unboxed(item)
    if isinstance(plain, float) and item.itemsize == 4:
        return float_to_string(plain)
    plain = spelt_out(item)
    return spell(plain) if plain is None or isinstance(plain, (int, float)) else str(plain)


cdef object spell(object item):
    if type(item) is str:
        return item
    if item is None:
        return "null"
    if isinstance(item, bool):
        return "true" if item else "false"
    if isinstance(item, float):
        return double_to_string(item) if type(item) is float else java_to_string(item)
    if isinstance(item, int):
        return str(item)
    if not hasattr(item, "toString"):
        return spell_foreign(item) if find_foreign(item, 0) == FOUND else str(item)
    refuse_class(item)
    text = item.toString()
    if not isinstance(text, str):
        raise TypeError(f"{type(item).__name__}.toString() must return a str, not {type(text).__name__}")
    return text


cdef int refuse_class(object item) except -1:
    if isinstance(item, type):
        instance = "NullWritable.get()" if item is NullWritable else f"{item.__name__}(...)"
        raise TypeError(f"the class {item.__name__} was written in place of an object; write {instance}")
    return 0


def to_string(item):
    """What text output shows for `item`: a Writable, or a plain value in Java's spelling."""
    cdef DataOutputBuffer out = DataOutputBuffer.__new__(DataOutputBuffer)
    print_object(item, out)
    return decode_utf8(out.data, out.size)
