"""The settings of a job that reads or writes a database."""

from collections.abc import Sequence

from hadoopy.conf import Configuration
from hadoopy.formats.db.records import DBWritable, NullDBWritable
from hadoopy.formats.settings import DB_OUTPUT_TABLE, DB_URL


class DBConfiguration:
    """Names the database settings of a Configuration. Tables, fields, conditions and queries are SQL, used as given."""

    DRIVER_CLASS_PROPERTY = "mapreduce.jdbc.driver.class"
    URL_PROPERTY = DB_URL
    USERNAME_PROPERTY = "mapreduce.jdbc.username"
    PASSWORD_PROPERTY = "mapreduce.jdbc.password"
    INPUT_TABLE_NAME_PROPERTY = "mapreduce.jdbc.input.table.name"
    INPUT_FIELD_NAMES_PROPERTY = "mapreduce.jdbc.input.field.names"
    INPUT_CONDITIONS_PROPERTY = "mapreduce.jdbc.input.conditions"
    INPUT_ORDER_BY_PROPERTY = "mapreduce.jdbc.input.orderby"
    INPUT_QUERY = "mapreduce.jdbc.input.query"
    INPUT_COUNT_QUERY = "mapreduce.jdbc.input.count.query"
    INPUT_BOUNDING_QUERY = "mapred.jdbc.input.bounding.query"
    INPUT_CLASS_PROPERTY = "mapreduce.jdbc.input.class"
    OUTPUT_TABLE_NAME_PROPERTY = DB_OUTPUT_TABLE
    OUTPUT_FIELD_NAMES_PROPERTY = "mapreduce.jdbc.output.field.names"
    OUTPUT_FIELD_COUNT_PROPERTY = "mapreduce.jdbc.output.field.count"

    def __init__(self, job: Configuration) -> None:
        self._conf = job

    @classmethod
    def configureDB(
        cls,
        conf: Configuration,
        driverClass: str | None,
        dbUrl: str,
        userName: str | None = None,
        passwd: str | None = None,
    ) -> None:
        """Names the database, by a JDBC or a SQLAlchemy URL. The URL alone picks the driver."""
        names = (cls.DRIVER_CLASS_PROPERTY, cls.URL_PROPERTY, cls.USERNAME_PROPERTY, cls.PASSWORD_PROPERTY)
        for name, value in zip(names, (driverClass, dbUrl, userName, passwd), strict=True):
            if value is not None:
                conf.set(name, value)

    def _set_given(self, name: str, value: str | None) -> None:
        if value:
            self._conf.set(name, value)

    def getConf(self) -> Configuration:
        """The Configuration that holds the settings."""
        return self._conf

    def getInputTableName(self) -> str | None:
        """The table or view to read."""
        return self._conf.get(self.INPUT_TABLE_NAME_PROPERTY)

    def setInputTableName(self, tableName: str) -> None:
        """Names the table or view to read."""
        self._conf.set(self.INPUT_TABLE_NAME_PROPERTY, tableName)

    def getInputFieldNames(self) -> list[str] | None:
        """The columns to read."""
        return self._conf.getStrings(self.INPUT_FIELD_NAMES_PROPERTY)

    def setInputFieldNames(self, *fieldNames: str | Sequence[str]) -> None:
        """Names the columns to read, one by one or as a list."""
        self._conf.setStrings(self.INPUT_FIELD_NAMES_PROPERTY, *fieldNames)

    def getInputConditions(self) -> str | None:
        """The WHERE clause, without the word."""
        return self._conf.get(self.INPUT_CONDITIONS_PROPERTY)

    def setInputConditions(self, conditions: str | None) -> None:
        """Sets the WHERE clause, without the word. An empty one changes nothing."""
        self._set_given(self.INPUT_CONDITIONS_PROPERTY, conditions)

    def getInputOrderBy(self) -> str | None:
        """The ORDER BY clause, or DataDrivenDBInputFormat's split column."""
        return self._conf.get(self.INPUT_ORDER_BY_PROPERTY)

    def setInputOrderBy(self, orderby: str | None) -> None:
        """Sets the ORDER BY clause, or DataDrivenDBInputFormat's split column. An empty one changes nothing."""
        self._set_given(self.INPUT_ORDER_BY_PROPERTY, orderby)

    def getInputQuery(self) -> str | None:
        """The query that is read in place of a table."""
        return self._conf.get(self.INPUT_QUERY)

    def setInputQuery(self, query: str | None) -> None:
        """Sets a query to read in place of a table. An empty one changes nothing."""
        self._set_given(self.INPUT_QUERY, query)

    def getInputCountQuery(self) -> str | None:
        """The query that counts the input's rows."""
        return self._conf.get(self.INPUT_COUNT_QUERY)

    def setInputCountQuery(self, query: str | None) -> None:
        """Sets the query that counts the input's rows. An empty one changes nothing."""
        self._set_given(self.INPUT_COUNT_QUERY, query)

    def getInputBoundingQuery(self) -> str | None:
        """The query that gives the split column's least and greatest value."""
        return self._conf.get(self.INPUT_BOUNDING_QUERY)

    def setInputBoundingQuery(self, query: str | None) -> None:
        """Sets the query that gives the split column's least and greatest value. An empty one changes nothing."""
        self._set_given(self.INPUT_BOUNDING_QUERY, query)

    def getInputClass(self) -> type[DBWritable]:
        """The DBWritable class that each row becomes."""
        return self._conf.getClass(self.INPUT_CLASS_PROPERTY, NullDBWritable)

    def setInputClass(self, inputClass: type[DBWritable]) -> None:
        """Names the DBWritable class that each row becomes."""
        self._conf.setClass(self.INPUT_CLASS_PROPERTY, inputClass, DBWritable)

    def getOutputTableName(self) -> str | None:
        """The table to write."""
        return self._conf.get(self.OUTPUT_TABLE_NAME_PROPERTY)

    def setOutputTableName(self, tableName: str) -> None:
        """Names the table to write."""
        self._conf.set(self.OUTPUT_TABLE_NAME_PROPERTY, tableName)

    def getOutputFieldNames(self) -> list[str] | None:
        """The columns to write, or None if only their number is known."""
        return self._conf.getStrings(self.OUTPUT_FIELD_NAMES_PROPERTY)

    def setOutputFieldNames(self, *fieldNames: str | Sequence[str]) -> None:
        """Names the columns to write, one by one or as a list."""
        self._conf.setStrings(self.OUTPUT_FIELD_NAMES_PROPERTY, *fieldNames)

    def getOutputFieldCount(self) -> int:
        """The number of columns to write when they are not named."""
        return self._conf.getInt(self.OUTPUT_FIELD_COUNT_PROPERTY, 0)

    def setOutputFieldCount(self, fieldCount: int) -> None:
        """Sets the number of columns to write, in the table's own order."""
        self._conf.setInt(self.OUTPUT_FIELD_COUNT_PROPERTY, fieldCount)
