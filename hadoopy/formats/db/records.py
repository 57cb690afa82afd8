"""A row as users' classes see it: DBWritable, and the JDBC calls that it makes."""

import datetime
import decimal
import enum
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, TypeVar

import attrs

from hadoopy.formats.db import values
from hadoopy.io import Writable

T = TypeVar("T")
ColumnName: TypeAlias = int | str
Convert: TypeAlias = Callable[[object], object]
_UNSET = object()


class SQLException(OSError):
    """A database refused something, or a row was used wrongly. The message never holds the password."""


class Types(enum.IntEnum):
    """The constants of `java.sql.Types`, for `setNull`."""

    BIT = -7
    TINYINT = -6
    BIGINT = -5
    LONGVARBINARY = -4
    VARBINARY = -3
    BINARY = -2
    LONGVARCHAR = -1
    NULL = 0
    CHAR = 1
    NUMERIC = 2
    DECIMAL = 3
    INTEGER = 4
    SMALLINT = 5
    FLOAT = 6
    REAL = 7
    DOUBLE = 8
    VARCHAR = 12
    BOOLEAN = 16
    DATE = 91
    TIME = 92
    TIMESTAMP = 93
    OTHER = 1111
    BLOB = 2004
    CLOB = 2005


class ResultSetMetaData:
    """The columns of a ResultSet, counted from 1."""

    def __init__(self, labels: Sequence[str]) -> None:
        self._labels = dict(enumerate(labels, 1))

    def getColumnCount(self) -> int:
        """The number of columns."""
        return len(self._labels)

    def getColumnLabel(self, column: int) -> str:
        """The column's name, or its alias if it has one."""
        if column not in self._labels:
            raise SQLException(f"there is no column {column}: they count from 1 to {len(self._labels)}")
        return self._labels[column]

    getColumnName = getColumnLabel


@attrs.frozen
class Column:
    """One column's conversions from the driver's values to the getters'. Where one is None, the value is kept."""

    label: str
    to_text: Callable[[object], str] = values.to_text
    to_bytes: Callable[[object], bytes] = values.to_bytes
    # For the getters of numbers, truths and dates, which convert it further.
    to_plain: Convert | None = None
    to_object: Convert | None = None
    # The zone that its timestamps are in, where that is not this machine's.
    zone: datetime.tzinfo | None = None


class ResultSet:
    """The current row. A column is given by its number, from 1, or by its label in any case.

    As in JDBC, NULL reads as 0 or False where Java has a primitive and as None elsewhere, and `wasNull` tells.
    """

    def __init__(self, columns: Sequence[Column]) -> None:
        self._columns = columns
        self._labels = labels = [column.label for column in columns]
        self._places: dict[ColumnName, int] = {place + 1: place for place in range(len(labels))}
        for place, label in enumerate(labels):
            self._places.setdefault(label.lower(), place)
        self._row: Sequence[object] = ()
        self._was_null = False

    def _place(self, column: ColumnName) -> int:
        place = self._places.get(column.lower() if isinstance(column, str) else column)
        if place is None:
            raise SQLException(f"there is no column {column!r}. Counting from 1, they are {', '.join(self._labels)}")
        return place

    def _cell(self, column: ColumnName) -> tuple[Column, object]:
        place = self._place(column)
        value = self._row[place]
        self._was_null = value is None
        return self._columns[place], value

    def _get(self, column: ColumnName, convert: Callable[[object], T], kind: str, whole: bool = False) -> T | None:
        described, given = self._cell(column)
        value = given
        try:
            if value is not None and (first := described.to_object if whole else described.to_plain):
                value = first(value)
            self._was_null = value is None
            return None if value is None else convert(value)
        except (TypeError, ValueError, ArithmeticError):
            raise SQLException(
                f"the column {described.label} holds {given!r:.80}, which is not {kind}. getString gives it as it is"
            ) from None

    def getObject(self, column: ColumnName) -> Any:
        """The value as the Python type that holds it. JSON and intervals are text."""
        return self._get(column, lambda value: value, "a value that Python has a type for", whole=True)

    def getString(self, column: ColumnName) -> str | None:
        """The value as text, in the database's own spelling."""
        described, value = self._cell(column)
        return None if value is None else described.to_text(value)

    def getLong(self, column: ColumnName) -> int:
        """The value as a whole number, with any fraction cut off."""
        return self._get(column, values.to_int, "a number") or 0

    getInt = getShort = getByte = getLong

    def getDouble(self, column: ColumnName) -> float:
        """The value as a float."""
        return 0.0 if (number := self._get(column, values.to_float, "a number")) is None else number

    getFloat = getDouble

    def getBigDecimal(self, column: ColumnName) -> decimal.Decimal | None:
        """The value as a Decimal."""
        return self._get(column, values.to_decimal, "a number")

    def getBoolean(self, column: ColumnName) -> bool:
        """The value as a bool, from a number or from a word such as `true`, `t` or `no`."""
        return self._get(column, values.to_bool, "true or false") or False

    def getBytes(self, column: ColumnName) -> bytes | None:
        """The value as bytes."""
        described, value = self._cell(column)
        return None if value is None else described.to_bytes(value)

    def getDate(self, column: ColumnName) -> datetime.date | None:
        """The value as a date."""
        return self._get(column, values.to_date, "a date")

    def getTime(self, column: ColumnName) -> datetime.time | None:
        """The value as a time of day."""
        return self._get(column, values.to_time, "a time of day")

    def getTimestamp(self, column: ColumnName) -> datetime.datetime | None:
        """The value as a datetime."""
        moment, zone = self._get(column, values.to_timestamp, "a timestamp"), self._columns[self._place(column)].zone
        if moment and zone and moment != datetime.datetime.min:
            return moment.replace(tzinfo=zone).astimezone().replace(tzinfo=None)
        return moment

    def wasNull(self) -> bool:
        """Whether the value read last was NULL."""
        return self._was_null

    def findColumn(self, columnLabel: str) -> int:
        """The number of the first column with this label."""
        return self._place(columnLabel) + 1

    def getMetaData(self) -> ResultSetMetaData:
        """The columns' number and labels."""
        return ResultSetMetaData(self._labels)


