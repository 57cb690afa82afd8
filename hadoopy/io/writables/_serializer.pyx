"""Moves the objects of a declared class to bytes and back."""

from cpython.object cimport Py_TPFLAGS_HEAPTYPE, PyObject, PyTypeObject
from libc.stdint cimport INT32_MAX, INT32_MIN

from hadoopy.io.streams._data cimport DataOutputBuffer
from hadoopy.io.writables._writable cimport NativeWritable, is_compiled, refuse_class

import types

from hadoopy.io.streams._data import unboxed

cdef extern from "Python.h":
    """
    #define NEW_INSTANCE(cls, arguments) PyBaseObject_Type.tp_new((PyTypeObject*)(cls), arguments, NULL)
    #define IS_PLAIN_CLASS(cls) \\
        (Py_TYPE(cls)->tp_call == PyType_Type.tp_call && ((PyTypeObject*)(cls))->tp_new == PyBaseObject_Type.tp_new)
    """
    object NEW_INSTANCE(object cls, tuple arguments)
    bint IS_PLAIN_CLASS(object cls)
    PyObject* _PyType_Lookup(PyTypeObject* cls, object name)
    object PyObject_CallOneArg(object function, object argument)

cdef object FUNCTION = types.FunctionType

DEFAULT_COMPLAINT = "got {got} where {declared} is declared"

# The class to suggest for each plain type. bool comes before int, which it extends.
PLAIN_TYPES = {
    str: "Text",
    bool: "BooleanWritable",
    int: "IntWritable",
    float: "DoubleWritable",
    bytes: "BytesWritable",
    bytearray: "BytesWritable",
    type(None): "NullWritable",
}


cdef inline bint is_plain(object item) noexcept:
    return isinstance(item, (str, int, float, bytes, bytearray)) or item is None


def writable_name(item):
    """The name of the stock class for a plain value, or else of the value's own class."""
    item = unboxed(item)
    for plain_type, name in PLAIN_TYPES.items():
        if isinstance(item, plain_type):
            return "LongWritable" if name == "IntWritable" and not INT32_MIN <= item <= INT32_MAX else name
    return type(item).__name__


def new_instance(cls, conf=None):
    """An empty instance of a Writable class, configured if it is Configurable."""
    item = construct(cls)
    if conf is not None and hasattr(item, "setConf"):
        item.setConf(conf)
    return item


cdef bint takes_no_arguments(object cls) except -1:
    import inspect

    try:
        inspect.signature(cls).bind()
    except TypeError:
        return False
    except ValueError:
        pass  # A compiled class shows no signature.
    return True


cdef inline object call_class(object cls):
    """`cls()`. For a plain class, it takes the two steps of `type.__call__` itself, which is quicker."""
    initializer = <object>_PyType_Lookup(<PyTypeObject*>cls, "__init__") if IS_PLAIN_CLASS(cls) else None
    if type(initializer) is not FUNCTION:
        return cls()
    item = NEW_INSTANCE(cls, ())
    if (result := PyObject_CallOneArg(initializer, item)) is not None:
        raise TypeError(f"__init__() should return None, not {type(result).__name__!r}")
    return item


cdef object construct(object cls):
    try:
        return call_class(cls)
    except TypeError as error:
        if takes_no_arguments(cls):
            raise
        raise TypeError(
            f"{cls.__name__}() failed: {error}. A Writable is made empty and then filled by readFields, "
            "so give every parameter of its __init__ a default."
        ) from error


