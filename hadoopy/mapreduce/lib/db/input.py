"""The new API's formats that read a database."""

from typing import Any

from hadoopy.conf import Configurable, Configuration
from hadoopy.core import Source
from hadoopy.core.scope import Task
from hadoopy.core.type_parameters import V
from hadoopy.formats.db import queries, records
from hadoopy.formats.db.settings import DBConfiguration
from hadoopy.formats.db.splits import DBSplit, RangeSplit
from hadoopy.formats.settings import JobOrConf, conf_of
from hadoopy.io import LongWritable
from hadoopy.mapreduce.context import JobContext, TaskAttemptContext
from hadoopy.mapreduce.reading import InputFormat, InputSplit, RecordReader, SourceRecordReader
from hadoopy.submit.roles import Role


class DBInput(Configurable):
    """What both APIs' DBInputFormat are made of."""

    NullDBWritable = records.NullDBWritable
    DBInputSplit: type[DBSplit]

    def setConf(self, conf: Configuration) -> None:
        """Takes the settings. No connection is made until one is needed."""
        self.dbConf = DBConfiguration(conf)

    def getConf(self) -> Configuration:
        """The settings."""
        return self.dbConf.getConf()

    def getDBConf(self) -> DBConfiguration:
        """The database settings."""
        return self.dbConf

    def getCountQuery(self) -> str:
        """The query that counts the rows. Its answer sizes the splits, and cannot lose a row by being wrong."""
        return queries.count_rows(self.dbConf)

    @classmethod
    def setInput(cls, job: JobOrConf, inputClass: type[records.DBWritable], *source: Any) -> None:
        """Reads a table, given `tableName, conditions, orderBy, *fieldNames`, or a query, given `query, countQuery`."""
        if len(source) < 2:
            raise TypeError("setInput takes a table, conditions, an order and fields; or a query and a second query")
        conf = conf_of(job)
        Role.INPUT_FORMAT.assign(conf, cls, new_api=conf is not job)
        db = DBConfiguration(conf)
        db.setInputClass(inputClass)
        if len(source) == 2:
            db.setInputQuery(source[0])
            cls._set_second_query(db, source[1])
        else:
            db.setInputTableName(source[0])
            db.setInputConditions(source[1])
            db.setInputOrderBy(source[2])
            db.setInputFieldNames(*source[3:])

    _set_second_query = staticmethod(DBConfiguration.setInputCountQuery)

    def _split_by_position(self, conf: Configuration) -> list[Any]:
        from hadoopy.formats.db.planning import split_by_position

        self.dbConf = DBConfiguration(conf)
        return split_by_position(self.dbConf, self.getCountQuery(), self.DBInputSplit)


def open_rows(conf: Configuration, split: DBSplit) -> Source:
    from hadoopy.formats.db.reading import RowSource

    return RowSource(DBConfiguration(conf), split)


class DBRecordReader(SourceRecordReader[LongWritable, V]):
    """Streams a split's rows. Each key is the row's number, and each value a DBWritable of its own."""

    def __init__(self, split: DBSplit, conf: Configuration) -> None:
        self._split, self._conf = split, conf

    def _open(self, split: object, task: Task | None) -> Source:
        return self._source or open_rows(self._conf, self._split)

    def nextKeyValue(self) -> bool:
        """Moves to the next row. As in Hadoop, `initialize` need not have been called."""
        self._source = self._open(None, None)
        return super().nextKeyValue()

    def _direct_source(self) -> Source:
        return self._source


class DBInputFormat(DBInput, InputFormat[LongWritable, V]):
    """Reads each row of a table or a query once, in splits of equal numbers of rows."""

    class DBInputSplit(DBSplit, InputSplit):
        """A run of rows, by their numbers."""

    def getSplits(self, job: JobContext) -> list[Any]:
        """`mapreduce.job.maps` splits, or one where the rows have no certain order."""
        return self._split_by_position(conf_of(job))

    def createRecordReader(self, split: Any, context: TaskAttemptContext) -> RecordReader[LongWritable, V]:
        """A reader with a connection of its own."""
        return DBRecordReader(split, conf_of(context))


class DataDrivenDBInputFormat(DBInputFormat[V]):
    """Reads each row once, in splits that are ranges of one column. With an index on it, each map reads only its own.

    `setInput` takes the split column in place of the order, or the bounding query in place of the count query.
    """

    SUBSTITUTE_TOKEN = queries.CONDITIONS

    class DataDrivenDBInputSplit(RangeSplit, DBInputFormat.DBInputSplit):
        """The rows whose split column lies in one range."""

    _set_second_query = staticmethod(DBConfiguration.setInputBoundingQuery)

    @staticmethod
    def setBoundingQuery(conf: Configuration, query: str) -> None:
        """Sets the query that gives the split column's least and greatest value."""
        DBConfiguration(conf_of(conf)).setInputBoundingQuery(query)

    def getBoundingValsQuery(self) -> str:
        """The query that gives the split column's least and greatest value."""
        return queries.select_bounds(self.dbConf)

    def getSplits(self, job: JobContext) -> list[Any]:
        """Up to `mapreduce.job.maps` ranges of equal width."""
        from hadoopy.formats.db.planning import split_by_value

        self.dbConf = DBConfiguration(conf_of(job))
        return split_by_value(self.dbConf, self.getBoundingValsQuery, self.DataDrivenDBInputSplit)