class PreparedStatement:
    """The row being written. Parameters count from 1, and None is NULL. Values are bound, never pasted into SQL."""

    def __init__(self, count: int) -> None:
        self._values = [_UNSET] * count

    def _set(self, index: int, value: object, convert: Convert, kind: str) -> None:
        if not isinstance(index, int) or not 1 <= index <= len(self._values):
            raise SQLException(f"there is no parameter {index!r}: they count from 1 to {len(self._values)}")
        try:
            self._values[index - 1] = None if value is None else convert(value)
        except (TypeError, ValueError, ArithmeticError):
            given = f"the {type(value).__name__} {str(value)[:80]!r}"
            raise SQLException(f"parameter {index} was given {given}, which is not {kind}") from None

    def _take(self, writer: object) -> list[object]:
        """Hands over the row and starts an empty one, so that no row inherits a value from the one before."""
        row, self._values = self._values, [_UNSET] * len(self._values)
        if _UNSET in row:
            raise SQLException(
                f"{type(writer).__name__}.write left parameter {row.index(_UNSET) + 1} of {len(row)} unset. "
                "Set every one, with setNull for NULL"
            )
        return row

    def setString(self, parameterIndex: int, x: object) -> None:
        """Sets a parameter to text."""
        self._set(parameterIndex, x, values.to_unicode, "text in UTF-8; setBytes takes any bytes")

    def setLong(self, parameterIndex: int, x: int | None) -> None:
        """Sets a parameter to a whole number."""
        self._set(parameterIndex, x, values.to_exact_int, "a whole number of up to 64 bits")

    setInt = setShort = setByte = setLong

    def setDouble(self, parameterIndex: int, x: float | None) -> None:
        """Sets a parameter to a float."""
        self._set(parameterIndex, x, values.to_float, "a number")

    setFloat = setDouble

    def setBigDecimal(self, parameterIndex: int, x: decimal.Decimal | None) -> None:
        """Sets a parameter to a Decimal."""
        self._set(parameterIndex, x, values.to_decimal, "a number")

    def setBoolean(self, parameterIndex: int, x: bool | None) -> None:
        """Sets a parameter to true or false."""
        self._set(parameterIndex, x, values.to_bool, "true or false")

    def setBytes(self, parameterIndex: int, x: bytes | None) -> None:
        """Sets a parameter to a copy of the bytes."""
        self._set(parameterIndex, x, values.to_bytes, "bytes")

    def setDate(self, parameterIndex: int, x: datetime.date | None) -> None:
        """Sets a parameter to a date."""
        self._set(parameterIndex, x, values.to_date, "a date")

    def setTime(self, parameterIndex: int, x: datetime.time | None) -> None:
        """Sets a parameter to a time of day."""
        self._set(parameterIndex, x, values.to_time, "a time")

    def setTimestamp(self, parameterIndex: int, x: datetime.datetime | None) -> None:
        """Sets a parameter to a datetime."""
        self._set(parameterIndex, x, values.to_timestamp, "a timestamp")

    def setObject(self, parameterIndex: int, x: object, targetSqlType: int | None = None) -> None:
        """Sets a parameter to a value of any type that the other setters take, a UUID, or a list of such values."""
        self._set(parameterIndex, x, values.to_storable, "a value that a database can hold")

    def setNull(self, parameterIndex: int, sqlType: int = Types.NULL) -> None:
        """Sets a parameter to NULL. The database works out the type."""
        self.setObject(parameterIndex, None)


class DBWritable:
    """A record that is read from a row or written as one.

    In a class that is also a Writable, each of these methods takes both kinds of argument: tell them apart with
    `isinstance(out, PreparedStatement)` and `isinstance(inp, ResultSet)`.
    """

    def write(self, statement: Any) -> None:
        """Sets every parameter of the PreparedStatement."""
        raise NotImplementedError(f"{type(self).__name__} must define write(self, statement)")

    def readFields(self, resultSet: Any) -> None:
        """Takes the fields from the ResultSet's current row."""
        raise NotImplementedError(f"{type(self).__name__} must define readFields(self, resultSet)")


class NullDBWritable(DBWritable, Writable):
    """A record with no fields."""

    def write(self, statement: Any) -> None:
        """Writes nothing."""

    def readFields(self, resultSet: Any) -> None:
        """Reads nothing."""
