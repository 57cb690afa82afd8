"""java.util.StringTokenizer. It runs once for every word of a word count, so each call does as little as it can."""

cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport uint8_t, uint64_t

from hadoopy.io.streams._data cimport move_bytes
from hadoopy.util._words cimport WINDOW, count_high, lift_above, word_size, word_string

from hadoopy.java.exceptions import NoSuchElementException

cdef extern from "Python.h":
    """
    #define set_vectorcall(type, function) (((PyTypeObject *)(type))->tp_vectorcall = (vectorcallfunc)(function))
    """
    void set_vectorcall(object cls, void *function)
    Py_ssize_t PyVectorcall_NARGS(size_t flagged_count)
    bint PyUnicode_Check(object text)
    bint PyUnicode_IS_ASCII(object text)
    int PyUnicode_KIND(object text)
    void *PyUnicode_DATA(object text)
    Py_ssize_t PyUnicode_GET_LENGTH(object text)
    Py_UCS4 PyUnicode_READ(int kind, const void *data, Py_ssize_t index)
    object PyUnicode_Substring(object text, Py_ssize_t start, Py_ssize_t end)
    Py_ssize_t PyUnicode_FindChar(object text, Py_UCS4 char, Py_ssize_t start, Py_ssize_t end, int direction)

cdef uint64_t BLANKS = 0x1_0000_3600  # one bit each for tab, line feed, form feed, carriage return and space
cdef PyObject *spare_words[2]


