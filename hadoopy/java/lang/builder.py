"""StringBuilder and StringBuffer."""

from typing import Self

from hadoopy.java._values import compare, units
from hadoopy.java.exceptions import NegativeArraySizeException, StringIndexOutOfBoundsException
from hadoopy.java.lang import _strings
from hadoopy.java.lang.objects import Described
from hadoopy.java.lang.strings import CharSequence, String


class StringBuilder(_strings.Pieces, Described):
    """Text that grows. `append` writes each value as Java does."""

    __slots__ = ()
    LACKS = frozenset({"insert(int,char[],int,int)", "insert(int,CharSequence,int,int)"})

    def __init__(self, content: object = 16) -> None:
        """Takes the first text, or a capacity."""
        if not isinstance(content, int):
            self.append(CharSequence.toString(content))
        elif content < 0:
            raise NegativeArraySizeException(str(content))

    def __len__(self) -> int:
        return self.length()

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return type(self), (self.toString(),)

    def _check_index(self, index: int) -> None:
        if not 0 <= index < self.length():
            raise StringIndexOutOfBoundsException(f"index {index}, length {self.length()}")

    def _check_range(self, start: int, end: int) -> None:
        if not 0 <= start <= end <= self.length():
            raise StringIndexOutOfBoundsException(f"start {start}, end {end}, length {self.length()}")

    def isEmpty(self) -> bool:
        return self.length() == 0

    def appendCodePoint(self, code: int) -> Self:
        return self.append(chr(code))

    def charAt(self, index: int) -> str:
        self._check_index(index)
        return self._read()[index]

    def setCharAt(self, index: int, char: str) -> None:
        self._check_index(index)
        self.replace(index, index + 1, char)

    def deleteCharAt(self, index: int) -> Self:
        self._check_index(index)
        return self.replace(index, index + 1, "")

    def delete(self, start: int, end: int) -> Self:
        return self.replace(start, end, "")

    def replace(self, start: int, end: int, text: str) -> Self:
        self._check_range(start, min(end, self.length()))
        whole = self._read()
        return self._write(whole[:start] + units(text) + whole[end:])

    def insert(self, offset: int, value: object) -> Self:
        if not 0 <= offset <= self.length():
            raise StringIndexOutOfBoundsException(f"offset {offset}, length {self.length()}")
        return self.replace(offset, offset, _strings.valueOf(value))

    def setLength(self, length: int) -> None:
        if length < 0:
            raise StringIndexOutOfBoundsException(f"String index out of range: {length}")
        self._write(self._read()[:length].ljust(length, "\0") if length else "")

    def reverse(self) -> Self:
        return self._write(units(self.toString()[::-1]))

    def substring(self, start: int, end: int | None = None) -> str:
        self._check_range(start, self.length() if end is None else end)
        return _strings.substring(self.toString(), start, end)

    subSequence = substring

    def indexOf(self, text: str, start: int = 0) -> int:
        return _strings.indexOf(self._read(), text, start)

    def lastIndexOf(self, text: str, start: int = 2**31) -> int:
        return String.lastIndexOf(self._read(), text, start)

    def codePointAt(self, index: int) -> int:
        return String.codePointAt(self._read(), index)

    def compareTo(self, other: "StringBuilder") -> int:
        return compare(self._read(), other._read())

    def ensureCapacity(self, capacity: int) -> None:
        """Room is found as it is needed."""

    def trimToSize(self) -> None:
        self._read()

    chars = CharSequence.chars
    codePoints = CharSequence.codePoints


class StringBuffer(StringBuilder):
    __slots__ = ()