cdef class Serializer:
    """`complaint` is the message for an object of another class, with `{got}` and `{declared}` in it, or a
    function that makes the error from that object.
    """

    def __init__(self, writable_class, conf=None, complaint=""):
        if self.writable_class is not None:
            raise TypeError("a Serializer cannot change its class")
        if not (isinstance(writable_class, type) and hasattr(writable_class, "readFields")):
            name = getattr(writable_class, "__name__", repr(writable_class))
            advice = "declare one such as Text or IntWritable"
            if name in ("tuple", "list", "dict", "ndarray"):
                advice = "it can be shuffled, but a SequenceFile needs a Writable, such as a @record. Or use a row format"
            raise TypeError(f"{name} is not a Writable class; {advice}")
        self.writable_class = writable_class
        self.conf = conf
        self.complaint = complaint
        self.native = (
            issubclass(writable_class, NativeWritable)
            and not writable_class.__dictoffset__  # An instance with a __dict__ may hold methods of its own.
            and is_compiled(writable_class, "write")
            and is_compiled(writable_class, "readFields")
        )
        self.reusable = self.native and not (<PyTypeObject*>writable_class).tp_flags & Py_TPFLAGS_HEAPTYPE
        self.configurable = conf is not None and hasattr(writable_class, "setConf")

    def __cinit__(self):
        self.reader = DataInputBuffer.__new__(DataInputBuffer)

    def __reduce__(self):
        return Serializer, (self.writable_class, self.conf, self.complaint)

    cpdef object fresh(self):
        if not self.reusable:
            item = construct(self.writable_class)
            if self.configurable:
                item.setConf(self.conf)
            return item
        return reused(self)

    cpdef object coerce(self, object item):
        if type(item) is self.writable_class:
            return item
        if not is_plain(item):
            item = unboxed(item)
        if is_plain(item) and (self.native or issubclass(self.writable_class, NativeWritable)):
            converted = self.fresh()
            try:
                (<NativeWritable?>converted).assign(item)
                return converted
            except TypeError:
                pass
        self.refuse(item)

    cdef int refuse(self, object item) except -1:
        refuse_class(item)
        if callable(self.complaint):
            raise self.complaint(item)
        complaint = self.complaint or DEFAULT_COMPLAINT
        raise TypeError(complaint.format(got=writable_name(item), declared=self.writable_class.__name__))

    cpdef int encode(self, object item, DataOutput out) except -1:
        if out is None:
            raise TypeError("expected a DataOutput, not None")
        if type(item) is not self.writable_class:
            item = self.coerce(item)
        if self.native:
            return (<NativeWritable>item).encode(out)
        cdef Py_ssize_t start = out.size
        item.write(out)
        if out.size < start and isinstance(out, DataOutputBuffer):
            raise OSError(f"{type(item).__name__}.write() reset the output that it was given")
        return 0

    cdef object decode(self, const uint8_t* data, Py_ssize_t size):
        if not self.reusable:
            return self.decode_into(self.fresh(), data, size)
        item = reused(self)
        self.reader.point_at(data, size)
        (<NativeWritable>item).decode(self.reader)
        return item

    cdef object decode_into(self, object item, const uint8_t* data, Py_ssize_t size):
        self.reader.point_at(data, size)
        if self.native and type(item) is self.writable_class:
            (<NativeWritable>item).decode(self.reader)  # `reader` is only ever read after `point_at`.
        else:
            read_with_user_code(self, item)
        return item

    def dumps(self, item):
        cdef DataOutputBuffer out = DataOutputBuffer.__new__(DataOutputBuffer)
        self.encode(item, out)
        return out.data[:out.size]

    def loads(self, data):
        return self.load_into(self.fresh(), data)

    def load_into(self, item, data):
        cdef bytes content = data if type(data) is bytes else bytes(memoryview(data))
        return self.decode_into(item, content, len(content))


cdef int read_with_user_code(Serializer serializer, object item) except -1:
    cdef DataInputBuffer reader = serializer.reader
    try:
        item.readFields(reader)
    finally:
        reader.point_at(NULL, 0)
        if Py_REFCNT(<PyObject*>reader) > 2:  # User code kept it, so it must never see borrowed memory again.
            serializer.reader = DataInputBuffer.__new__(DataInputBuffer)
    return 0


def to_bytes(item):
    """The wire form of any Writable."""
    cdef DataOutputBuffer out = DataOutputBuffer.__new__(DataOutputBuffer)
    item.write(out)
    return out.data[:out.size]


def copy_into(source, target):
    """Gives `target` the value of `source`, by way of its wire form."""
    cdef DataInputBuffer inp = DataInputBuffer.__new__(DataInputBuffer)
    data = to_bytes(source)
    inp.reset(data, len(data))
    target.readFields(inp)