@cython.final
@cython.no_gc
@cython.freelist(8)
cdef class StringTokenizer:
    """`StringTokenizer(text)`, `StringTokenizer(text, delim)` or `StringTokenizer(text, delim, returnDelims)`.

    Cuts text at any of the characters of `delim`: by default space, tab, line feed, carriage return and form feed.
    Tokens are never empty. It is also a Python iterator.
    """

    cdef object text
    cdef object wide_delimiters  # the delimiters, if any of them lies beyond `delimiter_bits`
    cdef uint64_t delimiter_bits[4]
    cdef uint64_t lift  # tells the ASCII codes that are above every delimiter
    cdef const void *data
    cdef uint8_t[2 * WINDOW] tail  # the end of an ASCII text and then zeros, for a window that would reach past it
    cdef int kind
    cdef bint is_ascii
    cdef bint returns_delimiters
    cdef Py_ssize_t length
    cdef Py_ssize_t position  # the end of the last token
    cdef Py_ssize_t ahead  # the start of the next, under the present delimiters

    def __init__(self, text, delim=None, bint returnDelims=False):
        self.returns_delimiters = returnDelims
        self.start(text, delim)

    cdef inline int start(self, text, delim) except -1:
        if not PyUnicode_Check(text):
            raise TypeError(f"StringTokenizer takes a str, not {type(text).__name__}; call toString() on a Text")
        self.text = text
        self.data = PyUnicode_DATA(text)
        self.kind = PyUnicode_KIND(text)
        self.is_ascii = PyUnicode_IS_ASCII(text)
        self.length = PyUnicode_GET_LENGTH(text)
        self.position = 0
        cdef Py_ssize_t kept = min(self.length, WINDOW)
        move_bytes(&self.tail[WINDOW - kept], <const uint8_t *>self.data + self.length - kept, kept)
        return self.use_delimiters(delim)

    cdef inline int use_delimiters(self, delim) except -1:
        cdef unsigned int code, highest = 32 if delim is None else 0
        cdef Py_ssize_t index
        if delim is not None and not PyUnicode_Check(delim):
            raise TypeError(f"the delimiters must be a str, not {type(delim).__name__}")
        self.wide_delimiters = None
        self.delimiter_bits[0] = self.delimiter_bits[1] = self.delimiter_bits[2] = self.delimiter_bits[3] = 0
        if delim is None:
            self.delimiter_bits[0] = BLANKS
        else:
            for index in range(PyUnicode_GET_LENGTH(delim)):
                code = PyUnicode_READ(PyUnicode_KIND(delim), PyUnicode_DATA(delim), index)
                highest = max(highest, min(code, 127))
                if code < 256:
                    self.delimiter_bits[code >> 6] |= <uint64_t>1 << (code & 63)
                else:
                    self.wide_delimiters = delim
        self.lift = lift_above(highest)
        self.ahead = self.token_start(self.position)
        return 0

    cdef inline bint is_delimiter(self, unsigned int code) noexcept:
        if code < 256:
            return (self.delimiter_bits[code >> 6] >> (code & 63)) & 1
        if self.wide_delimiters is None:
            return False
        return PyUnicode_FindChar(self.wide_delimiters, code, 0, PyUnicode_GET_LENGTH(self.wide_delimiters), 1) >= 0

    cdef inline Py_ssize_t skip(self, Py_ssize_t index, bint delimiters) noexcept:
        """The end of the run of delimiters, or of other characters, that starts at `index`."""
        if self.kind == 1:
            while index < self.length and self.is_delimiter((<const unsigned char *>self.data)[index]) == delimiters:
                index += 1
        else:
            while index < self.length and self.is_delimiter(PyUnicode_READ(self.kind, self.data, index)) == delimiters:
                index += 1
        return index

    cdef inline Py_ssize_t token_start(self, Py_ssize_t index) noexcept:
        return index if self.returns_delimiters else self.skip(index, True)

    cdef inline Py_ssize_t token_end(self, Py_ssize_t start) noexcept:
        cdef Py_ssize_t end = start, passed = 8 * self.is_ascii
        while passed == 8 and end + 8 <= self.length:
            passed = count_high(<const uint8_t *>self.data + end, self.lift)
            end += passed
        end = self.skip(end, False)
        return end + (end == start)  # a delimiter that is returned is a token by itself

    cdef inline object take(self):
        cdef Py_ssize_t start = self.ahead, left = self.length - start
        if left <= 0 or not self.is_ascii:
            return self.take_any()
        cdef const uint8_t *codes = <const uint8_t *>self.data + start if left >= WINDOW else &self.tail[WINDOW - left]
        cdef Py_ssize_t size = word_size(codes, self.lift)
        # The usual case: a short word, and then the end, or one delimiter before the next word.
        if not 1 < size < WINDOW or not (
            size == left or self.is_delimiter(codes[size]) and not self.is_delimiter(codes[size + 1])
        ):
            return self.take_any()
        self.position = start + size
        self.ahead = self.position + ((size < left) & ~self.returns_delimiters)
        return word_string(spare_words, codes, size)

    cdef object take_any(self):
        cdef Py_ssize_t start = self.ahead
        if start >= self.length:
            raise NoSuchElementException("there are no more tokens; ask hasMoreTokens() first")
        self.position = self.token_end(start)
        self.ahead = self.token_start(self.position)
        return PyUnicode_Substring(self.text, start, self.position)

    def hasMoreTokens(self):
        """Whether a token is left."""
        return self.ahead < self.length

    def hasMoreElements(self):
        """The same as `hasMoreTokens`."""
        return self.ahead < self.length

    def nextToken(self, delim=None, /):
        """The next token; a LookupError if none is left. `delim` replaces the delimiters from here on."""
        if delim is not None:
            self.use_delimiters(delim)
        return self.take()

    def nextElement(self):
        """The same as `nextToken`."""
        return self.take()

    def countTokens(self):
        """How many tokens are left."""
        cdef Py_ssize_t count = 0, index = self.ahead
        while index < self.length:
            index = self.token_start(self.token_end(index))
            count += 1
        return count

    def __iter__(self):
        return self

    def __next__(self):
        if self.ahead >= self.length:
            raise StopIteration
        return self.take()


cdef object construct(object cls, PyObject **arguments, size_t flagged_count, PyObject *keywords):
    """Stands in for `type.__call__`, and saves a tuple and its parsing on every line of input."""
    cdef Py_ssize_t count = PyVectorcall_NARGS(flagged_count), index
    cdef StringTokenizer tokenizer = StringTokenizer.__new__(StringTokenizer)
    if keywords == NULL and 1 <= count <= 2:
        tokenizer.start(<object>arguments[0], <object>arguments[1] if count == 2 else None)
    else:
        names = () if keywords == NULL else <tuple>keywords
        values = [<object>arguments[index] for index in range(count + len(names))]
        tokenizer.__init__(*values[:count], **dict(zip(names, values[count:])))
    return tokenizer


set_vectorcall(StringTokenizer, <void *>construct)
